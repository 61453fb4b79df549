"""Totals, averages and extremes of a column: of all the rows given, and of each group of them."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from denota.language.operators import Rendered
from denota.language.terms import Undefined
from denota.tables.fields import Field, Floats, rounded
from denota.tables.literals import Number
from denota.tables.operators.groups import Codes, group_sql, grouped, grouping_operator
from denota.tables.operators.types import Groups, Key, NumberAnswer, Quantity, Rows, TableRows, operator
from denota.tables.operators.wording import aggregate_of, over
from denota.tables.results import RowSet
from denota.tables.sql import tidied

ByGroup = Callable[[Codes, Floats, int, int | None], Floats]
"""From each row's code and number, how many codes there are, and the numbers' decimal places."""


def _sum(numbers: Floats, decimals: int | None) -> float:
    return float(rounded(numbers.sum(keepdims=True), decimals)[0])


def _sums(codes: Codes, numbers: Floats, size: int, decimals: int | None) -> Floats:
    return rounded(np.bincount(codes, numbers, size).astype(np.float64, copy=False), decimals)


def _means(codes: Codes, numbers: Floats, size: int, decimals: int | None) -> Floats:
    return _sums(codes, numbers, size, decimals) / np.bincount(codes, minlength=size)


def _medians(codes: Codes, numbers: Floats, size: int, decimals: int | None) -> Floats:
    counts = np.bincount(codes, minlength=size)
    order = np.argsort(numbers)
    # A stable sort of small integers is a radix sort, which makes this twice as quick as `lexsort`.
    order = order[np.argsort(codes.astype(np.min_scalar_type(size))[order], kind="stable")]
    starts, ordered = np.cumsum(counts) - counts, np.append(numbers[order], np.nan)
    return np.where(
        counts > 0, (ordered[starts + (counts - 1) // 2] + ordered[starts + counts // 2]) / 2, np.nan
    )


def _extremes(better: np.ufunc) -> ByGroup:
    def by_group(codes: Codes, numbers: Floats, size: int, decimals: int | None) -> Floats:
        best = np.full(size, np.nan)
        better.at(best, codes, numbers)
        return best

    return by_group


def _declare_aggregate(
    name: str,
    english: str,
    sql: str,
    whole: Callable[[Floats, int | None], Any],
    by_group: ByGroup,
    cues: str,
) -> None:
    is_pick = name in ("max", "min")

    def places(rows: RowSet, column: Field) -> int | None:
        return rows.decimals(column) if is_pick or name == "sum" else None

    def query(rows: Rendered, column: Rendered) -> str:
        exact = rows.term.value.decimals(column.term.value) if name == "sum" else 0
        return f"SELECT {tidied(sql.format(column), exact or 0)} FROM {rows}"

    def query_by(rows: Rendered, key: Rendered, column: Rendered) -> str:
        field = column.term.value
        decimals = places(rows.term.value, field)
        total = tidied(f"sum({column})", field.decimals or 0)
        # A mean of amounts that cancel is 0 only if their sum is rounded first.
        aggregate = f"{total} / count({column})" if name == "mean" and field.decimals else sql.format(column)
        return group_sql(rows, key, tidied(aggregate, 0 if is_pick and decimals else decimals))

    @operator(name=name, english=partial(aggregate_of, english), query=query, cues=cues)
    def aggregate(rows: Rows, column: Quantity) -> NumberAnswer:
        numbers, what = rows.known(column), rows.name(column)
        if not len(numbers) and name != "sum":
            cause = f"{what} is blank in every matching row" if len(rows) else "no rows match"
            raise Undefined(f"There is no {english} {what}: {cause}.")
        with np.errstate(all="ignore"):
            value = whole(numbers, rows.decimals(column))
        if not math.isfinite(value):
            raise Undefined(f"The {english} {what} is too large to compute.")
        is_exact = rows.is_exact(column) if is_pick else places(rows, column) is not None
        return Number(float(value), rows.unit(column), is_exact)

    @grouping_operator(
        f"{name}_by", lambda rows, key, column: (f"{english} {column}", over(rows)), query_by, cues
    )
    def aggregate_by(rows: TableRows, key: Key, column: Quantity) -> Groups:
        numbers = rows.numbers(column)
        kept = ~np.isnan(numbers) if column.has_blanks else slice(None)

        def measure(codes: Codes, size: int) -> Floats:
            return by_group(codes[kept], numbers[kept], size, column.decimals)

        return grouped(rows, key, f"{english} {column.name}", measure, column.unit, places(rows, column))


_declare_aggregate(
    "sum",
    "total",
    "coalesce(sum({}), 0)",
    _sum,
    _sums,
    "total sum combined altogether all together overall many much",
)
_declare_aggregate(
    "mean",
    "average",
    "avg({})",
    lambda numbers, decimals: _sum(numbers, decimals) / len(numbers),
    _means,
    "average mean avg typical",
)
_declare_aggregate(
    "median", "median", "median({})", lambda numbers, _: np.median(numbers), _medians, "median"
)
_declare_aggregate(
    "max",
    "highest",
    "max({})",
    lambda numbers, _: numbers.max(),
    _extremes(np.fmax),
    "most top best maximum max peak -est",
)
_declare_aggregate(
    "min",
    "lowest",
    "min({})",
    lambda numbers, _: numbers.min(),
    _extremes(np.fmin),
    "least worst best minimum min -est",
)
