"""Chooses the store for a source."""

import os
import sys
from pathlib import Path
from typing import IO

from denota.errors import InputError
from denota.files import PathLike
from denota.graphs import indexing
from denota.graphs.formats import MAX_BYTES, USE_A_SERVER, is_url
from denota.graphs.index import Arrays, Index
from denota.graphs.store import Store

CACHED_FROM_BYTES = 200_000
"""A smaller file is indexed in a moment, and leaves nothing behind."""
INDEXED_FOLDER_BYTES = 1_000_000_000
"""A larger store folder is queried where it is."""


def open_store(source: PathLike | bytes | IO[bytes], name: str | None) -> Store:
    if source == "-":
        source, name = sys.stdin.buffer, name or "standard input"
    if not isinstance(source, str | os.PathLike):
        name = name or str(getattr(source, "name", "graph"))
        return Index(name, _parsed(source if isinstance(source, bytes) else _content(source, name), name))
    if is_url(source):
        from denota.graphs.endpoint import Endpoint
        from denota.graphs.queried import QueriedStore

        endpoint = Endpoint(str(source))
        return QueriedStore(endpoint.name, endpoint.select)
    path = Path(source)
    name = name or os.fspath(source)
    try:
        if path.is_dir():
            return _open_folder(path, name)
        with path.open("rb") as file:
            data = _content(file, name)
    except OSError as error:
        raise InputError(f"{name}: cannot read: {error.strerror or error}") from error
    if len(data) < CACHED_FROM_BYTES or not path.is_file():
        return Index(name, _parsed(data, name))
    # The fingerprint is the very bytes that get parsed, so no edit can slip between the two.
    return Index(name, indexing.cached(path, data, lambda: _parsed(data, name)))


def _content(file: IO[bytes], name: str) -> bytes:
    pieces: list[bytes] = []
    size = 0
    while piece := file.read(1 << 24):
        pieces.append(piece.encode() if isinstance(piece, str) else piece)
        if (size := size + len(piece)) > MAX_BYTES:
            raise InputError(f"{name}: over {MAX_BYTES:,} bytes; {USE_A_SERVER}")
    return b"".join(pieces)


def _parsed(data: bytes, name: str) -> Arrays:
    from denota.graphs.parsing import read_triples

    return indexing.build(read_triples(data, name), name)


def _open_folder(path: Path, name: str) -> Store:
    import pyoxigraph

    from denota.graphs.parsing import triples_of
    from denota.graphs.queried import QueriedStore, Rows

    if not (path / "CURRENT").is_file():
        raise InputError(f"{name}: this folder is not an Oxigraph store")
    # The database never changes a file but to append to it. Its own diary changes at every opening.
    files = sorted(
        (f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in path.iterdir() if "LOG" not in f.name
    )
    try:
        store = pyoxigraph.Store.read_only(str(path))
    except RuntimeError as error:
        raise InputError(f"{name}: cannot read: {error}") from error
    if sum(size for _, size, _ in files) > INDEXED_FOLDER_BYTES:

        def select(query: str) -> Rows:
            solutions = store.query(query, use_default_graph_as_union=True)
            assert isinstance(solutions, pyoxigraph.QuerySolutions)
            return [tuple(solution) for solution in solutions]

        return QueriedStore(name, select)
    triples = triples_of(store)
    return Index(name, indexing.cached(path, repr(files).encode(), lambda: indexing.build(triples, name)))
