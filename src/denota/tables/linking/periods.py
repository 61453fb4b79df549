"""Mentions of dates, periods, and the names of months, quarters and weekdays."""

import calendar
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from functools import cached_property

from denota.language.numerals import CARDINALS, ORDINALS
from denota.language.question import Question
from denota.tables.cell_parts import MONTH, MONTH_NUMBERS, WEEKDAYS
from denota.tables.fields import Field, iso
from denota.tables.linking.mentions import Mention
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import Number, Ranges, days
from denota.tables.table import Kind

Period = tuple[date, date]

_YEAR = r"(?:1\d|20)\d\d"
_DAY = r"\d\d?(?=(?:st|nd|rd|th)?\b)"
_TH = r"(?:st|nd|rd|th)?"
_PART = r"(?:q(?P<q>[1-4])|h(?P<h>[12])|(?P<nth>first|second|third|fourth|1st|2nd|3rd|4th|last|final) (?P<part>quarter|half))"
_ABSOLUTE = [
    re.compile(rf"\b{pattern}\b", re.IGNORECASE | re.ASCII)
    for pattern in (
        rf"(?P<year>{_YEAR})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)",
        rf"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<year>{_YEAR}|\d\d)",
        rf"(?P<month>{MONTH})\.? (?:the )?(?P<day>{_DAY}){_TH}(?:(?:,? |,| of | in )(?P<year>{_YEAR}))?",
        rf"(?P<day>{_DAY}){_TH}[ -](?:of )?(?P<month>{MONTH})(?:(?:,? |-)(?P<year>{_YEAR}))?",
        rf"(?P<month>{MONTH})\.?(?:,? |-| of | in )(?P<year>{_YEAR})",
        rf"(?P<year>{_YEAR})-(?P<month>0\d|1[0-2])",
        rf"(?P<year>{_YEAR})[ -]{_PART}",
        rf"{_PART}(?:(?:,? |-| of | in )(?P<year>{_YEAR}))?",
        rf"(?P<month>{MONTH})",
    )
]
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_RELATIVE = re.compile(
    r"\b(?:(?P<named>today|yesterday|tomorrow)|(?P<to_date>[ymq])td|(?P<so_far>year|month|quarter)[ -]to[ -]date"
    rf"|(?P<which>last|past|previous|this|current|next) (?:(?P<count>\d{{1,3}}|{'|'.join(CARDINALS)}) )?(?P<unit>day|week|month|quarter|year)s?)\b",
    re.IGNORECASE | re.ASCII,
)
_WEEKDAY = re.compile(
    rf"\b(?:({'|'.join(WEEKDAYS)})|(weekend)|weekday(?=s\b)|(?<=\ba )weekday)s?\b", re.I | re.A
)


def _months(year: int, first: int, count: int) -> Period:
    """`count` months from month `first`, which may lie outside the year."""
    start, end = (divmod(year * 12 + month - 1, 12) for month in (first, first + count - 1))
    return date(start[0], start[1] + 1, 1), date(
        end[0], end[1] + 1, calendar.monthrange(end[0], end[1] + 1)[1]
    )


class PeriodLinker:
    def __init__(self, fields: Sequence[Field]) -> None:
        def suiting(view: str, header: str = "") -> frozenset[Field]:
            named = (
                f
                for f in fields
                if header and f.kind is Kind.NUMBER and not f.view and re.search(header, f.name, re.I)
            )
            return frozenset(
                [
                    *(f for f in fields if f.view == view),
                    *(f for f in named if 1 <= f.extent[0] <= f.extent[1] <= 12),
                ]
            )

        self.dates = frozenset(field for field in fields if field.kind is Kind.DATE and field.view != "day")
        self._months = suiting("month_name", r"month(?!s|ly)|^mo(n|nth)?$|^mnth$")
        self._quarters = suiting("quarter_name", "quarter|qtr")
        self._weekdays = suiting("weekday")
        self._month_days = suiting("month_day")
        self._years = frozenset(field for field in fields if field.is_year and not field.view)
        self._fields = fields

    def mentions(self, question: Question, today: date) -> Iterator[Mention]:
        taken: set[int] = set()
        for pattern in _ABSOLUTE:
            for match in pattern.finditer(question.text):
                words = question.words_in(*match.span())
                is_free = taken.isdisjoint(words)
                taken.update(words)
                with suppress(ValueError):  # 31 February is no date
                    yield from self._absolute(match, words, question, is_free)
        for match in _RELATIVE.finditer(question.text):
            with suppress(ValueError, OverflowError):
                yield from self._relative(match, question.words_in(*match.span()), today)
        for match in _WEEKDAY.finditer(question.text) if self._weekdays else ():
            if match[1]:
                literal: Number | Ranges = Number(WEEKDAYS.index(match[1].title()) + 1, suits=self._weekdays)
            else:
                literal = Ranges(((6, 7) if match[2] else (1, 5),), suits=self._weekdays)
            yield Mention(
                literal,
                question.words_in(*match.span()),
                Link.NAMES_DATE,
                (Feature.CALENDAR_NAME, Feature.WEEKDAY),
            )

    def _period(self, period: Period, words: tuple[int, ...], note: str = "") -> Iterator[Mention]:
        if self.dates:
            features = (Feature.PERIOD, Feature.DAY) if period[0] == period[1] else (Feature.PERIOD,)
            yield Mention(
                Ranges((days(*period),), True, suits=self.dates), words, Link.NAMES_DATE, features, note=note
            )

    def _absolute(
        self, match: re.Match[str], words: tuple[int, ...], question: Question, is_free: bool
    ) -> Iterator[Mention]:
        found = {key: text.lower() for key, text in match.groupdict().items() if text}
        month, day, count = self._month_and_day(found)
        if (
            found.keys() == {"month"}
            and found["month"] in ("may", "mar")
            and not _is_month(words[0], question)
        ):
            return
        names = self._quarters if count == 3 else self._months
        if names and (found.keys() == {"month"} or (count > 1 and is_free)):
            literal = (
                Ranges(((month, month + 5),), suits=names)
                if count == 6
                else Number((month - 1) // count + 1, suits=names)
            )
            own = tuple(word for word in words if question.words[word] != found.get("year"))
            yield Mention(literal, own, Link.NAMES_DATE, (Feature.CALENDAR_NAME,))
        if not is_free:
            return
        if day and self._month_days:
            yield Mention(
                Number(month * 100 + day, suits=self._month_days),
                words,
                Link.NAMES_DATE,
                (Feature.MONTH_DAY,),
            )
        if "year" in found:
            year = int(found["year"])
            year += 0 if year > 99 else 2000 if year < 50 else 1900
        elif later := re.match(
            rf" ?(?:and|to|through|until|or|-|–) ?(?:[\w.]+ ){{1,3}}?(?:\w+, )?({_YEAR})\b",
            question.text[match.end() :],
        ):
            year = int(later[1])  # "from March to June 2020"
        elif day and len(years := self._years_with(month, day)) == 1:
            year = years[0]
        else:
            return
        period = (date(year, month, day),) * 2 if day else _months(year, month, count)
        yield from self._period(
            (period[0], period[1]), words, f"Read {match[0]} as {period[0]}." if "first" in found else ""
        )

    def _month_and_day(self, found: dict[str, str]) -> tuple[int, int, int]:
        """The first month, the day or 0, and how many months the period covers."""
        if "first" in found:
            first, second = int(found["first"]), int(found["second"])
            return (
                (second, first, 1)
                if first > 12 or (second <= 12 and self._writes_day_first)
                else (first, second, 1)
            )
        if "month" in found:
            return MONTH_NUMBERS.get(found["month"][:3]) or int(found["month"]), int(found.get("day", 0)), 1
        count = 6 if "h" in found or found.get("part") == "half" else 3
        nth = found.get("q") or found.get("h") or found["nth"]
        number = int(nth[0]) if nth[0].isdigit() else ORDINALS.get(nth, 12 // count)
        return (number - 1) * count + 1, 0, count

    @cached_property
    def _writes_day_first(self) -> bool:
        """A question's 3/4/2020 is read as the table's own dates are."""
        for field in self._fields:
            cells = field.sources[0].cells[:200].to_pylist() if field in self.dates else ()
            for cell, seconds in zip(cells, field.numbers[:200].tolist(), strict=True) if cells else ():
                written = re.match(r"(\d\d?)[-/.](\d\d?)[-/.]", cell or "")
                if written and seconds == seconds and int(written[1]) != int(written[2]):
                    return int(written[1]) == int(iso(seconds)[8:10])
        return False

    def _years_with(self, month: int, day: int) -> list[int]:
        extents = [field.extent for field in self.dates if field.extent[0] == field.extent[0]]
        if not extents:
            return []
        first, last = iso(min(low for low, _ in extents)), iso(max(high for _, high in extents))
        years = range(int(first[:4]), int(last[:4]) + 1)
        return [
            year for year in years if len(years) == 1 or first[:10] <= f"{year}-{month:02}-{day:02}" <= last
        ]

    def _relative(self, match: re.Match[str], words: tuple[int, ...], today: date) -> Iterator[Mention]:
        period = _relative_period(
            {key: text.lower() for key, text in match.groupdict().items() if text}, today
        )
        note = f'Read "{match[0]}" as {" to ".join(dict.fromkeys(map(str, period)))}.'
        yield from self._period(period, words, note)
        if self._years and period == _months(period[0].year, 1, 12):
            yield Mention(
                Number(period[0].year, suits=self._years),
                words,
                Link.NAMES_DATE,
                (Feature.PERIOD,),
                note=note,
            )


def _is_month(word: int, question: Question) -> bool:
    leads = {
        "in",
        "of",
        "for",
        "during",
        "since",
        "before",
        "after",
        "until",
        "to",
        "from",
        "and",
        "or",
        "between",
        "than",
        "through",
    }
    following = question.words[word + 1 : word + 2]
    return (
        question.is_capitalised(word) or question.words[word - 1] in leads or any(map(str.isdigit, following))
    )


def _relative_period(found: dict[str, str], today: date) -> Period:
    if "named" in found:
        day = today + timedelta({"today": 0, "yesterday": -1, "tomorrow": 1}[found["named"]])
        return day, day
    unit = (
        found.get("unit")
        or found.get("so_far")
        or next(name for name in _MONTHS_IN if name[0] == found["to_date"])
    )
    step = {"this": 0, "current": 0, "next": 1}.get(found.get("which", "this"), -1)
    if step and ("count" in found or found["which"] == "past"):
        # "The last 30 days" ends today, while "last month" is a month of the calendar.
        count = step * (CARDINALS.get(found.get("count", "one")) or int(found["count"]))
        if unit in _MONTHS_IN:
            month = _months(today.year, today.month + count * _MONTHS_IN[unit], 1)[1]
            edge = month.replace(day=min(today.day, month.day))
        else:
            edge = today + timedelta(count * (7 if unit == "week" else 1))
        return (edge + timedelta(1), today) if step < 0 else (today, edge)
    if unit not in _MONTHS_IN:
        length = 7 if unit == "week" else 1
        start = today + timedelta(step * length - today.weekday() % length)
        return start, start + timedelta(length - 1)
    size = _MONTHS_IN[unit]
    start, end = _months(today.year, (today.month - 1) // size * size + 1 + step * size, size)
    return start, end if "unit" in found else today
