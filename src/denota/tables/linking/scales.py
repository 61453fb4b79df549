"""The scale and unit in which each column counts, and a question's numbers in those terms."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from denota.language.numerals import Numeral
from denota.language.question import STOP_WORDS, Question
from denota.tables.fields import Field
from denota.tables.linking.columns import is_fraction
from denota.tables.linking.measures import (
    CURRENCIES,
    base_of,
    base_said,
    converted,
    may_measure,
    unit_named,
    unit_of,
)

LATEST_YEAR = 2200

_MONEY = re.compile(
    "|".join(
        f"(?<![ac-jln-z]){name}" if name.isalpha() else re.escape(name)  # `kEUR`, but not `amateur`
        for name in CURRENCIES
        if len(name) <= 3
    )
)
# Any currency has become `$` by the time that these are tried.
_HEADER_SCALES = {
    r"thousands?|000['’]?s|['’]000|[$(] ?000(?![\d,])|x ?1,?000(?![\d,])|\(k\)|in k|\$[ _]?k|k[ _]?\$": 1e3,
    r"millions?|\$[ _]?mm?|mm?[ _]?\$|mn|mln|mio|000,000s?": 1e6,
    r"billions?|bn|bln|\$[ _]?b|b[ _]?\$": 1e9,
}
_LETTER = re.compile(r"(?<=\w\w)(?:[ _]|[ _]?\()(k|mm?|b)\)?$")
_LETTERS = {"k": 1e3, "m": 1e6, "mm": 1e6, "b": 1e9}
_LIMITING = {"than", "over", "under", "above", "below", "least", "most", "within"}
_COMPARING = STOP_WORDS | {*CURRENCIES.values()} | {
    "above", "below", "more", "less", "fewer", "greater", "higher", "lower", "least", "most", "exceeding",
    "exceeds", "exceed", "exactly", "within",
}  # fmt: skip


def _scale_of(field: Field) -> float | None:
    header = _MONEY.sub("$", re.sub("(?<=[a-z]{2})(?=[A-Z])", " ", field.name).lower())
    if re.search(r"(?<![a-z])per(?![a-z])|/ ?(?:['’]000|mn|million)", header):
        return None
    for pattern, scale in reversed(_HEADER_SCALES.items()):
        if re.search(rf"(?:(?<![a-z\d])|(?=[$('’]))(?:{pattern})(?![a-z])", header):
            return scale
    return None


def _letter_scale_of(field: Field) -> float | None:
    """What the end of `Salary_k` or `Wages (m)` may mean. It may also be kelvins, metres or men."""
    letter = _LETTER.search(re.sub("(?<=[a-z])(?=[A-Z]$)", " ", field.name).lower())
    return _LETTERS[letter[1]] if letter and field.extent[1] < 1e5 else None


def unit_said(numeral: Numeral, word: str) -> str:
    """The unit that the word after a number names, or else nothing."""
    return "" if numeral.is_ordinal else unit_named(word)


def is_a_count(numeral: Numeral, unit: str, question: Question) -> bool:
    """Whether the number counts the word after it, as in "2 million people"."""
    return question.is_followed_by_content(numeral.words[-1]) and not unit_said(numeral, unit)


def subject_of(
    numeral: Numeral, question: Question, headers: Mapping[int, Collection[Field]]
) -> Collection[Field]:
    """The columns named just before a number, as in "revenue of more than 2 million"."""
    for place in reversed(range(max(numeral.words[0] - 5, 0), numeral.words[0])):
        if place in headers or question.words[place] not in _COMPARING:
            return headers.get(place, ())
    return ()


class Scales:
    def __init__(self, fields: Sequence[Field]) -> None:
        self._fields = [field for field in fields if not field.is_year and field.view != "month_day"]
        self._fractions = frozenset(filter(is_fraction, fields))
        # A header such as `FG%` may stand over 0.45 or over 45, and a rate of 0.45 may really be 0.45%.
        self._perhaps_fractions = frozenset(
            field
            for field in fields
            if field.unit == "%"
            and -1 <= field.extent[0] <= field.extent[1] <= 1
            and not field.has_percent_signs
        )
        self.percentages = frozenset(
            field
            for field in self._fields
            if (field.unit == "%" or "%" in field.name) and field.extent[1] > 1
        )
        has_rates = self.percentages or self._fractions
        self.never_percentages = frozenset(
            field
            for field in self._fields
            if field not in self.percentages
            and field.unit != "%"
            and not field.view
            and (field.unit or (has_rates and max(map(abs, field.extent)) > 1000))
        )
        self.units = {field: unit for field in fields if (unit := unit_of(field))}
        self._scales = {field: scale for field in fields if (scale := _scale_of(field))}
        self._letter_scales = {
            field: scale
            for field in fields
            if field not in self._scales and (scale := _letter_scale_of(field))
        }

    def in_other_units(self, word: str) -> set[Field]:
        """Grams are never compared with metres."""
        base = base_said(word)
        return {field for field, unit in self.units.items() if base and base_of(unit) not in (None, base)}

    def in_unit(self, word: str) -> set[Field]:
        return {field for field, unit in self.units.items() if unit == unit_named(word)}

    def without_units(self, word: str) -> set[Field]:
        """The columns that give no sign of measuring what this unit does."""
        base = base_said(word)
        return {
            field
            for field in self._fields
            if base and not base_of(self.units.get(field, "")) and not may_measure(field, base)
        }

    def rescalings(self, numeral: Numeral, word: str, question: Question) -> Iterator[tuple[Field, float]]:
        """`word` is the one after the number."""
        value, said = numeral.value, unit_said(numeral, word)
        if numeral.is_percent:
            fractions = self._fractions | self._perhaps_fractions if abs(value) > 1 else self._fractions
            yield from ((field, value / 100) for field in fractions)
        is_money = question.words[numeral.words[0]] in CURRENCIES or word in CURRENCIES
        for field, scale in self._scales.items():
            if value != numeral.bare or _is_in_ones(value, is_money, field, scale):
                yield field, value / scale
        for field, scale in self._letter_scales.items():
            # "2k" is not 0.002 of a column in metres, nor "2 million" 2 of one that a unit suits.
            is_scaled = value != numeral.bare and abs(value) >= scale / (100 if is_money else 10)
            if not base_of(said) and (is_scaled or _is_in_ones(value, is_money, field, scale)):
                yield field, value / scale
        if question.quote(numeral.words).lower() == "half":
            yield from ((field, 50) for field in self.percentages)
        if word in ("cent", "cents", "pence"):
            in_cents = re.compile("cents|pence", re.IGNORECASE).search
            yield from ((field, value / 100) for field in self._fields if not in_cents(field.name))
        first = numeral.words[0]
        is_a_limit = not _LIMITING.isdisjoint(question.words[max(first - 1, 0) : first])
        for field, unit in self.units.items() if word and not numeral.is_ordinal else ():
            if (number := converted(value, word, unit, is_a_limit)) is not None:
                yield field, number


def _is_in_ones(value: float, is_money: bool, field: Field, scale: float) -> bool:
    """Whether a number without a scale of its own is too large to be in the column's."""
    high = field.extent[1]
    is_beyond = value > high if is_money else value > max(10 * high, LATEST_YEAR)
    return value >= 10 * scale > high or (value >= scale and is_beyond)
