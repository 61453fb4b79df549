"""Reads a table as people really save it.

Each format becomes a `Grid` of text (`delimited`, `workbooks`, `records`, `frames`). `assembly` then finds
its header and its rows of data, and has `columns` type them, in the same way for every format.
"""

from denota.tables.reading.formats import read_table

__all__ = ["read_table"]
