"""Tells a source's format by its content, and hands it to that format's reader."""

import os
import re
from dataclasses import replace
from pathlib import PurePath
from typing import Any

from denota.errors import InputError
from denota.options import ReadOptions
from denota.tables.reading.delimited import read_delimited
from denota.tables.reading.frames import read_frame, read_parquet
from denota.tables.reading.sheets import read_sheet, read_sole_table
from denota.tables.reading.sources import as_utf8, load
from denota.tables.table import Table

_NO_OPTIONS = ReadOptions()
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(rb'\s*(\{\s*(\}|"[^"\n]*"\s*:)|\[\s*[\[{\]])')
_JSON_NAME = re.compile(r"\.(json|jsonl|ndjson)(\.gz)?$", re.IGNORECASE)
_DOCUMENT = re.compile(rb"\s*(%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)", re.IGNORECASE)


def read_table(source: Any, options: ReadOptions = _NO_OPTIONS, name: str | None = None) -> Table:
    """Read a path, `-` for standard input, bytes, an open file, a data frame or an Arrow table.

    `name` stands for the source in messages, where it has no path of its own.
    """
    name = name or _name_of(source)
    if isinstance(source, str | os.PathLike | bytes) or callable(getattr(source, "read", None)):
        table = _read_file(source, options, name)
    else:
        table = read_sole_table(read_frame(source, name), options)
    return replace(table, name=PurePath(name).name)


def _name_of(source: Any) -> str:
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    if not isinstance(path, str | os.PathLike):
        return "table"
    return "standard input" if path == "-" else os.fspath(path)


def _read_file(source: Any, options: ReadOptions, name: str) -> Table:
    data = load(source, name)
    if data.startswith(_WORKBOOK):
        from denota.tables.reading.workbooks import read_workbook

        return read_sheet(read_workbook(data, name), options, name)
    if data.startswith(b"PAR1") and b"\0" in data[:1000]:
        return read_sole_table(read_parquet(data, name), options)
    if _DOCUMENT.match(data):
        raise InputError(f"{name}: not a table but a document or web page; save the table as CSV or Excel")
    data, encoding = as_utf8(data, name)
    if not data or data.isspace():
        raise InputError(f"{name}: there is nothing in it")
    if _JSON.match(data) or _JSON_NAME.search(name):
        from denota.tables.reading.records import read_records

        try:
            return read_sheet(read_records(data.decode(), name), options, name)
        except RecursionError as error:
            raise InputError(f"{name}: the JSON is nested too deeply") from error
        except UnicodeEncodeError as error:
            raise InputError(f"{name}: the JSON holds half of a \\u escape pair") from error
    grid = read_delimited(data, name)
    del data  # typing a large table needs the room
    return read_sole_table(replace(grid, decisions=(f"The text is in {encoding}.", *grid.decisions)), options)
