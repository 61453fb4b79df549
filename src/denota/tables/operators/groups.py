"""Groups of rows, and the counts and shares of all the rows given or of each group."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.language.operators import Function, Rendered
from denota.language.terms import Undefined
from denota.tables.fields import MEASURE, Field, Floats, Pair, parts_of, rounded, settled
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
    Rows,
    SomeRows,
    TableRows,
    operator,
)
from denota.tables.operators.wording import (
    MEASURES,
    among,
    is_all,
    is_grouped,
    key_of,
    named,
    over,
)
from denota.tables.results import Grouping, RowSet
from denota.tables.sql import ROW, VALUE, tidied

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


def grouped(
    rows: RowSet,
    key: Field | Pair,
    name: str,
    measure: Callable[[Codes, int], Floats],
    unit: str = "",
    decimals: int | None = 0,
) -> RowSet:
    codes, size = group_codes(rows, key)
    leaders = np.full(size, rows.table_length)
    np.minimum.at(leaders, codes, rows.index)
    present = leaders < rows.table_length
    with np.errstate(all="ignore"):
        index, values = leaders[present], rounded(measure(codes, size)[present].astype(np.float64), decimals)
    if np.isinf(values).any():
        raise Undefined(f"The {name} is too large to compute.")
    keys = parts_of(key)
    if any(part.is_period for part in keys):
        order = np.lexsort([index, *(part.numbers[index] for part in reversed(keys))])
    else:
        order = np.lexsort((index, -(settled(values) if decimals is None else values)))
    grouping = Grouping(keys, name, unit, decimals, rows.index, leaders, codes)
    return replace(rows.at(index[order]), grouping=grouping, measure=values[order])


def _counts(codes: Codes, size: int) -> Floats:
    return np.bincount(codes, minlength=size).astype(np.float64)


def group_sql(rows: str, key: str, aggregate: str) -> str:
    return f"SELECT {key}, {aggregate} AS {VALUE}, min({ROW}) AS {ROW} FROM {rows} GROUP BY {key}"


def grouping_operator(
    name: str, measure: Callable[..., tuple[str, str]], query: Callable[..., str], cues: str
) -> Callable[[Function], Function]:
    """Declare an operator whose second argument is the key. `measure` is as in `MEASURES`."""
    MEASURES[name] = measure
    return operator(
        name=name,
        english=lambda *arguments: f"each {arguments[1]}{measure(*arguments)[1]}",
        query=query,
        cues=cues,
    )


def _say_count(rows: Rendered) -> str:
    if is_grouped(rows):
        each = f"each {key_of(rows)}"
        rest = rows.removeprefix(each) if rows.startswith(each) else f" in ({rows})"
        return f"the number of {key_of(rows)} groups{rest}"
    if is_all(rows):
        return "the number of rows"
    return (
        f"the number of {re.sub('^the rows? ', 'rows ', rows)}"
        if rows.startswith("the row")
        else f"the number of rows in ({rows})"
    )


@operator(english=_say_count, query="SELECT count(*) FROM {rows}", cues=COUNTING)
def count(rows: Rows) -> NumberAnswer:
    return Number(len(rows))


@grouping_operator(
    "count_by",
    lambda rows, key: ("number of rows", over(rows)),
    lambda rows, key: group_sql(rows, key, "count(*)"),
    EACH,
)
def count_by(rows: TableRows, key: Key) -> Groups:
    return grouped(rows, key, "count", _counts)


@operator(
    english=lambda rows, column: (
        f"the number of different {named(rows, column)} values{'' if is_all(rows) else f' among {rows}'}"
    ),
    query="SELECT count(DISTINCT {column}) FROM {rows}",
    cues="different distinct unique many number",
)
def count_distinct(rows: Rows, column: AnyColumn) -> NumberAnswer:
    if column is MEASURE:
        keys = rows.keys(column)
        return Number(len(np.unique(keys[~np.isnan(keys)])))
    if rows.is_whole_table:
        return Number(column.coded[1])
    return Number(int(np.count_nonzero(np.bincount(rows.codes(column) + 1)[1:])))


@grouping_operator(
    "count_distinct_by",
    lambda rows, key, column: (f"number of different {column} values", over(rows)),
    lambda rows, key, column: group_sql(rows, key, f"count(DISTINCT {column})"),
    "different distinct unique",
)
def count_distinct_by(rows: TableRows, key: Key, column: AnyColumn) -> Groups:
    def measure(codes: Codes, size: int) -> Floats:
        values, width = rows.codes(column), max(column.coded[1], 1)
        pairs = np.unique((codes * width + values)[values >= 0])
        return _counts(pairs // width, size)

    return grouped(rows, key, f"different {column.name} values", measure)


def _share_sql(part: str) -> str:
    return f"100 * count(*) FILTER ({ROW} IN (SELECT {ROW} FROM {part})) / count(*)"


@operator(
    english=lambda part, whole: (
        f"the percentage of {whole if is_all(whole) else f'({whole})'} {among(part, whole)}"
    ),
    query=lambda part, whole: f"SELECT {_share_sql(part)} FROM {whole}",
    cues=SHARES,
)
def share(part: SomeRows, whole: OtherRows) -> NumberAnswer:
    if not len(whole):
        raise Undefined("There are no rows to take a share of.")
    return Number(100 * int(np.count_nonzero(whole.gather(part.mask()))) / len(whole), "%", is_exact=False)


@grouping_operator(
    "share_by",
    lambda part, key, whole: (f"percentage of rows ({among(part, whole)})", over(whole)),
    lambda part, key, whole: group_sql(whole, key, tidied(_share_sql(part), None)),
    SHARES,
)
def share_by(part: SomeRows, key: Key, whole: OtherRows) -> Groups:
    def measure(codes: Codes, size: int) -> Floats:
        return np.bincount(codes, 100.0 * whole.gather(part.mask()), size) / _counts(codes, size)

    return grouped(whole, key, "percentage", measure, "%", decimals=None)
