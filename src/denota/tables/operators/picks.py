"""Operators that choose rows by their rank or their place."""

import numpy as np

from denota.language.operators import Rendered
from denota.tables.fields import Field, Floats
from denota.tables.literals import ordinal
from denota.tables.operators.types import (
    GROUPS,
    POSITION,
    AnyColumn,
    Ascending,
    Count,
    Descending,
    Ordered,
    Ranking,
    Rows,
    RowsInFileOrder,
    SomeRows,
    Timeline,
    operator,
)
from denota.tables.operators.wording import (
    extended,
    is_all,
    is_grouped,
    is_in_time,
    key_of,
    measure_and_scope,
    named,
)
from denota.tables.results import RowSet
from denota.tables.sql import ROW

SUPERLATIVES = "most least top bottom best worst maximum minimum max min more less fewer or -est -er"


def _with_the(rows: Rendered, column: Rendered, is_high: bool, nth: str = "", count: str = "") -> str:
    if POSITION in column.term.types:
        end = "last" if is_high else "first"
        return f"the {nth}{end} {count}listed {'row' + 's' * bool(count) if is_all(rows) else f'of {rows}'}"
    end = (("lowest", "highest"), ("earliest", "latest"))[is_in_time(column)][is_high]
    best = f"with the {nth}{end} {named(rows, column)}"
    if not is_grouped(rows):
        return f"the {count}{'rows' if count else 'row'} {best}" + ("" if is_all(rows) else f" among {rows}")
    groups = f"the {count}{key_of(rows)}{' groups' * bool(count)} {best}"
    return groups + (measure_and_scope(rows)[1] if GROUPS in rows.term.types else f", out of {rows}")


def _sorted(rows: RowSet, keys: Floats) -> RowSet:
    return rows.keep(np.lexsort((rows.index, keys)))


def _declare_picks(is_high: bool, names: str, time_cues: str, move_cues: str) -> None:
    """Each pick and its mirror image are one definition. Keys are negated so that the best is the least."""
    extreme_name, end_name, top_name, nth_name, sort_name, move_name = names.split()
    best, direction, side = ("max", " DESC", "after") if is_high else ("min", "", "before")

    def keys_of(rows: RowSet, column: Field) -> Floats:
        return -rows.keys(column) if is_high else rows.keys(column)

    def pick(rows: RowSet, column: Field) -> RowSet:
        keys = keys_of(rows, column)
        return rows.keep(keys == np.fmin.reduce(keys, initial=np.inf))

    def english(rows: Rendered, column: Rendered) -> str:
        return _with_the(rows, column, is_high)

    pick_sql = f"SELECT * FROM {{rows}} WHERE {{column}} = (SELECT {best}({{column}}) FROM {{rows}})"
    ranked_sql = (
        "SELECT * FROM {rows} WHERE {column} IS NOT NULL QUALIFY %s() OVER (ORDER BY {column}%s) %s {k}"
    )

    @operator(name=extreme_name, english=english, query=pick_sql, cues=SUPERLATIVES + " first last")
    def extreme(rows: Rows, column: Ordered) -> Rows:
        return pick(rows, column)

    @operator(name=end_name, english=english, query=pick_sql, cues=time_cues)
    def end(rows: Rows, column: Timeline) -> Rows:
        return pick(rows, column)

    def top(rows: RowSet, k: float, column: Field) -> RowSet:
        keys = keys_of(rows, column)
        cut = int(min(k, len(keys))) - 1
        last = np.partition(keys, cut)[cut] if len(keys) else np.nan
        kept = ~np.isnan(keys) if np.isnan(last) else keys <= last
        return _sorted(rows.keep(kept), keys[kept])

    declare_top = operator(
        name=top_name,
        english=lambda rows, k, column: _with_the(rows, column, is_high, count=f"{k} "),
        query=ranked_sql % ("rank", direction, "<="),
        cues=SUPERLATIVES + " first last",
    )
    declare_sort = operator(
        name=sort_name,
        english=lambda rows, column: extended(
            rows, f", in {'descending' if is_high else 'ascending'} order of {named(rows, column)}"
        ),
        query="SELECT * FROM {rows}",
        cues="order ordered sort sorted ascending descending alphabetical alphabetically rank",
    )
    if is_high:

        @declare_top
        def highest(rows: Rows, k: Count, column: Ranking) -> Descending:
            return top(rows, k.value, column)

        @declare_sort
        def sort_down(rows: Rows, column: AnyColumn) -> Descending:
            return _sorted(rows, keys_of(rows, column))
    else:

        @declare_top
        def lowest(rows: Rows, k: Count, column: Ranking) -> Ascending:
            return top(rows, k.value, column)

        @declare_sort
        def sort_up(rows: Rows, column: AnyColumn) -> Ascending:
            return _sorted(rows, keys_of(rows, column))

    @operator(
        name=nth_name,
        english=lambda rows, k, column: _with_the(rows, column, is_high, nth=f"{ordinal(int(k))} "),
        query=ranked_sql % ("dense_rank", direction, "="),
        cues="second third fourth fifth sixth seventh eighth ninth tenth 2nd 3rd 4th 5th",
    )
    def nth(rows: Rows, k: Count, column: Ranking) -> Rows:
        keys = keys_of(rows, column)
        distinct = np.unique(keys)
        return rows.keep(keys == (distinct[int(k.value) - 1] if k.value <= len(distinct) else np.nan))

    @operator(
        name=move_name,
        english=lambda rows, column: (
            f"the row listed just {side} {rows}"
            if POSITION in column.term.types
            else f"the row just {side} {rows}, by {column}"
        ),
        query="SELECT * FROM t WHERE {column} IN (SELECT _near FROM (SELECT _key,"
        f" {'lead' if is_high else 'lag'}(_key) OVER (ORDER BY _key) AS _near"
        " FROM (SELECT DISTINCT {column} AS _key FROM t)) WHERE _key IN (SELECT {column} FROM {rows}))",
        cues=move_cues,
    )
    def move(rows: SomeRows, column: Timeline) -> RowsInFileOrder:
        line = column.distinct
        starts = rows.numbers(column)
        places = np.searchsorted(line, starts[~np.isnan(starts)]) + (1 if is_high else -1)
        reached = line[places[(places >= 0) & (places < len(line))]]
        found = column.numbers == reached[0] if len(reached) == 1 else np.isin(column.numbers, reached)
        return rows.at(found.nonzero()[0])


_declare_picks(
    True,
    "argmax last highest nth_highest sort_down next",
    time_cues="last latest recent recently final bottom newest youngest current later end",
    move_cues="next after following below behind succeeded followed under",
)
_declare_picks(
    False,
    "argmin first lowest nth_lowest sort_up previous",
    time_cues="first earliest top oldest 1st earlier debut start began initial",
    move_cues="previous before prior above preceded preceding ahead previously",
)


@operator(
    english="the longest unbroken run of {rows}",
    query=f"SELECT * FROM {{rows}} WHERE {ROW} IN (SELECT unnest(_rows) FROM (SELECT list({ROW}) AS _rows"
    f" FROM (SELECT {ROW}, {ROW} - row_number() OVER (ORDER BY {ROW}) AS _run FROM {{rows}})"
    " GROUP BY _run ORDER BY count(*) DESC, _run LIMIT 1))",
    cues="consecutive consecutively streak row straight",
)
def longest_run(rows: SomeRows) -> RowsInFileOrder:
    index = np.sort(rows.index)
    run = index - np.arange(len(index))
    return rows.at(index[run == np.bincount(run, minlength=1).argmax()])
