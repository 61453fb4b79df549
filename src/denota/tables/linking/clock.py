"""Times of day, and times written as a clock shows them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from denota.language.numerals import plain
from denota.language.question import Question
from denota.tables.cell_parts import duration
from denota.tables.fields import Field
from denota.tables.linking.mentions import Mention
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import CONDITION, Number, Ranges

_TIME = re.compile(
    r"\b\d{1,3}:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[ap]\.?m\b)?|\b\d\d? ?[ap]\.?m\b|\bnoon\b", re.I | re.A
)
_ENDS_A_RANGE = re.compile(
    rf"(?:between (?:{_TIME.pattern}) and |(?:{_TIME.pattern}) ?(?:to|until|till|[-–]) ?)$", re.I | re.A
)


class ClockLinker:
    def __init__(self, numeric: Sequence[Field]) -> None:
        self._times = [field for field in numeric if field.view in ("duration", "hour")]
        self._rounded_hours = {
            field for field in self._times if field.dates and (field.dates.numbers[:200] % 3600 > 0).any()
        }

    def mentions(self, question: Question) -> Iterator[Mention]:
        for match in _TIME.finditer(question.text):
            yield from self._time(match, question)

    def _time(self, match: re.Match[str], question: Question) -> Iterator[Mention]:
        text = re.sub(r"^(\d\d?)(?= ?[apAP])", r"\1:00", match[0].lower().replace("noon", "12:00"))
        time = duration(text)
        for field in self._times if time == time else ():
            if field.view == "hour" and (time % 60 or time > 1440):
                continue
            is_clock = any(other.view == "hour" and other.sources == field.sources for other in self._times)
            has_seconds = is_clock and field.extent[1] > 1440 and text.count(":") == 1
            value = time / 60 if field.view == "hour" else time * 60 if has_seconds else time
            note = "" if field.view == "hour" else f"Read {match[0]} as {plain(value)} in {field.name}."
            words, suits = question.words_in(*match.span()), frozenset({field})
            mention = Mention(
                Number(value, suits=suits), words, Link.NAMES_NUMBER, (Feature.TIME,), note=note
            )
            yield _in_whole_hours(mention, value, question) if field in self._rounded_hours else mention


def _in_whole_hours(mention: Mention, hour: float, question: Question) -> Mention:
    """18:20 is after 6pm and not before it, though its hour is 18."""
    before = question.words[: mention.words[0]]
    said, suits = question.quote(mention.words), mention.literal.suits
    if (before[-1:] in (["after"], ["past"]) and before[-2:-1] != ["or"]) or before[-2:] == ["later", "than"]:
        note = f'Read "after {said}" as {plain(hour)}:00 to 23:59.'
        words, features = (mention.words[0] - 1, *mention.words), (Feature.CALENDAR_NAME, Feature.RANGE)
        return Mention(
            Ranges(((hour, 23),), suits=suits), words, Link.NAMES_DATE, features, 1.0, note, CONDITION
        )
    if hour and _ENDS_A_RANGE.search(question.text, 0, question.offsets[mention.words[0]][0]):
        note = f'Read "{said}" as up to {plain(hour - 1)}:59.'
        return replace(mention, literal=Number(hour - 1, suits=suits), note=note)
    return mention
