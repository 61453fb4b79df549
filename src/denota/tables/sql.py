"""Programs as DuckDB SQL over the exported table `t`, which has a column for every field."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from denota.language.numerals import plain
from denota.language.operators import Rendered
from denota.language.terms import Call, Term
from denota.tables.fields import MEASURE, Field
from denota.tables.literals import Number, Texts
from denota.tables.results import RowSet
from denota.tables.table import Kind

ROW = "_row"
VALUE = "_value"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def string(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def number(value: float) -> str:
    text = plain(value)
    return text if float(text) == value else repr(value)


def tidied(expression: str, decimals: int | None) -> str:
    """Arithmetic without its noise, so that values which tie in the interpreter tie here."""
    if decimals is None:
        return f"printf('%.13g', ({expression})::DOUBLE)::DOUBLE"
    return f"round({expression}, {decimals})" if decimals else expression


def comparable(scalar: Rendered) -> str:
    return scalar if scalar.term.value.is_exact else tidied(scalar, None)


def exported_names(fields: Sequence[Field]) -> dict[Field, str]:
    """Real columns keep their headers; a view whose name is taken gains underscores."""
    names: dict[Field, str] = {}
    taken = {ROW, VALUE}
    for field in sorted(fields, key=lambda field: bool(field.view)):
        name = field.name.replace("\0", " ")
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        names[field] = name
    return names


def export(names: dict[Field, str], position: Field) -> pa.Table:
    arrays = {name: _array(field) for field, name in names.items()}
    return pa.table(arrays | {ROW: position.numbers.astype(np.int64)})


def _array(field: Field) -> pa.Array:
    if field.kind is Kind.TEXT:
        assert field.column
        codes, values = field.column.encoded
        return values.take(pa.array(codes, mask=codes < 0))
    blank = np.isnan(field.numbers)
    if field.kind is Kind.DATE:
        times = pa.array(np.nan_to_num(field.numbers).astype("datetime64[s]"), mask=blank)
        return times if field.has_times else times.cast(pa.date32())
    numbers = pa.array(field.numbers, mask=blank)
    return numbers.cast(pa.int64()) if field.is_whole and max(map(abs, field.extent)) < 2**53 else numbers


def to_sql(program: Call, names: dict[Field, str]) -> str:
    """One common table expression for each step that gives rows or a number."""
    rendered: dict[Term, str] = {}

    def render(term: Term) -> Rendered:
        if term in rendered:
            return Rendered(rendered[term], term, render)
        value = term.value
        if isinstance(value, Field):
            text = identifier(names[value]) if value in names else VALUE if value is MEASURE else ROW
        elif isinstance(value, RowSet):
            text = "t"
        elif isinstance(value, Number):
            text = number(value.value)
        else:  # the operator spells out other literals, which need the column beside them
            text = string(str(value)) if isinstance(value, Texts) else ""
        return Rendered(text, term, render)

    named = []
    for count, step in enumerate(program.steps()):
        query = step.operator.render(step.operator.query, map(render, step.arguments))
        if not query.startswith("SELECT"):  # a computed column is written out where it is used
            rendered[step] = query
        elif step is not program:
            named.append(f"v{count} AS ({query})")
            rendered[step] = f"v{count}" if isinstance(step.value, RowSet) else f"(FROM v{count})"
    return "WITH " + ",\n     ".join(named) + "\n" + query if named else query
