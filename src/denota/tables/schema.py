"""A table's fields as the constants of programs."""

import re
from functools import cached_property

import numpy as np
from rapidfuzz import process

from denota.errors import InputError
from denota.language.terms import Constant
from denota.tables.fields import MEASURE, Field
from denota.tables.literals import parse_literal
from denota.tables.operators.types import ROWS, types_of
from denota.tables.results import RowSet
from denota.tables.table import Kind, Table
from denota.tables.views import fields_of

_COLUMN = re.compile(r"\[((?:[^\]\\]|\\.)*)\](?:\.(\w+))?")


def _constant(field: Field) -> Constant:
    if not field.sources:
        return Constant(field, types_of(field), field.view, field.name)
    header = re.sub(r"[\]\\]", r"\\\g<0>", field.sources[0].name)
    return Constant(
        field, types_of(field), f"[{header}]" + (f".{field.view}" if field.view else ""), field.name
    )


class Schema:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.views = {column.name.lower(): fields_of(column) for column in table.columns}
        self.fields = [field for views in self.views.values() for field in views]
        self.columns = tuple(views[0] for views in self.views.values())
        self.position = Field("position", Kind.NUMBER, (), lambda: np.arange(1.0, len(table) + 1), "position")
        rows = RowSet(np.arange(len(table)), self.columns, len(table), is_whole_table=True)
        self.all_rows = Constant(rows, frozenset({ROWS}), "all", "all rows")

    @cached_property
    def constants(self) -> dict[Field, Constant]:
        return {field: _constant(field) for field in (*self.fields, self.position, MEASURE)}

    def bind(self, atom: str) -> Constant:
        if atom == "all":
            return self.all_rows
        if atom in ("position", "measure"):
            return self.constants[self.position if atom == "position" else MEASURE]
        column = _COLUMN.fullmatch(atom)
        if column is None:
            return parse_literal(atom)
        header = re.sub(r"\\(.)", r"\1", column[1])
        views = self.views.get(header.lower())
        if views is None:
            nearest = self.views[process.extract(header.lower(), list(self.views), limit=1)[0][0]][0]
            raise InputError(f"{self.table.name} has no column {atom}; the nearest is [{nearest.name}]")
        for field in views:
            if field.view == (column[2] or ""):
                return self.constants[field]
        offered = ", ".join(field.view for field in views[1:]) or "none"
        raise InputError(f"[{header}] has no view {column[2]}; it has {offered}")
