"""Decides what each column holds: text, numbers, dates or identifiers."""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from denota.language.identifier_names import is_identifier_name
from denota.options import ReadOptions
from denota.tables.reading import missing
from denota.tables.reading.conventions import YEAR_LAST, date_orders, decimal_marks
from denota.tables.reading.date_spellings import date_form
from denota.tables.reading.dates import WrittenDates, from_serial_numbers
from denota.tables.reading.grid import Floats, Grid, sample
from denota.tables.reading.identifiers import are_numbered, are_text_codes, is_amount_name
from denota.tables.reading.numbers import WrittenNumbers, number_form
from denota.tables.reading.shapes import Shapes, shape_of
from denota.tables.table import Column, Kind

_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
_FEW_ROWS = 1_000


@dataclass
class Typed:
    columns: list[Column]
    decisions: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    doubtful: dict[tuple[str, str], list[Column]] = field(default_factory=dict)
    """The columns whose reading is a guess, by the option that settles it and the value guessed."""


def type_columns(grid: Grid, names: list[str], units: list[str], options: ReadOptions) -> Typed:
    typed = Typed([Column(name, cells) for name, cells in zip(names, grid.columns, strict=True)])
    numbers: dict[int, WrittenNumbers] = {}
    dates: dict[int, WrittenDates] = {}
    markers: dict[int, list[str]] = {}
    for index, column in enumerate(typed.columns):
        if not _may_hold_values(column.cells):
            continue
        shapes = Shapes(column.cells)
        marked = [shape for shape in shapes.counts if missing.is_marker(shape)]
        for marker in marked:
            del shapes.counts[marker]
        half = sum(shapes.counts.values()) / 2
        written_dates = WrittenDates(shapes, column.name)
        if written_dates.count > half and written_dates.are_mostly_real():
            dates[index], markers[index] = written_dates, marked
        elif (written := WrittenNumbers(shapes)).count > half:
            markers[index] = marked
            if written.has_exponents and is_identifier_name(column.name):
                typed.notes.append(
                    f"{column.name}: ids such as 1.23E+18 have lost digits, so different ids may look alike."
                )
            if written.are_codes(may_be_padded=is_amount_name(column.name)):
                typed.columns[index] = replace(column, is_identifier=True)
            else:
                numbers[index] = written

    na_is_missing = any("NA" in marked for marked in markers.values())
    for index, column in enumerate(typed.columns):
        if index not in markers:
            markers[index] = missing.markers_in_text(column.cells, column.name, na_is_missing)
        cells = missing.without(column.cells, markers[index])
        is_text = index not in numbers and index not in dates
        is_identifier = column.is_identifier or (is_text and are_text_codes(column.name, cells))
        typed.columns[index] = Column(column.name, cells, is_identifier=is_identifier)
        if markers[index]:
            typed.decisions.append(f"{column.name}: {', '.join(markers[index])} was read as a missing value.")

    _add_numbers(typed, numbers, units, grid, options)
    _add_dates(typed, dates, grid, options)
    return typed


def _may_hold_values(cells: pa.Array) -> bool:
    """Rule out a long column of words by a sample. All other columns have every cell looked at."""
    if len(cells) <= _FEW_ROWS:
        return bool(cells.null_count < len(cells))
    shapes = Counter(map(shape_of, sample(cells)))
    words = (
        shape for shape in shapes if not (missing.is_marker(shape) or number_form(shape) or date_form(shape))
    )
    return sum(shapes[shape] for shape in words) < 0.8 * shapes.total()


def _add_numbers(
    typed: Typed, numbers: dict[int, WrittenNumbers], units: list[str], grid: Grid, options: ReadOptions
) -> None:
    written = {index: column for index, column in numbers.items() if index not in grid.typed}
    marks = decimal_marks(written, options.decimal, grid)
    for index, cells in numbers.items():
        column, mark = typed.columns[index], marks[index].value if index in marks else "."
        read = cells.read(mark, column.name, units[index])
        if not read.unit and (serial := from_serial_numbers(column.name, read.values)):
            seconds, notes = serial[0], (f"{column.name}: the numbers were read as {serial[1]}.",)
            typed.columns[index] = replace(
                column, kind=_kind(Kind.DATE, seconds, column), dates=seconds, notes=notes
            )
            continue
        typed.columns[index] = column = replace(
            column,
            kind=_kind(Kind.NUMBER, read.values, column),
            numbers=read.values,
            unit=read.unit,
            mixed_units=read.mixed_units,
            is_identifier=not read.unit and are_numbered(column.name, read.values),
            notes=read.notes,
        )
        if mark == ",":
            typed.decisions.append(f"{column.name}: the decimal mark is a comma.")
        if index in marks and marks[index].is_doubtful:
            typed.doubtful.setdefault(("decimal", mark), []).append(column)


def _add_dates(typed: Typed, dates: dict[int, WrittenDates], grid: Grid, options: ReadOptions) -> None:
    orders = date_orders(dates, options.dates, grid.separator)
    for index, cells in dates.items():
        column, order = typed.columns[index], orders[index].value if index in orders else "dmy"
        seconds, notes = cells.read(order, column.name)
        kind = Kind.TEXT if cells.has_footnote_marks else _kind(Kind.DATE, seconds, column)
        typed.columns[index] = column = replace(column, kind=kind, dates=seconds, notes=notes)
        if index in orders:
            typed.decisions.append(f"{column.name}: dates were read {_ORDERS[order]}.")
            if orders[index].is_doubtful:
                typed.doubtful.setdefault(("dates", order), []).append(column)
        if not options.dates and cells.may_start_with_year():
            typed.doubtful.setdefault(("dates", YEAR_LAST), []).append(column)


def _kind(kind: Kind, values: Floats, column: Column) -> Kind:
    return kind if np.isnan(values).sum() == column.cells.null_count else Kind.TEXT
