"""A column's cells grouped by how they are written.

A cell's shape is its text with every digit made 0: `$1,284.50` has the shape `$0,000.00`. A million
numbers or dates have only a handful of shapes. Each shape is understood once, in Python, and then says
where the digits stand in all of its cells. So every cell is checked, and none is parsed one by one.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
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

_WIDE_DIGIT = re.compile(rb"\xef\xbc[\x90-\x99]")  # as East Asian keyboards type them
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
        if _WIDE_DIGIT.search(text := text_bytes(cells)):
            for narrow in "0123456789.,-+%/:":
                cells = pc.replace_substring(cells, chr(ord(narrow) + ord("０") - ord("0")), narrow)
            text = text_bytes(cells)
        bounds = offsets(cells)
        self._bytes = np.frombuffer(text, np.uint8)
        self._starts = bounds - bounds[0]
        buffers = [None, pa.py_buffer(self._starts), pa.py_buffer(text.translate(_ZEROS))]
        encoded = pa.Array.from_buffers(pa.string(), len(cells), buffers).dictionary_encode()
        self._codes = encoded.indices.to_numpy()
        self._shapes: list[str] = encoded.dictionary.to_pylist()
        self._sizes = np.bincount(self._codes, minlength=len(self._shapes)).tolist()
        self.length = len(cells)
        self.counts = {shape: size for shape, size in zip(self._shapes, self._sizes, strict=True) if shape}
        """How many filled cells have each shape."""

    @cached_property
    def _rows(self) -> dict[str, Ints]:
        narrow = self._codes.astype(np.min_scalar_type(len(self._shapes)))  # so that the sort is by radix
        order, ends = np.argsort(narrow, kind="stable"), np.cumsum(self._sizes).tolist()
        runs = zip(self._shapes, self._sizes, ends, strict=True)
        return {shape: order[end - size : end] for shape, size, end in runs}

    def each(self, forms: Mapping[str, Form]) -> Iterator[tuple[Form, Ints, Bytes]]:
        """For each of these shapes: what is known of it, its rows, and a line of bytes for each row."""
        for shape, form in forms.items():
            rows, width = self._rows[shape], len(shape.encode())
            windows: Bytes = np.ndarray(
                (len(self._bytes) - width + 1, width), np.uint8, self._bytes, 0, (1, 1)
            )
            yield form, rows, windows[self._starts[rows]]
