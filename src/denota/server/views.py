"""Tables and answers as the page shows them: a screenful at a time, rounded for people."""

from collections.abc import Sequence
from typing import Any

from denota.answering.answer import Answer
from denota.display import display_rows, display_values
from denota.display.numbers import display_chance
from denota.errors import InputError
from denota.language.programs import parse
from denota.language.terms import Call
from denota.language.world import World
from denota.tables.evidence import tabulate
from denota.tables.fields import MEASURE
from denota.tables.results import Listing
from denota.tables.table import Kind
from denota.tables.world import TableWorld

MAX_ROWS = 200
MAX_COLUMNS = 100
MAX_CELL = 500
MAX_BARS = 60
ALTERNATIVE_VALUES = 3
_RANKINGS = {"highest", "lowest", "sort_up", "sort_down"}


def rows_of(world: World, rows: Sequence[int], columns: Sequence[int]) -> list[dict[str, Any]]:
    """Both count from 1. Rows past the end are left out."""
    if not isinstance(world, TableWorld):
        raise InputError(f"{world.name}: a graph has no rows")
    table = world.table
    if not all(1 <= number <= len(table.columns) for number in columns):
        raise InputError(f"column: {world.name} has columns 1 to {len(table.columns):,}")
    chosen = [table.columns[number - 1] for number in columns] or table.columns[:MAX_COLUMNS]
    return [
        {
            "row": row,
            "source_row": int(table.source_rows[row - 1]),
            "cells": [_cut(column.cells[row - 1].as_py()) for column in chosen],
        }
        for row in rows
        if 1 <= row <= len(table)
    ]


def displayed(answer: Answer, world: World) -> dict[str, Any]:
    """An answer of any length, as a screenful of text."""
    alternatives = [
        vars(other)
        | {
            "answer": display_values(Answer(other.answer))[:ALTERNATIVE_VALUES],
            "count": len(other.answer),
            "chance": display_chance(other.confidence),
        }
        for other in answer.alternatives
    ]
    table = answer.table and {"columns": answer.table["columns"], "rows": display_rows(answer, MAX_ROWS)}
    return answer.to_dict() | {
        "answer": display_values(answer)[:MAX_ROWS],
        "count": len(answer.answer),
        "table": table,
        "chance": display_chance(answer.confidence),
        "chart": _chart(answer, world) if 1 < len(answer.answer) <= MAX_BARS else None,
        "alternatives": alternatives,
    }


def _chart(answer: Answer, world: World) -> dict[str, Any] | None:
    """Bars for a breakdown or a ranking."""
    if not isinstance(world, TableWorld):
        return None
    listing = _charted(parse(answer.program, world.language, world.bind))
    if listing is None or len(listing.rows) > MAX_BARS:
        return None
    table = tabulate(listing)
    amounts = [row[-1] or 0 for row in table["rows"]]
    if any(isinstance(amount, str) for amount in amounts) or not any(amounts):
        return None
    return {
        "columns": table["columns"],
        "bars": [
            {"label": ", ".join(row[:-1]), "text": row[-1], "amount": amount}
            for row, amount in zip(display_rows(Answer(table=table)), amounts, strict=True)
        ],
    }


def _charted(program: Call) -> Listing | None:
    """The fields that label the bars, and last the one that gives their length."""
    listing, rows = program.value, program.arguments[0]
    if not isinstance(listing, Listing):
        return None
    if grouping := listing.rows.grouping:
        return Listing(listing.rows, (*grouping.keys, MEASURE))
    if not isinstance(rows, Call) or rows.operator.name not in _RANKINGS:
        return None
    ranked_by = rows.arguments[-1].value
    labels = [field for field in listing.fields if field is not ranked_by]
    if ranked_by.kind is not Kind.NUMBER or not ranked_by.sources or not labels:
        return None
    return Listing(rows.value, (labels[0], ranked_by))


def _cut(cell: str | None) -> str | None:
    return f"{cell[:MAX_CELL]}…" if cell and len(cell) > MAX_CELL else cell
