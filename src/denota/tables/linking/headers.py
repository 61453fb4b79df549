"""Matching a question's words with headers, however those are abbreviated or run together."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import OSA

from denota.language.numerals import CARDINALS
from denota.language.question import STOP_WORDS, Question, name_words, stem
from denota.tables.linking.abbreviations import acronyms, initials, is_skeleton
from denota.tables.linking.equivalents import equivalents
from denota.tables.linking.measures import CURRENCIES, area_named, unit_named
from denota.tables.linking.signals import Link

_STRENGTHS = {
    Link.HEADER_WORD: 0.6, Link.HEADER_MISSPELT: 0.5, Link.HEADER_PREFIX: 0.4, Link.HEADER_INSIDE: 0.4,
    Link.HEADER_INITIALS: 0.4, Link.HEADER_SKELETON: 0.3,
}  # fmt: skip
_SIGNS = {
    "%": "percent",
    "pct": "percent",
    "percentage": "percent",
    "#": "number",
    "no": "number",
    "num": "number",
}
_JOINING = 0.1
"""The strength of a stop word that is said in its header's own order, as in "paid out"."""
_BRACKETS = re.compile(r"\(.*\)|\[.*\]|\$")
_GLUED_DIGITS = re.compile(r"(?<=[A-Za-z]{2})\d\d?(?:\.\d)?(?!\d)")

Match = tuple[int, Link, str]
"""The place of a question's word, how it matches, and the header's word."""


class HeaderMatch(NamedTuple):
    links: list[tuple[int, Link, float]]
    share: float
    """How much of the header the question says."""


class _Header:
    def __init__(self, name: str) -> None:
        # `pH` is one word, and a lone sound mark folds to none.
        self.spelling = [*filter(None, name_words(name.lower() if len(name) == 2 else name))]
        words = [_SIGNS.get(word, word) for word in self.spelling]
        words = [*dict.fromkeys([word for word in words if word not in STOP_WORDS] or words)]
        if self.spelling[:1] == ["no"] and words == ["number"] and len(self.spelling) > 1:
            words = self.spelling[1:]  # `No show` is no number
        self.words = words
        self.glued = {digits for match in _GLUED_DIGITS.findall(name) for digits in match.split(".")}
        """The 3 of `iso3`, which means nothing alone."""
        if self.glued and self.spelling[0] == "no":
            words[0] = "no"  # nor is `NO2`
        self.units = _units_in(self.spelling)
        words += [word for word in self.units if word not in words]
        outside = {_SIGNS.get(word, word) for word in name_words(_BRACKETS.sub(" ", name))}
        needed = [word for word in words if word in outside] or words[:]
        while len(needed) > 1 and needed[-1] in self.units and len(needed[-1]) <= 3:
            needed.pop()
        self.needed = set(needed[len(needed) > 1 and needed[0] == "number" :])
        """The words that make it whole, which leave out a unit and the `Num` of `Num_Killed`."""

    def compounds(self) -> Iterator[tuple[str, list[str]]]:
        """Each two or three neighbours run together, with those of them that count."""
        for size in (2, 3):
            for start in range(len(self.spelling) - size + 1):
                run = self.spelling[start : start + size]
                if not run[0][0].isdigit():
                    joined = "".join(run)
                    counted = [word for word in run if word in self.words]
                    yield stem(joined), counted
                    if run[-1][0].isdigit() and joined[-1].isalpha():  # "co2" for `CO2e`
                        yield joined[:-1], counted

    def stop_words_said(self, place: int, word: str, question: Question) -> Iterator[int]:
        """Those that stand beside `word` both here and, at `place`, in the question."""
        own = self.spelling.index(word) if word in self.spelling else -2
        for step in (-1, 1):
            if 0 <= own + step < len(self.spelling) and 0 <= place + step < len(question):
                other = self.spelling[own + step]
                # "Paid in March" is not about `Paid In`.
                leads_on = own + step == len(self.spelling) - 1 and question.is_followed_by_content(place + 1)
                is_said = other == question.words[place + step] and other in STOP_WORDS
                if is_said and other not in self.words and (other in ("out", "up") or not leads_on):
                    yield place + step


def _units_in(words: list[str]) -> dict[str, str]:
    """At the start, `Min` is a least value and `G` stands for goals."""
    units = {word: unit_named(word) for word in words[not words or not words[0].endswith("s") :]}
    if "t" in words[1:] and not words[words.index("t", 1) - 1].endswith("n"):  # as in `Didn't`
        units["t"] = "t"
    for pair in pairwise(words):
        if area := area_named([*pair]):
            units |= dict.fromkeys(pair, unit_named(area))
    return {word: unit for word, unit in units.items() if unit not in ("", "%")}


class Headers:
    def __init__(self, names: Sequence[str]) -> None:
        self._headers = [_Header(name) for name in names]
        self._columns_with: dict[str, list[int]] = defaultdict(list)
        self._acronyms: dict[str, list[int]] = defaultdict(list)
        self._spelt_otherwise: dict[str, list[tuple[int, str]]] = defaultdict(list)
        """Columns with their words, by the stem of those run together or by the name of their unit."""
        variants: dict[tuple[str, ...], list[tuple[int, str]]] = defaultdict(list)
        for column, header in enumerate(self._headers):
            for word in header.words:
                self._columns_with[word].append(column)
                if len(header.words) > 1 and word.isalpha():
                    variants[tuple(other for other in header.words if other != word)].append((column, word))
            for letters in dict.fromkeys(acronyms(header.words) + acronyms(header.spelling)):
                self._acronyms[letters].append(column)
            for joined, words in header.compounds():
                self._spelt_otherwise[joined] += [(column, word) for word in words]
            for word, unit in header.units.items():
                self._spelt_otherwise[f"({unit})"].append((column, word))
        self._variants: dict[str, list[int]] = defaultdict(list)
        """The words that alone tell a header from another, as in `JP_Sales` and `EU_Sales`."""
        for column, word in (each for family in variants.values() if len(family) > 1 for each in family):
            if word not in ("id", "number"):
                self._variants[word].append(column)
        self._has_codes = any(len(word) == 2 for word in self._variants)
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in self._columns_with:
            self._by_stem[stem(word)].append(word)
            self._by_initial[word[0]].append(word)
        self._long = [word for word in self._columns_with if len(word) >= 6]
        self._word_matches = lru_cache(maxsize=4096)(self._find_word_matches)

    def match(self, question: Question) -> dict[int, HeaderMatch]:
        """The columns that the question may name."""
        found: dict[int, list[Match]] = defaultdict(list)
        for place, word in enumerate(question.words):
            for column, kind, header_word in self._word_matches("number" if word == "#" else word):
                found[column].append((place, kind, header_word))
        for places, column, kind, header_word in self._phrase_matches(question):
            found[column] += [(place, kind, header_word) for place in places]
        return {
            column: _summary(self._headers[column], matches, question)
            for column, matches in found.items()
            if not self._headers[column].glued.issuperset(word for _, _, word in matches)
        }

    def _phrase_matches(self, question: Question) -> Iterator[tuple[Sequence[int], int, Link, str]]:
        for places, letters in (*_periods(question), *initials(question)):
            for column in self._columns_with.get(letters, ()):
                # "North America" is surely the `NA` of `NA_Sales`, beside `EU_Sales`.
                is_sure = column in self._variants.get(letters, ()) and all(
                    map(question.is_capitalised, places)
                )
                yield places, column, Link.HEADER_WORD if is_sure else Link.HEADER_INITIALS, letters
        for pair in pairwise(question.places):
            first, second = (question.words[place] for place in pair)
            for column, word in self._spelt_otherwise.get(f"({unit_named(area_named([first, second]))})", ()):
                yield pair, column, Link.HEADER_WORD, word
            # "Sub total" and "check-in" for `Subtotal` and `Checkin`.
            if question.is_content(pair[0]) and len(second) > 1:
                for word in self._by_stem.get(stem(first + second), ()):
                    if stem(word) != stem(first):
                        yield from ((pair, c, Link.HEADER_WORD, word) for c in self._columns_with[word])
        has_names = any(map(question.is_capitalised, question.places))
        known = equivalents(with_countries=bool(self._variants) and (self._has_codes or has_names)).of
        for phrase in (*zip(question.places), *pairwise(question.places)) if self._variants else ():
            for other in known.get(tuple(question.words[place] for place in phrase), ()):
                if len(other.words) == 1 and len(word := other.words[0]) > 1:
                    yield from ((phrase, c, Link.HEADER_WORD, word) for c in self._variants.get(word, ()))

    def _find_word_matches(self, word: str) -> list[tuple[int, Link, str]]:
        kinds = {
            (column, other): kind
            for other, kind in reversed([*self._find_relatives(word)])
            for column in self._columns_with[other]
            # The `g` of `Fat_g` stands for grams, and for no other word.
            if kind is Link.HEADER_WORD or len(other) > 1 or other not in self._headers[column].units
        }
        if word not in STOP_WORDS:
            kinds |= {(column, ""): Link.HEADER_INITIALS for column in self._acronyms.get(word, ())}
            units = (unit_named(word), CURRENCIES.get(word)) if len(word) > 1 and word != "second" else ()
            for key in (stem(word), *(f"({unit})" for unit in units if unit)):
                kinds |= dict.fromkeys(self._spelt_otherwise.get(key, ()), Link.HEADER_WORD)
        return [(column, kind, other) for (column, other), kind in kinds.items()]

    def _find_relatives(self, word: str) -> Iterator[tuple[str, Link]]:
        word = word if word == "no" else _SIGNS.get(word, word)
        same = self._by_stem.get(stem(word), [])
        if word.endswith("us") and len(word) > 3:  # the stemmer takes "SKUs" for a singular
            same = same or self._by_stem.get(word[:-1], [])
        yield from ((other, Link.HEADER_WORD) for other in same)
        if re.fullmatch(r"(?:19|20)\d\d", word) and word[2:] in self._columns_with:
            yield word[2:], Link.HEADER_PREFIX
        if word in STOP_WORDS or len(word) < 3 or not word.isalpha():
            return
        for other in self._by_initial.get(word[0], ()):
            if other in same or other == "no":  # `NO2` is short for no word
                continue
            if _is_a_slip(word, other, 5) or _is_a_slip(word.removesuffix("s"), other.removesuffix("s"), 7):
                yield other, Link.HEADER_MISSPELT
            elif word.startswith(other) or other.startswith(word) or word[:5] == other[:5]:
                yield other, Link.HEADER_PREFIX if len(other) > 1 else Link.HEADER_SKELETON
            elif is_skeleton(other, word) or is_skeleton(word, other):
                yield other, Link.HEADER_SKELETON
        if negated := re.fullmatch("(?:un|non|in|dis)(.{4,})", word):
            for root in (stem(negated[1]), stem(negated[1]) + "e"):  # "unassigned" and `Assignee`
                yield from ((other, Link.HEADER_INSIDE) for other in self._by_stem.get(root, []))
        root = stem(word) if len(stem(word)) >= 4 else word
        for other in self._long:
            if (root in other[1:] and len(root) >= 4) or (other.endswith(word) and other not in same):
                yield other, Link.HEADER_INSIDE


def _is_a_slip(word: str, other: str, least_length: int) -> bool:
    return min(len(word), len(other)) >= least_length and OSA.distance(word, other, score_cutoff=1) == 1


def _summary(header: _Header, found: Sequence[Match], question: Question) -> HeaderMatch:
    said = {word for _, _, word in found}
    is_whole = header.needed <= {word for _, kind, word in found if kind is Link.HEADER_WORD}
    links = []
    for place, kind, word in found:
        strength = _STRENGTHS[kind] if question.is_content(place) else 0.0
        strengths = {place: strength}
        if kind is Link.HEADER_WORD and strength:
            strengths |= dict.fromkeys(header.stop_words_said(place, word, question), _JOINING)
        for own, strength in strengths.items():
            links.append((own, kind, strength))
            if is_whole and kind is Link.HEADER_WORD:
                links.append((own, Link.HEADER, strength * 1.25))
    share = 1.0 if "" in said or is_whole else len(said) / len(header.words)
    return HeaderMatch([*dict.fromkeys(links)], share)


def _periods(question: Question) -> Iterator[tuple[list[int], str]]:
    """ "5 year" is `5Y`, and "this year" is `TY`."""
    for first, second in pairwise(question.places):
        count = str(CARDINALS.get(question.words[first], question.words[first]))
        if count.isdigit() and question.is_content(second) and question.words[second].isalpha():
            yield [first, second], count + question.words[second][0]
        elif (count, question.words[second]) == ("this", "year"):
            yield [second], "ty"
