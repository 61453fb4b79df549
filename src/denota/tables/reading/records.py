"""JSON and JSON Lines. Numbers are kept as they are written, so that long ids lose no digit."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice, repeat
from typing import Any

import numpy as np
import pyarrow as pa

from denota.errors import InputError
from denota.tables.reading import limits
from denota.tables.reading.grid import Grid, as_texts, named_grid, tidy
from denota.tables.reading.sheets import Sheet

_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str)
_SPACE = re.compile(r"\s*")
_BATCH = 500
"""Records become columns this many at a time, while they are still in the processor's cache."""


def read_records(text: str, name: str) -> list[Sheet]:
    """The lists of records in a document. Most documents have just one."""
    values = _values(text, name)
    opening = list(islice(values, 2))
    if len(opening) > 1:
        return [Sheet("", 1, lambda: _grid(chain(opening, values), name))]
    document = opening[0]
    if isinstance(document, list):
        return [Sheet("", 1, partial(_grid, document, name))]
    if not isinstance(document, dict):
        raise InputError(f"{name}: the JSON holds no records")
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return [Sheet("", 1, partial(_grid, [document["columns"], *document["data"]], name))]
    lists = [Sheet(path, len(rows), partial(_grid, rows, name)) for path, rows in _lists(document)]
    return lists or [Sheet("", 1, partial(_grid, _unfolded(document), name))]


def _values(text: str, name: str) -> Iterator[Any]:
    end = 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        try:
            value, end = _DECODER.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise InputError(
                f"{name}: line {error.lineno}, column {error.colno}: bad JSON: {error.msg}"
            ) from error
        yield value


def _lists(document: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[Any]]]:
    for key, value in document.items():
        if isinstance(value, dict):
            yield from _lists(value, f"{prefix}{key}.")
        elif isinstance(value, list) and value and isinstance(value[0], dict | list):
            yield prefix + key, value


def _unfolded(document: dict[str, Any]) -> list[dict[str, Any]]:
    """The records in an object of columns, an object of records by key, or a lone record."""
    values = list(document.values())
    if values and all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    if not values or not all(isinstance(value, dict) for value in values):
        return [document]
    if all(key.isdigit() for key in values[0]) and "0" in values[0]:  # columns by row number, from pandas
        return [{header: cells.get(row) for header, cells in document.items()} for row in values[0]]
    return [{"(key)": key, **record} for key, record in document.items()]


def _grid(records: Iterable[Any], name: str) -> Grid:
    chunks: dict[Any, list[pa.Array]] = {}
    length, are_lists, remaining = 0, False, iter(records)
    while batch := list(islice(remaining, _BATCH)):
        are_lists = are_lists if length else isinstance(batch[0], list)
        for number, record in enumerate(batch, length + 1):
            if not isinstance(record, list if are_lists else dict):
                raise InputError(f"{name}: record {number} is not {'a list' if are_lists else 'an object'}")
        flat = [dict(enumerate(record)) for record in batch] if are_lists else batch
        if dict in set(map(type, chain.from_iterable(map(dict.values, flat)))):
            flat = list(map(_flat, flat))
        keys = dict.fromkeys(chain(chunks, *flat))
        limits.COLUMNS.check(len(keys), name)
        limits.CELLS.check(len(keys) * (length + len(flat)), name)
        for key in keys:
            if key not in chunks:
                chunks[key] = [pa.nulls(length, pa.string())]
            chunks[key].append(as_texts(list(map(dict.get, flat, repeat(key)))))
        length += len(flat)
    columns = [pa.chunked_array(parts) for parts in chunks.values()]
    if are_lists:  # rows as in a CSV file, with the header among them
        return Grid(name, [tidy(cells.combine_chunks(), name) for cells in columns], np.arange(1, length + 1))
    return named_grid(name, list(chunks), columns)


def _flat(record: dict[Any, Any]) -> dict[Any, Any]:
    flat = {}
    for key, value in record.items():
        if isinstance(value, dict):
            for inner, leaf in _flat(value).items():
                flat[f"{key}.{inner}"] = leaf
        else:
            flat[key] = value
    return flat
