"""From a grid of text to a table: the header, the rows of data, their types, and what stays in doubt."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from denota.errors import InputError
from denota.options import ReadOptions
from denota.tables.reading import asides
from denota.tables.reading.checks import (
    looks_like_data,
    refuse_reordered_headers,
    refuse_shifted_rows,
    refuse_short_rows,
)
from denota.tables.reading.columns import Typed, type_columns
from denota.tables.reading.conventions import YEAR_FIRST, YEAR_LAST
from denota.tables.reading.grid import Grid
from denota.tables.reading.header import Header, find_header, unique_names
from denota.tables.reading.outlines import fill_group_labels
from denota.tables.reading.subtotals import find_unlabelled_totals
from denota.tables.reading.totals import find_totals
from denota.tables.table import Doubt, Table

_LISTED = 5
_OTHER_VALUE = {"dmy": "mdy", "mdy": "dmy", YEAR_LAST: YEAR_FIRST, ".": ",", ",": "."}
_QUESTIONS = {
    "dates": "could have the day or the month first. Say which with --dates dmy or --dates mdy.",
    YEAR_LAST: "could have the year first. If so, write years in full; if not, say --dates dmy or mdy.",
    "decimal": 'could have a decimal point or comma. Say which with --decimal "." or --decimal ",".',
}


def assemble(grid: Grid, options: ReadOptions) -> Table:
    filled = (grid.filled() > 0) & ~asides.rules(grid)
    if grid.header is None and not filled.any():
        raise InputError(f"{grid.name}: there is nothing in it")
    written = grid if filled.all() else grid.keep(filled)
    header = find_header(written, options.header_row)
    body, notes = written.keep(slice(header.body, None)), list[str]()
    if grid.header is None and len(body):
        body, notes = _without_asides(body, header)
    above = written.top(header.index) if options.header_row is None else []
    if any(row[0] and any(row[1:]) for row in above):
        notes.insert(0, "Left out the rows above the header. If they are data, say --header-row.")
    beyond = body.columns[header.width :] if header.width else []
    spill = body.rows[replace(body, columns=beyond).filled() > 0]
    body, header = _without_blank_columns(body, header)
    names = unique_names(header.names)

    typed = type_columns(body, names, header.units, options)
    totals, namesakes = find_totals(typed.columns)
    decisions = [*grid.decisions, *header.decisions, *_renamings(header, names)]
    if namesakes:
        kept = f"Kept as data, not being a sum of other rows: {_places(body, namesakes)}."
        is_suspect = list(namesakes) == [len(body) - 1]  # alone and last, where a total would be
        (notes if is_suspect else decisions).append(kept)
    unlabelled, suspects = find_unlabelled_totals(typed.columns, totals)
    if suspects:
        notes.append(f"Kept rows that are the sum of others, and so count twice: {_places(body, suspects)}.")
    if totals := totals | unlabelled:
        notes.append(f"Left out {_counted(len(totals), 'total')}: {_places(body, totals)}.")
        body = body.keep(~np.isin(np.arange(len(body)), list(totals)))
        del typed  # the labels spoilt their columns, and a large table must not be held twice
        typed = type_columns(body, names, header.units, options)
    if grid.header is None:
        notes += fill_group_labels(typed.columns, has_subtotals=len(totals) > 1)
    if header.width:
        refuse_short_rows(body, typed.columns, header.width)
    if len(spill):
        refuse_shifted_rows(body, typed.columns, np.isin(body.rows, spill))
        decisions.append(f"Cells past the end of the header, first in row {spill[0]}, have their own column.")

    doubts = _doubts(typed, grid, options)
    if grid.header is None and options.header_row is None and looks_like_data(header.cells, typed.columns):
        row = written.rows[header.index]
        reason = f"Row {row} could be a header or data. Say which with --header-row {row} or --header-row 0."
        doubts.append(Doubt(reason, None, _reading(grid, replace(options, header_row=0))))
    return Table(
        grid.name,
        tuple(typed.columns),
        body.rows,
        (*notes, *typed.notes),
        (*decisions, *typed.decisions),
        tuple(doubts),
    )


def _without_asides(body: Grid, header: Header) -> tuple[Grid, list[str]]:
    notes = []
    if end := asides.next_table(body, header.cells):
        notes.append(f"Left out another table, from row {body.rows[end]} on. Read it with --header-row.")
        body = body.keep(slice(end))
    used, header = _without_blank_columns(body, header)
    refuse_reordered_headers(used, header.cells)
    repeats, footnotes = asides.repeated_headers(used, header.cells), asides.footnotes(used)
    repeats |= asides.survey_headers(used)
    headings = (asides.banners(used) | asides.section_titles(used, repeats)) & ~repeats & ~footnotes
    for rows, what in ((repeats, "repeated header"), (headings, "heading"), (footnotes, "footnote")):
        if rows.any():
            first = np.flatnonzero(rows)[: _LISTED + 1].tolist()
            labels = {index: next(cell for cell in used.row(index) if cell) for index in first}
            notes.append(f"Left out {_counted(int(rows.sum()), what)}: {_places(used, labels)}.")
    return body.keep(~(repeats | headings | footnotes)), notes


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


def _counted(count: int, what: str) -> str:
    return f"a {what}" if count == 1 else f"{count:,} {what}s"


def _places(body: Grid, labels: dict[int, str]) -> str:
    """As in: row 5 ("North total"), row 9 ("South total")"""
    places = []
    for index in sorted(labels)[:_LISTED]:
        label = " ".join(labels[index].split())
        quoted = f' ("{label[:40]}{"…" * (len(label) > 40)}")' if label else ""
        places.append(f"row {body.rows[index]}{quoted}")
    return ", ".join(places) + " and more" * (len(labels) > _LISTED)


def _doubts(typed: Typed, grid: Grid, options: ReadOptions) -> list[Doubt]:
    doubts = []
    for (option, guess), columns in typed.doubtful.items():
        other: dict[str, Any] = {option: _OTHER_VALUE[guess]}
        names = [column.name for column in columns]
        reason = f"The values in {' and '.join(names)} {_QUESTIONS.get(guess, _QUESTIONS[option])}"
        doubts.append(Doubt(reason, frozenset(names), _reading(grid, replace(options, **other))))
    return doubts


def _reading(grid: Grid, options: ReadOptions) -> Callable[[], tuple[Table, ...]]:
    return cache(lambda: (assemble(grid, options),))
