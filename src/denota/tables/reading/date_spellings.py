"""The usual spellings of dates and timestamps, as shapes."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from denota.tables.reading.grid import Ints
from denota.tables.reading.shapes import LONGEST, Bytes, Span, byte_span, digits

# English, German, French, Spanish, Italian, Dutch and Portuguese. They share so many names that a column in
# one of the others would pass for English with gaps.
_MONTH_NAMES = """january jan januar jän janvier janv enero ene gennaio gen januari janeiro,
february feb februar février févr febrero febbraio februari fevereiro fev,
march mar märz mär mrz mars marzo maart mrt março, april apr avril avr abril abr aprile,
may mai mayo maggio mag mei maio, june jun juni juin junio giugno giu junho,
july jul juli juillet juil julio luglio lug julho, august aug août agosto ago augustus,
september sep sept septembre septiembre settembre set setembro,
october oct oktober okt octobre octubre ottobre ott outubro out,
november nov novembre noviembre novembro, december dec dezember dez décembre déc diciembre dic dicembre
dezembro"""
MONTHS = {
    spelling: number for number, line in enumerate(_MONTH_NAMES.split(","), 1) for spelling in line.split()
}
_NAME = rf"(?P<name>{'|'.join(MONTHS)})\.?"
_DAY = r"(?P<day>00?)(?:st|nd|rd|th|\.)?"
_YEAR = r"'?(?P<year>0000|00)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_CLOCK = (
    r"(?P<hour>00?)(?:[:.](?P<minute>00)(?:[:.](?P<second>00)(?:[.,]0+)?)?|(?= ?[ap]))"
    r"(?: ?(?P<half>[ap])\.?m\.?)?"
)
_ZONE = (
    r"(?: ?(?:z|utc|msk|[a-z]{1,3}t)| [a-z]+/[a-z_/]+)?"
    r"(?: ?(?P<sign>[-+])(?P<hours>00?):?(?P<minutes>00)?)?(?: \([a-z ]+ time\))?"
)
_DAYS = [
    r"(?P<year>0000)(?P<by>[-/.])(?P<month>00?)(?P=by)(?P<day>00?)",
    r"(?P<year>0000)(?P<month>00)(?P<day>00)",
    r"(?P<year>0000)年(?P<month>00?)月(?P<day>00?)日",
    r"(?P<first>00?)(?P<by>[-/.]|\. )(?P<other>00?)(?P=by)(?P<year>0000)",
    rf"(?P<first>00?)(?P<by>/)(?P<other>00?)/{_YEAR}",
    rf"(?P<first>00)(?P<by>[-.])(?P<other>00)(?P=by){_YEAR}",
    rf"{_DAY}(?:[-/ ]| of | de )?{_NAME}(?:,?[-/ ]?| de ){_YEAR}",
    rf"{_NAME}[-/ ]{_DAY}(?:, ?|[-/ ]){_YEAR}",
    rf"(?P<year>0000)[-/ ]{_NAME}[-/ ]{_DAY}",
]
_WHOLE_MONTHS = [
    r"(?P<year>0000)(?P<by>[-/m])(?P<month>00)",
    r"(?P<month>00?)[-/](?P<year>0000)",
    rf"{_NAME},?[-/ ](?P<year>0000)",
    rf"{_NAME}(?:-| ?['’])(?P<year>00)",
    rf"(?P<year>0000),?(?:[-/]| +){_NAME}",
]
_BY_HEADER = [  # elsewhere, 20240305101500 is an id, 1.2.10 a version and 9-4-11 a record
    r"(?P<year>0000)(?P<month>00)(?P<day>00)t?(?P<hour>00)(?P<minute>00)(?P<second>00)z?",
    r"(?P<first>00?)(?P<by>[-.])(?P<other>00?)(?P=by)(?P<year>00)",
]
_SPELLINGS = [
    *(rf"{_WEEKDAY}{day}(?:(?:t|,? +| at | - |:){_CLOCK}{_ZONE})?(?P<mark> ?[*†‡#]+)?" for day in _DAYS),
    rf"{_WEEKDAY}{_NAME} +{_DAY} {_CLOCK}{_ZONE} {_YEAR}",
    *(rf"{_CLOCK},? +{day}" for day in _DAYS),
    *_WHOLE_MONTHS,
]
_PARTS = {spelling: [part for part in (_NAME, *_DAYS) if part in spelling] for spelling in _SPELLINGS}
"""Compiling every spelling takes longer than reading a small file, so one is tried only on a shape that has
its parts."""


class DateForm(NamedTuple):
    """What a shape says about its cells."""

    spans: dict[str, Span]
    """Where each run of digits stands. `first` and `other` are day and month, in an order not yet known."""
    words: dict[str, str]

    @property
    def is_month(self) -> bool:
        return "day" not in self.spans and "first" not in self.spans

    @property
    def has_short_year(self) -> bool:
        return len(self.words["year"]) == 2

    def part(self, cells: Bytes, name: str, default: int = 0) -> Ints:
        return digits(cells, self.spans[name]) if name in self.spans else np.full(len(cells), default)


@lru_cache(maxsize=4096)
def date_form(shape: str) -> DateForm | None:
    if len(shape) > LONGEST or "00" not in shape or len(lower := shape.lower()) != len(shape):
        return None
    has = cache(lambda part: re.search(part, lower))
    for spelling, parts in _PARTS.items():
        if all(map(has, parts)) and (match := re.fullmatch(spelling, lower)):
            return _form(shape, match)
    return None


def form_under_date_header(shape: str) -> DateForm | None:
    matches = (re.fullmatch(spelling, shape.lower()) for spelling in _BY_HEADER)
    return date_form(shape) or next((_form(shape, match) for match in matches if match), None)


def _form(shape: str, match: re.Match[str]) -> DateForm:
    words = {name: text for name, text in match.groupdict().items() if text}
    return DateForm({name: byte_span(shape, match.span(name)) for name in words if "0" in words[name]}, words)
