"""Mentions of numbers, each in the scale of the columns that it is offered for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from denota.language.numerals import CARDINALS, Numeral, numerals, plain
from denota.language.question import STOP_WORDS, Question, name_words
from denota.tables.cell_parts import duration
from denota.tables.fields import MEASURE, Field
from denota.tables.linking.columns import is_fraction
from denota.tables.linking.durations import DurationLinker
from denota.tables.linking.mentions import Mention
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import Number, Ranges
from denota.tables.reading.units import conversion, known_unit
from denota.tables.table import Kind

MAX_NUMBERS = 12

_HEADER_SCALES = {
    r"thousands?|000['’]?s|['’]000|[$€£(] ?000(?![\d,])|x ?1,?000(?![\d,])|\(k\)|[$€£] ?k": 1e3,
    r"millions?|\(m\)|[$€£] ?mm?|mn|mln|mio|000,000s?": 1e6,
    r"billions?|bn|bln|[$€£] ?b": 1e9,
}
_DECADE = re.compile(r"\b(\d\d)?(\d0)['’]?s\b|\b(\d\d)(?:st|th) century\b", re.ASCII)
_TENS = "(twent|thirt|fort|fift|sixt|sevent|eight|ninet)ies"
_AGES = re.compile(rf"(?<=\btheir )(?:([1-9]0)['’]?s|{_TENS})\b", re.I | re.A)
_SPELT_DECADE = re.compile(rf"(?<=\bthe ){_TENS}\b", re.I | re.A)
_TIME = re.compile(
    r"\b\d{1,3}:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[ap]\.?m\b)?|\b\d\d? ?[ap]\.?m\b|\bnoon\b", re.I | re.A
)


def _spaced(header: str) -> str:
    return re.sub("(?<=[a-z]{2})(?=[A-Z])", " ", header).lower()


def _unit_of(field: Field) -> str | None:
    name = field.sources[0].name
    last = name_words(name)[1:][-1:]
    if re.search(r"(/|[ _]per[ _])\w+\)?$", name):  # a rate is not in the unit below its line
        last = []
    elif last == ["wh"]:  # taken apart as if it were CamelCase
        last = [name[-3:]]
    # Only in brackets, which the reader has seen, is `min` a unit rather than a minimum.
    is_unit = last and last[0] not in (
        "min",
        "day",
        "week",
        "hour",
        "month",
        "year",
        "in",
        "m",
        "s",
        "t",
        "h",
    )
    return field.unit or (known_unit(last[0]) if is_unit else None)


class NumberLinker:
    def __init__(self, fields: Sequence[Field]) -> None:
        numeric = [field for field in fields if field.kind is Kind.NUMBER and not field.label]
        self.years = frozenset(field for field in numeric if field.is_year)
        self.amounts = (
            frozenset([MEASURE, *(field for field in numeric if field.view != "month_day")]) - self.years
        )
        self._any = self.amounts | self.years
        self._times = [field for field in numeric if field.view in ("duration", "hour")]
        self._fractions = frozenset(filter(is_fraction, numeric))
        # A header such as `FG%` may stand over 0.45 or over 45, and a rate of 0.45 may really be 0.45%.
        self._perhaps_fractions = frozenset(
            field
            for field in numeric
            if field.unit == "%"
            and -1 <= field.extent[0] <= field.extent[1] <= 1
            and not field.has_percent_signs
        )
        self._units = {field: unit for field in numeric if (unit := _unit_of(field))}
        self._has_spans_of_days = sum(field.kind is Kind.DATE and not field.view for field in fields) > 1
        self._scales = {
            field: scale
            for field in numeric
            for pattern, scale in _HEADER_SCALES.items()
            if re.search(rf"(?:(?<![a-z\d])|(?=[$€£('’]))(?:{pattern})(?![a-z])", _spaced(field.name))
            and not re.search(r"(?<![a-z])per(?![a-z])|/ ?(?:['’]000|mn|million)", _spaced(field.name))
        }
        self._durations = DurationLinker(numeric, self._units)

    def mentions(self, question: Question) -> Iterator[Mention]:
        durations = [*self._durations.mentions(question)]
        for mention in self._numbers(question):
            # The 4 of "4 minutes" is not for a column that counts in seconds, nor for its other views.
            converted = [each.literal.suits or () for each in durations if mention.words[0] in each.words]
            assert mention.literal.suits is not None
            columns = {column for fields in converted for field in fields for column in field.sources}
            taken = (
                {field for field in self._any if not columns.isdisjoint(field.sources)} if columns else set()
            )
            if taken.isdisjoint(mention.literal.suits):
                yield mention
            elif (suits := mention.literal.suits - taken) != {MEASURE} and suits:
                yield replace(mention, literal=replace(mention.literal, suits=suits))
        yield from durations

    def _numbers(self, question: Question) -> Iterator[Mention]:
        for numeral, unit in _with_shared_marks([*numerals(question)][:MAX_NUMBERS], question):
            said, first = question.quote(numeral.words), numeral.words[0]
            # "Size 10s" and "over-50s" are numbers, but not "the 80s" or "their 30s".
            if _DECADE.fullmatch(said) and (len(said) > 3 or question.words[first - 1] in ("the", "their")):
                continue
            if unit == "m" and re.fullmatch(r"[\d,.]+m?", said) and numeral.value != numeral.bare:
                yield from self._readings(numeral._replace(value=numeral.bare), unit, question)  # metres
                if numeral.bare >= 1000:
                    continue
                unit = ""
            yield from self._readings(numeral, unit, question)
        for match in _SPELT_DECADE.finditer(question.text) if self.years else ():
            start = 1900 + CARDINALS[match[1].lower() + "y"]
            years, words = Ranges(((start, start + 9),), suits=self._any), question.words_in(*match.span())
            yield Mention(years, words, Link.NAMES_NUMBER, (Feature.RANGE, Feature.YEAR_LIKE))
        for match in _AGES.finditer(question.text):
            start = int(match[1] or CARDINALS[match[2].lower() + "y"])
            ages = Ranges(((start, start + 9),), suits=self.amounts)
            yield Mention(ages, question.words_in(*match.span()), Link.NAMES_NUMBER, (Feature.RANGE,))
        for match in _DECADE.finditer(question.text) if self.years else ():
            first = question.words_in(*match.span())[0]
            if question.words[first - 1] != "their" and not _is_an_age_limit(first, question):
                yield self._decade(match, question)
        for match in _TIME.finditer(question.text):
            yield from self._time(match, question)

    def unspoken(self) -> Iterator[Mention]:
        """ "Won any gold" is above 0, and "came first" or "is active" is 1."""
        for value, feature in ((0, Feature.ZERO), (1, Feature.ONE)):
            yield Mention(
                Number(value, suits=self.amounts), (), Link.NAMES_NUMBER, (Feature.UNSPOKEN, feature)
            )

    def _readings(self, numeral: Numeral, unit: str, question: Question) -> Iterator[Mention]:
        value, words = numeral.value, numeral.words
        is_year = 1000 <= value <= 2200 and question.quote(words).isdigit()
        marks = {
            Feature.NUMERAL: True,
            Feature.ORDINAL: numeral.is_ordinal,
            Feature.IN_WORDS: not numeral.in_digits,
            Feature.PERCENT: numeral.is_percent,
            Feature.YEAR_LIKE: is_year,
            Feature.ZERO: value == 0,
            Feature.ONE: value == 1,
        }
        features = tuple(feature for feature, holds in marks.items() if holds)
        rescaled: dict[float, set[Field]] = defaultdict(set)
        for field, number in self._rescalings(numeral, unit, question):
            rescaled[float(plain(number))].add(field)
        suits = self._any if is_year else self.amounts
        if rescaled:
            suits = suits.difference(*rescaled.values())
        if suits:
            strength = 1.0 if numeral.in_digits else 0.7
            yield Mention(Number(value, suits=suits), words, Link.NAMES_NUMBER, features, strength)
        for number, fields in rescaled.items():
            note = f"Read {question.quote(words)} as {plain(number)}, to match the column's scale."
            literal = Number(number, suits=frozenset(fields | {MEASURE}))
            yield Mention(literal, words, Link.NAMES_NUMBER, (*features, Feature.RESCALED), note=note)
        if self._has_spans_of_days and unit in ("week", "weeks") and 7 * value not in rescaled:
            days, note = (
                Number(7 * value, suits=frozenset({MEASURE})),
                f"Read {plain(value)} weeks as {plain(7 * value)} days.",
            )
            yield Mention(days, words, Link.NAMES_NUMBER, (*features, Feature.RESCALED), note=note)

    def _rescalings(self, numeral: Numeral, word: str, question: Question) -> Iterator[tuple[Field, float]]:
        if numeral.is_percent:
            fractions = (
                self._fractions | self._perhaps_fractions if abs(numeral.value) > 1 else self._fractions
            )
            yield from ((field, numeral.value / 100) for field in fractions)
        yield from (
            (field, numeral.value / scale)
            for field, scale in self._scales.items()
            if numeral.value != numeral.bare or numeral.value >= 10 * scale > field.extent[1]
        )
        if question.quote(numeral.words).lower() == "half":
            percentages = {field for field in self.amounts if field.unit == "%" or "%" in field.name}
            yield from ((field, 50) for field in percentages if field.extent[1] > 1)
        if word in ("cent", "cents", "pence"):
            in_cents = re.compile("cents|pence", re.IGNORECASE).search
            yield from ((field, numeral.value / 100) for field in self.amounts if not in_cents(field.name))
        said = known_unit(word) if word and word not in STOP_WORDS and not numeral.is_ordinal else None
        for field, unit in self._units.items():
            if said and (factor := conversion(said, unit)) and factor != 1:
                yield field, numeral.value * factor

    def _decade(self, match: re.Match[str], question: Question) -> Mention:
        if match[3]:
            start, length = (int(match[3]) - 1) * 100, 100
        else:
            century = int(match[1] or (20 if int(match[2]) < 30 else 19))
            start = century * 100 + int(match[2])
            length = 100 if start % 100 == 0 and century < 20 else 10
        literal = Ranges(((start, start + length - 1),), suits=self._any)
        return Mention(
            literal, question.words_in(*match.span()), Link.NAMES_NUMBER, (Feature.RANGE, Feature.YEAR_LIKE)
        )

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
            literal = Number(value, suits=frozenset({field}))
            yield Mention(
                literal, question.words_in(*match.span()), Link.NAMES_NUMBER, (Feature.TIME,), note=note
            )


def _is_an_age_limit(word: int, question: Question) -> bool:
    """As in "the over-50s", but not "over the 50s"."""
    before = [other for other in question.words[max(word - 2, 0) : word] if other != "-"]
    return len(question.words[word]) == 3 and before[-1:] in (["over"], ["under"])


def _unit_after(numeral: Numeral, question: Question) -> str:
    """The `kg` of `5kg` or of `5 kg`, but not the `mg` of `5 mg/kg`."""
    last = numeral.words[-1]
    attached = question.words[last].lstrip("0123456789") if numeral.in_digits else ""
    word, *after = [attached] * bool(attached) + question.words[last + 1 : last + 3] or [""]
    return "" if after[:1] == ["/"] else word


def _with_shared_marks(found: list[Numeral], question: Question) -> Iterator[tuple[Numeral, str]]:
    """Each number with its unit. In "2 to 3 million" or "10-20 kg", the last one's marks are shared."""
    units = [_unit_after(numeral, question) for numeral in found]
    for place, (first, second) in enumerate(pairwise(found[:])):
        between = question.words[first.words[-1] + 1 : second.words[0]]
        is_range = between in (["to"], ["-"], ["–"]) or (
            between == ["and"] and "between" in question.words[: first.words[0]]
        )
        if is_range and first.value == first.bare < second.bare:
            found[place] = first._replace(
                value=first.bare * second.value / second.bare if second.bare else first.value,
                is_percent=first.is_percent or second.is_percent,
            )
            units[place] = units[place + 1] if units[place] == between[0] else units[place]
    return zip(found, units, strict=True)
