"""Reports and pivot tables write a group's label only in its first row."""

from dataclasses import replace

import pyarrow.compute as pc

from denota.tables.reading.grid import flags
from denota.tables.table import Column, Kind


def fill_group_labels(columns: list[Column], has_subtotals: bool) -> list[str]:
    """Repeat such labels down the leading columns, in place, and say so."""
    complete = next((index for index, column in enumerate(columns) if not column.cells.null_count), 0)
    if not 0 < complete <= 3 or columns[complete].kind == Kind.NUMBER:
        return []
    members = columns[complete].cells
    if not has_subtotals and len(members.unique()) > 0.75 * len(members):
        return []  # groups have the same members, as each region has the same products
    outer, starts = columns[:complete], None
    for column in outer:
        written = flags(column.cells.is_valid())
        labels = column.cells.drop_null()
        # A label that is written twice is an ordinary value among blanks, unless a new group began above it.
        is_nested = len(labels.unique()) == len(labels) if starts is None else written[starts].all()
        if column.kind != Kind.TEXT or not (
            written[0] and is_nested and 2 <= len(labels) <= 0.7 * len(written)
        ):
            return []
        starts = written
    columns[:complete] = [replace(column, cells=pc.fill_null_forward(column.cells)) for column in outer]
    return [f"{column.name}: each blank was read as the label above it." for column in outer]
