"""Times since a date: "here for more than 5 years" is a range of starting dates."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta

from denota.language.question import Question
from denota.tables.fields import Field
from denota.tables.linking.ages import BIRTH
from denota.tables.linking.limits import after_a_limit, before_a_limit, is_a_ceiling, is_a_floor
from denota.tables.linking.measures import unit_of
from denota.tables.linking.mentions import Mention
from denota.tables.linking.patterns import lazy
from denota.tables.linking.relative_periods import COUNT, count_of, moved
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import CONDITION, Ranges, days
from denota.tables.reading.units import conversion
from denota.tables.table import Kind

MONTHS_IN_A_DECADE = 120

_LONG_AGO = date(1900, 1, 1)
_GOES_ON = re.compile(
    r"\b(?:been|(?:has|have|['’]ve) (?:worked|served|lived|had|held|owned)|service|tenure|seniority)\b", re.I
)
_LENGTH = lazy(
    rf"\b(?:{before_a_limit('longer', 'shorter')}"
    rf"|(?:between )?(?P<low>{COUNT})(?: and| to|[-–]))? ?"
    rf"(?<![\w.,])(?P<count>\d\d?\.\d\d?|{COUNT}|an?)"
    r"(?P<plus>\+| or more)? (?P<unit>day|week|month|year|decade)s?\b"
    rf"(?:{after_a_limit('longer', 'shorter')}(?! than| \d))?(?! ago| old| of age)",
)
_TENURE = re.compile(r"tenure|servi|senior|experience|emp.*len", re.IGNORECASE)


class TenureLinker:
    def __init__(self, columns: Sequence[Field]) -> None:
        self._starts = frozenset(f for f in columns if f.kind is Kind.DATE and not BIRTH.search(f.name))
        numeric = [field for field in columns if field.kind is Kind.NUMBER]
        units = {*map(unit_of, numeric)}
        if units & {"month", "year"} or any(_TENURE.search(field.name) for field in numeric):
            units |= {"month", "year", "decade"}
        self._counted = units
        """The lengths of time that a column may hold already."""

    def mentions(self, question: Question, today: date, names_an_amount: bool) -> Iterator[Mention]:
        """With `names_an_amount`, the length may be that amount's."""
        for match in (
            _LENGTH().finditer(question.text) if self._starts and _GOES_ON.search(question.text) else ()
        ):
            if match["unit"].lower() not in self._counted:
                with suppress(ValueError, OverflowError):  # before the year 1
                    yield from self._mention(match, question, today, names_an_amount)

    def _mention(
        self, match: re.Match[str], question: Question, today: date, names_an_amount: bool
    ) -> Iterator[Mention]:
        unit = match["unit"].lower()

        def ago(count: str) -> date:
            small = "day" if conversion(unit, "day") else "month"
            size = conversion(unit, small) or MONTHS_IN_A_DECADE
            return moved(
                today, -round(size * (float(count) if "." in count else count_of(count.lower()))), small
            )

        edge = ago(match["count"])
        if match["low"]:
            first, last = sorted((edge, ago(match["low"])))
        elif is_a_floor(match) or match["plus"]:
            first, last = min(_LONG_AGO, edge - timedelta(1)), edge - timedelta(bool(match["over"]))
        elif is_a_ceiling(match):
            first, last = edge + timedelta(bool(match["under"])), today
        else:
            return
        dates = f"up to {last}" if first <= _LONG_AGO else f"from {first} to {last}"
        yield Mention(
            Ranges((days(first, last),), True, suits=self._starts),
            question.words_in(*match.span()),
            Link.NAMES_DATE,
            # Days and weeks may also lie between two dates of a row, so their number stays on offer.
            (Feature.PERIOD,)
            if names_an_amount or unit in ("day", "week")
            else (Feature.PERIOD, Feature.RANGE),
            note=f'Read "{match[0].strip()}" as a start {dates}.',
            only_as=CONDITION,
        )
