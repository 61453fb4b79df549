"""How the `values` and `f1` metrics read one value of an answer: as a number, a date or text."""

import re
import unicodedata
from collections.abc import Hashable
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple


class Value(NamedTuple):
    """One value of an answer, read under one metric."""

    key: Hashable
    """Values with the same key count once."""
    forms: tuple[Hashable, ...]
    accepts: tuple[Hashable, ...]
    """An expected value matches a predicted one if it accepts one of the other's forms..."""
    number: float | None = None
    slack: float = 0.0
    """...or if the other's number lies within this distance of its own."""


_MARK = " ?[$€£¥₹%]? ?"
_FORMATTED = re.compile(
    rf"(?P<sign>[-+]?){_MARK}(?P<open>\({_MARK})?(?P<late_sign>-?)"
    rf"(?P<digits>[.,]?\d[\d,. ]*?(?:e[-+]\d\d?)?){_MARK}(?(open)\){_MARK})"
)
_POINT = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?: \d{3})+))(?:\.\d+)?(?:e[-+]\d+)?")
_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[. ]\d{3})+)(?:,\d+)?")
_NOISE = 1e-11  # relative: one step in the last of an answer's 12 significant digits
_MAX_NUMBER_LENGTH = 64


@lru_cache(maxsize=1 << 17)
def plain_value(raw: str) -> Value:
    text = unicodedata.normalize("NFC", raw.strip().casefold())
    if (digits := _plain_digits(text)) is not None:
        number = float(digits)
        if not digits.lstrip("-").isdigit():
            places = -int(Decimal(digits).as_tuple().exponent)
            slack = (0.5 * 10.0**-places if places > 0 else 0.0) + _NOISE * abs(number)
        elif abs(number) < 2**53:
            slack = min(1e-9 + _NOISE * abs(number), 1e-3)
        else:  # a float cannot tell this identifier from its neighbours
            return Value(digits, (digits,), (digits,))
        return Value(number, (), (), number, slack)
    dates = iso_dates(text)
    if len(dates) > 1:  # 3/4/2020 matches either of its ISO forms, but not 4/3/2020
        return Value(dates, (dates, *(("maybe", iso) for iso in dates)), (dates, *dates))
    if dates:
        return Value(dates[0], dates, (dates[0], ("maybe", dates[0])))
    return Value(text, (text,), (text,))


def _plain_digits(text: str) -> str | None:
    """A formatted number without its formatting: `($1,200.50)` is `-1200.50`. `007` is a code, no number."""
    match = len(text) <= _MAX_NUMBER_LENGTH and _FORMATTED.fullmatch(" ".join(text.replace("−", "-").split()))
    if not match or re.match(r"0\d", digits := match["digits"]):
        return None
    if _POINT.fullmatch(digits):
        digits = re.sub("[, ]", "", digits)
    elif _COMMA.fullmatch(digits):
        digits = re.sub("[. ]", "", digits).replace(",", ".")
    else:
        return None
    return "-" + digits if match["open"] or "-" in (match["sign"], match["late_sign"]) else digits


_MONTH_NAMES = "january february march april may june july august september october november december"
MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES.split(), start=1)
    for spelling in (name, name[:3])
} | {"sept": 9}
MONTH = rf"(?P<month>{'|'.join(MONTHS)})\.?"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_CLOCK = r"(?:(?:t|,? )(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.0+)?)? ?(?P<half>[ap]m)?z?)?"
_DATE_SPELLINGS = [
    re.compile(spelling)
    for spelling in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)" + _CLOCK,
        # With dots only a full year will do, since 1.2.10 is more often a version.
        rf"(?P<month>\d\d?)(?P<mark>[-/]|\.(?=\d+\.\d{{4}}))(?P<day>\d\d?)(?P=mark){_YEAR}{_CLOCK}",
        rf"(?P<day>\d\d?)(?P<mark>[-/]|\.(?=\d+\.\d{{4}}))(?P<month>\d\d?)(?P=mark){_YEAR}{_CLOCK}",
        rf"{_WEEKDAY}{MONTH}[- ]{DAY},?[- ]{_YEAR}{_CLOCK}",
        rf"{_WEEKDAY}{DAY}[- ](?:of )?{MONTH},?[- ]{_YEAR}{_CLOCK}",
        rf"{MONTH},?[- ](?P<year>\d{{4}})",
    )
]


def iso_dates(text: str) -> tuple[str, ...]:
    """Every date that the text could spell. A time of day is kept, unless it is midnight."""
    dates = []
    for match in filter(None, (spelling.fullmatch(text) for spelling in _DATE_SPELLINGS)):
        parts = match.groupdict()
        month = MONTHS.get(parts["month"]) or int(parts["month"])
        hour, minute, second = (int(parts.get(unit) or 0) for unit in ("hour", "minute", "second"))
        if parts.get("half"):
            hour = hour % 12 + 12 * (parts["half"] == "pm")
        clock = f"t{hour:02}:{minute:02}:{second:02}" if hour or minute or second else ""
        for century in (0,) if len(parts["year"]) == 4 else (1900, 2000):
            try:
                iso = date(century + int(parts["year"]), month, int(parts.get("day", 1))).isoformat()
            except ValueError:
                continue
            dates.append(iso + clock if "day" in parts else iso[:7])
    return tuple(dict.fromkeys(dates))
