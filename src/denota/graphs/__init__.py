"""Knowledge graphs as a `World`: stores, entity linking, operators and SPARQL."""

from __future__ import annotations

from typing import IO, TYPE_CHECKING

from denota.options import ReadOptions

if TYPE_CHECKING:
    from denota.files import PathLike
    from denota.graphs.world import GraphWorld

__all__ = ["read_graph"]

_NO_OPTIONS = ReadOptions()


def read_graph(
    source: PathLike | bytes | IO[bytes], options: ReadOptions = _NO_OPTIONS, name: str | None = None
) -> GraphWorld:
    """Open a path, `-` for standard input, a store folder, a SPARQL endpoint's URL, bytes or an open file.

    `name` stands for the source in messages, and its extension tells the format.
    """
    # Imported here so that `formats` can tell a table from a graph without loading any of this.
    from denota.graphs.opening import open_store
    from denota.graphs.world import GraphWorld

    return GraphWorld(open_store(source, name), options.aliases)
