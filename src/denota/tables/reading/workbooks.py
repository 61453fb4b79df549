"""Excel and OpenDocument workbooks."""

import io
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

import numpy as np
import python_calamine as calamine

from denota.errors import InputError
from denota.tables.reading import limits
from denota.tables.reading.grid import Grid, as_text, as_texts, tidy
from denota.tables.reading.markup import PERCENT, Cell, Markup, check_extent, read_markup
from denota.tables.reading.sheets import Sheet

_LINES_OF_NOTES = 30


def read_workbook(data: bytes, name: str) -> list[Sheet]:
    with _reporting(name):
        archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        if archive:
            check_extent(archive, name)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        is_ods = archive is not None and "content.xml" in archive.namelist()
        sheets, cells = [], 0
        for facts in book.sheets_metadata:
            if facts.typ != calamine.SheetTypeEnum.WorkSheet:
                continue
            sheet = book.get_sheet_by_name(facts.name, load_merged_cells=not is_ods)
            size = sheet.height * sheet.width
            limits.SHEET_CELLS.check(cells := cells + size, name)
            is_notes = sheet.height == 1 or (sheet.width == 1 and sheet.height <= _LINES_OF_NOTES)
            is_aside = is_notes or facts.visible != calamine.SheetVisibleEnum.Visible
            sheets.append(Sheet(facts.name, size, partial(_grid, sheet, archive, name), is_aside))
        return sheets


@contextmanager
def _reporting(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except calamine.PasswordError as error:
        raise InputError(f"{name}: the workbook is protected by a password") from error
    except (
        calamine.CalamineError,
        BadZipFile,
        ParseError,
        zlib.error,
        KeyError,
        ValueError,
        RuntimeError,
    ) as error:
        raise InputError(f"{name}: not a readable workbook: {error}") from error


def _grid(sheet: calamine.CalamineSheet, archive: ZipFile | None, name: str) -> Grid:
    place = f'{name}: sheet "{sheet.name}"'
    with _reporting(place):
        markup = read_markup(archive, sheet.name, place) if archive else Markup()
        last_row, last_column = sheet.end or (0, 0)
        limits.COLUMNS.check(sheet.width, place)
        limits.SHEET_CELLS.check((last_row + 1) * (last_column + 1), place)
        rows: list[list[Any]] = sheet.to_python(
            skip_empty_area=False, preserve_errors=True, empty_as_none=True
        )
    try:
        merges = sheet.merged_cell_ranges
    except (calamine.MergedCellsNotSupported, calamine.MergedCellsNotLoaded):  # OpenDocument
        merges = markup.merges
    typed = frozenset(
        index
        for index, values in enumerate(zip(*rows, strict=True))
        if any(isinstance(value, float) and not value.is_integer() for value in values)
    )
    _apply_formats(rows, markup.formats)
    decisions = _fill_merges(rows, merges, sheet.start[1] if sheet.start else 0)
    columns = [tidy(as_texts(values, _text), place) for values in zip(*rows, strict=True)]
    return Grid(
        name, columns, np.arange(1, len(rows) + 1), is_localised=True, typed=typed, decisions=decisions
    )


def _apply_formats(rows: list[list[Any]], formats: dict[Cell, str]) -> None:
    """A format's currency or unit is written out only where it tells the cells of a column apart."""
    formats = {
        (row, column): code
        for (row, column), code in formats.items()
        if row < len(rows) and column < len(rows[row]) and type(rows[row][column]) in (int, float)
    }
    units = Counter(column for column, code in {(cell[1], code) for cell, code in formats.items()})
    for (row, column), code in formats.items():
        value = rows[row][column]
        if code == PERCENT:
            rows[row][column] = f"{value * 100:.15g}%"
        elif code.isdigit():
            rows[row][column] = f"{int(value):0{len(code)}d}" if value == int(value) else value
        elif units[column] > 1:
            rows[row][column] = f"{value:.15g} {code}"


def _text(value: object) -> str | None:
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return str(int(value))  # an id of 16 digits keeps its last
    if isinstance(value, float):
        return f"{value:.15g}"  # as many digits as a spreadsheet shows: 0.3, not 0.30000000000000004
    return value.value if isinstance(value, calamine.CellError) else as_text(value)


def _fill_merges(
    rows: list[list[Any]], merges: list[tuple[Cell, Cell]], first_column: int
) -> tuple[str, ...]:
    """A label merged down several rows belongs to each. An amount stays in the first, to be summed once."""
    decisions = {}
    for (top, column), (bottom, _) in merges:
        if bottom == top or top >= len(rows) or column >= len(rows[top]):
            continue
        value = rows[top][column]
        is_number = type(value) in (int, float)
        if is_number and not (value == int(value) and (column == first_column or 1900 <= value <= 2100)):
            decisions["An amount merged across rows counts once, in the first of them."] = True
            continue
        decisions["A label merged across rows is repeated in each of them."] = True
        for row in rows[top + 1 : bottom + 1]:
            row[column] = value
    return tuple(decisions)
