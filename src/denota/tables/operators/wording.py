"""Pieces of English and of SQL that several operators share."""

from denota.language.operators import Rendered
from denota.language.terms import Call, Term
from denota.tables.fields import Field
from denota.tables.operators import types
from denota.tables.results import BLANK_GROUP
from denota.tables.sql import ROW, VALUE, string
from denota.tables.table import Kind


def noun(rows: Rendered) -> str:
    return "groups" if types.source_of(rows.term, types.GROUPS) else "rows"


def is_all(rows: Rendered) -> bool:
    return not isinstance(rows.term, Call)


def is_in_time(column: Rendered) -> bool:
    return types.TIMELINE in column.term.types


def among(rows: Rendered) -> str:
    return "" if is_all(rows) else f" among {rows}"


def narrowed(rows: Rendered, condition: str) -> str:
    """Conditions in a row read as one list."""
    if is_all(rows):
        return f"the rows where {condition}"
    step: Term = rows.term
    while isinstance(step, Call) and rows.startswith("the rows where") and not _uses_a_result(step):
        step = step.arguments[0]
    return f"{rows}, keeping those where {condition}" if isinstance(step, Call) else f"{rows} and {condition}"


def _uses_a_result(step: Call) -> bool:
    others = step.arguments[1:]
    return any(isinstance(term, Call) and types.COLUMN not in term.types for term in others)


def label_sql(rows: Rendered, column: str, field: Field) -> str:
    """The SQL for a field's values as an answer gives them."""
    text = field.label_sql.format(column)
    if field.sources and types.source_of(rows.term, types.GROUPS) and field.coded[0].min(initial=0) < 0:
        return f"coalesce({text}{'' if field.kind is Kind.TEXT else '::TEXT'}, {string(BLANK_GROUP)})"
    return text


def order_sql(rows: Rendered) -> str:
    """The `ORDER BY` list that puts these rows in the order that the interpreter keeps them."""
    step = types.source_of(rows.term, types.ASCENDING, types.DESCENDING, types.FILE_ORDER, types.GROUPS)
    if step is None or types.FILE_ORDER in step.types:
        return ROW
    if types.GROUPS in step.types:
        keys = types.keys_of(step)
        if any(key.value.is_period for key in keys):
            return ", ".join([*(sort_key_sql(rows.render(key)) for key in keys), ROW])
        return f"{VALUE} DESC, {ROW}"
    return (
        f"{sort_key_sql(rows.render(step.arguments[-1]))}{' DESC' * (types.DESCENDING in step.types)}, {ROW}"
    )


def sort_key_sql(column: Rendered) -> str:
    return f"lower({column})" if types.TEXT_COLUMN in column.term.types else column
