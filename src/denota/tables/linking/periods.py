"""Mentions of dates, periods, and the names of months, quarters and weekdays."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cached_property

from denota.language.numerals import ORDINALS
from denota.language.question import STOP_WORDS, Question, word_before
from denota.tables.cell_parts import MONTH, MONTH_NUMBERS
from denota.tables.fields import Field, iso
from denota.tables.linking.day_runs import TH, YEAR, run_of_days
from denota.tables.linking.mentions import Mention
from denota.tables.linking.patterns import lazy
from denota.tables.linking.period_parts import (
    DEADLINE,
    PART_OF,
    WEEK_FROM,
    as_deadline,
    as_stretch,
    is_narrower_than_its_month,
    part_of,
)
from denota.tables.linking.relative_periods import COUNT, STEPS, Period, count_of, months, relative_periods
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import CONDITION, LIMIT, Number, Ranges, days
from denota.tables.table import Kind

_ANY_YEAR = rf"(?P<year>{YEAR}|['’]\d\d|(?:last|this|next) year)"
_OF_YEAR = rf"(?:,? |,|-| of | in ){_ANY_YEAR}"
_DAY = r"\d\d?(?=(?:st|nd|rd|th)?\b)"
_NTH = "first|second|third|fourth|1st|2nd|3rd|4th|last|final"
_PART = rf"(?:(?:q|qtr |quarter )(?P<q>[1-4])|h(?P<h>[12])|(?P<nth>{_NTH}) (?P<part>quarter|half))"
_ABSOLUTE = [
    lazy(rf"\b{pattern}\b")
    for pattern in (
        rf"(?P<year>{YEAR})[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)",
        rf"(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.](?P<year>{YEAR}|\d\d)",
        rf"(?P<month>\d\d?)/(?P<year>{YEAR})",
        r"(?<![/.])(?P<first>\d\d?)/(?P<second>\d\d?)(?!/)",
        r"(?P<q>[1-4])q ?['’]?(?P<year>(?:20)?\d\d)",
        r"q(?P<q>[1-4])[-/]?(?P<year>(?:20)?\d\d)",
        rf"(?P<month>{MONTH})-(?P<year>[12]\d)(?![-/]\d)",
        rf"(?P<month>{MONTH})\.? (?:the )?(?P<day>{_DAY}){TH}(?:{_OF_YEAR})?",
        rf"(?P<day>{_DAY}){TH}[ -](?:of )?(?P<month>{MONTH})(?:{_OF_YEAR})?",
        rf"(?P<month>{MONTH})\.?{_OF_YEAR}",
        rf"(?P<year>{YEAR})-(?P<month>0\d|1[0-2])",
        rf"(?P<year>{YEAR})[ -]?{_PART}",
        rf"{_PART}(?:{_OF_YEAR})?",
        rf"(?P<end>first|last|final) (?P<months>{COUNT}) months{_OF_YEAR}",
        rf"(?P<month>{MONTH})",
    )
]
_MAY_HOLD_A_DATE = re.compile(rf"\d|quarter|half|months|\b(?:{'|'.join(MONTH_NUMBERS)})")
_OF_A_MONTH = lazy(rf" (?:of|in) {MONTH}\b", re.IGNORECASE)
_IMPLIES_TODAY = re.compile(
    r"\b(?:overdue|past(?= (?:its|their) )|past due|expired|lapsed|upcoming|in the future|by now"
    r"|(?:still in|out of) date)\b",
    re.IGNORECASE,
)
_NEXT = lazy(r"\bnext\b(?![ -](?:to.last|\w+est\b|most\b)|.* after )", re.I)
_DAY_BESIDE = re.compile("day (?:before|after)", re.IGNORECASE)
_SHARED_YEAR = re.compile(rf" ?(?:and|to|through|until|or|-|–) ?(?:[\w.]+ ){{1,3}}?(?:\w+, )?({YEAR})\b")
_SHORT_YEAR = lazy(r"(?<!\w)(?:['’]|FY ?)(\d\d)\b(?!['’])|\bFY(\d{4})\b")
_BEFORE_A_MONTH = {
    "in", "of", "for", "during", "since", "before", "after", "until", "to", "from", "and", "or", "between",
    "than", "through", "last", "vs", "versus",
}  # fmt: skip


def _year_of(text: str, today: date) -> int:
    if text.endswith(" year"):
        return today.year + STEPS[text.split()[0]]
    year = int(text.lstrip("'’"))
    return year if year > 99 else year + (2000 if year < 50 else 1900)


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
        self._month_days = suiting("month_day")
        self._years = frozenset(field for field in fields if field.is_year and not field.view)
        self._year_views = frozenset(field for field in fields if field.view == "year")
        self._fields = fields

    def mentions(self, question: Question, today: date, named: Collection[Field] = ()) -> Iterator[Mention]:
        """`named` are the columns that the question names."""
        found = [*self._periods(question, today, self.dates.intersection(named))]
        wider = [
            longer
            for mention in found
            if (longer := as_deadline(mention, question) or as_stretch(mention, question))
        ]
        parts = [mention for mention in found if is_narrower_than_its_month(mention, question)]
        # The whole of March must not pass for its first week, or for all that comes by its end.
        for mention in found:
            if not any(
                set(mention.words) < set(other.words)
                for other in (*wider, *parts)
                if other.words[-1] == mention.words[-1]
            ):
                yield mention
        yield from wider

    def _periods(self, question: Question, today: date, named: Collection[Field]) -> Iterator[Mention]:
        taken: set[int] = set()
        for pattern in _ABSOLUTE if _MAY_HOLD_A_DATE.search(question.text.lower()) else ():
            for match in pattern().finditer(question.text):
                words = question.words_in(*match.span())
                is_free = taken.isdisjoint(words)
                taken.update(words)
                with suppress(ValueError):  # 31 February is no date
                    yield from self._absolute(match, words, question, is_free, today, named)
        relative = [*relative_periods(question.text, today)]
        for match, period in relative:
            yield from self._relative(match, question.words_in(*match.span()), period)
        for match in _SHORT_YEAR().finditer(question.text):
            # A fiscal year need not be the calendar's, so only a column of years can place it.
            if suits := self._years | (frozenset() if match[0][0].isalpha() else self._year_views):
                year = Number(_year_of(match[1] or match[2], today), suits=suits)
                features = (Feature.NUMERAL, Feature.YEAR_LIKE)
                yield Mention(year, question.words_in(*match.span()), Link.NAMES_NUMBER, features)
        has_future = any(field.extent[1] > days(today, today)[1] for field in self.dates)
        is_undated = not taken and not relative
        if implied := _IMPLIES_TODAY.search(question.text) or (
            has_future and is_undated and _NEXT().search(question.text)
        ):
            note = f'Took "{implied[0]}" to count from {today}.'
            for mention in self._period((today, today), question.words_in(*implied.span()), note):
                yield replace(
                    mention, features=(*mention.features, Feature.SUBSTITUTE), strength=0.6, only_as=LIMIT
                )

    def _period(self, period: Period, words: tuple[int, ...], note: str = "") -> Iterator[Mention]:
        if self.dates:
            features = (Feature.PERIOD, Feature.DAY) if period[0] == period[1] else (Feature.PERIOD,)
            yield Mention(
                Ranges((days(*period),), True, suits=self.dates), words, Link.NAMES_DATE, features, note=note
            )

    def _absolute(
        self,
        match: re.Match[str],
        words: tuple[int, ...],
        question: Question,
        is_free: bool,
        today: date,
        named: Collection[Field],
    ) -> Iterator[Mention]:
        found = {key: text.lower() for key, text in match.groupdict().items() if text}
        if found.get("part") == "half" and _OF_A_MONTH().match(question.text, match.end()):
            return
        month, day, count = self._month_and_day(found)
        if (
            found.keys() == {"month"}
            and found["month"] in ("may", "mar")
            and not _is_month(words[0], question)
        ):
            return
        names = self._quarters if count == 3 else self._months
        if names and (found.keys() == {"month"} or (count > 1 and is_free and "months" not in found)):
            literal = (
                Ranges(((month, month + 5),), suits=names)
                if count == 6
                else Number((month - 1) // count + 1, suits=names)
            )
            of_year = question.words_in(*match.span("year")) if "year" in found else ()
            own = tuple(word for word in words if word not in of_year)
            if own:  # "1Q25" is one word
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
        run = run_of_days(match, question) if day and "first" not in found else None
        part = (WEEK_FROM if day else PART_OF)().search(question.text, 0, match.start())
        is_deadline = bool(DEADLINE().search(question.text, 0, match.start()))
        before = question.words[max(words[0] - 2, 0) : words[0]]
        latest = today.year - ((month, day or 32) > (today.month, today.day))
        if "year" in found:
            year, is_assumed = _year_of(found["year"], today), "first" in found or "year" in found["year"]
        elif run and run.year:
            year, is_assumed = run.year, False
        elif later := _SHARED_YEAR.match(question.text, match.end()):
            year, is_assumed = int(later[1]), False  # "from March to June 2020"
        elif (day or part or is_deadline) and len(years := self._years_with(month, day or 15, named)) == 1:
            year, is_assumed = years[0], "first" in found
        elif (
            found.keys() == {"month"} and before[-1:] in (["last"], ["this"], ["next"]) and before[0] != "the"
        ):
            years_by_word = {"last": latest, "this": today.year, "next": today.year + (month <= today.month)}
            year, is_assumed, words = years_by_word[before[-1]], True, (words[0] - 1, *words)
        elif (
            (before[-1:] == ["since"] or (day and before[-1:] in (["after"], ["before"], ["until"])))
            and len(years := self._years_with(month, day or 28, named)) > 1
            and latest in years
        ):
            is_awaited = before == ["until", "after"] and latest + 1 in years
            year, is_assumed = latest + is_awaited, True
        elif (
            found.keys() == {"month"}
            and before[-1:] in (["since"], ["after"], ["before"])
            and len({iso(end)[:4] for field in self.dates if len(field.known) for end in field.extent}) > 1
            and len(years := self._years_with(month, 15, named)) == 1
        ):
            year, is_assumed = years[0], True  # last December is before April, though 12 is not below 4
        else:
            return
        period = (date(year, month, day), date(year, month, day)) if day else months(year, month, count)
        note = _note(question.quote(words), period) if is_assumed else ""
        if not (part and day):
            yield from self._period(period, words, note)
        if part:
            words, period = question.words_in(part.start(), match.end()), part_of(period, part)
            yield from self._period(period, words, _note(question.quote(words), period))
        if run and run.first < run.last:
            whole = (date(year, month, run.first), date(year, month, run.last))
            for mention in self._period(whole, tuple(sorted({*words, *run.words}))):
                yield replace(mention, features=(Feature.PERIOD, Feature.RANGE))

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
        if "months" in found:
            count = min(max(count_of(found["months"]), 1), 12)
            return 1 if found["end"] == "first" else 13 - count, 0, count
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

    def _years_with(self, month: int, day: int, named: Collection[Field]) -> list[int]:
        """The years in which the table has this day, unless the columns named have it in just one."""
        years = _years_in(self.dates, month, day)
        return own if len(years) > 1 and len(own := _years_in(named, month, day)) == 1 else years

    def _relative(self, match: re.Match[str], words: tuple[int, ...], period: Period) -> Iterator[Mention]:
        note = _note(match[0], period)
        for mention in self._period(period, words, note):
            # The "after" of "the day after tomorrow" compares nothing.
            yield replace(mention, only_as=CONDITION) if _DAY_BESIDE.match(match[0]) else mention
        if self._years and period == months(period[0].year, 1, 12):
            year = Number(period[0].year, suits=self._years)
            yield Mention(year, words, Link.NAMES_DATE, (Feature.PERIOD,), note=note)


def _years_in(dates: Collection[Field], month: int, day: int) -> list[int]:
    extents = [field.extent for field in dates if field.extent[0] == field.extent[0]]
    if not extents:
        return []
    first, last = iso(min(low for low, _ in extents)), iso(max(high for _, high in extents))
    years = range(int(first[:4]), int(last[:4]) + 1)
    return [year for year in years if len(years) == 1 or first[:10] <= f"{year}-{month:02}-{day:02}" <= last]


def _note(said: str, period: Period) -> str:
    return f'Read "{said}" as {" to ".join(dict.fromkeys(map(str, period)))}.'


def _is_month(word: int, question: Question) -> bool:
    following = question.words[word + 1 : word + 2]
    is_led = word_before(word, question) in _BEFORE_A_MONTH
    # The verb "may" has a pronoun before it, or a pronoun or another verb after it.
    is_no_verb = word_before(word, question) not in STOP_WORDS and (
        word == question.places[-1] or following[0] in ("by", "vs", "and", "or", "to", "for", "per", ",")
    )
    return question.is_capitalised(word) or is_led or is_no_verb or any(map(str.isdigit, following))
