"""A table as the reader understood it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


class Kind(StrEnum):
    TEXT = "text"
    NUMBER = "number"
    DATE = "date"


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    """Unique in its table whatever the letter case, never empty, and on one line."""
    cells: pa.Array
    """Each row's text as the source has it, less outer spaces; null where blank or marked missing."""
    kind: Kind = Kind.TEXT
    """A number or a date only if every filled cell is one."""
    numbers: NDArray[np.float64] | None = None
    """Each row's number, or NaN. A text column has them too if most of its cells are numbers."""
    dates: NDArray[np.float64] | None = None
    """Each row's whole seconds since 1970, or NaN. A text column has them if most cells are dates."""
    unit: str = ""
    """What `numbers` measure, such as `$`, `kg` or `%`. A cell `12%` is the number 12."""
    mixed_units: tuple[str, ...] = ()
    """Units in this column that cannot be converted to one, so its numbers must not be combined."""
    is_identifier: bool = False
    """Whether the cells are ids or codes, which are matched and counted but not summed."""
    notes: tuple[str, ...] = ()
    """Assumptions to show with any answer that computes with this column's numbers or dates."""

    @cached_property
    def encoded(self) -> tuple[NDArray[np.int32], pa.Array]:
        """Each row's code (-1 if blank), and each code's text as first spelt. Letter case is ignored."""
        exact = self.cells.dictionary_encode()
        folded = pc.utf8_lower(exact.dictionary).dictionary_encode()
        codes, values = exact.indices.fill_null(-1).to_numpy(), exact.dictionary
        if len(folded.dictionary) < len(values):
            merged = folded.indices.to_numpy()
            values = values.take(np.unique(merged, return_index=True)[1])
            codes = np.append(merged, np.int32(-1))[codes]
        return codes, values


@dataclass(frozen=True, eq=False)
class Doubt:
    """Something the file leaves open. An answer that the other reading would change is declined."""

    reason: str
    """A sentence that names the cause and the option that settles it."""
    columns: frozenset[str] | None
    """The columns in doubt, or None if it is the whole table, as with a choice of sheet."""
    other_readings: Callable[[], tuple["Table", ...]]


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: tuple[Column, ...]
    source_rows: NDArray[np.int64]
    """Where each row stands in the source, counted from 1 as a spreadsheet shows it."""
    notes: tuple[str, ...] = ()
    """Rows of data left out, such as totals: shown with every answer."""
    decisions: tuple[str, ...] = ()
    """Every other choice that the reader made, which `inspect` shows."""
    doubts: tuple[Doubt, ...] = ()

    def __len__(self) -> int:
        return len(self.source_rows)
