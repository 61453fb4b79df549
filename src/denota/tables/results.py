"""What the steps of a table program give."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.language.numerals import plain
from denota.tables.fields import MEASURE, Field, Floats, Index, settled

BLANK_GROUP = "(blank)"


@dataclass(frozen=True, eq=False)
class Grouping:
    keys: tuple[Field, ...]
    measure_name: str
    unit: str
    decimals: int | None
    """The measure's decimal places, or None if its last digits are noise."""
    members: Index
    """The rows that were grouped."""
    leaders: Index
    """For each code of the keys, the first member that has it."""
    codes: NDArray[np.integer[Any]]
    """Each member's code."""


@dataclass(slots=True, eq=False)
class RowSet:
    """Some rows of the table, or groups of them. A group goes by its first row, which holds its keys."""

    index: Index
    columns: tuple[Field, ...]
    """The table's own fields."""
    table_length: int
    is_whole_table: bool = False
    grouping: Grouping | None = None
    measure: Floats | None = None

    def __len__(self) -> int:
        return len(self.index)

    def gather(self, values: NDArray[Any]) -> NDArray[Any]:
        return values if self.is_whole_table else values[self.index]

    def numbers(self, field: Field) -> Floats:
        if field is MEASURE:
            assert self.measure is not None
            return self.measure
        return self.gather(field.numbers)

    def is_exact(self, field: Field) -> bool:
        return self.decimals(field) is not None if field is MEASURE else field.is_exact

    def decimals(self, field: Field) -> int | None:
        return self.grouping.decimals if field is MEASURE and self.grouping else field.decimals

    def known(self, field: Field) -> Floats:
        """The numbers, less blanks."""
        if self.is_whole_table:
            return field.known
        numbers = self.numbers(field)
        return numbers[~np.isnan(numbers)] if field is MEASURE or field.has_blanks else numbers

    def name(self, field: Field) -> str:
        return self.grouping.measure_name if field is MEASURE and self.grouping else field.name

    def keys(self, field: Field) -> Floats:
        """The numbers to compare and sort by."""
        return self.numbers(field) if self.is_exact(field) else settled(self.numbers(field))

    def codes(self, field: Field) -> NDArray[np.int32]:
        return self.gather(field.coded[0])

    def keep(self, chosen: NDArray[Any]) -> "RowSet":
        """The rows that a mask or a list of places picks."""
        if self.grouping is not None:
            assert self.measure is not None
            return replace(self, index=self.index[chosen], measure=self.measure[chosen])
        if self.is_whole_table and chosen.dtype == bool:
            return self.at(chosen.nonzero()[0])
        return self.at(self.index[chosen])

    def at(self, index: Index) -> "RowSet":
        """Other rows of the same table."""
        return RowSet(index, self.columns, self.table_length)

    def mask(self) -> NDArray[np.bool_]:
        if len(self) == self.table_length:
            return np.ones(self.table_length, dtype=bool)
        mask = np.zeros(self.table_length, dtype=bool)
        mask[self.index] = True
        return mask

    def members(self) -> Index:
        """The table's rows that these rows or groups stand for."""
        if self.grouping is None:
            return self.index
        kept = np.isin(self.grouping.leaders, self.index)
        if np.array_equal(kept, self.grouping.leaders < self.table_length):
            return self.grouping.members
        return self.grouping.members[kept.take(self.grouping.codes)]

    def labels(self, field: Field) -> list[str | None]:
        if field is MEASURE:
            return [None if number != number else plain(number) for number in self.numbers(field).tolist()]
        labels = field.labels(self.index)
        return [BLANK_GROUP if label is None else label for label in labels] if self.grouping else labels

    def unit(self, field: Field) -> str:
        return self.grouping.unit if field is MEASURE and self.grouping else field.unit


@dataclass(frozen=True, eq=False)
class Listing:
    """Rows as an answer: one field's values, or a table of several."""

    rows: RowSet
    fields: tuple[Field, ...]

    def answer(self) -> list[str]:
        return [label or "" for label in self.rows.labels(self.fields[0])]
