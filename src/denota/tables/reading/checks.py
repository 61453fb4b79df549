"""Signs, visible only once the columns are typed, that the cells are not under their right headers."""

import re
from itertools import pairwise

import numpy as np

from denota.errors import InputError
from denota.tables.reading.date_spellings import date_form
from denota.tables.reading.grid import Bools, Grid, Row, among, flags, sample
from denota.tables.reading.header import heads_values, is_period, is_value
from denota.tables.reading.shapes import shape_of
from denota.tables.table import Column, Kind


def refuse_shifted_rows(body: Grid, columns: list[Column], overlong: Bools) -> None:
    """A row longer than the header may just end in a remark, or a stray separator may have split a cell."""
    shifted = overlong & (len(body) > 1 and overlong.all())
    for column in columns:
        values = column.dates if column.numbers is None else column.numbers
        if values is not None:
            shifted |= overlong & np.isnan(values) & flags(column.cells.is_valid())
    if body.separator == ",":
        for index in np.flatnonzero(overlong)[:1000]:
            shifted[index] |= _has_split_number(body.row(index))
    if shifted.any():
        raise InputError(
            f"{body.name}: row {body.rows[shifted.argmax()]} has more cells than the header, so their "
            "columns are unclear; name every column, and quote any cell that holds the separator"
        )


def refuse_short_rows(body: Grid, columns: list[Column], width: int) -> None:
    """A short row may just leave out its last cells, or it may have lost one and slid to the left."""
    assert body.widths is not None
    short = body.widths < width
    if not short.any() or columns[-1].kind == Kind.TEXT:
        return
    for column in columns[1:]:
        if column.kind == Kind.TEXT and not column.is_identifier:
            usual = sample(column.cells.filter(~short))
            if len(usual) < 3 or any(character.isdigit() for cell in usual for character in cell):
                continue
            for index in np.flatnonzero(short)[:1000]:
                if is_value(column.cells[index].as_py()):
                    raise InputError(
                        f"{body.name}: row {body.rows[index]} has fewer cells than the header and a value "
                        f"under {column.name}; add the missing separator, or quote a cell with a line break"
                    )


def refuse_reordered_headers(body: Grid, header: Row) -> None:
    """Exports that were joined end to end may not have had their columns in one order."""
    names = [name for name in header if name]
    if len(set(names)) < 2 or any(map(is_value, names)):
        return
    matches = np.ones(len(body), np.bool_)
    for cells, name in zip(body.columns, header, strict=True):
        if name and matches.any():
            matches &= among(cells, names)
    for index in np.flatnonzero(matches)[:100].tolist():
        row, below = [cell for cell in body.row(index) if cell], body.keep(slice(index + 1, index + 6)).top(5)
        if row != names and sorted(row) == sorted(names) and heads_values(body.row(index), below):
            raise InputError(
                f"{body.name}: row {body.rows[index]} repeats the header with its columns in another order; "
                "put them in one order"
            )


def _has_split_number(row: Row) -> bool:
    cells = [cell for cell in row if cell]
    return any(re.fullmatch(r"\W?\d{1,3},\d{3}(\.\d+)?", f"{a},{b}") for a, b in pairwise(cells))


def looks_like_data(header: Row, columns: list[Column]) -> bool:
    """Whether the header would pass for one more row, as the first row of a file without a header does."""
    typed = [
        (cell or "", column) for cell, column in zip(header, columns, strict=True) if column.kind != Kind.TEXT
    ]
    for cell, column in typed:
        first = column.cells.drop_null()[0].as_py()
        is_date = bool(date_form(shape_of(cell)))
        if not is_value(cell) or is_date != (column.kind == Kind.DATE) or is_period(cell) != is_period(first):
            return False
    numbers = [int(cell) for cell, _ in typed if cell.isdecimal()]
    are_steps = len(numbers) > 2 and len(set(np.diff(numbers))) == 1 and numbers[0] != numbers[1]  # 1, 2, 3
    return bool(typed) and not are_steps
