"""Parts and ends of periods: "the last week of March", "by the end of the year"."""

import re
from dataclasses import replace
from datetime import date, timedelta

from denota.language.question import Question
from denota.tables.cell_parts import WEEKDAYS
from denota.tables.fields import DAY
from denota.tables.linking.mentions import Mention
from denota.tables.linking.patterns import lazy
from denota.tables.linking.relative_periods import COUNT, Period, count_of, moved
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import CONDITION, Ranges, day_of, days

PART_OF = lazy(r"\b(?:(first|last|final) week|(first|second|last) half) (?:of|in) $", re.IGNORECASE)
WEEK_FROM = lazy(r"\bweek (?:of|beginning|starting|commencing) (?:the |on )?$", re.IGNORECASE)
DEADLINE = lazy(r"\b(?:by|before|until|till|through|up to) (?:the )?end of $", re.IGNORECASE)
_STRETCH = lazy(
    rf"\b(?:(?P<end>first|last|final) (?P<days>{COUNT}) days (?:of|in)"
    rf"|(?:(?<=in the )|(?<=during the )|(?<=over the ))(?:(?P<count>{COUNT}) )?"
    r"(?P<unit>day|week|month|year)s? (?P<side>before|after)) (?:the )?$",
    re.IGNORECASE,
)
_NEED_ONLY_BY = {"end", *map(str.lower, WEEKDAYS)}
_BY = re.compile(r"\bby $", re.IGNORECASE)
_LONG_AGO = days(date(1900, 1, 1), date(1900, 1, 1))[0]


def part_of(period: Period, part: re.Match[str]) -> Period:
    """The week that starts on a day, or a week or a half of a month."""
    first, last = period
    if part.re is WEEK_FROM() or (part[1] or "").lower() == "first":
        return first, first + timedelta(6)
    if part[1]:
        return last - timedelta(6), last
    middle = first + timedelta((last - first).days // 2 - ((last - first).days == 30))
    return (first, middle) if part[2].lower() == "first" else (middle + timedelta(1), last)


def is_narrower_than_its_month(mention: Mention, question: Question) -> bool:
    """As "the first week of March" is, and "last March"."""
    is_placed = question.words[mention.words[0]] in ("last", "this", "next")
    return Feature.PERIOD in mention.features and (
        is_placed or bool(PART_OF().match(question.quote(mention.words[:3]) + " "))
    )


def as_stretch(mention: Mention, question: Question) -> Mention | None:
    """ "The first 10 days of March 2020", or "in the week before 5 March"."""
    said = _STRETCH().search(question.text, 0, question.offsets[mention.words[0]][0])
    if not (said and isinstance(mention.literal, Ranges) and mention.literal.is_date):
        return None
    first, last = (date.fromisoformat(day_of(end)) for end in mention.literal.spans[0])
    count = max(count_of((said["days"] or said["count"] or "1").lower()), 1)
    try:
        if said["end"]:
            length = timedelta(count - 1)
            first, last = (first, first + length) if said["end"].lower() == "first" else (last - length, last)
        elif said["side"].lower() == "before":
            first, last = moved(first, -count, said["unit"].lower()), first - timedelta(1)
        else:
            first, last = last + timedelta(1), moved(last, count, said["unit"].lower())
    except (ValueError, OverflowError):  # before the year 1
        return None
    words = (*question.words_in(*said.span()), *mention.words)
    note = f'Read "{question.quote(words)}" as {first} to {last}.'
    literal = replace(mention.literal, spans=(days(first, last),))
    return Mention(literal, words, Link.NAMES_DATE, (Feature.PERIOD, Feature.RANGE), 1.0, note, CONDITION)


def as_deadline(mention: Mention, question: Question) -> Mention | None:
    """ "By the end of March" is every day up to 31 March."""
    if not (isinstance(mention.literal, Ranges) and mention.literal.is_date):
        return None
    if (
        not {"from", "between", "since"}.isdisjoint(question.words[: mention.words[0]])
        and "by" not in question.words
    ):
        return None  # "from January until the end of March" is a range like any other
    pattern = _BY if question.words[mention.words[-1]] in _NEED_ONLY_BY else DEADLINE()
    if not (said := pattern.search(question.text, 0, question.offsets[mention.words[0]][0])):
        return None
    start = min(_LONG_AGO, *(field.extent[0] // DAY * DAY for field in mention.literal.suits or ()))
    end = mention.literal.spans[0][1]
    words = (*question.words_in(*said.span()), *mention.words)
    note = f'Read "{question.quote(words)}" as up to {day_of(end)}.'
    literal = replace(mention.literal, spans=((min(start, mention.literal.spans[0][0]), end),))
    return Mention(literal, words, Link.NAMES_DATE, (Feature.PERIOD,), note=note, only_as=CONDITION)
