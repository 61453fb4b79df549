"""A column of dates or timestamps."""

import re
from collections import Counter

import numpy as np

from denota.tables.reading.date_spellings import MONTHS, DateForm, date_form, form_under_date_header
from denota.tables.reading.grid import Floats
from denota.tables.reading.shapes import Bytes, Shapes

PIVOT = 50
"""A two-digit year below this is in the 2000s, and any other in the 1900s."""

_MOMENT_HEADER = re.compile(r"(?i:(date|time ?stamp|time|created|updated|epoch|[ _]at|\bts|_ts)(_utc|_ms)?)$")
_DATE_HEADER = re.compile(r"(?<![Tt][Oo][ _-])(?<![a-z])(?i:date)$|[a-z](?<!To)Date$|^(?i:date of|day$)")
"""`Due date` and `dueDate`, but not `Sales to date`."""


class WrittenDates:
    """The cells of a column that look like dates, before the order of day and month is chosen."""

    def __init__(self, shapes: Shapes, name: str) -> None:
        self._shapes = shapes
        is_headed = re.search(r"date|day|dob|timestamp|(\b|_)dt\b", name, re.IGNORECASE)
        form_of = form_under_date_header if is_headed else date_form
        forms = {shape: form for shape in shapes.counts if (form := form_of(shape))}
        if not is_headed:
            forms.pop("00000000", None)  # only the header tells 20240305 from an amount
        days = {shape: form for shape, form in forms.items() if not form.is_month}
        self._forms = forms if not days and self._are_months(forms) else days
        self.count = sum(shapes.counts[shape] for shape in self._forms)
        self.has_footnote_marks = any("mark" in form.words for form in self._forms.values())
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

    def may_start_with_year(self) -> bool:
        """`24-03-05` to `24-03-28` are as likely days of one month as one day in each of many years."""
        first, last = self._first, self._years
        if len(first) < self.count or not ((last >= 1) & (last <= 31) & (self._other <= 12)).all():
            return False
        return bool(np.ptp(last) >= 15 and np.ptp(first) <= np.ptp(last) / 3)

    def _may_be_partly_swapped(self, seconds: Floats) -> bool:
        """A spreadsheet that expects the other order converts the dates that it can, and leaves the rest."""
        if not 3 <= len(self._first) <= self.count - 3 or (np.maximum(self._first, self._other) <= 12).any():
            return False
        times = seconds[~np.isnan(seconds)].astype("datetime64[s]")
        days = (times.astype("datetime64[D]") - times.astype("datetime64[M]")).astype(np.int64) + 1
        return int((days > 12).sum()) == len(self._first)

    def are_mostly_real(self) -> bool:
        """Whether the cells are on the calendar, as sort codes and scores such as 40-47-84 are not."""
        real = 0.0
        for shape, form in self._forms.items():
            some = self._shapes.sample(shape, 200)
            either = np.fmax(_midnight(form, some, "dmy"), _midnight(form, some, "mdy"))
            real += self._shapes.counts[shape] * (np.count_nonzero(~np.isnan(either)) / len(some))
        return real > 0.7 * self.count

    def monthly_order(self) -> str | None:
        """The order in which every date is the first of a month, if there is one."""
        return "dmy" if (self._first == 1).all() else "mdy" if (self._other == 1).all() else None

    def read(self, order: str, name: str) -> tuple[Floats, tuple[str, ...]]:
        """Seconds since 1970, with the assumptions made. An impossible date has none."""
        seconds = np.full(self._shapes.length, np.nan)
        offsets = np.zeros(self._shapes.length)
        short = {shape: form for shape, form in self._forms.items() if form.has_short_year}
        years = {
            year
            for form, _, cells in self._shapes.each(short)
            for year in np.flatnonzero(np.bincount(form.part(cells, "year"))).tolist()
        }
        pivot = _pivot(years)
        for form, rows, cells in self._shapes.each(self._forms):
            midnight = _midnight(form, cells, order, pivot)
            seconds[rows] = midnight + _time_of_day(form, cells) if "hour" in form.spans else midnight
            if "sign" in form.words:
                offset = form.part(cells, "hours") * 3600 + form.part(cells, "minutes") * 60
                offsets[rows] = -offset if form.words["sign"] == "-" else offset
        notes = []
        if offsets.any() and np.diff(offsets[~np.isnan(seconds)]).any():
            seconds -= offsets
            notes.append(f"{name}: times with different offsets were converted to UTC.")
        if self._may_be_partly_swapped(seconds):
            notes.append(
                f"{name}: only the days after the 12th are written as text. A spreadsheet may have swapped"
                " the day and month of the others; check them against the original."
            )
        if short:
            notes.append(f"{name}: two-digit years were read as {1900 + pivot} to {1999 + pivot}.")
        return seconds, tuple(notes)


def from_serial_numbers(name: str, numbers: Floats) -> tuple[Floats, str] | None:
    """Seconds since 1970 and how they were counted, if a column of dates holds 45376 or 1711324800."""
    for header, low, high, zero, step in (
        (_DATE_HEADER, 25569, 55000, 25569, 86400),
        (_MOMENT_HEADER, 1e9, 2.2e9, 0, 1),
        (_MOMENT_HEADER, 1e12, 2.2e12, 0, 1e-3),
    ):
        if header.search(name) and ((numbers >= low) & (numbers < high) | np.isnan(numbers)).all():
            return (
                (numbers - zero) * step
            ).round(), "a spreadsheet's dates" if zero else "Unix times, in UTC"
    return None


def _pivot(years: set[int]) -> int:
    """`PIVOT`, unless it would cut the start off a run of years, such as 47, 48, 50 and on to 99."""
    if max(years, default=0) < PIVOT + 10:
        return PIVOT
    start = min(year for year in years if year >= PIVOT)
    while earlier := years.intersection(range(start - 5, start)):
        start = min(earlier)
    return start if 15 <= start < PIVOT else PIVOT


def _midnight(form: DateForm, cells: Bytes, order: str, pivot: int = PIVOT) -> Floats:
    year = form.part(cells, "year")
    if "first" in form.spans:
        written = dict(zip(order, (form.part(cells, "first"), form.part(cells, "other"), year), strict=True))
        day, month, year = written["d"], written["m"], written["y"]
    else:
        day, month = (
            form.part(cells, "day", 1),
            form.part(cells, "month", MONTHS.get(form.words.get("name", ""), 0)),
        )
    if form.has_short_year:
        year += np.where(year < pivot, 2000, 1900)
    months = (year - 1970) * 12 + month - 1
    earliest = months.min()
    starts = (
        np.arange(earliest, months.max() + 2).astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)
    )
    months -= earliest
    days = starts[months] + day - 1
    is_real = (year > 0) & (month >= 1) & (month <= 12) & (day >= 1) & (days < starts[1:][months])
    if form.is_month:
        is_real &= (year >= 1500) & (year < 2200)  # 4711-03 is a part number
    return np.where(is_real, days * 86400.0, np.nan)


def _time_of_day(form: DateForm, cells: Bytes) -> Floats:
    hour, minute, second = (form.part(cells, name) for name in ("hour", "minute", "second"))
    is_real = (hour <= 24) & (minute < 60) & (second <= 60)
    if "half" in form.words:
        hour = np.where(hour > 12, hour, hour % 12 + 12 * (form.words["half"] == "p"))
    return np.where(is_real, hour * 3600.0 + minute * 60 + second, np.nan)
