"""The types in which table operators are declared, with the code assistance that goes with each."""

from collections.abc import Sequence
from typing import Annotated

from denota.language.operators import Language
from denota.language.terms import ANSWER, Call, Term, Type
from denota.tables.fields import MEASURE, Field, Pair
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import (
    CONDITION,
    COUNT,
    FRAGMENT,
    LIMIT,
    NUMBER,
    RANGE,
    TEXT,
    Literal,
    Number,
    Ranges,
    Texts,
)
from denota.tables.results import Listing, RowSet
from denota.tables.table import Kind

TABLE = Language("table", Feature, Link)
operator = TABLE.operator

ROWS, GROUPS = "rows", "groups"
ASCENDING, DESCENDING, FILE_ORDER = "ascending", "descending", "file order"
COLUMN, PAIR, MEASURED = "column", "pair of columns", "measure"
TEXT_COLUMN, NUMBER_COLUMN, DATE_COLUMN = "text column", "number column", "date column"
QUANTITY, TIMELINE, POSITION = "quantity column", "timeline", "position"


def types_of(field: Field) -> frozenset[str]:
    if field.view == "position":
        return frozenset({POSITION, TIMELINE})
    if field.view == "measure":
        return frozenset({COLUMN, MEASURED, NUMBER_COLUMN, QUANTITY})
    types = {COLUMN, {Kind.TEXT: TEXT_COLUMN, Kind.NUMBER: NUMBER_COLUMN, Kind.DATE: DATE_COLUMN}[field.kind]}
    if field.kind is Kind.NUMBER and not field.label and not field.sources[0].is_identifier:
        types.add(QUANTITY)
    if field.is_timeline:
        types.add(TIMELINE)
    return frozenset(types)


def source_of(rows: Term, *types: str) -> Call | None:
    """The latest of the steps that led to `rows` that has one of `types`."""
    while isinstance(rows, Call):
        if not rows.types.isdisjoint(types):
            return rows
        rows = rows.arguments[0]
    return None


def keys_of(grouping: Call) -> tuple[Term, ...]:
    key = grouping.arguments[1]
    return key.arguments if isinstance(key, Call) else (key,)


def has_column(rows: Term, column: Term) -> bool:
    """Groups have their keys and the measure; rows have every other column."""
    grouping = source_of(rows, GROUPS)
    if grouping is None:
        return MEASURED not in column.types
    if isinstance(column, Call):
        return PAIR in column.types and all(has_column(rows, part) for part in column.arguments)
    return MEASURED in column.types or any(key.value is column.value for key in keys_of(grouping))


def _in_rows(earlier: Sequence[Term], column: Term) -> bool:
    return has_column(earlier[0], column)


def _another_in_rows(earlier: Sequence[Term], column: Term) -> bool:
    first = earlier[-1]
    alike = all((kind in first.types) == (kind in column.types) for kind in (TEXT_COLUMN, DATE_COLUMN))
    return alike and column is not first and has_column(earlier[0], column)


def _suits_value(earlier: Sequence[Term], column: Term) -> bool:
    rows, value = earlier
    if ROWS in value.types:
        return has_column(rows, column) and has_column(value, column) and MEASURED not in column.types
    if isinstance(value, Call) or isinstance(column, Call):
        is_numeric = isinstance(value, Call) or value.value.fits(MEASURE)
        return is_numeric and NUMBER_COLUMN in column.types and has_column(rows, column)
    literal: Literal = value.value
    return literal.fits(column.value) and POSITION not in column.types and has_column(rows, column)


def _is_ungrouped(earlier: Sequence[Term], rows: Term) -> bool:
    return source_of(rows, GROUPS) is None


def _is_a_step(earlier: Sequence[Term], rows: Term) -> bool:
    return isinstance(rows, Call) and rows not in earlier and _is_ungrouped(earlier, rows)


def _are_other_rows(earlier: Sequence[Term], rows: Term) -> bool:
    return rows not in earlier and _is_ungrouped(earlier, rows)


def _is_a_value(earlier: Sequence[Term], value: Term) -> bool:
    return ROWS not in value.types or isinstance(value, Call)


def _is_a_real_column(earlier: Sequence[Term], column: Term) -> bool:
    return MEASURED not in column.types and column not in earlier


def _is_a_key(earlier: Sequence[Term], key: Term) -> bool:
    return PAIR in key.types or (not isinstance(key, Call) and _is_a_real_column(earlier, key))


Rows = Annotated[RowSet, Type.of(ROWS)]
TableRows = Annotated[RowSet, Type.of(ROWS, fits=_is_ungrouped)]
SomeRows = Annotated[RowSet, Type.of(ROWS, fits=_is_a_step)]
OtherRows = Annotated[RowSet, Type.of(ROWS, fits=_are_other_rows)]
RowsInFileOrder = Annotated[RowSet, Type.of(ROWS, FILE_ORDER)]
Ascending = Annotated[RowSet, Type.of(ROWS, ASCENDING)]
Descending = Annotated[RowSet, Type.of(ROWS, DESCENDING)]
Groups = Annotated[RowSet, Type.of(ROWS, GROUPS)]

AnyColumn = Annotated[Field, Type.of(COLUMN, fits=_in_rows)]
TextColumn = Annotated[Field, Type.of(TEXT_COLUMN, fits=_in_rows)]
Quantity = Annotated[Field, Type.of(QUANTITY, fits=_in_rows)]
Measurable = Annotated[Field, Type.of(QUANTITY, DATE_COLUMN, fits=_in_rows)]
Ordered = Annotated[Field, Type.of(NUMBER_COLUMN, DATE_COLUMN, fits=_in_rows)]
Ranking = Annotated[Field, Type.of(NUMBER_COLUMN, DATE_COLUMN, POSITION, fits=_in_rows)]
Timeline = Annotated[Field, Type.of(TIMELINE, fits=_in_rows)]
Columns = Annotated[Field | Pair, Type.of(COLUMN, PAIR, fits=_in_rows)]
OtherColumn = Annotated[Field, Type.of(COLUMN, fits=_another_in_rows)]
OtherOrdered = Annotated[Field, Type.of(NUMBER_COLUMN, DATE_COLUMN, fits=_another_in_rows)]
ValuesColumn = Annotated[Field, Type.of(COLUMN, fits=_suits_value)]
LimitsColumn = Annotated[Field, Type.of(NUMBER_COLUMN, DATE_COLUMN, POSITION, fits=_suits_value)]
Key = Annotated[Field | Pair, Type.of(COLUMN, PAIR, fits=_is_a_key)]
KeyPart = Annotated[Field, Type.of(COLUMN, fits=_is_a_key)]
Operand = Annotated[Field, Type.of(QUANTITY, fits=_is_a_real_column)]
DateOperand = Annotated[Field, Type.of(DATE_COLUMN, fits=_is_a_real_column)]
Computed = Annotated[Field, Type.of(COLUMN, NUMBER_COLUMN, QUANTITY)]
Paired = Annotated[Pair, Type.of(PAIR)]

Value = Annotated[
    Texts | Number | Ranges | RowSet, Type.of(TEXT, NUMBER, RANGE, CONDITION, ROWS, fits=_is_a_value)
]
Limit = Annotated[Number | Ranges | RowSet, Type.of(NUMBER, RANGE, LIMIT, ROWS, fits=_is_a_value)]
Fragment = Annotated[Texts, Type.of(FRAGMENT)]
Count = Annotated[Number, Type.of(COUNT)]
Scalar = Annotated[Number, Type.of(NUMBER, fits=lambda earlier, number: number not in earlier)]
EarlierResult = Annotated[Number, Type.of(NUMBER, fits=lambda earlier, number: isinstance(number, Call))]

NumberAnswer = Annotated[Number, Type.of(NUMBER, ANSWER)]
ListAnswer = Annotated[Listing, Type.of(ANSWER)]
Truth = Annotated[bool, Type.of(ANSWER)]
Word = Annotated[str, Type.of(ANSWER)]
