"""From a grid of text to a table: the header, the rows of data, their types, and what stays in doubt."""

from dataclasses import replace
from functools import cache

import numpy as np

from denota.errors import InputError
from denota.options import ReadOptions
from denota.tables.reading import asides
from denota.tables.reading.columns import Typed, type_columns
from denota.tables.reading.grid import Bools, Grid
from denota.tables.reading.header import Header, find_header, unique_names
from denota.tables.reading.totals import find_totals
from denota.tables.table import Column, Doubt, Table

_OTHER_VALUE = {"dmy": "mdy", "mdy": "dmy", ".": ",", ",": "."}
_QUESTIONS = {
    "dates": "could have the day or the month first. Say which with --dates dmy or --dates mdy.",
    "decimal": 'could have a decimal point or a decimal comma. Say which with --decimal "." or --decimal ",".',
}


def assemble(grid: Grid, options: ReadOptions) -> Table:
    filled = grid.filled() > 0
    if grid.header is None and not filled.any():
        raise InputError(f"{grid.name}: there is nothing in it")
    written = grid if grid.header is not None or filled.all() else grid.keep(filled)
    header = find_header(written, options.header_row)
    body, header = _without_blank_columns(written.keep(slice(header.body, None)), header)
    names = unique_names(header.names)
    notes: list[str] = []

    def leave_out(rows: Bools, what: str) -> bool:
        nonlocal body
        if rows.any():
            notes.append(_left_out(body, rows, what))
            body = body.keep(~rows)
        return bool(rows.any())

    if grid.header is None and len(body):
        leave_out(asides.repeated_headers(body, header.cells), "repeated header")
    if grid.header is None and len(body):
        leave_out(asides.banners(body), "heading")
        leave_out(asides.footnotes(body), "footnote")
    typed = type_columns(body, names, header.units, options)
    if leave_out(find_totals(typed.columns), "total"):
        typed = type_columns(body, names, header.units, options)  # the labels no longer spoil their columns
    decisions = (*grid.decisions, *header.decisions, *_renamings(header, names), *typed.decisions)
    return Table(
        grid.name, tuple(typed.columns), body.rows, tuple(notes), decisions, _doubts(typed, grid, options)
    )


def _without_blank_columns(body: Grid, header: Header) -> tuple[Grid, Header]:
    kept = [i for i, cells in enumerate(body.columns) if header.names[i] or cells.null_count < len(cells)]
    if not kept:
        raise InputError(f"{body.name}: there is nothing in it")
    typed = frozenset(new for new, old in enumerate(kept) if old in body.typed)
    return replace(body, columns=[body.columns[i] for i in kept], typed=typed), replace(
        header,
        cells=[header.cells[i] for i in kept],
        names=[header.names[i] for i in kept],
        units=[header.units[i] for i in kept],
    )


def _renamings(header: Header, names: list[str]) -> list[str]:
    return [
        f"{name}: named so because its header is {'repeated' if written else 'blank'}."
        for written, name in zip(header.names, names, strict=True)
        if " ".join((written or "").split()) != name
    ]


def _left_out(body: Grid, rows: Bools, what: str) -> str:
    """`Left out 2 totals: row 5 ("North total"), row 9 ("South total").`"""
    found = np.flatnonzero(rows).tolist()
    places = []
    for index in found[:5]:
        label = " ".join(next((cell for cell in body.row(index) if cell), "").split())
        places.append(f'row {body.rows[index]} ("{label[:40]}{"…" * (len(label) > 40)}")')
    count = f"a {what}" if len(found) == 1 else f"{len(found):,} {what}s"
    return f"Left out {count}: {', '.join(places)}{' and more' * (len(found) > 5)}."


def _doubts(typed: Typed, grid: Grid, options: ReadOptions) -> tuple[Doubt, ...]:
    def doubt(option: str, guess: str, columns: list[Column]) -> Doubt:
        other = replace(options, **{option: _OTHER_VALUE[guess]})  # type: ignore[arg-type]
        names = [column.name for column in columns]
        reason = f"The values in {' and '.join(names)} {_QUESTIONS[option]}"
        return Doubt(reason, frozenset(names), cache(lambda: (assemble(grid, other),)))

    return tuple(doubt(option, guess, columns) for (option, guess), columns in typed.doubtful.items())
