"""Times of day, and times written as a clock shows them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from denota.language.numerals import plain
from denota.language.question import Question
from denota.tables.cell_parts import duration
from denota.tables.fields import Field
from denota.tables.linking.mentions import Mention
from denota.tables.linking.patterns import lazy
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import CONDITION, Number, Ranges

_HALF_DAY = r"(?: ?[ap]\.?m\b| (?:o'clock )?in the (?:morning|afternoon|evening)\b)"
_HOUR = r"\d\d?(?:[.:]\d\d)?"
_UP_TO = r" ?(?:to|until|till|[-–]) ?"
_TIME = rf"\b{_HOUR}{_HALF_DAY}|\b\d{{1,3}}:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[ap]\.?m\b)?|\bnoon\b|\bmidday\b"
# The 2 of "from 2 to 5pm".
_OPENS_A_RANGE = lazy(
    rf"(?:(?<=between )({_HOUR}) and |(?<![\w.:])({_HOUR}){_UP_TO})(?=(\d\d?)(?:[.:]\d\d)?({_HALF_DAY}))",
)
_ENDS_A_RANGE = lazy(rf"(?:between (?:{_TIME}|{_HOUR}) and |(?:{_TIME}|{_HOUR}){_UP_TO})$")


def _as_a_clock(said: str) -> str:
    """ "7.30 in the evening" is `7:30pm`."""
    text = re.sub("noon|midday", "12:00", re.sub(r" (o'clock )?in the (\w+)", _half_of_the_day, said.lower()))
    return re.sub(r"^(\d\d?)(?:\.(\d\d))?(?= ?[ap])", lambda time: f"{time[1]}:{time[2] or '00'}", text)


def _half_of_the_day(part: re.Match[str]) -> str:
    return "am" if part[2] == "morning" else "pm"


class ClockLinker:
    def __init__(self, numeric: Sequence[Field]) -> None:
        self._times = [field for field in numeric if field.view in ("duration", "hour")]
        self._rounded_hours = {
            field for field in self._times if field.dates and (field.dates.numbers[:200] % 3600 > 0).any()
        }

    def mentions(self, question: Question) -> Iterator[Mention]:
        if not self._times:
            return
        times = {match.span(): match[0] for match in re.finditer(_TIME, question.text, re.I | re.A)}
        for match in _OPENS_A_RANGE().finditer(question.text):
            group = 1 if match[1] else 2
            if (hour := int(re.split("[.:]", match[group])[0])) <= 12:
                is_same_half = hour % 12 <= int(match[3]) % 12
                is_morning = _as_a_clock(match[4]).strip()[0] == "a"
                times[match.span(group)] = match[group] + ("am" if is_morning == is_same_half else "pm")
        for span, said in sorted(times.items()):
            yield from self._time(said, question.words_in(*span), question)

    def _time(self, said: str, words: tuple[int, ...], question: Question) -> Iterator[Mention]:
        text = _as_a_clock(said)
        time = duration(text)
        for field in self._times if time == time else ():
            if field.view == "hour" and (time % 60 or time > 1440):
                continue
            is_clock = any(other.view == "hour" and other.sources == field.sources for other in self._times)
            has_seconds = is_clock and field.extent[1] > 1440 and text.count(":") == 1
            value = time / 60 if field.view == "hour" else time * 60 if has_seconds else time
            note = "" if field.view == "hour" else f"Read {said} as {plain(value)} in {field.name}."
            suits = frozenset({field})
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
    if hour and _ENDS_A_RANGE().search(question.text, 0, question.offsets[mention.words[0]][0]):
        note = f'Read "{said}" as up to {plain(hour - 1)}:59.'
        return replace(mention, literal=Number(hour - 1, suits=suits), note=note)
    return mention
