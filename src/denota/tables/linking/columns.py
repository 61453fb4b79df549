"""What is known of each column before any question is asked."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from denota.language.question import name_words
from denota.tables.fields import Field
from denota.tables.linking.signals import Feature
from denota.tables.literals import Texts, words_of
from denota.tables.schema import Schema
from denota.tables.table import Kind

FEW_VALUES = 7
"""A column with no more values than this offers them all, since a question may mean one without saying it."""
SAMPLE_ROWS = 2000

_KINDS = {Kind.TEXT: Feature.TEXT_COLUMN, Kind.NUMBER: Feature.NUMBER_COLUMN, Kind.DATE: Feature.DATE_COLUMN}
_DIGIT = re.compile(r"\d")
_YES, _NO = {"yes", "y", "true", "t", "x", "✓"}, {"no", "n", "false", "f"}


@dataclass(frozen=True)
class Category:
    literal: Texts
    features: tuple[Feature, ...]

    @cached_property
    def phrase(self) -> str:
        return " ".join(name_words(str(self.literal))) or str(self.literal)


@dataclass(frozen=True)
class Profile:
    field: Field
    phrase: str
    sample: str
    features: tuple[Feature, ...]
    categories: tuple[Category, ...]


def profiles(schema: Schema) -> list[Profile]:
    texts = [field for field in schema.columns if field.kind is Kind.TEXT]
    length = len(schema.table)
    naming = next((f for f in texts if f.coded[1] > 0.7 * length and not _is_numbered(f, schema)), None)
    found = []
    for views in schema.views.values():
        phrase, sample = " ".join(name_words(views[0].name)[:12]), _sample(views[0])
        for field in views:
            features = [*_features(field)]
            marks = {
                Feature.FIRST_COLUMN: field is schema.columns[0],
                Feature.NAMING_COLUMN: field is naming,
                Feature.HAS_VIEWS: len(views) > 1 and not field.view,
            }
            features += [feature for feature, holds in marks.items() if holds]
            found.append(Profile(field, phrase, sample, tuple(features), tuple(_categories(field, length))))
    return found


def _is_numbered(field: Field, schema: Schema) -> bool:
    views = schema.views[field.name.lower()]
    return field.sources[0].is_identifier or any(
        view.view in ("number", "year", "month_name", "duration") for view in views
    )


def _sample(field: Field) -> str:
    if field.kind is not Kind.TEXT:
        return ""
    return ", ".join(cell[:24] for cell in field.sources[0].encoded[1][:4].to_pylist())[:48]


def is_fraction(field: Field) -> bool:
    return (
        field.kind is Kind.NUMBER
        and not field.unit
        and -1 <= field.extent[0] <= field.extent[1] <= 1
        and not field.is_whole
    )


def _features(field: Field) -> Iterator[Feature]:
    yield _KINDS[field.kind]
    if field.view:
        yield Feature(field.view)
    if field.sources[0].is_identifier:
        yield Feature.IDENTIFIER
    if field.kind is Kind.TEXT:
        codes, distinct = field.coded
        filled, length = int(np.count_nonzero(codes >= 0)), len(codes)
        assert field.column
        if any(len(cell) > 60 for cell in field.column.encoded[1][:10].to_pylist()):
            yield Feature.LONG_TEXT
    else:
        # A repeated identifier changes what a count means, so it is judged on every row.
        numbers = field.numbers if field.sources[0].is_identifier else field.numbers[:SAMPLE_ROWS]
        known = numbers[~np.isnan(numbers)]
        filled, length, distinct = len(known), len(numbers), len(np.unique(known))
        yield from _number_features(field, known)
    if filled < length:
        yield Feature.HAS_BLANKS
    if distinct == filled:
        yield Feature.ALL_DIFFERENT
    elif distinct <= 2:
        yield Feature.TWO_VALUES if distinct == 2 else Feature.ONE_VALUE
    else:
        yield Feature.MANY_REPEATS if distinct <= filled / 2 else Feature.SOME_REPEATS


def _number_features(field: Field, known: np.typing.NDArray[np.float64]) -> Iterator[Feature]:
    low, high = field.extent
    steps = np.diff(known / 2)  # halved, so that no step overflows
    is_number = field.kind is Kind.NUMBER
    dates = field.sources[0].dates
    marks = {
        Feature.RISING: np.count_nonzero(steps < 0) <= len(steps) // 10 and (steps > 0).any(),
        Feature.FALLING: np.count_nonzero(steps > 0) <= len(steps) // 10 and (steps < 0).any(),
        Feature.YEARS: field.is_year,
        Feature.SEVERAL_YEARS: dates is not None
        and field.view.startswith(("month", "quarter"))
        and _spans_years(dates),
        Feature.FLAG: is_number and (low, high) == (0, 1) and field.is_whole,
        Feature.FRACTIONS: is_fraction(field),
        Feature.DECIMALS: is_number and not field.is_whole,
        Feature.PERCENTAGES: field.unit == "%",
        Feature.MONEY: bool(re.search("[$€£¥₹]", field.unit)),
        Feature.LARGE: is_number and high > 3000,
        Feature.NEGATIVES: is_number and low < 0,
        Feature.FROM_ONE: is_number and low == 1,
    }
    return (feature for feature, holds in marks.items() if holds)


def _spans_years(dates: np.typing.NDArray[np.float64]) -> bool:
    ends = (
        np.array([np.fmin.reduce(dates), np.fmax.reduce(dates)])
        .astype("datetime64[s]")
        .astype("datetime64[Y]")
    )
    return bool(ends[0] != ends[1])


def _categories(field: Field, length: int) -> Iterator[Category]:
    column = field.sources[0]
    if field.kind is not Kind.TEXT or field.view or column.numbers is not None:
        return
    values, suits = column.encoded[1], frozenset({field})
    cells = values[:200].to_pylist()
    if column.is_identifier and not all(map(str.isalpha, cells)):  # a code may be a word, such as `Absent`
        return
    if len(cells) <= FEW_VALUES and length >= 1.5 * len(cells) and all(len(cell) <= 40 for cell in cells):
        is_flag = {cell.lower() for cell in cells} <= _YES | _NO | {"na", "n/a", "unknown", "maybe"}
        for cell in cells:
            polarity = (Feature.AFFIRMATIVE if cell.lower() in _YES else Feature.NEGATIVE,)
            yield Category(
                Texts((cell,), suits=suits), polarity if is_flag and cell.lower() in _YES | _NO else ()
            )
        return
    # Results such as `W 21–14` are told apart by their first word.
    leads = [
        words[0]
        for cell in cells
        if _DIGIT.search(cell)
        and len(words := words_of(cell)) > 1
        and words[0].isalpha()
        and words[1].isdigit()
    ]
    if (
        len(leads) >= 0.7 * len(cells)
        and 1 < len(set(leads)) <= 4
        and not any(len(lead) > 4 for lead in leads)
    ):
        for lead in dict.fromkeys(leads):
            yield Category(Texts(phrases=(lead,), suits=suits), (Feature.PHRASE,))
