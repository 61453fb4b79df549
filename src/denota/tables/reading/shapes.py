"""A column's cells grouped by how they are written.

A cell's shape is its text with every digit made 0: `$1,284.50` has the shape `$0,000.00`. A million
numbers or dates have only a handful of shapes. Each shape is understood once, in Python, and then says
where the digits stand in all of its cells. So every cell is checked, and none is parsed one by one.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from denota.tables.reading.grid import Ints, offsets, text_bytes

Form = TypeVar("Form")
Bytes = NDArray[np.uint8]
Span = tuple[int, int]

LONGEST = 80
"""No number or date is written with more characters than this."""

_WIDE_DIGIT = rb"\xef\xbc[\x90-\x99]"  # as East Asian keyboards type them
_BLOCK = 1 << 15
"""So many rows are converted at once that the arrays in between stay in the processor's cache."""
_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


def shape_of(text: str) -> str:
    return text.encode().translate(_ZEROS).decode()


def byte_span(shape: str, span: Span) -> Span:
    return len(shape[: span[0]].encode()), len(shape[: span[1]].encode())


def digits(cells: Bytes, span: Span) -> Ints:
    """The whole number at this place in each cell of one shape."""
    value = np.zeros(len(cells), np.int64)
    for place in range(*span):
        value *= 10
        value += cells[:, place] & 0xF
    return value


class Shapes:
    def __init__(self, cells: pa.Array) -> None:
        if not (text := text_bytes(cells)).isascii() and re.search(_WIDE_DIGIT, text):
            for narrow in "0123456789.,-+%/:":
                cells = pc.replace_substring(cells, chr(ord(narrow) + ord("０") - ord("0")), narrow)
            text = text_bytes(cells)
        self._bytes, self._starts = cells.buffers()[2], offsets(cells)
        buffers = [None, pa.py_buffer(self._starts - self._starts[0]), pa.py_buffer(text.translate(_ZEROS))]
        encoded = pa.Array.from_buffers(pa.string(), len(cells), buffers).dictionary_encode()
        shapes, codes = encoded.dictionary.to_pylist(), encoded.indices
        order: Ints = pc.array_sort_indices(codes).to_numpy().view(np.int64)
        ends = codes.to_numpy().searchsorted(np.arange(len(shapes) + 1, dtype=np.int32), sorter=order)
        runs = zip(shapes, pairwise(ends.tolist()), strict=True)
        self._rows: dict[str, Ints] = {shape: order[start:end] for shape, (start, end) in runs if shape}
        self.length = len(cells)
        self.counts = {shape: len(rows) for shape, rows in self._rows.items()}
        """How many filled cells have each shape."""

    def each(self, forms: Mapping[str, Form]) -> Iterator[tuple[Form, Ints, Bytes]]:
        """For each block of each of these shapes: what is known of it, its rows, and their lines of bytes."""
        for shape, form in forms.items():
            for start in range(0, len(self._rows[shape]), _BLOCK):
                rows = self._rows[shape][start : start + _BLOCK]
                yield form, rows, self._lines(shape, rows)

    def sample(self, shape: str, most: int) -> Bytes:
        rows = self._rows[shape]
        return self._lines(shape, rows[:: len(rows) // most + 1])

    def _lines(self, shape: str, rows: Ints) -> Bytes:
        width = len(shape.encode())
        windows = np.ndarray(len(self._bytes) - width + 1, f"V{width}", self._bytes, 0, (1,))
        return windows[self._starts[rows]].view(np.uint8).reshape(-1, width)
