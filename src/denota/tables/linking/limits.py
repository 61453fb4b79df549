"""The stretch of numbers that a comparison admits: "under 35", "55 or over", "between 25 and 44"."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from denota.language.numerals import Numeral
from denota.language.question import Question
from denota.tables.linking.quantities import quantities

_BEFORE = (
    r"\b(?:(?P<least>at least|no (?:less|fewer) than)|(?P<most>at most|up to|no more than)"
    r"|(?P<over>over|above|(?:more|greater|higher|bigger|larger|older) than)"
    r"|(?P<under>under|below|(?:less|fewer|lower|smaller|younger) than))(?: the age of)?[ -]$"
)
_AFTER = (
    r"(?: [a-z]+)? (?:or|and) (?:(?P<least>more|over|above|older|higher|up)"
    r"|(?P<most>less|fewer|under|below|younger|lower))\b(?! (?:than|\W?\d))"
)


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
        if len(run) == 2 and (between & {"to", "-", "–"} or question.words[first.words[0] - 1] == "between"):
            low, high = sorted((first.value, last.value))
            yield Limits(low, high, False, first, question.words_in(start, end))
        elif len(run) == 1 and (
            said := re.compile(_BEFORE, re.IGNORECASE).search(question.text, 0, start)
            or re.compile(_AFTER, re.IGNORECASE).match(question.text, end)
        ):
            is_floor = said.lastgroup in ("least", "over")
            low, high = (first.value, math.inf) if is_floor else (-math.inf, first.value)
            words = question.words_in(min(start, said.start()), max(end, said.end()))
            yield Limits(low, high, said.lastgroup in ("over", "under"), first, words)
