"""Lengths of time in words, such as "an hour and a half", in the unit of each column of times."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from denota.language.numerals import CARDINALS, numerals, plain
from denota.language.question import Question
from denota.tables.fields import MEASURE, Field
from denota.tables.linking.mentions import Mention
from denota.tables.linking.patterns import lazy
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import Number
from denota.tables.reading.units import conversion

_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_WORD = "|".join(CARDINALS)
_COUNT = rf"(?:\d{{1,6}}(?:\.\d+)?|(?:{_WORD})(?:[- ](?:{_WORD}))?\b)"
_HALF = " and a half"
# "A second" is seldom a length of time.
_NAMED = (
    rf"(?:(?P<count>{_COUNT})(?P<half>{_HALF})?[- ]?"
    r"|(?P<share>half|quarter of|three quarters of)[- ](?:an? )?"
    r"|an? (?!sec))(?P<unit>hours?|hrs?|minutes?|mins?|seconds?|secs?|(?<=\d)[hms])(?![a-z])"
    rf"(?:(?P<half_after>{_HALF})|(?<=\dh)(?P<minutes>\d\d)\b(?! ?m))?"
)
_PART = lazy(_NAMED)
_UNNAMED = re.sub(r"\?P<\w+>", "?:", _NAMED)
_PHRASE = lazy(
    rf"(?<![\w.,:])(?:(?P<start>{_COUNT})(?: to |-|–| and (?!a half)))?"
    rf"(?P<parts>{_UNNAMED}(?:(?: and |,? ?){_UNNAMED})*)",
)
_HAS_A_UNIT = re.compile(r"hour|hr|min|sec|\d[hms]", re.I | re.A)
_SHARES = {"half": 0.5, "quarter of": 0.25, "three quarters of": 0.75}
_TIMED = re.compile(r"(?<!over)time|duration|length|commute|wait", re.IGNORECASE)
_TWO_PARTS = re.compile(r"\d+:\d\d")
_TIME_OF_DAY = re.compile(r"\d ?[ap]\.?m\b", re.IGNORECASE)


class _Said(NamedTuple):
    seconds: float
    words: tuple[int, ...]
    is_simple: bool
    """One number with its unit, which is converted like any other."""


class DurationLinker:
    def __init__(self, fields: Sequence[Field], units: Mapping[Field, str]) -> None:
        self._views = {
            field: sizes for field in fields if field.view == "duration" and (sizes := _sizes(field))
        }
        self._columns = {field: size for field, unit in units.items() if (size := conversion(unit, "s"))}
        self._unmarked = [
            field
            for field in fields
            if not field.view and field not in units and _TIMED.search(field.name) and len(field.known)
        ]
        """Times without a unit, which may be in minutes or in hours."""

    def mentions(self, question: Question) -> Iterator[Mention]:
        is_timed = (self._views or self._columns or self._unmarked) and _HAS_A_UNIT.search(question.text)
        said = [*_durations(question)] if is_timed else []
        for seconds, words, is_simple in said:
            # The ends of a range must be read in the same unit.
            typical = math.prod(each.seconds for each in said) ** (1 / len(said))
            sizes = {field: _likeliest(field, sizes, typical) for field, sizes in self._views.items()}
            for field in self._unmarked:
                size = _likeliest(field, (60, 3600), typical)
                is_inside = field.extent[0] <= seconds / size <= field.extent[1]
                if is_inside and not (is_simple and seconds / size == _first_count(words, question)):
                    sizes[field] = size
            by_size: dict[float, set[Field]] = defaultdict(set)
            for field, size in (sizes if is_simple else sizes | self._columns).items():
                by_size[size].add(field)
            for size, fields in by_size.items():
                value = float(plain(seconds / size))
                unit = {1: "seconds", 60: "minutes", 3600: "hours"}.get(int(size), "in the column's unit")
                note = f'Read "{question.quote(words)}" as {plain(value)} {unit}.'
                literal = Number(value, suits=frozenset(fields | {MEASURE}))
                yield Mention(
                    literal, words, Link.NAMES_NUMBER, (Feature.NUMERAL, Feature.RESCALED), note=note
                )


def _sizes(field: Field) -> tuple[float, ...]:
    """How many seconds one of a view's units may be: `2:30` is minutes and seconds, or hours and minutes."""
    cells = field.sources[0].encoded[1][:100].to_pylist()
    if any(map(_TIME_OF_DAY.search, cells)):
        return ()
    timed = [cell for cell in cells if any(map(str.isdigit, cell))]
    if not all(map(_TWO_PARTS.fullmatch, timed)) or re.search(r"m:ss?\b", field.name, re.IGNORECASE):
        return (1,)
    return (60,) if re.search(r"h:mm?\b|\b(hours|hrs)\b", field.name, re.IGNORECASE) else (1, 60)


def _likeliest(field: Field, sizes: tuple[float, ...], seconds: float) -> float:
    """The unit that puts what was said nearest to the column's values."""
    middle = max(float(field.distinct[len(field.distinct) // 2]), 1)
    return min(sizes, key=lambda size: abs(math.log(max(seconds, 1) / size / middle)))


def _durations(question: Question) -> Iterator[_Said]:
    for phrase in [*_PHRASE().finditer(question.text)][:4]:
        parts = [*_PART().finditer(question.text, *phrase.span("parts"))]
        if len(parts) == 1 and parts[0]["unit"].lower() in ("m", "s"):
            continue  # metres, millions or a decade
        is_range = phrase["start"] and ("between" in question.words or " and " not in phrase[0])
        if is_range:
            seconds = _count(phrase["start"]) * _size(parts[0])
            yield _Said(seconds, question.words_in(*phrase.span("start")), True)
        runs = [parts[:1]]
        for part in parts[1:]:  # "between 1 hour and 2 hours" is two lengths
            joins = question.text[runs[-1][-1].end() : part.start()] == " and "
            opens = joins and "between" in question.words and not is_range and len(runs) == 1
            if _size(part) >= _size(runs[-1][-1]) or opens:
                runs.append([])
            runs[-1].append(part)
        for run in runs:
            has_more = any(run[0].group("half", "half_after", "minutes"))
            is_simple = len(run) == 1 and bool(run[0]["count"]) and not has_more
            yield _Said(sum(map(_seconds, run)), question.words_in(run[0].start(), run[-1].end()), is_simple)


def _first_count(words: tuple[int, ...], question: Question) -> float | None:
    return next((numeral.value for numeral in numerals(question) if numeral.words[0] in words), None)


def _size(part: re.Match[str]) -> int:
    return _SECONDS_IN[part["unit"][0].lower()]


def _count(text: str) -> float:
    return (
        float(text) if text[0].isdigit() else sum(map(CARDINALS.__getitem__, re.split("[- ]", text.lower())))
    )


def _seconds(part: re.Match[str]) -> float:
    count = _count(part["count"]) if part["count"] else _SHARES.get((part["share"] or "").lower(), 1)
    halves = bool(part["half"] or part["half_after"])
    return (count + halves / 2) * _size(part) + 60 * int(part["minutes"] or 0)
