"""Times that come round again: weekdays, seasons and parts of the day."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from denota.language.question import Question, word_before
from denota.tables.cell_parts import MONTHS, WEEKDAYS
from denota.tables.fields import Field
from denota.tables.linking.mentions import Mention
from denota.tables.linking.relative_periods import months
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import Number, Ranges, days
from denota.tables.table import Kind

_WEEKDAY = re.compile(
    rf"\b(?:({'|'.join(WEEKDAYS)}|(?-i:Mon|Tues?|Wed|Thu|Thurs?|Fri|Sat|Sun))"
    r"|(weekend)|weekday(?=s\b)|(?<=\ba )weekday)s?\b",
    re.I | re.A,
)
_SEASONS = {
    "spring": ((3, 5),), "summer": ((6, 8),), "autumn": ((9, 11),), "fall": ((9, 11),),
    "winter": ((1, 2), (12, 12)),
}  # fmt: skip
_PARTS_OF_THE_DAY = {
    "morning": ((0, 11),), "afternoon": ((12, 17),), "evening": ((18, 23),), "night": ((0, 5), (22, 23)),
}  # fmt: skip


class CycleLinker:
    def __init__(self, fields: Sequence[Field]) -> None:
        self._weekdays = frozenset(field for field in fields if field.view == "weekday")
        self._hours = frozenset(field for field in fields if field.view == "hour")
        self._seasonal = frozenset(
            field for field in fields if field.view == "month_name" and field.sources[0].kind is Kind.DATE
        )

    def mentions(self, question: Question, today: date) -> Iterator[Mention]:
        yield from self._weekday_names(question)
        yield from self._seasons(question, today)
        yield from self._parts_of_the_day(question)

    def _weekday_names(self, question: Question) -> Iterator[Mention]:
        for match in _WEEKDAY.finditer(question.text) if self._weekdays else ():
            literal: Number | Ranges = Ranges(((6, 7) if match[2] else (1, 5),), suits=self._weekdays)
            if match[1]:
                day = [name[:3] for name in WEEKDAYS].index(match[1][:3].title())
                literal = Number(day + 1, suits=self._weekdays)
            features = (Feature.CALENDAR_NAME, Feature.WEEKDAY)
            yield Mention(literal, question.words_in(*match.span()), Link.NAMES_DATE, features)

    def _seasons(self, question: Question, today: date) -> Iterator[Mention]:
        for place, word in enumerate(question.words) if self._seasonal else ():
            if word in _SEASONS and (word != "fall" or word_before(place, question) in ("in", "the")):
                spans = _SEASONS[word]
                if (
                    word_before(place, question) in ("last", "this")
                    and word_before(place - 1, question) != "the"
                ):
                    yield self._one_season(place, spans[-1][0], question, today)
                    continue
                note = f'Read "{word}" as {MONTHS[spans[-1][0] - 1]} to {MONTHS[spans[0][1] - 1]}.'
                features = (Feature.CALENDAR_NAME, Feature.RANGE, Feature.SUBSTITUTE)
                yield Mention(
                    Ranges(spans, suits=self._seasonal), (place,), Link.NAMES_DATE, features, 0.8, note
                )

    def _one_season(self, place: int, first: int, question: Question, today: date) -> Mention:
        """ "Last summer" is the latest that is over. "This winter" may have begun last year."""
        seasons = [months(today.year - back, first, 3) for back in range(3)]
        if word_before(place, question) == "last":
            season = next(season for season in seasons if season[1] < today)
        else:
            season = seasons[seasons[1][1] >= today]
        words = (place - 1, place)
        note = f'Read "{question.quote(words)}" as {season[0]} to {season[1]}.'
        dates = frozenset(field.dates for field in self._seasonal if field.dates)
        return Mention(
            Ranges((days(*season),), True, suits=dates), words, Link.NAMES_DATE, (Feature.PERIOD,), note=note
        )

    def _parts_of_the_day(self, question: Question) -> Iterator[Mention]:
        for place, word in enumerate(question.words) if self._hours else ():
            spans = _PARTS_OF_THE_DAY.get(word.removesuffix("s"))
            if spans and word != "nights" and word_before(place, question) not in ("per", "last"):
                note = f'Read "{word}" as {spans[-1][0]:02}:00 to {spans[0][1]:02}:59.'
                features = (Feature.CALENDAR_NAME, Feature.RANGE, Feature.SUBSTITUTE)
                yield Mention(
                    Ranges(spans, suits=self._hours), (place,), Link.NAMES_DATE, features, 0.8, note
                )
