"""Shows how a source was understood."""

import io
import os
from typing import Any

from denota.errors import InputError
from denota.files import PathLike, refuse_overwriting, replacing
from denota.sources import read


def inspect(source: Any, *, export: PathLike | None = None, **options: Any) -> dict[str, Any]:
    """Columns, types, and the rows left out and why. `export` is a Parquet file to write: the cleaned table
    on which an answer's SQL runs."""
    if export is not None:
        file = getattr(source, "name", None) if isinstance(source, io.IOBase) else source
        inputs = (file, options.get("aliases"))
        refuse_overwriting(export, [own for own in inputs if isinstance(own, str | os.PathLike)])
    world = read(source, **options)
    if export is not None:
        from pyarrow import parquet

        from denota.tables.world import TableWorld

        if not isinstance(world, TableWorld):
            raise InputError(
                f"{world.name}: only a table can be exported; an answer's SPARQL runs on the graph"
            )
        with replacing(export) as scratch, scratch.open("wb") as file:
            parquet.write_table(world.export(), file)
    return world.describe()
