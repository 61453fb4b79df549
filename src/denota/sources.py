"""Opens a source as the world that it is: a table or a graph."""

import io
import os
import sys
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from denota.datasets.examples import Example
from denota.errors import InputError
from denota.files import PathLike
from denota.graphs import formats, read_graph
from denota.language.world import World
from denota.options import ReadOptions, read_options
from denota.tables.reading import read_table
from denota.tables.reading.sources import load
from denota.tables.world import TableWorld

_HEAD = 1 << 16


def read(
    source: Any,
    *,
    name: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    dates: str | None = None,
    decimal: str | None = None,
    aliases: Mapping[str, str] | PathLike | None = None,
) -> World:
    """Read a table or a graph, once, for any number of questions.

    `source` is a path, a SPARQL endpoint's URL, `-` for standard input, an open file, bytes, a pandas or
    polars frame, or an Arrow table. `name` stands for it in messages, and its extension tells the format.
    """
    options = read_options(sheet, header_row, dates, decimal, aliases)
    if hasattr(type(source), "explain_absence"):
        if options != ReadOptions():
            raise InputError(f"{source.name}: it has been read already; give the options to denota.read")
        return source  # type: ignore[no-any-return]
    if isinstance(source, str) and source == "-":
        source, name = sys.stdin.buffer, name or "standard input"
    if isinstance(source, str | os.PathLike):
        return _open(source, formats.is_graph(source, _head(source)), options, name)
    if isinstance(source, bytes | io.IOBase) or callable(getattr(type(source), "read", None)):
        own = getattr(source, "name", None)
        name = name or (own if isinstance(own, str) else "table")
        data = load(source, name)
        return _open(data, formats.graph_format(name, data[:_HEAD]) is not None, options, name)
    return _open(source, False, options, name)


class Worlds:
    """The sources of a run of examples. Each is read once while it stays in use."""

    def __init__(self, remember: int | None = 64, contents: Mapping[str, bytes] | None = None) -> None:
        """`contents` stand in for the files that they are named after."""
        self._open = lru_cache(remember)(_open)
        self._contents = contents or {}

    def __call__(self, example: Example) -> World:
        try:
            source = self._contents.get(example.source, example.source)
            return self._open(source, example.is_graph, example.read, example.source)
        except InputError as error:
            raise InputError(f"{example.place}: {error}") from error


def _open(source: Any, is_graph: bool, options: ReadOptions, name: str | None) -> World:
    if is_graph:
        return read_graph(source, options, name)
    return TableWorld(read_table(source, options, name), options.aliases)


def _head(path: PathLike) -> bytes:
    """Nothing is taken from a pipe, which can be read only once. The reader reports what cannot be read."""
    try:
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return file.read(_HEAD)
    except (OSError, ValueError):
        pass
    return b""
