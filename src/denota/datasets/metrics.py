"""Whether a predicted answer is the expected one. Evaluation and training rewards share these rules."""

import math
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from denota.errors import InputError

METRICS = ("values", "wtq", "f1")


class _Value(NamedTuple):
    """One value of an answer, read under one metric."""

    key: Hashable
    """Values with the same key count once."""
    forms: tuple[Hashable, ...]
    accepts: tuple[Hashable, ...]
    """An expected value matches a predicted one if it accepts one of the other's forms..."""
    number: float | None = None
    slack: float = 0.0
    """...or if the other's number lies within this distance of its own."""


class Target:
    """An expected answer, prepared once so that the search can score millions of predictions.

    `canonical` gives the `wtq` metric each value's number or date; by default they come from the text.
    """

    def __init__(self, answer: Sequence[str], metric: str, canonical: Sequence[str] | None = None) -> None:
        if metric not in METRICS:
            raise InputError(f"unknown metric {metric!r}: choose from {', '.join(METRICS)}")
        self.answer = tuple(answer)
        self.metric = metric
        if metric == "wtq":
            canonical = canonical or [canonical_value(text) for text in answer]
            values = _distinct(_wtq_value(*pair) for pair in zip(answer, canonical, strict=True))
        else:
            values = _distinct(map(_plain_value, answer))
        self._read = _wtq_value if metric == "wtq" else _plain_value
        self.size = len(values)

        # A set of expected values is a bit mask.
        self._accepting: dict[Hashable, int] = {}
        for index, value in enumerate(values):
            for form in value.accepts:
                self._accepting[form] = self._accepting.get(form, 0) | 1 << index
        self._numeric = sorted(
            (value.number, value.slack, 1 << index)
            for index, value in enumerate(values)
            if value.number is not None
        )
        self._reach = 2 * max((slack for _, slack, _ in self._numeric), default=0.0)
        self.numbers = tuple(number for number, _, _ in self._numeric)

    def reward(self, predicted: Sequence[str]) -> float:
        """1 or 0 under `values` and `wtq`, and the F1 score under `f1`."""
        if self.metric == "f1":
            precision, recall = self.precision_recall(predicted)
            return 2 * precision * recall / (precision + recall) if precision and recall else 0.0
        if len(predicted) < self.size:
            return 0.0
        seen, found = set(), 0
        for text in predicted:
            value = self._read(text)
            if value.key not in seen:
                seen.add(value.key)
                matches = self._matches(value)
                # The official rule counts the predictions, but never asks that each one be expected.
                if len(seen) > self.size or not (matches or self.metric == "wtq"):
                    return 0.0
                found |= matches
        return float(len(seen) == found.bit_count() == self.size)

    def precision_recall(self, predicted: Sequence[str]) -> tuple[float, float]:
        """Over distinct values. An empty prediction is wholly precise, an empty answer wholly recalled."""
        values = _distinct(map(self._read, predicted))
        admitted = found = 0
        for value in values:
            if matches := self._matches(value):
                admitted += 1
                found |= matches
        hits = min(admitted, found.bit_count())  # two numbers that round to one expected value are one hit
        return hits / len(values) if values else 1.0, hits / self.size if self.size else 1.0

    def admits(self, value: str) -> bool:
        """Whether this one value matches some expected value."""
        return self._matches(self._read(value)) != 0

    def admits_number(self, x: float) -> bool:
        """Whether a computed number matches some expected value."""
        return self._near(x) != 0

    def _matches(self, value: _Value) -> int:
        found = 0 if value.number is None else self._near(value.number)
        for form in value.forms:
            found |= self._accepting.get(form, 0)
        return found

    def _near(self, x: float) -> int:
        found, numbers = 0, self.numbers
        index = bisect_left(numbers, x - self._reach)
        while index < len(numbers) and numbers[index] <= x + self._reach:
            number, slack, bit = self._numeric[index]
            if abs(x - number) <= slack:
                found |= bit
            index += 1
        return found


def _distinct(values: Iterable[_Value]) -> list[_Value]:
    first: dict[Hashable, _Value] = {}
    for value in values:
        first.setdefault(value.key, value)
    return list(first.values())


# The `values` and `f1` metrics

_MARK = " ?[$€£¥₹%]? ?"
_FORMATTED = re.compile(
    rf"(?P<sign>[-+]?){_MARK}(?P<open>\({_MARK})?(?P<late_sign>-?)"
    rf"(?P<digits>[.,]?\d[\d,. ]*?(?:e[-+]\d\d?)?){_MARK}(?(open)\){_MARK})"
)
_POINT = re.compile(r"(?:\d*|[1-9]\d{0,2}(?:(?:,\d\d)*(?:,\d{3})+|(?: \d{3})+))(?:\.\d+)?(?:e[-+]\d+)?")
_COMMA = re.compile(r"(?:\d+|[1-9]\d{0,2}(?:[. ]\d{3})+)(?:,\d+)?")
_NOISE = 1e-11  # relative: one step in the last of an answer's 12 significant digits
_LONGEST_NUMBER = 64


@lru_cache(maxsize=1 << 17)
def _plain_value(raw: str) -> _Value:
    text = unicodedata.normalize("NFC", raw.strip().casefold())
    if (digits := _plain_digits(text)) is not None:
        number = float(digits)
        if not digits.lstrip("-").isdigit():
            places = -int(Decimal(digits).as_tuple().exponent)
            slack = (0.5 * 10.0**-places if places > 0 else 0.0) + _NOISE * abs(number)
        elif abs(number) < 2**53:
            slack = min(1e-9 + _NOISE * abs(number), 1e-3)
        else:  # a float cannot tell this identifier from its neighbours
            return _Value(digits, (digits,), (digits,))
        return _Value(number, (), (), number, slack)
    dates = _iso_dates(text)
    if len(dates) > 1:  # 3/4/2020 matches either of its ISO forms, but not 4/3/2020
        return _Value(dates, (dates, *(("maybe", iso) for iso in dates)), (dates, *dates))
    if dates:
        return _Value(dates[0], dates, (dates[0], ("maybe", dates[0])))
    return _Value(text, (text,), (text,))


def _plain_digits(text: str) -> str | None:
    """A formatted number without its formatting: `($1,200.50)` is `-1200.50`. `007` is a code, no number."""
    match = len(text) <= _LONGEST_NUMBER and _FORMATTED.fullmatch(" ".join(text.replace("−", "-").split()))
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
_MONTHS = {
    spelling: number
    for number, name in enumerate(_MONTH_NAMES.split(), start=1)
    for spelling in (name, name[:3])
} | {"sept": 9}
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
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
        rf"{_WEEKDAY}{_MONTH}[- ]{_DAY},?[- ]{_YEAR}{_CLOCK}",
        rf"{_WEEKDAY}{_DAY}[- ](?:of )?{_MONTH},?[- ]{_YEAR}{_CLOCK}",
        rf"{_MONTH},?[- ](?P<year>\d{{4}})",
    )
]


def _iso_dates(text: str) -> tuple[str, ...]:
    """Every date that the text could spell. A time of day is kept, unless it is midnight."""
    dates = []
    for match in filter(None, (spelling.fullmatch(text) for spelling in _DATE_SPELLINGS)):
        parts = match.groupdict()
        month = _MONTHS.get(parts["month"]) or int(parts["month"])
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


# The `wtq` metric: the rule of the WikiTableQuestions evaluator 1.0.2 (Pasupat and Liang 2015)

_WTQ_SLACK = math.nextafter(1e-6, 0)  # strictly closer than 1e-6
_WTQ_PUNCTUATION = str.maketrans("‘’´`“”‐‑‒–—−", "''''\"\"------")
_CITATIONS = re.compile(r"(?:(?<!^)\[[^\]]*\]|^\[[0-9]+\]|[•♦†‡*#+])+$")
_ASIDES = re.compile(r"(?: \([^)]*\))+$")
_QUOTED = re.compile(r'^"([^"]*)"$')


@lru_cache(maxsize=1 << 17)
def _wtq_value(raw: str, canonical: str = "") -> _Value:
    text = _wtq_text(raw)
    typed = _wtq_typed(canonical or raw)
    if typed is None:
        return _Value(text, (text,), (text,))
    forms = (text, typed)
    return _Value(typed, forms, forms, None if isinstance(typed, tuple) else float(typed), _WTQ_SLACK)


def _wtq_text(raw: str) -> str:
    letters = (
        letter for letter in unicodedata.normalize("NFKD", raw) if unicodedata.category(letter) != "Mn"
    )
    text, before = "".join(letters).translate(_WTQ_PUNCTUATION), None
    while text != before:
        before = text
        text = _CITATIONS.sub("", text.strip())
        text = _ASIDES.sub("", text.strip())
        text = _QUOTED.sub(r"\1", text.strip())
    return " ".join(text.removesuffix(".").lower().split())


def _wtq_typed(text: str) -> float | tuple[int | None, ...] | None:
    """A number, or a year, month and day of which some may be unknown, or None for anything else."""
    if "_" in text:  # Python 3 would read 1_000; the evaluator's Python 2 does not
        return None
    try:
        number = float(text)
    except ValueError:
        pass
    else:
        # Truncating, so that 2.9999999 becomes 2, is the evaluator's quirk.
        return None if not math.isfinite(number) else int(number) if _is_nearly_whole(number) else number
    try:
        parts = re.sub("^xxxx-", "xx-", text.lower()).split("-")
        year, month, day = (None if part == "xx" else int(part) for part in parts)
    except ValueError:
        return None
    if month is None and day is None:
        return _wtq_typed(str(year))
    return (year, month, day) if month in (None, *range(1, 13)) and day in (None, *range(1, 32)) else None


def _is_nearly_whole(number: float) -> bool:
    return abs(number - round(number)) <= _WTQ_SLACK


_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_QUANTITY = re.compile(
    r"[#$€£¥]?(?P<digits>[-+]?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+))"
    rf"(?: (?P<scale>{'|'.join(_SCALES)}))?(?:st|nd|rd|th| ?%| (?P<unit>[a-z]+))?"
)
_YEARLESS = [re.compile(rf"{_MONTH}(?: {_DAY})?"), re.compile(rf"{_DAY} {_MONTH}")]


def canonical_value(raw: str) -> str:
    """The number or date that an answer stands for, written as the data set's tagged files write it.

    `10 years` is `10.0` and `October` is `xxxx-10-xx`. Anything else stays as it is.
    """
    if isinstance(number := _wtq_typed(_wtq_text(raw)), int | float):
        return str(number)
    text = " ".join(raw.lower().split())
    if text == "may":  # the tagger takes it for the verb
        return raw
    for match in filter(None, (spelling.fullmatch(text) for spelling in _YEARLESS)):
        return f"xxxx-{_MONTHS[match['month']]:02}-{(match['day'] or 'xx').zfill(2)}"
    if re.search(r"\d{4}", text) and (dates := _iso_dates(text)):
        return dates[0] if len(dates[0]) > len("2012-02") else dates[0] + "-xx"
    quantity = _QUANTITY.fullmatch(text)
    # A capital marks a name, such as `2012 Olympics`, where a unit would be in lower case.
    if quantity and not re.search(r"\d [A-Z][A-Za-z]{2}", raw if quantity["unit"] else ""):
        return str(float(quantity["digits"].replace(",", "")) * _SCALES.get(quantity["scale"], 1))
    return raw
