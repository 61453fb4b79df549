"""Pieces of English and of SQL that several operators share."""

from collections.abc import Callable

from denota.language.operators import Rendered
from denota.language.terms import Call
from denota.tables.fields import Field
from denota.tables.operators import types
from denota.tables.results import BLANK_GROUP
from denota.tables.sql import ROW, VALUE, string
from denota.tables.table import Kind

ROWS_WHERE = "the rows where "

CONDITIONS: set[str] = set()
"""The operators that keep rows by a condition."""
MEASURES: dict[str, Callable[..., tuple[str, str]]] = {}
"""For each grouping operator: from its arguments, the name of its measure and its scope."""


def is_all(rows: Rendered) -> bool:
    return not isinstance(rows.term, Call)


def is_in_time(column: Rendered) -> bool:
    return types.TIMELINE in column.term.types


def is_grouped(rows: Rendered) -> bool:
    return types.source_of(rows.term, types.GROUPS) is not None


def over(rows: Rendered) -> str:
    return "" if is_all(rows) else f", over {rows}"


def measure_and_scope(groups: Rendered) -> tuple[str, str]:
    """Such as `total Sales`, and `, over the rows where Year is 2020`, which ends the groups' wording."""
    grouping = types.source_of(groups.term, types.GROUPS)
    if grouping is None:
        return "", ""
    return MEASURES[grouping.operator.name](*map(groups.render, grouping.arguments))


def key_of(groups: Rendered) -> str:
    grouping = types.source_of(groups.term, types.GROUPS)
    assert grouping
    return groups.render(grouping.arguments[1])


def named(rows: Rendered, column: Rendered, article: str = "") -> Rendered:
    """A column of these rows. The measure goes by what it measures."""
    if types.MEASURED not in column.term.types:
        return column
    return Rendered(article + measure_and_scope(rows)[0], column.term, column.render)


def extended(rows: Rendered, words: str) -> str:
    scope = measure_and_scope(rows)[1]
    return rows.removesuffix(scope) + words + scope


def column_of(rows: Rendered, column: Rendered) -> str:
    """`the Sales of the rows where ...`, or `the total Sales for each Region`."""
    return f"the {named(rows, column)} {'for' if is_grouped(rows) else 'of'} {rows}"


def aggregate_of(english: str, rows: Rendered, column: Rendered) -> str:
    if types.MEASURED in column.term.types:
        return f"the {english} of {column_of(rows, column)}"
    return f"the {english} {column} of {rows}"


def is_a_list_of_conditions(rows: Rendered) -> bool:
    """Whether one more condition can follow with `and`."""
    step = rows.term
    while isinstance(step, Call) and step.operator.name in CONDITIONS:
        step = step.arguments[0]
    return not isinstance(step, Call) or types.GROUPS in step.types


def narrowed(rows: Rendered, condition: str) -> str:
    """Conditions in a row read as one list."""
    if is_all(rows):
        return ROWS_WHERE + condition
    if types.GROUPS in rows.term.types:
        return extended(rows, f" where {condition}")
    if is_a_list_of_conditions(rows):
        return extended(rows, f" and {condition}")
    return f"those of ({rows}) where {condition}"


def among(part: Rendered, whole: Rendered) -> str:
    """What sets `part` apart in `whole`."""
    if not is_a_list_of_conditions(part):
        return f"that are among {part}"
    return "in which " + part.removeprefix(f"{whole} and ").removeprefix(ROWS_WHERE)


def label_sql(rows: Rendered, column: str, field: Field) -> str:
    """The SQL for a field's values as an answer gives them."""
    text = field.label_sql.format(column)
    if field.sources and types.source_of(rows.term, types.GROUPS) and field.has_blanks:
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
