"""Dates and timestamps in their usual spellings."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from denota.tables.reading.grid import Floats, Ints
from denota.tables.reading.shapes import LONGEST, Bytes, Shapes, Span, byte_span, digits

PIVOT = 50
"""A two-digit year below this is in the 2000s, and any other in the 1900s."""

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for spelling in (name, name[:3], "sept" if number == 9 else name)
}
_NAME = rf"(?P<name>{'|'.join(_MONTHS)})\.?"
_DAY = r"(?P<day>00?)(?:st|nd|rd|th|\.)?"
_YEAR = r"'?(?P<year>0000|00)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_CLOCK = (
    r"(?P<hour>00?)(?::(?P<minute>00)(?::(?P<second>00)(?:[.,]0+)?)?|(?= ?[ap]))(?: ?(?P<half>[ap])\.?m\.?)?"
)
_ZONE = r"(?: ?(?:z|utc|gmt|[ecmp][sd]t|ces?t|bst))?(?: ?(?P<sign>[-+])(?P<hours>00):?(?P<minutes>00)?)?"
_DAYS = [
    r"(?P<year>0000)(?P<by>[-/.])(?P<month>00?)(?P=by)(?P<day>00?)",
    r"(?P<year>0000)(?P<month>00)(?P<day>00)",
    r"(?P<first>00?)(?P<by>[-/.]|\. )(?P<other>00?)(?P=by)(?P<year>0000)",
    rf"(?P<first>00?)(?P<by>/)(?P<other>00?)/{_YEAR}",
    rf"(?P<first>00)(?P<by>[-.])(?P<other>00)(?P=by){_YEAR}",  # 1.2.10 is a version, and 9-4-11 a record
    rf"{_DAY}(?:[-/ ]| of )?{_NAME},?[-/ ]?{_YEAR}",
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
_DATE_HEADER = re.compile(r"(?<![Tt][Oo][ _-])(?<![a-z])(?i:date)$|[a-z](?<!To)Date$|^(?i:date of)")
"""`Due date` and `dueDate`, but not `Sales to date`."""
_SPELLINGS = [
    *(re.compile(rf"{_WEEKDAY}{day}(?:(?:t|,? +| at ){_CLOCK}{_ZONE})?") for day in _DAYS),
    re.compile(rf"{_WEEKDAY}{_NAME} +{_DAY} {_CLOCK}{_ZONE} {_YEAR}"),
    *(re.compile(rf"{_CLOCK},? +{day}") for day in _DAYS),
    *map(re.compile, _WHOLE_MONTHS),
]


@dataclass(frozen=True)
class DateForm:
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
    for spelling in _SPELLINGS:
        if match := spelling.fullmatch(lower):
            words = {name: text for name, text in match.groupdict().items() if text}
            spans = {name: byte_span(shape, match.span(name)) for name in words if "0" in words[name]}
            return DateForm(spans, words)
    return None


class WrittenDates:
    """The cells of a column that look like dates, before the order of day and month is chosen."""

    def __init__(self, shapes: Shapes, name: str) -> None:
        self._shapes = shapes
        forms = {shape: form for shape in shapes.counts if (form := date_form(shape))}
        if not re.search(r"date|day|dob|(\b|_)dt\b", name, re.IGNORECASE):
            forms.pop("00000000", None)  # only the header tells 20240305 from an amount
        days = {shape: form for shape, form in forms.items() if not form.is_month}
        self._forms = forms if not days and self._are_months(forms) else days
        self.count = sum(shapes.counts[shape] for shape in self._forms)
        unordered = {shape: form for shape, form in self._forms.items() if "first" in form.spans}
        self.is_dotted = all("." in form.words["by"] for form in unordered.values())
        parts = [
            [form.part(cells, name) for name in ("first", "other", "year")]
            for form, _, cells in shapes.each(unordered)
        ]
        self._first, self._other, self._years = np.hstack(parts) if parts else np.zeros((3, 0), np.int64)
        self.is_ambiguous = bool(
            ((self._first != self._other) & (self._first <= 12) & (self._other <= 12)).any()
        )

    def _are_months(self, forms: dict[str, DateForm]) -> bool:
        """Months count only in a column that holds nothing else, and 2004-05 may be a season."""
        if len(forms) < len(self._shapes.counts):
            return False
        seasons = 0
        for form, _, cells in self._shapes.each(
            {s: form for s, form in forms.items() if "month" in form.spans}
        ):
            month = form.part(cells, "month")
            if ((month < 1) | (month > 12)).any():
                return False
            seasons += int(((form.part(cells, "year") + 1) % 100 == month).sum())
        return seasons <= sum(self._shapes.counts.values()) / 2

    def evidence(self) -> Counter[str]:
        """How many cells make sense in only one order, for each order."""
        first, other = self._first, self._other
        if len(first) >= 24 and (order := self.monthly_order()) and np.ptp(self._years) >= 2:
            return Counter({order: 1})  # years of months, and not only the first days of each January
        day_first, month_first = (
            (first > 12) & (first <= 31) & (other <= 12),
            (other > 12) & (other <= 31) & (first <= 12),
        )
        return +Counter(dmy=int(day_first.sum()), mdy=int(month_first.sum()))

    def are_mostly_real(self) -> bool:
        """Whether the cells are on the calendar, as sort codes and scores such as 40-47-84 are not."""
        real = 0.0
        for form, rows, cells in self._shapes.each(self._forms):
            some = cells[:: len(cells) // 200 + 1]
            either = np.fmax(_midnight(form, some, "dmy"), _midnight(form, some, "mdy"))
            real += len(rows) * float(np.mean(~np.isnan(either)))
        return real > 0.7 * self.count

    def monthly_order(self) -> str | None:
        """The order in which every date is the first of a month, if there is one."""
        return "dmy" if (self._first == 1).all() else "mdy" if (self._other == 1).all() else None

    def read(self, order: str, name: str) -> tuple[Floats, tuple[str, ...]]:
        """Seconds since 1970, with the assumptions made. An impossible date has none."""
        seconds = np.full(self._shapes.length, np.nan)
        offsets = np.zeros(self._shapes.length)
        for form, rows, cells in self._shapes.each(self._forms):
            seconds[rows] = _midnight(form, cells, order)
            if "hour" in form.spans:
                seconds[rows] += _time_of_day(form, cells)
            if "sign" in form.words:
                offset = form.part(cells, "hours") * 3600 + form.part(cells, "minutes") * 60
                offsets[rows] = -offset if form.words["sign"] == "-" else offset
        notes = []
        if offsets.any() and len(np.unique(offsets[~np.isnan(seconds)])) > 1:
            seconds -= offsets
            notes.append(f"{name}: times with different offsets were converted to UTC.")
        if any(form.has_short_year for form in self._forms.values()):
            notes.append(f"{name}: two-digit years were read as {1900 + PIVOT} to {1999 + PIVOT}.")
        return seconds, tuple(notes)


def from_serial_numbers(name: str, numbers: Floats) -> Floats | None:
    """Seconds since 1970, if a column headed as a date holds a spreadsheet's day numbers, such as 45376."""
    if (
        not _DATE_HEADER.search(name)
        or not ((numbers >= 25569) & (numbers < 55000) | np.isnan(numbers)).all()
    ):
        return None
    return ((numbers - 25569) * 86400).round()


def _midnight(form: DateForm, cells: Bytes, order: str) -> Floats:
    year = form.part(cells, "year")
    if form.has_short_year:
        year += np.where(year < PIVOT, 2000, 1900)
    if "first" in form.spans:
        first, other = form.part(cells, "first"), form.part(cells, "other")
        day, month = (first, other) if order == "dmy" else (other, first)
    else:
        day, month = (
            form.part(cells, "day", 1),
            form.part(cells, "month", _MONTHS.get(form.words.get("name", ""), 0)),
        )
    months = (year - 1970) * 12 + month - 1
    earliest = months.min()
    starts = (
        np.arange(earliest, months.max() + 2).astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)
    )
    days = starts[months - earliest] + day - 1
    is_real = (year > 0) & (month >= 1) & (month <= 12) & (day >= 1) & (days < starts[months - earliest + 1])
    if form.is_month:
        is_real &= (year >= 1500) & (year < 2200)  # 4711-03 is a part number
    return np.where(is_real, days * 86400.0, np.nan)


def _time_of_day(form: DateForm, cells: Bytes) -> Floats:
    hour, minute, second = (form.part(cells, name) for name in ("hour", "minute", "second"))
    is_real = (hour <= 24) & (minute < 60) & (second <= 60)
    if "half" in form.words:
        hour = np.where(hour > 12, hour, hour % 12 + 12 * (form.words["half"] == "p"))
    return np.where(is_real, hour * 3600.0 + minute * 60 + second, np.nan)
