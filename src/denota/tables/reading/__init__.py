"""Reads a table as people really save it.

Each format becomes a `Grid` of text (`delimited`, `workbooks`, `records`, `frames`). `assembly` then finds
its header and its rows of data, and has `columns` type them, in the same way for every format.
"""

import io
import os
from pathlib import Path
from typing import Any

from denota.errors import InputError
from denota.options import ReadOptions
from denota.tables.reading.assembly import assemble
from denota.tables.reading.delimited import read_delimited
from denota.tables.reading.sources import as_utf8, load
from denota.tables.table import Table

__all__ = ["read_table"]


def read_table(source: Any, options: ReadOptions = ReadOptions(), name: str | None = None) -> Table:  # noqa: B008
    name = name or (Path(source).name if isinstance(source, str | os.PathLike) else "table")
    data = load(source, name)
    if not data.strip():
        raise InputError(f"{name}: there is nothing in it")
    return assemble(read_delimited(as_utf8(data, name), name), options)
