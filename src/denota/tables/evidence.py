"""What goes with an answer: the cells that it rests on, its notes, and its table."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.language.numerals import plain
from denota.language.terms import Call, Undefined
from denota.language.world import MAX_EVIDENCE
from denota.tables import mixed_units
from denota.tables.fields import MEASURE, Field
from denota.tables.literals import either
from denota.tables.operators.matching import coverage
from denota.tables.operators.types import ROWS
from denota.tables.results import Listing, RowSet
from denota.tables.table import Column, Kind, Table

_LISTING_OPERATORS = {
    "select",
    "show",
    "blank",
    "filled",
    "pair",
    "count_distinct",
    "most_common",
    "least_common",
}


def columns_used(program: Call) -> list[Column]:
    fields = [constant.value for constant in program.constants() if isinstance(constant.value, Field)]
    if isinstance(program.value, Listing):
        fields += program.value.fields
    return [*dict.fromkeys(column for field in fields for column in field.sources)]


def cells(program: Call, table: Table) -> tuple[list[dict[str, Any]], int]:
    """The rows that reach each result, in the columns that led there, and how many such cells there are."""
    marked: dict[Column, NDArray[np.bool_]] = {}
    for step in program.steps():
        if ROWS in step.arguments[0].types and ROWS not in step.types:
            rows = step.arguments[0].value
            mask = rows.at(rows.members()).mask()
            for column in columns_used(step) or table.columns[:1]:
                marked[column] = marked[column] | mask if column in marked else mask
    places = sorted(
        (row, number)
        for number, column in enumerate(table.columns)
        if column in marked
        for row in _first_rows(marked[column])
    )
    shown = [
        {
            "row": row + 1,
            "source_row": int(table.source_rows[row]),
            "column": table.columns[number].name,
            "value": table.columns[number].cells[row].as_py() or "",
        }
        for row, number in places[:MAX_EVIDENCE]
    ]
    return shown, sum(int(np.count_nonzero(mask)) for mask in marked.values())


def _first_rows(mask: NDArray[np.bool_]) -> list[int]:
    early = mask[: 100 * MAX_EVIDENCE].nonzero()[0]  # usually enough, which saves a pass over a long table
    return list((early if len(early) >= MAX_EVIDENCE else mask.nonzero()[0])[:MAX_EVIDENCE].tolist())


def notes(program: Call) -> Iterator[str]:
    """Assumptions and skipped cells. Raises `Undefined` if the program combines numbers that cannot be."""
    for step in program.steps():
        rows = step.arguments[0].value
        if step.operator.name in _LISTING_OPERATORS:
            continue
        yield from mixed_units.notes(step)
        is_grouping = step.operator.name.endswith("_by")
        for term in step.arguments[2 if is_grouping else 0 :]:
            field = term.value
            if not isinstance(field, Field) or field.kind is Kind.TEXT or not field.sources:
                continue
            for column in field.sources:
                if column.mixed_units:
                    units = ", ".join(column.mixed_units)
                    raise Undefined(f"{column.name} mixes units ({units}) that cannot be converted.")
            yield from field.notes
            yield from _example(field)
            # "None since 2030" is true of the file, but the file may simply stop before then.
            is_empty = ROWS in step.types and not len(step.value)
            if is_empty and field.is_timeline and len(field.distinct):
                yield coverage(field)
            if isinstance(rows, RowSet) and rows.grouping is None:
                is_condition = ROWS in step.types and not is_grouping and len(step.arguments) > 2
                yield from _skipped(rows, field, count_blanks=not is_condition)


def _example(field: Field) -> Iterator[str]:
    """A number picked out of text may not be the one meant, so one cell shows how they were read."""
    column = field.sources[0]
    if field.view in ("number", "number2", "duration") and column.numbers is None:
        row = int(np.isnan(field.numbers).argmin())
        if not np.isnan(number := field.numbers[row]):
            cell = column.cells[row].as_py()
            yield f'In {column.name}, cells like "{cell[:40]}" were read as {field.say(number)}.'


def _skipped(rows: RowSet, field: Field, count_blanks: bool) -> Iterator[str]:
    column = field.sources[0]
    if not field.has_blanks or (not count_blanks and column.kind is not Kind.TEXT):
        return
    missing = rows.keep(np.isnan(rows.numbers(field))).index
    unreadable = column.cells.take(missing if len(field.sources) == 1 else missing[:0]).drop_null()
    if len(unreadable):
        samples = either(f'"{cell[:30]}"' for cell in unreadable[:100].unique()[:3].to_pylist())
        yield f"Skipped {_cells(len(unreadable))} of {column.name} that had no {field.kind}: {samples}."
    if count_blanks and len(missing) > len(unreadable):
        yield f"Skipped {_cells(len(missing) - len(unreadable), 'blank ')} of {field.name}."


def _cells(count: int, kind: str = "") -> str:
    return f"{count:,} {kind}cell{'s' * (count != 1)}"


def tabulate(listing: Listing) -> dict[str, Any]:
    """A breakdown or whole rows, with numbers as numbers."""
    rows = listing.rows

    def values(field: Field) -> list[Any]:
        if field.kind is not Kind.NUMBER or field.label:
            return rows.labels(field)
        numbers = rows.numbers(field).tolist()
        blank = rows.labels(field) if rows.grouping and field is not MEASURE else [None] * len(numbers)
        return [
            label if number != number else _json_number(number, rows.is_exact(field))
            for number, label in zip(numbers, blank, strict=True)
        ]

    names = [*map(rows.name, listing.fields)]
    cells = [list(row) for row in zip(*map(values, listing.fields), strict=True)]
    return {"columns": names, "rows": cells, "units": [_unit(rows, field) for field in listing.fields]}


def _unit(rows: RowSet, field: Field) -> str | None:
    """None unless the column holds amounts: a number that names a row or a group is not one."""
    is_name = field.kind is not Kind.NUMBER or field.label or any(own.is_identifier for own in field.sources)
    return rows.unit(field) if field is MEASURE or not (is_name or rows.grouping or field.is_year) else None


def _json_number(number: float, is_exact: bool) -> int | float:
    number = number if is_exact else float(plain(number))
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
