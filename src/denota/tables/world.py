"""A table as a `World`."""

import threading
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cached_property
from typing import Any

import pyarrow as pa

from denota.errors import InputError
from denota.language.numerals import plain
from denota.language.programs import parse, show
from denota.language.question import Question
from denota.language.terms import Call, Constant, Undefined
from denota.language.world import Budget, Context, Details, Target
from denota.tables import evidence, sql
from denota.tables.fields import MEASURE, Field
from denota.tables.linking.absences import explain_absence
from denota.tables.linking.linker import Linker
from denota.tables.literals import Number
from denota.tables.operators import TABLE
from denota.tables.results import Listing
from denota.tables.schema import Schema
from denota.tables.table import Table


class TableWorld:
    language = TABLE

    def __init__(self, table: Table, aliases: Mapping[str, str] | None = None) -> None:
        self.table = table
        self.name = table.name
        self.schema = Schema(table)
        self._aliases = aliases or {}
        self._linker: Linker | None = None
        self._lock = threading.Lock()
        self._other_readings: dict[int, list[TableWorld]] = {}

    def __repr__(self) -> str:
        return f"<table {self.name}: {len(self.table):,} rows, {len(self.table.columns):,} columns>"

    def link(self, question: Question, today: date) -> Context:
        with self._lock:  # the index of a large table is worth building only once
            self._linker = self._linker or Linker(self.schema, self._aliases)
        return self._linker.link(question, today)

    def bind(self, atom: str) -> Constant:
        return self.schema.bind(atom)

    def answer(self, program: Call) -> list[str]:
        result = program.value
        if isinstance(result, Listing):
            return result.answer()
        if isinstance(result, Number):
            return [plain(result.value)]
        return [result if isinstance(result, str) else "yes" if result else "no"]

    def figures(self, program: Call) -> bytes | None:
        result = program.value
        is_breakdown = isinstance(result, Listing) and len(result.fields) > 1 and result.rows.grouping
        return result.rows.keys(MEASURE).tobytes() if is_breakdown else None

    def details(self, program: Call) -> Details:
        self._require_one_reading(program)
        result = program.value
        notes = [*dict.fromkeys([*self.table.notes, *evidence.notes(program)])]
        table, unit = None, result.unit if isinstance(result, Number) else ""
        if isinstance(result, Listing):
            grouping = result.rows.grouping
            if len(result.fields) > 1:
                table = evidence.tabulate(result)
            elif (
                grouping
                and len(grouping.keys) == 1
                and result.fields == grouping.keys
                and len(result.rows) > 1
            ):
                table = evidence.tabulate(Listing(result.rows, (*result.fields, MEASURE)))
        cells, count = evidence.cells(program, self.table)
        return Details(sql.to_sql(program, self._exported_names), cells, count, notes, table, unit)

    def _require_one_reading(self, program: Call) -> None:
        used = {column.name for column in evidence.columns_used(program)}
        for number, doubt in enumerate(self.table.doubts):
            if doubt.columns is not None and used.isdisjoint(doubt.columns):
                continue
            if number not in self._other_readings:
                self._other_readings[number] = [TableWorld(table) for table in doubt.other_readings()]
            for other in self._other_readings[number]:
                try:
                    agrees = other._outcome(parse(show(program), TABLE, other.bind)) == self._outcome(program)
                except InputError:  # another sheet that lacks these columns cannot be what was meant
                    agrees = doubt.columns is None and bool(used)
                except Undefined:
                    agrees = False
                if not agrees:
                    raise Undefined(doubt.reason)

    def _outcome(self, program: Call) -> object:
        result = program.value
        return evidence.tabulate(result) if isinstance(result, Listing) else self.answer(program)

    def explain_absence(self, words: str, context: Context) -> str:
        return explain_absence(words, context, self.schema.columns)

    def propose(self, context: Context, target: Target, budget: Budget) -> Iterator[Call]:
        from denota.tables.search import Search  # only training needs it

        return Search(context, target, budget).programs()

    @cached_property
    def _exported_names(self) -> dict[Field, str]:
        return sql.exported_names(self.schema.fields)

    def export(self) -> pa.Table:
        """The cleaned table, with its views and row numbers, on which an answer's SQL runs as `t`."""
        return sql.export(self._exported_names, self.schema.position)

    def describe(self) -> dict[str, Any]:
        columns = [
            {
                "name": own.name,
                "type": str(own.kind),
                "unit": column.unit,
                "identifier": column.is_identifier,
                "blanks": column.cells.null_count,
                "views": [view.view for view in views],
                "examples": column.cells[:200].drop_null().unique()[:3].to_pylist(),
            }
            for (own, *views), column in zip(self.schema.views.values(), self.table.columns, strict=True)
        ]
        assumptions = [note for field in self.schema.fields for note in field.notes]
        notes = [
            *self.table.notes,
            *self.table.decisions,
            *assumptions,
            *(doubt.reason for doubt in self.table.doubts),
        ]
        return {
            "name": self.name,
            "kind": "table",
            "rows": len(self.table),
            "columns": columns,
            "notes": [*dict.fromkeys(notes)],
        }
