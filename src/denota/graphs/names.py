"""The keys under which a name is filed, so that the words of a question find it in one look-up."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import combinations, filterfalse
from urllib.parse import unquote

from denota.graphs.store import Likeness
from denota.language.question import STOP_WORDS, fold, name_words, stem

MAX_NAME_LENGTH = 150
"""Longer text is a description, which nobody types to point at something."""

_WORD = re.compile(r"[^\W_]+")
_SPELT_OUT = re.compile(r" (?<=\b[^\W\d] )(?=[^\W\d]\b)")
_ASIDE = re.compile(r"\s*\((.*)\)$")
_UNSAID_ENDING = re.compile(r" (?i:inc|incorporated|corp|corporation|ltd|llc|plc|gmbh|language)\.?$")
_ORDINARY_WORDS = re.compile(r"(?:(?:[A-Z]?[a-z]++|[A-Z]++|[0-9]++)(?:[ _,.:-]++|$))++")
_NAME, _ALIAS, _INFLECTED, _INITIALS, _PART = "NAFIP"
"""The first letter of a key tells its kind. A node is also filed under its `<IRI>`."""


def key(text: str) -> str:
    """Without case, accents or marks, and with initials run together: `J. R. R.` is `jrr`."""
    words = " ".join(_WORD.findall(fold(text).replace("&", " and ").replace("'s ", "s ")))
    return _SPELT_OUT.sub("", words) or text.strip()


def _content(plain: str) -> list[str]:
    return [*filterfalse(STOP_WORDS.__contains__, plain.split())]


def _stems(words: list[str]) -> str:
    return " ".join(sorted(map(stem, words)))


def keys_of_name(name: str, is_alias: bool) -> list[str]:
    plain = key(name)
    words = _content(plain)
    keys = [(_ALIAS if is_alias else _NAME) + plain, _INFLECTED + _stems(words)]
    others = _country_names().get(plain, [])
    if ending := _UNSAID_ENDING.search(name):
        others = [*others, name[: ending.start()].removesuffix(",")]
    if not _ORDINARY_WORDS.fullmatch(name):  # most names are, and this is the slow part of reading a graph
        bare = _ASIDE.sub("", name)
        acronyms = [aside for aside in _ASIDE.findall(name) if aside.isupper() and len(aside) > 2]
        others = [*others, *{bare, " ".join(name_words(name)), unquote(name), *acronyms} - {name}]
        words = words if bare == name else _content(key(bare))
    if others:
        keys += [_ALIAS + other for other in map(key, others) if other != plain]
    if 2 <= len(words) <= 6:
        first, last = words[0], words[-1]
        keys += (f"{_PART}{first[:3]} {last}", f"{_PART}{first[:4]} {last}")  # Sam for Samuel
        initials = _INITIALS
        for word in words:
            keys.append(_PART + word)
            initials += word[0]
        keys.append(initials)
        for size in range(2, min(len(words), 4)):
            keys += [_PART + " ".join(part) for part in combinations(words, size)]
    return keys


def keys_of_words(text: str) -> Iterator[tuple[Likeness, str]]:
    plain = key(text)
    yield Likeness.NAME, _NAME + plain
    yield Likeness.ALIAS, _ALIAS + plain
    words = plain.split()
    if not words or words[0] in STOP_WORDS or words[-1] in STOP_WORDS:
        return
    content = _content(plain)
    yield Likeness.ALIAS, _ALIAS + plain.removesuffix("s")
    yield Likeness.INFLECTED, _INFLECTED + _stems(content)
    if len(plain) > 2 and not plain.isdigit():
        yield Likeness.PART, _PART + " ".join(content)
    if len(words) == 1 and (text.isupper() or not set(plain) & set("aeiouy") or plain.startswith("u")):
        yield Likeness.INITIALS, _INITIALS + plain  # only what cannot be an ordinary word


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
