"""Chooses among the tables of one file: a workbook's sheets, or a JSON document's lists."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from denota.errors import InputError
from denota.options import ReadOptions
from denota.tables.reading.assembly import assemble
from denota.tables.reading.grid import Grid
from denota.tables.table import Doubt, Table


class Sheet(NamedTuple):
    title: str
    size: int
    grid: Callable[[], Grid]
    is_aside: bool = False
    """Whether it is hidden or holds only a few lines of notes, and so is read only as a last resort."""


def read_sheet(sheets: list[Sheet], options: ReadOptions, name: str) -> Table:
    if not sheets:
        raise InputError(f"{name}: there is nothing in it")
    if not sheets[0].title:
        return read_sole_table(sheets[0].grid(), options)
    if options.sheet is not None:
        return _read(_named(sheets, options.sheet, name), options)
    filled = [sheet for sheet in sheets if sheet.size] or sheets[:1]
    candidates = [sheet for sheet in filled if not sheet.is_aside] or filled
    largest = max(sheet.size for sheet in candidates)
    chosen = next(sheet for sheet in candidates if sheet.size * 4 >= largest)  # past a cover or a summary
    table = _read(chosen, options)
    others = [sheet for sheet in candidates if sheet is not chosen]
    if not others:
        return table

    @cache
    def other_readings() -> tuple[Table, ...]:
        tables = []
        for sheet in others:
            with suppress(InputError):  # a sheet that cannot be read gives no other answer
                tables.append(_read(sheet, options))
        return tuple(tables)

    reason = f"The file has several sheets: {_titles(candidates)}. Say which with --sheet."
    return replace(table, doubts=(Doubt(reason, None, other_readings), *table.doubts))


def read_sole_table(grid: Grid, options: ReadOptions) -> Table:
    if options.sheet is not None:
        raise InputError(
            f'{grid.name}: it has no sheets, so there is no "{options.sheet}"; leave out --sheet'
        )
    return assemble(grid, options)


def _read(sheet: Sheet, options: ReadOptions) -> Table:
    table = assemble(sheet.grid(), options)
    return replace(table, decisions=(f'The sheet is "{sheet.title}".', *table.decisions))


def _named(sheets: list[Sheet], wanted: str, name: str) -> Sheet:
    """The sheet with this title, in any letter case, or else at this position."""
    matches = [sheet for sheet in sheets if sheet.title.strip().casefold() == wanted.strip().casefold()]
    matches += [sheet for position, sheet in enumerate(sheets, 1) if str(position) == wanted]
    if not matches:
        raise InputError(f'{name}: there is no sheet "{wanted}", only {_titles(sheets)}')
    return matches[0]


def _titles(sheets: list[Sheet]) -> str:
    return ", ".join(f'"{sheet.title}"' for sheet in sheets)
