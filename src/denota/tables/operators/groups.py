"""Aggregates: of all the rows given, and of each group of them."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.language.operators import Rendered
from denota.language.terms import Undefined
from denota.tables.fields import MEASURE, Field, Floats, Pair, parts_of, settled
from denota.tables.literals import Number
from denota.tables.operators.picks import SUPERLATIVES
from denota.tables.operators.types import (
    AnyColumn,
    Groups,
    Key,
    KeyPart,
    NumberAnswer,
    OtherRows,
    Paired,
    Quantity,
    Rows,
    SomeRows,
    TableRows,
    operator,
)
from denota.tables.operators.wording import is_all
from denota.tables.results import Grouping, RowSet
from denota.tables.sql import ROW, VALUE

Codes = NDArray[np.integer[Any]]
EACH = "each per by every breakdown " + SUPERLATIVES
COUNTING = "many number count total times often amount frequency"
SHARES = "percent percentage share proportion fraction rate %"


@operator(english="{first} and {second}", query="{first}, {second}")
def pair(first: KeyPart, second: KeyPart) -> Paired:
    return Pair((first, second))


def group_codes(rows: RowSet, key: Field | Pair) -> tuple[Codes, int]:
    """A code from 0 for each row, the same where the key is, with blanks as one more value."""
    first, *others = parts_of(key)
    codes, size = rows.codes(first) + np.intp(1), first.coded[1] + 1
    for other in others:
        codes, size = codes * (other.coded[1] + 1) + rows.codes(other) + 1, size * (other.coded[1] + 1)
    if size > 4 * len(rows) + 1000:
        used, codes = np.unique(codes, return_inverse=True)
        size = len(used)
    return codes, size


def _grouped(
    rows: RowSet, key: Field | Pair, name: str, unit: str, measure: Callable[[Codes, int], Floats]
) -> RowSet:
    codes, size = group_codes(rows, key)
    leaders = np.full(size, rows.table_length)
    np.minimum.at(leaders, codes, rows.index)
    present = leaders < rows.table_length
    with np.errstate(all="ignore"):
        index, values = leaders[present], measure(codes, size)[present].astype(np.float64)
    keys = parts_of(key)
    if any(part.is_period for part in keys):
        order = np.lexsort([index, *(part.numbers[index] for part in reversed(keys))])
    else:
        order = np.lexsort((index, -settled(values)))
    grouping = Grouping(keys, name, unit, rows.index, leaders, codes)
    return replace(rows.at(index[order]), grouping=grouping, measure=values[order])


def _group_sql(rows: str, key: str, aggregate: str) -> str:
    return f"SELECT {key}, {aggregate} AS {VALUE}, min({ROW}) AS {ROW} FROM {rows} GROUP BY {key}"


def _over(rows: Rendered) -> str:
    return "" if is_all(rows) else f" over {rows}"


@operator(
    english=lambda rows: (
        "the number of rows" if is_all(rows) else f"the number of {rows.removeprefix('the ')}"
    ),
    query="SELECT count(*) FROM {rows}",
    cues=COUNTING,
)
def count(rows: Rows) -> NumberAnswer:
    return Number(len(rows))


@operator(
    english=lambda rows, key: f"the number of rows for each {key}{_over(rows)}",
    query=lambda rows, key: _group_sql(rows, key, "count(*)"),
    cues=EACH,
)
def count_by(rows: TableRows, key: Key) -> Groups:
    return _grouped(rows, key, "count", "", lambda codes, size: np.bincount(codes, minlength=size) * 1.0)


@operator(
    english=lambda rows, column: f"the number of different {column} values{_over(rows)}",
    query="SELECT count(DISTINCT {column}) FROM {rows}",
    cues="different distinct unique many number",
)
def count_distinct(rows: Rows, column: AnyColumn) -> NumberAnswer:
    if column is MEASURE:
        keys = rows.keys(column)
        return Number(len(np.unique(keys[~np.isnan(keys)])))
    return Number(int(np.count_nonzero(np.bincount(rows.codes(column) + 1)[1:])))


@operator(
    english=lambda rows, key, column: f"the number of different {column} values for each {key}{_over(rows)}",
    query=lambda rows, key, column: _group_sql(rows, key, f"count(DISTINCT {column})"),
    cues="different distinct unique",
)
def count_distinct_by(rows: TableRows, key: Key, column: AnyColumn) -> Groups:
    def measure(codes: Codes, size: int) -> Floats:
        values, width = rows.codes(column), max(column.coded[1], 1)
        pairs = np.unique((codes * width + values)[values >= 0])
        return np.bincount(pairs // width, minlength=size) * 1.0

    return _grouped(rows, key, f"different {column.name} values", "", measure)


@operator(
    english="the percentage of {whole} that are among {part}",
    query=f"SELECT 100 * count(*) FILTER ({ROW} IN (SELECT {ROW} FROM {{part}})) / count(*) FROM {{whole}}",
    cues=SHARES,
)
def share(part: SomeRows, whole: OtherRows) -> NumberAnswer:
    if not len(whole):
        raise Undefined("There are no rows to take a share of.")
    return Number(100 * int(whole.gather(part.mask()).sum()) / len(whole), "%", is_exact=False)


@operator(
    english="for each {key}, the percentage of {whole} that are among {part}",
    query=lambda part, key, whole: _group_sql(
        whole, key, f"100 * count(*) FILTER ({ROW} IN (SELECT {ROW} FROM {part})) / count(*)"
    ),
    cues=SHARES,
)
def share_by(part: SomeRows, key: Key, whole: OtherRows) -> Groups:
    return _grouped(
        whole,
        key,
        "percentage",
        "%",
        lambda codes, size: _means(codes, 100.0 * whole.gather(part.mask()), size),
    )


def _sums(codes: Codes, numbers: Floats, size: int) -> Floats:
    return np.bincount(codes, numbers, size).astype(np.float64, copy=False)


def _means(codes: Codes, numbers: Floats, size: int) -> Floats:
    return _sums(codes, numbers, size) / np.bincount(codes, minlength=size)


def _medians(codes: Codes, numbers: Floats, size: int) -> Floats:
    counts = np.bincount(codes, minlength=size)
    starts, ordered = np.cumsum(counts) - counts, np.append(numbers[np.lexsort((numbers, codes))], np.nan)
    return np.where(
        counts > 0, (ordered[starts + (counts - 1) // 2] + ordered[starts + counts // 2]) / 2, np.nan
    )


def _extremes(better: np.ufunc) -> Callable[[Codes, Floats, int], Floats]:
    def by_group(codes: Codes, numbers: Floats, size: int) -> Floats:
        best = np.full(size, np.nan)
        better.at(best, codes, numbers)
        return best

    return by_group


def _declare_aggregate(
    name: str,
    english: str,
    sql: str,
    whole: Callable[[Floats], Any],
    by_group: Callable[[Codes, Floats, int], Floats],
    cues: str,
) -> None:
    @operator(
        name=name,
        english=lambda rows, column: f"the {english} {column} of {rows}",
        query=lambda rows, column: f"SELECT {sql.format(column)} FROM {rows}",
        cues=cues,
    )
    def aggregate(rows: Rows, column: Quantity) -> NumberAnswer:
        numbers = rows.numbers(column)
        numbers = numbers[~np.isnan(numbers)]
        if not len(numbers) and name != "sum":
            cause = f"no matching row has a {column.name}" if len(rows) else "no rows match"
            raise Undefined(f"There is no {english} {column.name}: {cause}.")
        value = float(whole(numbers))
        if not math.isfinite(value):
            raise Undefined(f"The {english} {column.name} is too large to compute.")
        return Number(value, rows.unit(column), is_exact=column.is_exact and name in ("max", "min"))

    @operator(
        name=f"{name}_by",
        english=lambda rows, key, column: f"the {english} {column} for each {key}{_over(rows)}",
        query=lambda rows, key, column: _group_sql(rows, key, sql.format(column)),
        cues=cues,
    )
    def aggregate_by(rows: TableRows, key: Key, column: Quantity) -> Groups:
        numbers = rows.numbers(column)
        known = ~np.isnan(numbers)
        kept = slice(None) if known.all() else known
        return _grouped(
            rows,
            key,
            f"{english} {column.name}",
            column.unit,
            lambda codes, size: by_group(codes[kept], numbers[kept], size),
        )


_declare_aggregate(
    "sum",
    "total",
    "coalesce(sum({}), 0)",
    np.sum,
    _sums,
    "total sum combined altogether all together overall many much",
)
_declare_aggregate("mean", "average", "avg({})", np.mean, _means, "average mean avg typical")
_declare_aggregate("median", "median", "median({})", np.median, _medians, "median")
_declare_aggregate(
    "max", "highest", "max({})", np.max, _extremes(np.fmax), "most top best maximum max peak -est"
)
_declare_aggregate(
    "min", "lowest", "min({})", np.min, _extremes(np.fmin), "least worst best minimum min -est"
)
