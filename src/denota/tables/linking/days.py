"""Days that a question leaves without a month or a year: "on the 15th", "after 1 August"."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from denota.language.question import Question
from denota.tables.cell_parts import MONTH
from denota.tables.fields import Field
from denota.tables.linking.mentions import Mention
from denota.tables.linking.signals import Feature, Link
from denota.tables.linking.unmet import Unmet
from denota.tables.literals import CONDITION, Ranges, day_of, days
from denota.tables.table import Kind

MAX_MONTHS = 60

_BARE = (
    r"\b(?:on|after|before|since) the (\d\d?)(?:st|nd|rd|th)"
    r"(?:(?P<each> of (?:each|every|any|a) month)|(?: of the month)?(?=\W*$))"
)
_YEARLESS = rf"\b(?:(\d\d?)(?:st|nd|rd|th)? (?:of )?(?:{MONTH})|(?:{MONTH}) (\d\d?)(?:st|nd|rd|th)?)\b"


class DayLinker:
    def __init__(self, fields: Sequence[Field]) -> None:
        counts_days = any(
            field.view == "month_day" or (field.kind is Kind.NUMBER and field.name.lower() == "day")
            for field in fields
        )
        self._dates = frozenset(
            field
            for field in fields
            if field.kind is Kind.DATE and not field.view and not counts_days and len(field.known)
        )

    def apply(self, question: Question, spoken: Sequence[Mention]) -> tuple[list[Mention], list[Unmet]]:
        """Such a day is never a plain number. It is unmet unless the table's dates can place it."""
        mentions, unmet = [*spoken], []
        has_digits = self._dates and any(word[0].isdigit() for word in question.words)
        for pattern in (_BARE, _YEARLESS) if has_digits else ():
            for match in re.finditer(pattern, question.text, re.IGNORECASE | re.ASCII):
                (word,) = question.words_in(*match.span(1 if match[1] else 2))
                rivals = [mention for mention in mentions if word in mention.words]
                if any(rival.link is not Link.NAMES_NUMBER for rival in rivals):
                    continue
                mentions = [mention for mention in mentions if mention not in rivals]
                if pattern is _BARE and (placed := self._placed(match, question)):
                    mentions.append(placed)
                else:
                    missing = "month" if pattern is _BARE else "year"
                    reason = f'The table\'s dates do not settle which day "{match[0]}" is. Add the {missing}.'
                    unmet.append(Unmet((word,), question.words_in(*match.span()), reason))
        return mentions, unmet

    def _placed(self, match: re.Match[str], question: Question) -> Mention | None:
        """The table's one such day, or all of them if the question says "of each month"."""
        first = date.fromisoformat(day_of(min(field.extent[0] for field in self._dates)))
        length = (date.fromisoformat(day_of(max(field.extent[1] for field in self._dates))) - first).days
        if length > 31 * MAX_MONTHS:
            return None
        found = [day for step in range(length + 1) if (day := first + timedelta(step)).day == int(match[1])]
        if len(found) != 1 and not (found and match["each"] and match[0].lower().startswith("on")):
            return None
        literal = Ranges(tuple(days(day, day) for day in found), True, suits=self._dates)
        words = question.words_in(match.start(1), match.end())
        if len(found) > 1:
            return Mention(literal, words, Link.NAMES_DATE, (Feature.PERIOD,), only_as=CONDITION)
        note = f'Read "the {question.quote(words)}" as {found[0]}.'
        return Mention(literal, words, Link.NAMES_DATE, (Feature.PERIOD, Feature.DAY), note=note)
