"""Ages, on a table that has dates of birth: "over 50" is a range of those dates."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from denota.language.question import Question
from denota.tables.fields import Field
from denota.tables.linking.limits import after_a_limit, before_a_limit, is_a_ceiling, is_a_floor
from denota.tables.linking.mentions import Mention
from denota.tables.linking.patterns import lazy
from denota.tables.linking.relative_periods import moved
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import CONDITION, Ranges, days
from denota.tables.table import Kind

BIRTH = re.compile(r"birth|born|dob|d\.o\.b", re.IGNORECASE)
OLDEST = 150

_AGE = lazy(
    r"\b(?P<lead>(?:(?P<who>people|staff|(?:wo)?men|(?:fe)?males|employees|workers|members|patients|customers|anyone)"
    r"|are|is|aged?|those|their) )?"
    rf"(?:{before_a_limit('older', 'younger')}|(?:between )?(?P<low>\d\d?)(?: and| to|(?=[-–]\d)))?"
    r"(?: the age of)?[ –-]?(?<![\w.,$€£])(?P<age>\d\d?)(?![.,/-]?\d| ?%)"
    r"(?P<years>s| years old| years of age|[ -]year[ -]olds?)?"
    rf"(?:{after_a_limit('older', 'younger')}(?! \d))?\b",
)
_SAYS_AGE = lazy(r"\bage|old|younger|(?:over|under|their)[ -]\d+s", re.IGNORECASE)


class AgeLinker:
    def __init__(self, columns: Sequence[Field]) -> None:
        has_ages = any(re.search(r"(?<![a-z])age(?![a-z])", field.name, re.IGNORECASE) for field in columns)
        self._births = frozenset(
            field
            for field in columns
            if field.kind is Kind.DATE and BIRTH.search(field.name) and not has_ages
        )

    def mentions(self, question: Question, today: date, names_an_amount: bool) -> Iterator[Mention]:
        """With `names_an_amount`, the question may say "is over 50" of that."""
        for match in _AGE().finditer(question.text) if self._births and today.year > OLDEST + 1 else ():
            youngest, oldest = _limits(match)
            last_word = question.words_in(*match.span())[-1]
            # What follows may be a verb, but not something that the number counts.
            is_alone = not question.is_followed_by_content(last_word) or question.words[
                last_word + 1
            ].endswith("ed")
            is_bare_limit = (
                youngest != oldest and is_alone and (match["who"] or (match["lead"] and not names_an_amount))
            )
            if youngest <= oldest and (_SAYS_AGE().search(match[0]) or is_bare_limit):
                first, last = (
                    moved(today, -oldest - 1, "year") + timedelta(1),
                    moved(today, -youngest, "year"),
                )
                ages = f"{youngest} or more" if oldest == OLDEST else f"{youngest} to {oldest}"
                yield Mention(
                    Ranges((days(first, last),), True, suits=self._births),
                    question.words_in(max(match.end("lead"), match.start()), match.end()),
                    Link.NAMES_DATE,
                    (Feature.PERIOD, Feature.RANGE),
                    note=f'Read "{match[0].strip()}" as an age of {ages} whole years on {today}.',
                    only_as=CONDITION,
                )


def _limits(match: re.Match[str]) -> tuple[int, int]:
    age = int(match["age"])
    if is_a_floor(match):
        return age + bool(match["over"]), OLDEST
    if is_a_ceiling(match):
        return 0, age - bool(match["under"])
    if match["years"] == "s":  # in their 30s
        return age, age + 9
    return int(match["low"] or age), age
