"""Periods that count from today: "last month", "year to date", "90 days ago"."""

import calendar
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from denota.language.numerals import CARDINALS
from denota.tables.cell_parts import MONTH, WEEKDAYS
from denota.tables.linking.patterns import lazy

Period = tuple[date, date]

COUNT = rf"\d{{1,3}}|{'|'.join(CARDINALS)}"
STEPS = {"this": 0, "current": 0, "next": 1, "coming": 1, "last": -1, "past": -1, "previous": -1, "prior": -1}

_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_DAYS_AHEAD = {
    "day before yesterday": -2, "yesterday": -1, "today": 0, "this": 0, "tomorrow": 1,
    "day after tomorrow": 2,
}  # fmt: skip
_UNIT = "day|week|month|quarter|year"
_PATTERNS = [
    r"(?P<named>day before yesterday|day after tomorrow)",
    r"(?:rest of (?:the|this)|later this) (?P<rest>week|month|quarter|year)",
    rf"(?P<after_next>{_UNIT}) after next",
    r"(?P<named>today|yesterday|tomorrow)",
    r"(?P<to_date>[ymq])td",
    r"(?:this )?(?P<so_far>week|month|quarter|year)(?:[ -]to[ -]date| so far)",
    r"(?:so far this|(?<=since the )(?:start|beginning) of (?:the|this)) (?P<so_far>week|month|quarter|year)",
    rf"(?P<before_last>{_UNIT}) before last",
    r"(?P<same>same|this) (?P<unit>day|week|month|quarter) (?:last year|a year ago)",
    r"(?<!the )(?P<weekend>last|this past|this|next) weekend",
    r"(?P<which>last|past|next|coming) (?P<unit>fortnight)",
    # "The last three months of 2020" does not count from today.
    rf"(?P<which>{'|'.join(STEPS)}) (?:(?P<count>{COUNT}|couple of) )?(?P<unit>{_UNIT})s?\b"
    rf"(?! of (?:\d{{4}}|{MONTH}))",
    r"(?:(?<=due )|(?<=expire )|(?<=expires )|(?<=expiring ))"
    rf"(?P<which>within) (?P<count>{COUNT}|a) (?P<unit>{_UNIT})s?\b(?! of)",
    r"(?:(?<=by the end of )|(?<=before the end of ))"
    r"(?P<which>the) (?P<unit>week|month|quarter|year)\b(?! of| \d)",
    rf"(?P<back>{COUNT}|an?) (?P<unit>{_UNIT})s? ago",
    rf"(?<=older than )(?P<back>{COUNT}|an?) (?P<unit>day|week|month)s?",
    rf"(?<!the )(?P<side>last|next|this) (?P<weekday>{'|'.join(WEEKDAYS)})",
    rf"(?<=due by )(?P<weekday>{'|'.join(WEEKDAYS)})(?!,? (?:the )?\d|,? {MONTH})",
    r"(?P<named>this)(?= (?:morning|afternoon|evening)\b)",
    r"(?<=by )(?P<unit>month|quarter|year)[ -](?P<which>end)",
    rf"(?:last|past|previous) (?P<whole>{COUNT}) (?:full|complete|whole|calendar) (?P<unit>{_UNIT})s",
    r"week (?P<week>[1-5]?\d),? (?:of |in )?(?P<year>20\d\d)",
]
_RELATIVE = [lazy(rf"\b(?:{pattern})\b") for pattern in _PATTERNS]
_IN_EVERY_PATTERN = re.compile(f"{_UNIT}|tomorrow|td|night|morning|noon|evening")
_IS_A_LIMIT = re.compile(r"(?:than|over|least|most|under|within) $", re.IGNORECASE)


def count_of(text: str) -> int:
    return int(text) if text.isdigit() else 2 if text == "couple of" else CARDINALS.get(text, 1)


def months(year: int, first: int, count: int) -> Period:
    """`count` months from month `first`, which may lie outside the year."""
    (start_year, start), (end_year, end) = (
        divmod(year * 12 + month - 1, 12) for month in (first, first + count - 1)
    )
    last_day = calendar.monthrange(end_year, end + 1)[1]
    return date(start_year, start + 1, 1), date(end_year, end + 1, last_day)


def relative_periods(text: str, today: date) -> Iterator[tuple[re.Match[str], Period]]:
    taken: set[int] = set()
    for pattern in _RELATIVE if _IN_EVERY_PATTERN.search(text.lower()) else ():
        for match in pattern().finditer(text):
            if taken.isdisjoint(range(*match.span())):
                taken.update(range(*match.span()))
                found = {key: said.lower() for key, said in match.groupdict().items() if said}
                with suppress(ValueError, OverflowError):  # before the year 1
                    yield match, _period(found, today, bool(_IS_A_LIMIT.search(text[: match.start()])))


def moved(day: date, count: int, unit: str) -> date:
    if unit not in _MONTHS_IN:
        return day + timedelta(count * (7 if unit == "week" else 1))
    month_end = months(day.year, day.month + count * _MONTHS_IN[unit], 1)[1]
    return month_end.replace(day=min(day.day, month_end.day))


def _around(day: date, unit: str) -> Period:
    """The calendar's day, week from Monday, month, quarter or year that holds `day`."""
    if size := _MONTHS_IN.get(unit):
        return months(day.year, (day.month - 1) // size * size + 1, size)
    start = day - timedelta(day.weekday() * (unit == "week"))
    return start, start + timedelta(6 * (unit == "week"))


def _period(found: dict[str, str], today: date, is_a_limit: bool) -> Period:
    if "named" in found:
        return _around(today + timedelta(_DAYS_AHEAD[found["named"]]), "day")
    if unit := found.get("rest"):
        return today, _around(today, unit)[1]
    if unit := found.get("after_next"):
        return _around(moved(today, 2, unit), unit)
    if "weekday" in found:
        ahead = WEEKDAYS.index(found["weekday"].title()) - today.weekday()
        steps = {"last": -((-ahead - 1) % 7 + 1), "next": (ahead - 1) % 7 + 1, "this": ahead, "": ahead % 7}
        return _around(today + timedelta(steps[found.get("side", "")]), "day")
    if "week" in found:
        return _around(date.fromisocalendar(int(found["year"]), int(found["week"]), 1), "week")
    if "weekend" in found:
        sunday = _around(moved(today, STEPS[found["weekend"].split()[-1]], "week"), "week")[1]
        return sunday - timedelta(1), sunday
    if unit := found.get("before_last"):
        return _around(moved(today, -2, unit), unit)
    if "unit" not in found:
        unit = found.get("so_far") or next(name for name in _MONTHS_IN if name[0] == found["to_date"])
        return _around(today, unit)[0], today
    unit = found["unit"]
    if "whole" in found:
        first, last = (_around(moved(today, -back, unit), unit) for back in (count_of(found["whole"]), 1))
        return min(first[0], last[0]), last[1]
    if "same" in found:
        return _around(moved(today, -1, "year"), unit)
    if unit == "fortnight":
        return _period({**found, "count": "2", "unit": "week"}, today, is_a_limit)
    if "back" in found:
        return _around(moved(today, -count_of(found["back"]), unit), "day" if is_a_limit else unit)
    step = (STEPS | {"within": 1, "the": 0, "end": 0})[found["which"]]
    if step and ("count" in found or found["which"] == "past"):
        # "The last 30 days" ends today, while "last month" is a month of the calendar.
        edge = moved(today, step * max(count_of(found.get("count", "1")), 1), unit)
        return (edge + timedelta(1), today) if step < 0 else (today, edge)
    return _around(moved(today, step, unit), unit)
