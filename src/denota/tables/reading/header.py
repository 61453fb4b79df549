"""Finds the header below any titles, and gives every column a usable name."""

import re
from dataclasses import dataclass

import numpy as np

from denota.errors import InputError
from denota.tables.reading.date_spellings import date_form
from denota.tables.reading.grid import Grid, Row
from denota.tables.reading.missing import is_marker
from denota.tables.reading.numbers import number_form
from denota.tables.reading.shapes import shape_of
from denota.tables.reading.units import known_unit, unit_in_header

_LOOK = 60
"""The header is sought in this many rows that are not blank."""
_DETAILS = 8
"""A block of export details has at most this many rows."""


@dataclass(frozen=True)
class Header:
    cells: Row
    """As written, to recognise it when it is repeated further down."""
    names: Row
    units: list[str]
    body: int
    """The index of the first row below it."""
    index: int = 0
    width: int | None = None
    """How many cells its line has, in delimited text."""
    decisions: tuple[str, ...] = ()


def find_header(grid: Grid, stated_row: int | None) -> Header:
    """The header of a grid that has no blank rows."""
    if grid.header is not None or stated_row == 0:
        cells = grid.header or [None] * len(grid.columns)
        return Header(cells, cells, [unit_in_header(cell or "") for cell in cells], 0)
    if stated_row is None:
        top = grid.top(_LOOK)
        index = _header_index(top, grid)
        names = _with_groups(top[index], top[index - 1]) if _is_adjacent(grid, index) else top[index]
    elif stated_row in grid.rows:
        index = int(np.searchsorted(grid.rows, stated_row))
        names = grid.row(index)
    else:
        raise InputError(f"{grid.name}: --header-row {stated_row}: that row is blank or not in the file")
    units, body = [unit_in_header(name or "") for name in names], index + 1
    decisions = [f"The header is row {grid.rows[index]}; the rows above it are not data."] * (index > 0)
    if body + 1 < len(grid) and (stated := _units(grid.row(body), grid.row(body + 1))):
        decisions.append(f"Row {grid.rows[body]} gives the columns' units.")
        units, body = [below or above for above, below in zip(units, stated, strict=True)], body + 1
    width = None if grid.widths is None else int(grid.widths[index])
    return Header(grid.row(index), names, units, body, index, width, tuple(decisions))


def unique_names(names: Row) -> list[str]:
    """Names on one line, with `Column 3` for a blank and `Tag 2` for a repeat."""
    written = [" ".join((name or "").split()) for name in names]
    reserved, taken, unique = {name.casefold() for name in written}, set[str](), []
    for position, name in enumerate(written, 1):
        base = candidate = name or f"Column {position}"
        copy = 1
        while (key := candidate.casefold()) in taken or (candidate != name and key in reserved):
            copy += 1
            candidate = f"{base} {copy}"
        taken.add(key)
        unique.append(candidate)
    return unique


def is_value(cell: str | None) -> bool:
    return cell is not None and bool(number_form(shape := shape_of(cell)) or date_form(shape))


def heads_values(row: Row, below: list[Row]) -> bool:
    """Whether a row has words over columns of numbers or dates, and no data of its own."""

    def heads(cell: str, index: int) -> bool:
        cells = [text for other in below[:10] if (text := other[index]) and not is_marker(text)]
        are_values = bool(cells) and sum(map(is_value, cells)) >= 0.8 * len(cells)
        return are_values and not (is_period(cell) and is_period(cells[0]))

    return _is_wordy(row) and any(
        heads(cell, i) for i, cell in enumerate(row) if cell and not is_marker(cell)
    )


def is_period(cell: str) -> bool:
    """Years and dates may head columns, as other numbers seldom do."""
    return bool(re.fullmatch(r"(19|20)\d\d", cell) or date_form(shape_of(cell)))


def _is_wordy(row: Row) -> bool:
    return not any(is_value(cell) and not is_period(cell) for cell in row if cell)


def _header_index(top: list[Row], grid: Grid) -> int:
    """The first row, unless it is plainly a title or a detail and a later row is plainly a header."""
    counts = [sum(map(bool, row)) for row in top]
    usual = sorted(counts)[len(counts) * 3 // 4]
    gap = _first_gap(grid, len(top))
    if counts[0] >= usual and not _is_detail(top[0]):
        return _past_opening_block(top, gap, counts, usual)
    is_long = gap > _DETAILS or gap * 2 >= len(top) > 4
    if is_long and counts[0] > 1 and not _is_detail(top[0]) and heads_values(top[0], top[1:gap]):
        return 0  # a narrow table above a wider one, and too long to be a list of details
    starts_short = grid.widths is not None and grid.widths[0] < grid.widths[: len(top)].max()
    for index, row in enumerate(top[1:-1], 1):
        if counts[index] < min(max(2, 0.6 * usual), usual) or _is_detail(row):
            continue
        is_complete = counts[index] + (row[0] is None) >= usual  # the corner may be blank
        if not is_complete and heads_values(top[index + 1], top[index + 2 :]):
            continue  # group names, with the header below them
        is_below_title = max(counts[:index]) == 1
        is_set_apart = (starts_short and is_below_title) or not _is_adjacent(grid, index)
        is_titled = is_below_title and (is_set_apart or (usual > 2 and top[0][0] is not None))
        if heads_values(row, top[index + 1 :]) and (is_complete or is_titled or is_set_apart):
            return index
        if is_complete and _is_wordy(row) and (is_titled or is_set_apart):
            return index
        if is_titled and not _is_adjacent(grid, index):
            return index  # even a header of numbers, such as ages
        if counts[index] >= usual:
            return _past_opening_block(top, gap, counts, usual)
    return 0


def _past_opening_block(top: list[Row], gap: int, counts: list[int], usual: int) -> int:
    """Skip a title or a few `Key, value` lines as wide as the table, if a blank row and a header follow."""
    if not 0 < gap <= _DETAILS or counts[gap] < usual or not heads_values(top[gap], top[gap + 1 :]):
        return 0
    are_data = all(_kinds(row) == _kinds(top[gap + 1]) for row in top[1:gap])
    return gap if gap == 1 or (max(counts[:gap]) <= 2 and not are_data) else 0


def _first_gap(grid: Grid, length: int) -> int:
    """The index of the first row that follows a blank one, or else 0."""
    return next((index for index in range(1, length - 1) if not _is_adjacent(grid, index)), 0)


def _kinds(row: Row) -> list[tuple[bool, bool]]:
    return [(is_value(cell), is_period(cell or "")) for cell in row]


def _is_detail(row: Row) -> bool:
    """Whether a row is a comment or a line such as `Exported:, 3 May`."""
    first, *rest = [cell for cell in row if cell]
    return (first.endswith(":") and len(rest) < 2) or (first.startswith("# ") and not rest)


def _is_adjacent(grid: Grid, index: int) -> bool:
    return index > 0 and bool(grid.rows[index] - grid.rows[index - 1] == 1)


def _with_groups(names: Row, groups: Row) -> Row:
    """Complete blank and repeated names from the row of groups above: `2023 Sales`, `2024 Sales`."""
    if not any(groups[1:]):
        return names  # a title
    completed, group = [], None
    for name, written in zip(names, groups, strict=True):
        group = written or group
        is_repeat = group and name and name != group and names.count(name) > 1
        completed.append(f"{group} {name}" if is_repeat else name or written)
    return completed


def _units(row: Row, below: Row) -> list[str] | None:
    """The units in a row that holds nothing else, each over a number."""
    units = []
    for cell, value in zip(row, below, strict=True):
        unit = known_unit(cell.strip("()[]")) if cell else ""
        is_bracketed = bool(cell and re.fullmatch(r"[(\[]\D+[)\]]", cell))
        if (unit is None and not is_bracketed and not is_marker(cell or "")) or (
            unit and not is_value(value)
        ):
            return None
        units.append(unit or "")
    return units if any(units) else None
