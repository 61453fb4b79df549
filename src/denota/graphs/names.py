"""The keys under which a name is filed, so that the words of a question find it in one look-up."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from urllib.parse import unquote

from denota.graphs.store import Likeness
from denota.language.question import STOP_WORDS, fold, name_words, stem

MAX_NAME_LENGTH = 150
"""Longer text is a description, which nobody types to point at something."""

_WORD = re.compile(r"[^\W_]+")
_SPELT_OUT = re.compile(r"(?<=\b[^\W\d]) (?=[^\W\d]\b)")
_ASIDE = re.compile(r"\s*\((.*)\)$")
_UNSAID_ENDING = re.compile(r"(?i),? (inc|incorporated|corp|corporation|ltd|llc|plc|gmbh|language)\.?$")


def key(text: str) -> str:
    """Without case, accents or marks, and with initials run together: `J. R. R.` is `jrr`."""
    words = " ".join(_WORD.findall(fold(text).replace("&", " and ").replace("'s ", "s ")))
    return _SPELT_OUT.sub("", words) or text.strip()


def _content(plain: str) -> list[str]:
    return [word for word in plain.split() if word not in STOP_WORDS]


def _stems(plain: str) -> str:
    return " ".join(sorted(map(stem, _content(plain))))


def keys_of_name(name: str, is_alias: bool) -> Iterator[tuple[Likeness, str]]:
    plain = key(name)
    yield Likeness.ALIAS if is_alias else Likeness.NAME, plain
    others = [_ASIDE.sub("", name), " ".join(name_words(name)), *_country_names().get(plain, ())]
    others += [aside for aside in _ASIDE.findall(name) if aside.isupper() and len(aside) > 2]  # an acronym
    others += [_UNSAID_ENDING.sub("", name), unquote(name)]
    yield from ((Likeness.ALIAS, other) for other in set(map(key, others)) - {plain})
    yield Likeness.INFLECTED, _stems(plain)
    words = _content(key(_ASIDE.sub("", name)))
    if 2 <= len(words) <= 6:
        yield Likeness.INITIALS, "".join(word[0] for word in words)
        yield from ((Likeness.PART, f"{words[0][:size]} {words[-1]}") for size in (3, 4))  # Sam for Samuel
        for size in range(1, min(len(words), 4)):
            yield from ((Likeness.PART, " ".join(part)) for part in combinations(words, size))


def keys_of_words(text: str) -> Iterator[tuple[Likeness, str]]:
    plain = key(text)
    yield Likeness.NAME, plain
    yield Likeness.ALIAS, plain
    words = plain.split()
    if not words or words[0] in STOP_WORDS or words[-1] in STOP_WORDS:
        return
    yield Likeness.ALIAS, plain.removesuffix("s")
    yield Likeness.INFLECTED, _stems(plain)
    if len(plain) > 2 and not plain.isdigit():
        yield Likeness.PART, " ".join(_content(plain))
    if len(words) == 1 and (text.isupper() or not set(plain) & set("aeiouy") or plain.startswith("u")):
        yield Likeness.INITIALS, plain  # only what cannot be an ordinary word


@cache
def _country_names() -> dict[str, list[str]]:
    """Each name of a country, with its other names and the word for its people."""
    from countryinfo import CountryInfo

    known = {}
    for country in CountryInfo.all().values():
        names = [country["name"], *(name for name in country.get("altSpellings", ()) if len(name) > 2)]
        # A two-letter code is mostly some other word, unless it is the name's own initials.
        initials = "".join(word[0] for word in _content(key(country["name"])))
        last_words = [name.split()[-1] for name in names if " of " in name]
        others = [*names, *last_words, country.get("demonym") or "", initials if len(initials) > 1 else ""]
        known.update({key(name): list(filter(None, others)) for name in names})
    return known
