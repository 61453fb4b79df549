"""The numbers, dates and names inside cells that are not simply one of them, such as `W 21–14 (OT)`."""

import calendar
import math
import re
from collections.abc import Iterator
from datetime import date
from itertools import islice

from denota.language.numerals import SCALES

MONTHS = ("January February March April May June July August September October November December").split()  # noqa: SIM905
WEEKDAYS = ("Monday Tuesday Wednesday Thursday Friday Saturday Sunday").split()  # noqa: SIM905
MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
MONTH = "(?:" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + r"|Sept)\b"

_FOOTNOTE = re.compile(r"\[[^\]]{0,20}\]")
_NUMBER = re.compile(
    r"((?:^|(?<=[\s(]))[-−–](?=[$€£]?\.?\d))?[$€£]?(\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<!\w)\.\d+)"
    r"(?: ?([¼½¾]))?(?: ?(thousand|million|billion)\b)?",
    re.ASCII,
)
_SHORT_SCALES = {"k": "thousand", "m": "million", "mn": "million", "b": "billion", "bn": "billion"}
_SHORT_MONEY = re.compile(rf"([$€£][\d.,]+) ?({'|'.join(_SHORT_SCALES)})\b", re.I | re.A)
_FRACTIONS = {"¼": 0.25, "½": 0.5, "¾": 0.75}
_SCORE = re.compile(r"(?<![\d.,:])(\d{1,4}) ?[-–—−:] ?(\d{1,4})(?![\d.,:]?\d)", re.ASCII)
_YEAR = re.compile(r"(?<![\d,.])(1\d{3}|20\d\d)(?!\d)(?: ?[-–/] ?(\d\d)(?![\d/-]))?", re.ASCII)
_CLOCK = re.compile(
    r"(?<![\d:])(?:(\d{1,3}):)?(\d{1,3}):(\d\d(?:\.\d+)?)(?![\d:]) ?([ap](?=\.?m\b))?", re.I | re.A
)
_SPELT_TIME = re.compile(
    r"""(?:(\d+) ?h(?:ours?|rs?)? ?)?(\d+) ?(?:['′]|min\w*|m\b) ?(?:([\d]+) ?(?:["″s]|''))?""", re.A
)
_DAYS_BEFORE_CLOCK = re.compile(r"(-?\d{1,6}) days?,? \+?(?=\d+:\d\d:\d\d)", re.ASCII)
_SECONDS_IN = {"d": 86_400, "h": 3600, "m": 60, "s": 1}
_TIME_PART = re.compile(
    r"(\d{1,9}(?:\.\d+)?) ?(d(?:ays?)?|h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?)", re.I | re.A
)
_TIME_PARTS = re.compile(rf"P?(?:T?{_TIME_PART.pattern}(?:,? |,? and )?)+", re.I | re.A)
_DAY_AND_MONTH = re.compile(
    rf"(?:\b(\d\d?)(?:st|nd|rd|th)?(?: ?[-–] ?\d\d?)?[ .-]*)?(?<![a-z])({MONTH})(?:\.? ?(\d\d?)(?![\d:]))?",
    re.I | re.A,
)
_NUMERIC_DATE = re.compile(r"\b(\d{4})-(\d\d)-(\d\d)\b", re.ASCII)
_DIGITS_OF_A_DAY = re.compile(r"\d([-/.])\d\d?\1\d", re.ASCII)
_SEPARATOR = re.compile(r",\s|\n|\s\(|;|\s[-–/•]\s|(?<=[^\W\d]{2})/")
_LIST_SEPARATOR = re.compile(r",\s|\n|;|\s(?:&|and)\s|/")


def _numbers_in(cell: str) -> Iterator[float]:
    spelt_out = _SHORT_MONEY.sub(lambda money: money[1] + _SHORT_SCALES[money[2].lower()], cell)
    for place, found in enumerate(_NUMBER.finditer(_FOOTNOTE.sub("", spelt_out))):
        minus, digits, fraction, scale = found.groups("")
        number = (float(digits.replace(",", "")) + _FRACTIONS.get(fraction, 0)) * SCALES.get(scale, 1)
        if math.isfinite(number):
            yield -number if minus and not place else number


def first_number(cell: str) -> float:
    return next(_numbers_in(cell), math.nan)


def leading_number(cell: str) -> float:
    """The number with which a cell starts, as in `12 (est.)` or `=4th`."""
    return first_number(cell) if _NUMBER.match(cell.lstrip("=T+")) else math.nan


def second_number(cell: str) -> float:
    return next(islice(_numbers_in(cell), 1, None), math.nan)


def years_in(cell: str) -> list[int]:
    years = []
    for year, short in _YEAR.findall(cell):
        years.append(int(year))
        if short:  # 1999–02 ends in 2002
            years.append(int(year) + (int(short) - int(year)) % 100)
    return years


def first_year(cell: str) -> float:
    return next(iter(years_in(cell)), math.nan)


def last_year(cell: str) -> float:
    return next(reversed(years_in(cell)), math.nan)


def years_spanned(cell: str) -> float:
    return last_year(cell) - first_year(cell)


def score_margin(cell: str) -> float:
    score = _SCORE.search(cell)
    return abs(int(score[1]) - int(score[2])) if score else math.nan


def score_total(cell: str) -> float:
    score = _SCORE.search(cell)
    return int(score[1]) + int(score[2]) if score else math.nan


def duration(cell: str) -> float:
    """A time in its smallest unit: `1:02:03` and `62:03` are both 3723, and `1:30 pm` is 810."""
    if clock := _CLOCK.search(cell):
        parts = [float(part) for part in clock.groups()[:3] if part]
        if clock[4]:
            parts[0] = parts[0] % 12 + (12 if clock[4].lower() == "p" else 0)
        time = sum(part * 60**place for place, part in enumerate(reversed(parts)))
        if days := _DAYS_BEFORE_CLOCK.match(cell):
            return int(days[1]) * _SECONDS_IN["d"] + time
        return -time if cell[: clock.start()] in ("-", "−") else time
    time = seconds_in_words(cell)  # alone, `400m` is likelier a distance
    units = {unit[0].lower() for _, unit in _TIME_PART.findall(cell)}
    if not math.isnan(time) and (cell.startswith("PT") or len(units) > 1):
        return time
    spelt = _SPELT_TIME.search(cell)
    if spelt and (spelt[1] or spelt[3]):
        return int(spelt[1] or 0) * 3600 + int(spelt[2]) * 60 + int(spelt[3] or 0)
    return math.nan


def seconds_in_words(cell: str) -> float:
    """`45m`, `2 hours 30 minutes` or `PT1H30M`."""
    if not _TIME_PARTS.fullmatch(cell):
        return math.nan
    return sum(float(count) * _SECONDS_IN[unit[0].lower()] for count, unit in _TIME_PART.findall(cell))


def duration_or_number(cell: str) -> float:
    """In a column of times, `45m` is minutes, and `59.8` a time under a minute."""
    time = duration(cell)
    time = seconds_in_words(cell) if math.isnan(time) else time
    return leading_number(cell) if math.isnan(time) else time


def hour_of_day(cell: str) -> float:
    clock = _CLOCK.match(cell)
    if not clock or "." in clock[3]:
        return math.nan
    hour = duration(cell) // (3600 if clock[1] else 60)
    return hour if hour < 24 else math.nan


def month_and_day(cell: str) -> float:
    """March 5 is 305, and March alone 301."""
    if numeric := _NUMERIC_DATE.search(cell):
        month, day = int(numeric[2]), int(numeric[3])
    elif named := _DAY_AND_MONTH.search(cell):
        month, day = MONTH_NUMBERS[named[2][:3].lower()], int(named[1] or named[3] or 1)
    else:
        return math.nan
    return month * 100 + day if 1 <= month <= 12 and 1 <= day <= 31 else math.nan


def first_date(cell: str) -> float:
    """In seconds. A part that the cell leaves out is the first: `May 2005` is 1 May."""
    year, month_day = first_year(cell), month_and_day(cell)
    if math.isnan(year) or (math.isnan(month_day) and _DIGITS_OF_A_DAY.search(cell)):
        return math.nan
    month, day = (1, 1) if math.isnan(month_day) else divmod(int(month_day), 100)
    try:
        return calendar.timegm(date(int(year), month, day).timetuple())
    except ValueError:
        return math.nan


def head(cell: str) -> str | None:
    return _SEPARATOR.split(cell, maxsplit=1)[0].strip() or None


def tail(cell: str) -> str | None:
    parts = _SEPARATOR.split(cell)
    return parts[-1].strip(" ()") or None if len(parts) > 1 else None


def part_count(cell: str) -> float:
    return sum(any(map(str.isalnum, part)) for part in _LIST_SEPARATOR.split(cell))
