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


class HeaderMatch(NamedTuple):
    links: list[tuple[int, Link, float]]
    share: float
    """How much of the header the question says."""


class Headers:
    def __init__(self, names: Sequence[str]) -> None:
        self._columns_with: dict[str, list[int]] = defaultdict(list)
        self._sizes: list[int] = []
        self._needed: list[set[str]] = []
        """The words that make a header whole, which leave out a unit in brackets."""
        self._acronyms: dict[str, list[int]] = defaultdict(list)
        for column, name in enumerate(names):
            words = [_SIGNS.get(word, word) for word in name_words(name)]
            words = [*dict.fromkeys([word for word in words if word not in STOP_WORDS] or words)]
            if name_words(name)[:1] == ["no"] and words == ["number"] and len(name_words(name)) > 1:
                words = name_words(name)[1:]  # `No show` is no number
            self._sizes.append(len(words))
            outside = {_SIGNS.get(word, word) for word in name_words(re.sub(r"\(.*\)|\[.*\]|\$", " ", name))}
            self._needed.append(outside.intersection(words) or set(words))
            for word in words:
                self._columns_with[word].append(column)
            for spelling in (words, name_words(name)):
                if len(spelling) > 1:
                    self._acronyms["".join(word[0] for word in spelling)].append(column)
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in self._columns_with:
            self._by_stem[stem(word)].append(word)
            self._by_initial[word[0]].append(word)
        self._long = [word for word in self._columns_with if len(word) >= 6]
        self._relatives = lru_cache(maxsize=4096)(lambda word: tuple(self._find_relatives(word)))

    def match(self, question: Question) -> dict[int, HeaderMatch]:
        """The columns that the question may name."""
        found: dict[int, list[tuple[int, Link, str]]] = defaultdict(list)
        for place, word in enumerate(question.words):
            for header_word, kind in self._relatives("number" if word == "#" else word):
                for column in self._columns_with[header_word]:
                    found[column].append((place, kind, header_word))
            if question.is_content(place):
                for column in self._acronyms.get(word, ()):
                    found[column].append((place, Link.HEADER_INITIALS, ""))
        for places, letters in _initials(question):
            for column in self._columns_with.get(letters, ()):
                found[column] += [(place, Link.HEADER_INITIALS, letters) for place in places]
        return {column: self._summary(column, links, question) for column, links in found.items()}

    def _summary(self, column: int, found: list[tuple[int, Link, str]], question: Question) -> HeaderMatch:
        said = {word for _, _, word in found}
        is_whole = self._needed[column] <= {word for _, kind, word in found if kind is Link.HEADER_WORD}
        links = []
        for place, kind, _ in found:
            strength = _STRENGTHS[kind] if question.is_content(place) else 0.0
            links.append((place, kind, strength))
            if is_whole and kind is Link.HEADER_WORD:
                links.append((place, Link.HEADER, strength * 1.25))
        return HeaderMatch(links, 1.0 if "" in said or is_whole else len(said) / self._sizes[column])

    def _find_relatives(self, word: str) -> Iterator[tuple[str, Link]]:
        word = word if word == "no" else _SIGNS.get(word, word)
        same = self._by_stem.get(stem(word), [])
        yield from ((other, Link.HEADER_WORD) for other in same)
        if re.fullmatch(r"(?:19|20)\d\d", word) and word[2:] in self._columns_with:
            yield word[2:], Link.HEADER_PREFIX
        if word in STOP_WORDS or len(word) < 3 or not word.isalpha():
            return
        for other in self._by_initial.get(word[0], ()):
            if other in same:
                continue
            if min(len(word), len(other)) >= 5 and OSA.distance(word, other, score_cutoff=1) == 1:
                yield other, Link.HEADER_MISSPELT
            elif word.startswith(other) or other.startswith(word) or word[:5] == other[:5]:
                yield other, Link.HEADER_PREFIX if len(other) > 1 else Link.HEADER_SKELETON
            elif _is_skeleton(other, word) or _is_skeleton(word, other):
                yield other, Link.HEADER_SKELETON
        if negated := re.fullmatch("(?:un|non|in|dis)(.{4,})", word):
            for root in (stem(negated[1]), stem(negated[1]) + "e"):  # "unassigned" and `Assignee`
                yield from ((other, Link.HEADER_INSIDE) for other in self._by_stem.get(root, []))
        root = stem(word) if len(stem(word)) >= 4 else word
        for other in self._long:
            if (root in other[1:] and len(root) >= 4) or (other.endswith(word) and other not in same):
                yield other, Link.HEADER_INSIDE


def _is_skeleton(short: str, long: str) -> bool:
    """`qty` is a skeleton of `quantity`: its letters in order, and few of them vowels."""
    letters = iter(long)
    has_few_vowels = sum(letter in "aeiou" for letter in short[1:]) <= (len(short) > 3)
    return (
        2 <= len(short) <= min(len(long) - 1, 5)
        and has_few_vowels
        and all(letter in letters for letter in short)
    )


def _initials(question: Question) -> Iterator[tuple[list[int], str]]:
    """The initials of each short run of words, with and without its stop words."""
    for first, second in pairwise(question.places):  # "5 year" is `5Y`
        count = str(CARDINALS.get(question.words[first], question.words[first]))
        if count.isdigit() and question.is_content(second) and question.words[second].isalpha():
            yield [first, second], count + question.words[second][0]
    words = [place for place, word in enumerate(question.words) if word.isalpha()]
    for start, first in enumerate(words):
        if question.words[first : first + 2] == ["this", "year"]:
            yield [first + 1], "ty"
        if not question.is_content(first):
            continue
        for end in range(start + 2, min(start + 5, len(words)) + 1):
            run = words[start:end]
            content = [place for place in run if question.is_content(place)]
            if len(content) > 1 and (content[-1] == run[-1] or question.words[run[-1]] == "for"):
                for letters in dict.fromkeys(
                    "".join(question.words[place][0] for place in part) for part in (run, content)
                ):
                    yield content, letters
