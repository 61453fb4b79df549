"""Operators that turn rows into an answer."""

import math

import numpy as np

from denota.language.operators import Rendered
from denota.language.terms import Call, Constant, Undefined
from denota.tables.fields import DAY, MEASURE, Field, Pair, parts_of
from denota.tables.literals import Number
from denota.tables.operators.groups import group_codes
from denota.tables.operators.types import (
    DATE_COLUMN,
    GROUPS,
    Columns,
    KeyPart,
    ListAnswer,
    Measurable,
    NumberAnswer,
    Quantity,
    Rows,
    TableRows,
    TextColumn,
    Truth,
    keys_of,
    operator,
    source_of,
)
from denota.tables.operators.wording import (
    aggregate_of,
    column_of,
    is_all,
    is_grouped,
    key_of,
    label_sql,
    measure_and_scope,
    order_sql,
)
from denota.tables.results import Listing, RowSet
from denota.tables.sql import ROW, VALUE, tidied
from denota.tables.table import Kind

YES_OR_NO = "^is ^are ^was ^were ^did ^does ^do ^has ^have ^had"
MANY_ROWS = 10_000
"""So many numbers are told apart by their column's codes, which are kept, and not by sorting them."""


def distinct(rows: RowSet, columns: Field | Pair) -> RowSet:
    """The first row with each value. Rows lose their blanks; groups keep their `(blank)`."""
    if isinstance(columns, Field) and (columns is MEASURE or (rows.grouping is None and columns.has_blanks)):
        rows = rows.keep(
            rows.codes(columns) >= 0 if columns.kind is Kind.TEXT else ~np.isnan(rows.numbers(columns))
        )
    if len(rows) < 2:
        return rows
    is_quick_to_sort = columns is MEASURE or len(rows) < MANY_ROWS
    if isinstance(columns, Field) and columns.kind is not Kind.TEXT and is_quick_to_sort:
        return rows.keep(np.sort(np.unique(rows.keys(columns), return_index=True)[1]))
    codes, size = group_codes(rows, columns)
    firsts = np.full(size, len(rows))
    np.minimum.at(firsts, codes, np.arange(len(rows)))
    return rows.keep(np.sort(firsts[firsts < len(rows)]))


def _select_sql(rows: Rendered, columns: Rendered) -> str:
    term = columns.term
    parts = (
        [*map(rows.render, term.arguments)]
        if isinstance(term, Call) and isinstance(term.value, Pair)
        else [columns]
    )
    shown = ", ".join(label_sql(rows, part, part.term.value) for part in parts)
    skips_blanks = len(parts) == 1 and (term.value is MEASURE or not source_of(rows.term, GROUPS))
    source, order = f"{rows}{f' WHERE {columns} IS NOT NULL' * skips_blanks}", order_sql(rows)
    if order == ROW:
        return f"SELECT {shown} FROM {source} GROUP BY {columns} ORDER BY min({ROW})"
    is_first = f"row_number() OVER (PARTITION BY {columns} ORDER BY {order}) = 1"
    is_key = is_grouped(rows) and columns == key_of(rows)
    return f"SELECT {shown} FROM {source}{f' QUALIFY {is_first}' * (not is_key)} ORDER BY {order}"


def _say_selection(rows: Rendered, columns: Rendered) -> str:
    if is_all(rows):
        return f"the different {columns} values"
    return rows if is_grouped(rows) and columns == key_of(rows) else column_of(rows, columns)


@operator(english=_say_selection, query=_select_sql)
def select(rows: Rows, columns: Columns) -> ListAnswer:
    return Listing(distinct(rows, columns), parts_of(columns))


def _show_sql(rows: Rendered) -> str:
    grouping = source_of(rows.term, GROUPS)
    if grouping is None:
        own = (rows.render(Constant(field, frozenset(), "", "")) for field in rows.term.value.columns)
        return f"SELECT {', '.join(own)} FROM {rows} ORDER BY {order_sql(rows)}"
    keys = ", ".join(label_sql(rows, rows.render(key), key.value) for key in keys_of(grouping))
    return f"SELECT {keys}, {VALUE} FROM {rows} ORDER BY {order_sql(rows)}"


@operator(
    english=lambda rows: f"the {measure_and_scope(rows)[0]} for {rows}" if is_grouped(rows) else rows,
    query=_show_sql,
    cues="each per by breakdown show rows records details everything",
)
def show(rows: Rows) -> ListAnswer:
    return Listing(rows, (*rows.grouping.keys, MEASURE) if rows.grouping else rows.columns)


@operator(english=column_of, query="SELECT max({column}) FROM {rows}")
def value(rows: Rows, column: Quantity) -> NumberAnswer:
    numbers = distinct(rows, column).numbers(column)
    if len(numbers) != 1:
        raise Undefined(
            f"One {rows.name(column)} is needed, but the matching rows have {len(numbers) or 'none'}."
        )
    return Number(float(numbers[0]), rows.unit(column), rows.is_exact(column))


def _spread_sql(rows: Rendered, column: Rendered) -> str:
    field = column.term.value
    if field.kind is Kind.DATE:
        return f"SELECT (epoch(max({column})) - epoch(min({column}))) / {DAY} FROM {rows}"
    gap = tidied(f"max({column}) - min({column})", rows.term.value.decimals(field) or 0)
    return f"SELECT {gap} FROM {rows}"


@operator(
    english=lambda rows, column: aggregate_of(
        "number of days between the earliest and the latest"
        if DATE_COLUMN in column.term.types
        else "gap between the highest and the lowest",
        rows,
        column,
    ),
    query=_spread_sql,
    cues="difference range between gap spread apart long span more less fewer than",
)
def spread(rows: Rows, column: Measurable) -> NumberAnswer:
    numbers = rows.known(column)
    if not len(numbers):
        raise Undefined(f"No matching row has a {rows.name(column)}.")
    gap = exact_difference(float(numbers.max()), float(numbers.min()))
    if not math.isfinite(gap):
        raise Undefined("The answer is too large to compute.")
    if column.kind is Kind.DATE:
        return Number(gap / DAY, "days", is_exact=not column.has_times)
    return Number(gap, rows.unit(column), is_exact=rows.decimals(column) is not None)


def trusted_places(first: float, second: float) -> int:
    """How many decimal places of a sum or difference are above the noise. Whole numbers have no noise."""
    if first % 1 == second % 1 == 0:
        return 0
    return max(13 - math.floor(math.log10(max(abs(first), abs(second)))), 1)


def exact_difference(first: float, second: float) -> float:
    """Without the noise that is left when nearly equal numbers cancel."""
    return round(first - second, trusted_places(first, second))


def _declare_commonest(name: str, best: str, cues: str) -> None:
    @operator(
        name=name,
        english=f"the {name.replace('_', ' ')} {{column}} of {{rows}}",
        query=lambda rows, column: (
            f"SELECT {label_sql(rows, column, column.term.value)} FROM {rows}"
            f" WHERE {column} IS NOT NULL GROUP BY {column}"
            f" QUALIFY count(*) = {best}(count(*)) OVER () ORDER BY min({ROW})"
        ),
        cues=cues,
    )
    def commonest(rows: TableRows, column: KeyPart) -> ListAnswer:
        codes = rows.codes(column) + 1
        counts = np.bincount(codes, minlength=1)
        counts[0] = 0
        wanted = counts.max() if best == "max" else counts[counts > 0].min(initial=len(rows))
        tied = rows.index[(counts == wanted)[codes]]
        return Listing(distinct(rows.at(np.sort(tied)), column), (column,))


_declare_commonest(
    "most_common", "max", "most more common often frequent frequently majority popular usually mostly -est"
)
_declare_commonest("least_common", "min", "least less fewer fewest rarest only once")


def _declare_alphabetical(name: str, best: str) -> None:
    @operator(
        name=name,
        english=f"the {name.replace('_', ' ')} {{column}} of {{rows}}",
        query=f"SELECT arg_{best}({{column}}, lower({{column}})) FROM {{rows}}",
        cues="alphabetical alphabetically alphabet",
    )
    def alphabetical(rows: Rows, column: TextColumn) -> ListAnswer:
        places = rows.numbers(column)
        if np.isnan(places).all():
            raise Undefined(f"No matching row has a {column.name}.")
        return Listing(
            rows.keep(np.array([(np.nanargmax if best == "max" else np.nanargmin)(places)])), (column,)
        )


_declare_alphabetical("alphabetically_first", "min")
_declare_alphabetical("alphabetically_last", "max")


def _say_any(rows: Rendered) -> str:
    for opening, singular in (("the rows ", "row "), ("the row ", "row "), ("each ", "")):
        if rows.startswith(opening):
            return f"whether there is any {singular}{rows.removeprefix(opening)}"
    return f"whether there is anything in ({rows})"


@operator(
    english=_say_any,
    query="SELECT if(count(*) > 0, 'yes', 'no') FROM {rows}",
    cues=YES_OR_NO,
)
def any_(rows: Rows) -> Truth:
    return len(rows) > 0
