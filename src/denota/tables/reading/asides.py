"""Finds the rows below the header that are not data: repeated headers, section banners and footnotes."""

import re

import numpy as np
import pyarrow.compute as pc

from denota.tables.reading.grid import Bools, Grid, Row, among, flags, sample
from denota.tables.reading.header import heads_values, is_value
from denota.tables.reading.missing import is_marker

_FOOTNOTE = (
    r"(?i)[*†‡©]|# |```|\(?\d+ (rows?|records?)\b|(sources?|notes?|n\.?b\.?) ?\d?[:.]"
    r"|end of (report|data|file)|page \d+ of|data as (of|at)"
    r"|(generated|exported|printed|prepared|created|downloaded|(last )?updated) ?((on|by|at|from)\b|:|\d)"
)


def rules(grid: Grid) -> Bools:
    """The lines of dashes that Markdown and database shells draw around a header and below a table."""
    found = np.zeros(len(grid), np.bool_)
    rows = range(len(grid) if grid.separator else 0)
    for index in {*rows[:3], *rows[-4:]}:
        line = "".join(cell or "" for cell in grid.row(index))
        # Further down, dashes in every cell are missing values.
        found[index] = re.fullmatch(r"[-=+:]{6,}", line) and (index < 3 or "-+" in line)
    return found


def survey_headers(body: Grid) -> Bools:
    """Survey exports put each question's wording, and then its import id, under the header."""
    found = np.zeros(len(body), np.bool_)
    found[:2] = len(body) > 1 and (body.columns[0][1].as_py() or "").startswith('{"ImportId"')
    return found


def repeated_headers(body: Grid, header: Row) -> Bools:
    repeats = np.full(len(body), any(header))
    named = [(cells, name) for cells, name in zip(body.columns, header, strict=True) if name]
    for cells, name in named:
        repeats &= among(cells, [name, name.lower(), name.upper(), name.title()])
        if not repeats.any():
            return repeats
    repeats &= body.filled() == len(named)
    return repeats


def banners(body: Grid) -> Bools:
    """Rows in which one text runs across every column, as a merged cell does once it is exported."""
    first, *others = body.columns
    same = np.full(len(body), bool(others))
    for cells in others:
        same &= flags(pc.equal(first, cells))
        if not same.any():
            return same
    data = body.keep(~same).columns
    has_values = any(sum(map(is_value, texts := sample(cells, 20))) > len(texts) / 2 for cells in data)
    if same.all() or not (has_values or len(others) > 2):
        return np.zeros_like(same)  # a word that is the same in three languages
    # Yes, Yes, Yes is an answer like any other if it also appears in the rows of data.
    same &= ~flags(pc.is_in(first, data[-1]))
    rows = np.flatnonzero(same)
    for row, text in zip(rows, first.take(rows).to_pylist(), strict=True):
        is_year = len(others) > 2 and re.fullmatch(r"(19|20)\d\d", text)
        same[row] = bool(is_year) or not (is_marker(text) or is_value(text))
    return same


def section_titles(body: Grid, repeats: Bools) -> Bools:
    """Rows with only a first cell, if that comes before a repeated header or is a word among dates."""
    first = body.columns[0]
    lone: Bools = (body.filled() == 1) & flags(first.is_valid())
    if len(body.columns) < 2 or lone.all() or not lone.any():
        return np.zeros_like(lone)
    titles: Bools = lone & np.append(repeats[1:], False)
    if len(body.columns) > 2 and all(map(is_value, sample(first.filter(~lone & ~repeats)) or [""])):
        titles[lone] |= [not is_value(text) for text in first.filter(lone).to_pylist()]
    return titles


def next_table(body: Grid, header: Row) -> int | None:
    """Where a second table starts: after a blank row, with a different header."""
    for gap in (np.flatnonzero(np.diff(body.rows) > 1)[:100] + 1).tolist():
        above = body.keep(slice(max(gap - 5, 0), gap)).top(5)
        rows = body.keep(slice(gap, gap + 7)).top(7)
        row, *below = rows[1:] if len(rows) > 1 and sum(map(bool, rows[0])) == 1 else rows  # past a title
        if row == header or sum(map(bool, row)) < 2 or not heads_values(row, below):
            continue
        # One word where a number belongs, as in `Bob, absent`, is not enough to end the table.
        shares_a_name = any(cell and cell in header for cell in row)
        layouts = [[is_value(cell) for cell in other] for other in above]
        is_unlike = all([is_value(cell) for cell in other] not in layouts for other in below)
        if shares_a_name or is_unlike:
            return int(gap)
    return None


def footnotes(body: Grid) -> Bools:
    """The last rows, if they are remarks and not records."""
    notes = np.zeros(len(body), np.bool_)
    filled = body.filled()
    usual = np.median(filled)
    is_lone = filled == 1 if usual <= 2 else filled <= 2
    start = len(body) - int(np.argmin(is_lone[::-1]))
    if is_lone.all():
        start = max(len(body) - 3, 1)
    for index in range(max(start, len(body) - 50), len(body)):
        text = next(cell for cell in body.row(index) if cell)
        is_prose = filled[index] == 1 and usual > 1 and len(text.split()) > 2
        after_gap = body.rows[index] - body.rows[index - 1] > 1
        below_values = body.columns[0][index].is_valid and is_value(body.columns[0][start - 1].as_py())
        if re.match(_FOOTNOTE, text) or (is_prose and not is_value(text) and (after_gap or below_values)):
            notes[index:] = True
            break
    return notes
