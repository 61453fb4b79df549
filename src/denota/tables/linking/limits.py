"""The stretch of numbers that a comparison admits: "under 35", "55 or over", "between 25 and 44"."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from denota.language.numerals import Numeral
from denota.language.question import Question, word_before
from denota.tables.linking.patterns import lazy
from denota.tables.linking.quantities import quantities


def before_a_limit(more: str, less: str) -> str:
    """A pattern for "over", "at least" and their like, with a subject's own words for more and less."""
    return (
        r"(?P<least>at least|no (?:less|fewer) than)|(?P<most>at most|up to|no more than)"
        rf"|(?P<over>over|above|(?:more|{more}) than)|(?P<under>under|below|(?:less|fewer|{less}) than)"
    )


def after_a_limit(more: str, less: str) -> str:
    """A pattern for "or more" and its like."""
    return rf" (?:or|and) (?:(?P<up>more|over|above|{more})|(?P<down>less|fewer|under|below|{less}))\b"


def is_a_floor(said: re.Match[str]) -> bool:
    return any(map(said.groupdict().get, ("over", "least", "up")))


def is_a_ceiling(said: re.Match[str]) -> bool:
    return any(map(said.groupdict().get, ("under", "most", "down")))


_MORE, _LESS = "greater|higher|bigger|larger|older", "lower|smaller|younger"
_BEFORE = lazy(rf"\b(?:{before_a_limit(_MORE, _LESS)})(?: the age of)?[ -]$")
_AFTER = lazy(rf"(?: [a-z]+)?{after_a_limit(f'{_MORE}|up', _LESS)}(?! (?:than|\W?\d))")


class Limits(NamedTuple):
    low: float
    high: float
    is_strict: bool
    """Whether the finite end is itself left out."""
    numeral: Numeral
    """The first number."""
    words: tuple[int, ...]
    """Those of the numbers and of the comparison."""


def limits(question: Question) -> Iterator[Limits]:
    for run in quantities(question):
        first, last = run[0][0], run[-1][0]
        start, end = question.offsets[first.words[0]][0], question.offsets[last.words[-1]][1]
        between = {*question.words[first.words[-1] + 1 : last.words[0]]}
        if len(run) == 2 and (
            between & {"to", "-", "–"} or word_before(first.words[0], question) == "between"
        ):
            low, high = sorted((first.value, last.value))
            yield Limits(low, high, False, first, question.words_in(start, end))
        elif len(run) == 1 and (
            said := _BEFORE().search(question.text, 0, start) or _AFTER().match(question.text, end)
        ):
            low, high = (first.value, math.inf) if is_a_floor(said) else (-math.inf, first.value)
            words = question.words_in(min(start, said.start()), max(end, said.end()))
            yield Limits(low, high, said.lastgroup in ("over", "under"), first, words)
