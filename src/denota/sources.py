"""Opens a source as the world that it is: a table or a graph."""

import io
import os
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from denota.errors import InputError
from denota.files import PathLike
from denota.graphs import formats, read_graph
from denota.language.world import World
from denota.options import ReadOptions, read_options

if TYPE_CHECKING:
    from denota.datasets.examples import Example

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
    if hasattr(type(source), "explain_absence"):  # it is a `World`
        if options != ReadOptions():
            raise InputError(f"{source.name}: it has been read already; give the options to denota.read")
        return source  # type: ignore[no-any-return]
    if isinstance(source, str) and source == "-":
        source, name = sys.stdin.buffer, name or "standard input"
    is_path = isinstance(source, str | os.PathLike)
    if is_path and (head := _head(source)) is not None:
        return _open(source, formats.is_graph(source, head), options, name)
    if is_path or isinstance(source, bytes | io.IOBase) or callable(getattr(type(source), "read", None)):
        from denota.tables.reading.sources import load

        own = os.fspath(source) if is_path else getattr(source, "name", None)
        name = name or (own if isinstance(own, str) else "table")
        data = load(source, name)
        return _open(data, holds_graph(data, name), options, name)
    return _open(source, False, options, name)


def holds_graph(data: bytes, name: str) -> bool:
    return formats.graph_format(name, data[:_HEAD]) is not None


def by_source(examples: Sequence["Example"]) -> list[int]:
    """The examples' places, with those together that share a source and its reading options."""
    groups: dict[object, list[int]] = {}
    for place, example in enumerate(examples):
        groups.setdefault((example.source, example.is_graph, example.read), []).append(place)
    return [place for group in groups.values() for place in group]


class Worlds:
    """The sources of a run of examples. Each is read, or found unreadable, once while it stays in use."""

    def __init__(self, remember: int | None = 64, contents: Mapping[str, bytes] | None = None) -> None:
        """`contents` stand in for the files that they are named after."""
        self._open = lru_cache(remember)(_world_or_cause)
        self._contents = contents or {}

    def __call__(self, example: "Example") -> World:
        source = self._contents.get(example.source, example.source)
        world = self._open(source, example.is_graph, example.read, example.source)
        if isinstance(world, str):
            raise InputError(f"{example.place}: {world}")
        return world


def _world_or_cause(source: str | bytes, is_graph: bool, options: ReadOptions, name: str) -> World | str:
    try:
        return _open(source, is_graph, options, name)
    except InputError as error:
        return str(error)


def _open(source: Any, is_graph: bool, options: ReadOptions, name: str | None) -> World:
    if not is_graph:
        # Imported here so that a graph is opened without loading any of this, or Arrow.
        from denota.tables.reading import read_table
        from denota.tables.world import TableWorld

        return TableWorld(read_table(source, options, name), options.aliases)
    if given := [key for key, value in vars(options).items() if key != "aliases" and value is not None]:
        place = "the endpoint" if formats.is_url(source) else name or source  # a URL may hold a password
        raise InputError(f"{place}: it is a graph, and --{given[0].replace('_', '-')} is for tables")
    return read_graph(source, options, name)


def _head(path: PathLike) -> bytes | None:
    """None for a pipe, which can be read only once. The reader reports what cannot be read."""
    try:
        if Path(path).is_fifo():
            return None
        if Path(path).is_file():
            with Path(path).open("rb") as file:
                return file.read(_HEAD)
    except (OSError, ValueError):
        pass
    return b""
