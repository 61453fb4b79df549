"""Mentions of numbers, each in the scale of the columns that it is offered for."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from denota.language.numerals import CARDINALS, SCALES, Numeral, plain
from denota.language.question import Question, word_before
from denota.tables.fields import MEASURE, Field
from denota.tables.linking.clock import ClockLinker
from denota.tables.linking.durations import DurationLinker
from denota.tables.linking.measures import base_said
from denota.tables.linking.mentions import Mention
from denota.tables.linking.quantities import Said, quantities
from denota.tables.linking.scales import LATEST_YEAR, Scales, is_a_count, subject_of, unit_said
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import LIMIT, Number, Ranges
from denota.tables.reading.units import conversion
from denota.tables.table import Kind

_DECADE = re.compile(r"\b(\d\d)?(\d0)['’]?s\b|\b(\d\d)(?:st|th) century\b", re.ASCII)
_TENS = "(twent|thirt|fort|fift|sixt|sevent|eight|ninet)ies"
_AGES = re.compile(rf"(?<=\btheir )(?:([1-9]0)['’]?s|{_TENS})\b", re.I | re.A)
_TENS_OF_A_MARK = re.compile(r"(?<=\bin the )([1-9]0)['’]?s\b", re.I | re.A)
_SPELT_DECADE = re.compile(rf"(?<=\bthe ){_TENS}\b", re.I | re.A)
_SECOND_PLACE = re.compile(r"\b(?:runners?[- ]up|penultimate|next[- ]to[- ]last)\b", re.I | re.A)
_PERFECT = re.compile(r"\b(?:perfect|full|fully)\b(?![- ](?:time|name))", re.IGNORECASE)
_DIGITS_OF_A_CLOCK = re.compile(r"\d+:[\d:.]+")
TOTALLING = {"total", "totals", "sum", "combined", "overall", "altogether"}
_CLASS = re.compile(r"\d\d?[A-H]")
"""On a table with `7A` and `7B`, "9C" is a name."""


class NumberLinker:
    def __init__(self, fields: Sequence[Field]) -> None:
        numeric = [field for field in fields if field.kind is Kind.NUMBER and not field.label]
        self.years = frozenset(field for field in numeric if field.is_year)
        self.amounts = (
            frozenset([MEASURE, *(field for field in numeric if field.view != "month_day")]) - self.years
        )
        self._any = self.amounts | self.years
        self._hours = {field for field in numeric if field.view == "hour"}
        self._identifiers = {field for field in numeric if field.sources[0].is_identifier}
        self._clock = ClockLinker(numeric)
        self._has_classes = any(
            field.view == "number" and all(map(_CLASS.fullmatch, field.sources[0].encoded[1][:5].to_pylist()))
            for field in numeric
        )
        self._scales = Scales(numeric)
        self._has_spans_of_days = sum(field.kind is Kind.DATE and not field.view for field in fields) > 1
        self._durations = DurationLinker(numeric, self._scales.units)

    def mentions(self, question: Question, headers: Mapping[int, Collection[Field]]) -> Iterator[Mention]:
        """`headers` gives the columns that each word names."""
        durations = [*self._durations.mentions(question)]
        for mention in self._numbers(question, headers):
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

    def _numbers(self, question: Question, headers: Mapping[int, Collection[Field]]) -> Iterator[Mention]:
        times = [*self._clock.mentions(question)]
        # "6pm" is 18 and never 6.
        on_the_clock = {
            word
            for time in times
            if not _DIGITS_OF_A_CLOCK.fullmatch(question.quote(time.words))
            for word in time.words
        }
        for run in quantities(question):
            said = [
                each
                for numeral, unit in run
                if numeral.words[0] not in on_the_clock
                for each in self._meanings(numeral, unit, question)
            ]
            for mention in self._narrowed(said, question, headers) if said else ():
                is_a_floor = question.stems[mention.words[-1]] in ("figur", "digit")  # "six figures"
                yield replace(mention, only_as=LIMIT) if is_a_floor else mention
        for match in _SECOND_PLACE.finditer(question.text):
            words = question.words_in(*match.span())
            if not any(_SECOND_PLACE.search(field.name) for field in headers.get(words[0], ())):
                features = (Feature.NUMERAL, Feature.ORDINAL, Feature.IN_WORDS)
                yield Mention(Number(2, suits=self.amounts), words, Link.NAMES_NUMBER, features, 0.7)
        for match in _PERFECT.finditer(question.text) if self._scales.percentages else ():
            full, words = Number(100, suits=self._scales.percentages), question.words_in(*match.span())
            features = (Feature.NUMERAL, Feature.IN_WORDS, Feature.SUBSTITUTE)
            yield Mention(full, words, Link.NAMES_NUMBER, features, 0.6, f'Read "{match[0]}" as 100%.')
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
            if word_before(first, question) != "their" and not _is_an_age_limit(first, question):
                yield self._decade(match, question)
        for match in _TENS_OF_A_MARK.finditer(question.text):
            words = question.words_in(*match.span())
            if marks := frozenset(headers.get(words[0] - 3, ())) & self.amounts:
                tens = Ranges(((int(match[1]), int(match[1]) + 9),), suits=marks)
                yield Mention(tens, words, Link.NAMES_NUMBER, (Feature.RANGE,))
        yield from times

    def unspoken(self) -> Iterator[Mention]:
        """ "Won any gold" is above 0, and "came first" or "is active" is 1."""
        for value, feature in ((0, Feature.ZERO), (1, Feature.ONE)):
            yield Mention(
                Number(value, suits=self.amounts), (), Link.NAMES_NUMBER, (Feature.UNSPOKEN, feature)
            )

    def _meanings(self, numeral: Numeral, unit: str, question: Question) -> Iterator[Said]:
        said = question.quote(numeral.words)
        # "Size 10s" and "over-50s" are numbers, but not "the 80s" or "their 30s".
        if _DECADE.fullmatch(said) and (
            len(said) > 3 or word_before(numeral.words[0], question) in ("the", "their")
        ):
            return
        if self._has_classes and _CLASS.fullmatch(said):
            return
        is_scaled = numeral.value != numeral.bare
        if unit == "m" and is_scaled and re.fullmatch(r"[\d,.]+m?", said):
            yield numeral._replace(value=numeral.bare), unit  # metres
            if numeral.bare >= 1000:
                return
        if unit == "k" and said.lower() == f"{plain(numeral.bare)}k" and self._scales.in_unit("km"):
            yield numeral._replace(value=numeral.bare), "km"  # a run of 10k
        yield numeral, "" if is_scaled and unit in SCALES else unit

    def _narrowed(
        self, said: Sequence[Said], question: Question, headers: Mapping[int, Collection[Field]]
    ) -> Iterator[Mention]:
        """Numbers that were rescaled for a column are kept from the columns that they are plainly not about.
        Those of one range or list must keep the same columns, so they are narrowed together."""
        named = {field for fields in headers.values() for field in fields}
        is_no_hour = any(each[0].is_ordinal or unit_said(*each) not in ("", "h") for each in said)
        unfit = self._hours if is_no_hour else set()
        if word_before(said[0][0].words[0], question) in ("over", "under", "than"):
            unfit = unfit | (self._identifiers - named)
        mentions = [mention for each in said for mention in self._readings(*each, question, named, unfit)]
        rescaled = [mention for mention in mentions if Feature.RESCALED in mention.features]
        if not rescaled or any(
            {Feature.PERCENT, Feature.YEAR_LIKE}.intersection(m.features) for m in mentions
        ):
            yield from mentions
            return
        counts = is_a_count(*said[-1], question)
        subject = set(() if counts else subject_of(said[0][0], question, headers))
        unit = said[-1][1]
        if any(subject & _suits(mention) for mention in rescaled):
            # A column named later may be the real subject: "asleep with over 100 minutes of REM".
            subject.update(self._scales.in_unit(unit) & named)
            yield from (mention for mention in mentions if subject & _suits(mention))
            return
        reached = {field for mention in mentions for field in _suits(mention) if _spans(field, mention)}
        kept = {MEASURE, *self._any}
        is_measure = base_said(unit) not in (None, "s")
        if is_measure or any(reached & _suits(m) or _suits(m) == {MEASURE} for m in rescaled):
            unlikely = self._scales.without_units(unit)
            amounts = {f for f in named if not (f.sources[0].is_identifier or (f.view and f in unlikely))}
            kept = {MEASURE, *amounts, *(reached - unlikely), *self._scales.in_unit(unit)}
        is_placed = any(named & _suits(mention) for mention in rescaled) and not self._has_spans_of_days
        may_be_measure = (
            counts or (unit.startswith("day") and not is_placed) or not TOTALLING.isdisjoint(question.words)
        )
        for mention in mentions:
            if mention in rescaled:
                yield mention
            elif (suits := _suits(mention) & kept) - {MEASURE} or (suits and may_be_measure):
                yield replace(mention, literal=replace(mention.literal, suits=suits))

    def _readings(
        self, numeral: Numeral, unit: str, question: Question, named: Collection[Field], unfit: set[Field]
    ) -> Iterator[Mention]:
        value, words = numeral.value, numeral.words
        is_year = 1000 <= value <= LATEST_YEAR and question.quote(words).isdigit()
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
        for field, number in self._scales.rescalings(numeral, unit, question):
            rescaled[float(plain(number))].add(field)
        suits = self._any if is_year else self.amounts
        suits = suits.difference(unfit, *rescaled.values())
        if numeral.is_percent:
            suits -= self._scales.never_percentages
        said = unit_said(numeral, unit)
        if unit and not numeral.is_ordinal:
            suits -= self._scales.in_other_units(unit).difference(named)
        days = conversion(said, "day") if self._has_spans_of_days and said in ("week", "h") else None
        if days and said == "week" and said not in self._scales.units.values():
            suits -= {MEASURE}
        if suits:
            strength = 1.0 if numeral.in_digits else 0.7
            yield Mention(Number(value, suits=suits), words, Link.NAMES_NUMBER, features, strength)
        for number, fields in rescaled.items():
            note = f"Read {question.quote(words)} as {plain(number)}, to match the column's scale."
            literal = Number(number, suits=frozenset(fields | {MEASURE}))
            yield Mention(literal, words, Link.NAMES_NUMBER, (*features, Feature.RESCALED), note=note)
        if days and (count := float(plain(days * value))) >= 1 and count not in rescaled:
            note = f"Read {plain(value)} {unit} as {plain(count)} days."
            literal = Number(count, suits=frozenset({MEASURE}))
            yield Mention(literal, words, Link.NAMES_NUMBER, (*features, Feature.RESCALED), note=note)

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


def _suits(mention: Mention) -> frozenset[Field]:
    return mention.literal.suits or frozenset()


def _spans(field: Field, mention: Mention) -> bool:
    assert isinstance(mention.literal, Number)
    return field is not MEASURE and field.extent[0] <= mention.literal.value <= field.extent[1]


def _is_an_age_limit(word: int, question: Question) -> bool:
    """As in "the over-50s", but not "over the 50s"."""
    before = [other for other in question.words[max(word - 2, 0) : word] if other != "-"]
    return len(question.words[word]) == 3 and before[-1:] in (["over"], ["under"])
