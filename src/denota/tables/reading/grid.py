"""What every format is turned into: a rectangle of text, with nothing yet decided about it."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from types import NoneType
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from denota.errors import InputError
from denota.tables.reading import limits

Bools = NDArray[np.bool_]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Row = list[str | None]

_PADDING = " \t\r\n\v\f\0\x1a\u2002\u2003\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"


@dataclass(frozen=True, eq=False)
class Grid:
    name: str
    columns: list[pa.Array]
    """Each column's text, made by `tidy`."""
    rows: Ints
    """Each row's number in the source."""
    header: Row | None = None
    """The column names, where the format keeps them apart from the cells."""
    separator: str = ""
    """What parts the cells of delimited text."""
    is_localised: bool = False
    """Whether the format is one in which decimal commas are common."""
    widths: Ints | None = None
    """How many cells each row of delimited text has, blank ones included."""
    typed: frozenset[int] = frozenset()
    """The columns that the source stored as numbers, so that a point in them is a decimal point."""
    decisions: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    def row(self, index: int) -> Row:
        return [column[index].as_py() for column in self.columns]

    def top(self, count: int) -> list[Row]:
        return [list(row) for row in zip(*(cells[:count].to_pylist() for cells in self.columns), strict=True)]

    def filled(self) -> NDArray[np.int16]:
        """How many cells of each row are not blank."""
        gapped = [column for column in self.columns if column.null_count]
        counts = np.full(len(self), len(self.columns) - len(gapped), np.int16)
        for column in gapped:
            counts += flags(column.is_valid())
        return counts

    def keep(self, rows: slice | Bools) -> Self:
        """Only these rows. A single run of them is a view, which copies nothing."""
        if not isinstance(rows, slice) and rows.any():
            first = int(rows.argmax())
            run = slice(first, first + int(np.count_nonzero(rows)))
            if rows[run].all():
                rows = run
        return replace(
            self,
            columns=[
                cells[rows] if isinstance(rows, slice) else cells.filter(rows) for cells in self.columns
            ],
            rows=self.rows[rows],
            widths=None if self.widths is None else self.widths[rows],
        )


def named_grid(
    name: str, header: list[str], texts: Iterable[pa.ChunkedArray], typed: frozenset[int] = frozenset()
) -> Grid:
    """The grid of a format that names its columns. Rows count from 2, as if under a header."""
    if not header:
        raise InputError(f"{name}: there is nothing in it")
    columns = [tidy(cells.combine_chunks(), f"{name}: column {n}") for n, cells in enumerate(texts, 1)]
    return Grid(name, columns, np.arange(2, len(columns[0]) + 2), header=list(header), typed=typed)


def as_text(value: object) -> str | None:
    """A typed value as a person would write it."""
    match value:
        case None | str():
            return value
        case bool():
            return "true" if value else "false"
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case datetime.timedelta():
            minutes, seconds = divmod(abs(value.total_seconds()), 60)
            clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".rstrip("0").rstrip(".")
            return "-" * (value.days < 0) + clock
        case bytes():
            return value.hex()
        case list() | tuple():
            return ", ".join(filter(None, map(as_text, value)))
        case dict():
            return "; ".join(f"{key}: {as_text(item) or ''}" for key, item in value.items())
    return str(value)


def as_texts(values: Sequence[object], spell: Callable[[object], str | None] = as_text) -> pa.Array:
    are_texts = {str, NoneType}.issuperset(map(type, values))
    return pa.array(values if are_texts else list(map(spell, values)), pa.string())


def tidy(cells: pa.Array, place: str) -> pa.Array:
    """Trim the cells, make blank ones null, and spell alike what looks alike on a screen."""
    raw = text_bytes(cells)
    if not raw.isascii():
        cells = pc.replace_substring(pc.utf8_normalize(cells, "NFC"), "\xa0", " ")
    if b"\r" in raw:
        cells = pc.replace_substring_regex(cells, "\r\n?", "\n")
    # Exports wrap codes so that a spreadsheet keeps their zeros. One byte is quicker to seek than two.
    if b"=" in raw and b'="' in raw:
        cells = pc.replace_substring_regex(cells, '^="([^"]*)"$', r"\1")
    if cells.null_count or _may_be_padded(cells):  # trimming also drops any text that lies under a null
        cells = pc.utf8_trim(cells, _PADDING)
    sizes = np.diff(offsets(cells))
    if sizes.max(initial=0) > limits.CELL_CHARACTERS.most:
        limits.CELL_CHARACTERS.check(pc.max(pc.utf8_length(cells)).as_py() or 0, place)
    empty = sizes == 0
    return blanked(cells, empty) if np.count_nonzero(empty) > cells.null_count else cells


def _may_be_padded(cells: pa.Array) -> bool:
    bounds = offsets(cells)
    return any(_has_byte(cells, edges, _PADDING.encode()).any() for edges in (bounds[:-1], bounds[1:] - 1))


def among(cells: pa.Array, texts: list[str]) -> Bools:
    """Which cells are one of these texts. Most are ruled out by their first byte."""
    found = _has_byte(cells, offsets(cells)[:-1], bytes(text.encode()[0] for text in texts))
    if len(rows := np.flatnonzero(found)):
        found[rows] = flags(pc.is_in(cells.take(rows), pa.array(texts, pa.string())))
    return found


def _has_byte(cells: pa.Array, places: NDArray[np.int32], wanted: bytes) -> Bools:
    """Whether each of these places in the array's data buffer holds one of these bytes."""
    is_wanted = np.zeros(256, np.bool_)
    is_wanted[list(wanted)] = True
    data = np.frombuffer(cells.buffers()[2] or b"\xff", np.uint8)
    return np.frombuffer(bytearray(data.take(places, mode="clip")).translate(is_wanted.tobytes()), np.bool_)


def blanked(cells: pa.Array, where: Bools) -> pa.Array:
    return pc.if_else(where, pa.scalar(None, pa.string()), cells)


def flags(truths: pa.Array) -> Bools:
    """Arrow's truth values as numpy's, with null as false."""
    return np.asarray(truths.fill_null(False) if truths.null_count else truths, dtype=np.bool_)


def offsets(cells: pa.Array) -> NDArray[np.int32]:
    """Where each cell starts in its array's data buffer, then where the last one ends."""
    return np.frombuffer(cells.buffers()[1], np.int32, len(cells) + 1, cells.offset * 4)


def text_bytes(cells: pa.Array) -> bytes:
    """All the cells' UTF-8, run together."""
    if cells.null_count == len(cells):
        return b""
    bounds = offsets(cells)
    return bytes(memoryview(cells.buffers()[2])[bounds[0] : bounds[-1]])


def sample(cells: pa.Array, size: int = 200) -> list[str]:
    """Filled cells from all over a column."""
    cells = cells.drop_null() if cells.null_count else cells
    if len(cells) > size:  # not at even steps, which could fall in step with a pattern in the rows
        cells = cells.take((np.arange(size) * 0.6180339887 % 1 * len(cells)).astype(np.int64))
    return list(cells.to_pylist())
