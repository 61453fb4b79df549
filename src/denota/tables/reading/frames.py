"""Sources whose columns already have names and types: Parquet, Arrow tables and data frames."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from denota.errors import InputError
from denota.tables.reading import limits
from denota.tables.reading.grid import Grid, as_texts, named_grid

_INDEX = "__index_level_0__"
_SPELT_OUT = {"PLAIN", "RLE", "BIT_PACKED", "DELTA_LENGTH_BYTE_ARRAY"}
"""Parquet's encodings that store every text in full."""


def read_parquet(data: bytes, name: str) -> Grid:
    from pyarrow import parquet

    try:
        facts = parquet.read_metadata(pa.BufferReader(data))
        limits.COLUMNS.check(facts.num_columns, name)
        limits.CELLS.check(facts.num_columns * facts.num_rows, name)
        groups = [facts.row_group(group) for group in range(facts.num_row_groups)]
        limits.UNPACKED_BYTES.check(sum(group.total_byte_size for group in groups), name)
        packed = [  # repeated text stays packed until its full size is known
            facts.schema.column(index).path
            for index in range(facts.num_columns)
            if not all(_SPELT_OUT.issuperset(group.column(index).encodings) for group in groups)
        ]
        return _from_arrow(parquet.ParquetFile(pa.BufferReader(data), read_dictionary=packed).read(), name)
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{name}: not a readable Parquet file: {str(error).splitlines()[0]}") from error


def read_frame(frame: Any, name: str) -> Grid:
    """A pandas frame, or anything that offers Arrow's stream of columns, as polars and DuckDB do."""
    if hasattr(frame, "iloc"):
        return _from_pandas(frame.to_frame() if frame.ndim == 1 else frame, name)
    if not hasattr(frame, "__arrow_c_stream__"):
        raise InputError(f"{name}: cannot read a table from {type(frame).__name__}")
    return _from_arrow(pa.table(frame), name)


def _from_pandas(frame: Any, name: str) -> Grid:
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":  # more than row numbers
        frame = frame.reset_index(allow_duplicates=True)
    names, columns = [], []
    for label, series in frame.items():
        names.append(" ".join(map(str, label)) if isinstance(label, tuple) else str(label))
        try:
            column = pa.array(series, from_pandas=True)
        except (pa.ArrowException, OverflowError):  # objects of several types
            column = None
        if column is None or "extension<" in str(column.type):  # periods and intervals, even as categories
            column = as_texts(series.astype(object).where(series.notna(), None).tolist())
        columns.append(column)
    return _from_arrow(pa.Table.from_arrays(columns, names), name)


def _from_arrow(table: pa.Table, name: str) -> Grid:
    while any(pa.types.is_struct(field.type) for field in table.schema):
        table = table.flatten()
    if _INDEX in table.column_names and pa.types.is_integer(table[_INDEX].type):
        table = table.drop_columns(_INDEX)
    limits.COLUMNS.check(table.num_columns, name)
    typed = frozenset(
        index
        for index, field in enumerate(table.schema)
        if pa.types.is_floating(field.type) or pa.types.is_decimal(field.type)
    )
    names = ["index" if header == _INDEX else header for header in table.column_names]
    return named_grid(name, names, (_texts(column, name) for column in table.columns), typed)


def _texts(column: pa.ChunkedArray, name: str) -> pa.ChunkedArray:
    kind = column.type
    if pa.types.is_dictionary(kind):
        words = [(_texts(pa.chunked_array([c.dictionary]), name), c.indices) for c in column.chunks]
        size = sum(pc.sum(pc.binary_length(texts).take(codes)).as_py() or 0 for texts, codes in words)
        limits.UNPACKED_BYTES.check(size, name)
        return pa.chunked_array([texts.take(codes).combine_chunks() for texts, codes in words], pa.string())
    if pa.types.is_timestamp(kind):
        column = _simplest_time(pc.local_timestamp(column) if kind.tz else column)
    elif pa.types.is_floating(kind):
        values = column.to_numpy()
        present = values[~np.isnan(values)]
        if (present == present.round()).all() and (np.abs(present) < 1e15).all():
            # pandas makes floats of ids that have gaps, and Arrow would write them as 1.2e+10.
            column = pa.chunked_array([pa.array(values, from_pandas=True).cast(pa.int64())])
    if not pa.types.is_duration(kind):
        try:
            return column.cast(pa.string())
        except pa.ArrowException:  # lists, maps and bytes that are not text
            pass
    return pa.chunked_array([as_texts(column.to_pylist())])


def _simplest_time(times: pa.ChunkedArray) -> pa.ChunkedArray:
    """Dates if all are at midnight, and no fractions of a second unless some are there."""
    for unit, kind in (("day", pa.date32()), ("second", pa.timestamp("s"))):
        if pc.all(pc.equal(pc.floor_temporal(times, unit=unit), times), min_count=0).as_py():
            return times.cast(kind)
    return times
