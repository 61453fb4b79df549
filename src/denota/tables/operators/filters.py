"""Operators that keep the rows which meet a condition."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow.compute as pc

from denota.language.operators import Function, Rendered
from denota.language.terms import Call, Undefined
from denota.tables.fields import Field
from denota.tables.literals import Number, Ranges
from denota.tables.operators import matching
from denota.tables.operators.types import (
    AnyColumn,
    Fragment,
    Limit,
    LimitsColumn,
    Ordered,
    OtherColumn,
    OtherOrdered,
    Rows,
    RowsInFileOrder,
    SomeRows,
    TableRows,
    TextColumn,
    Value,
    ValuesColumn,
    operator,
)
from denota.tables.operators.wording import CONDITIONS, ROWS_WHERE, is_in_time, named, narrowed, sort_key_sql
from denota.tables.results import RowSet
from denota.tables.sql import ROW, comparable
from denota.tables.table import Kind

NEGATIONS = "not no t other besides except excluding aside apart without outside non never neither nor else"
UPWARD = """more greater higher larger bigger longer taller heavier over above after later since exceed
exceeds exceeded exceeding past beyond least than following"""
DOWNWARD = """less fewer lower smaller shorter under below before earlier prior previous until top within
most than preceding"""


def condition(
    english: Callable[..., str], sql: Callable[..., str], cues: str = "", name: str = ""
) -> Callable[[Function], Function]:
    """Declare a filter by its condition alone."""

    def declare(run: Function) -> Function:
        CONDITIONS.add(name or run.__name__)
        return operator(
            english=lambda rows, *rest: narrowed(
                rows, english(*(named(rows, each, "the ") for each in rest))
            ),
            query=lambda rows, *rest: f"SELECT * FROM {rows} WHERE {sql(*rest)}",
            cues=cues,
            name=name,
        )(run)

    return declare


@condition(lambda value, column: matching.say_match(value, column, False), matching.match_sql)
def where(rows: Rows, value: Value, column: ValuesColumn) -> Rows:
    if isinstance(value, Number | Ranges):
        matching.require_period(value, column)
    return rows.keep(matching.matches(rows, value, column))


@condition(
    lambda value, column: matching.say_match(value, column, True),
    lambda value, column: f"({matching.match_sql(value, column)}) IS NOT TRUE",
    cues=NEGATIONS,
)
def where_not(rows: Rows, value: Value, column: ValuesColumn) -> Rows:
    return rows.keep(~matching.matches(rows, value, column))


def _declare_comparison(name: str, sign: str, test: np.ufunc, amount: str, time: str, cues: str) -> None:
    # Being above a range, or above some rows, is being above all of it; being at least it starts at its foot.
    end = max if sign in (">", "<=") else min

    def bound(limit: Number | Ranges | RowSet, column: Field) -> float:
        if not isinstance(limit, RowSet):
            return end(number for span in matching.spans_of(limit) for number in span)
        keys = limit.keys(column)
        keys = keys[~np.isnan(keys)]
        if not len(keys):
            raise Undefined(f"There is no {column.name} to compare with.")
        return float(keys.max() if end is max else keys.min())

    def english(limit: Rendered, column: Rendered) -> str:
        if isinstance(limit.term, Call):
            said = matching.say_result(limit)
        else:
            field = column.term.value
            said = matching.say_number(bound(limit.term.value, field), field)
        return f"{column} is {time if is_in_time(column) else amount} {said}"

    def sql(limit: Rendered, column: Rendered) -> str:
        value, field = limit.term.value, column.term.value
        if isinstance(value, RowSet):
            return f"{column} {sign} (SELECT {end.__name__}({column}) FROM {limit})"
        if isinstance(value, Number):
            return f"{column} {sign} {comparable(limit)}"
        return f"{matching.by_day_sql(column)} {sign} {matching.bound_sql(bound(value, field), field)}"

    @condition(english, sql, cues, name)
    def compare(rows: Rows, limit: Limit, column: LimitsColumn) -> Rows:
        return rows.keep(test(rows.keys(column), bound(limit, column)))


_declare_comparison("above", ">", np.greater, "above", "after", UPWARD)
_declare_comparison("below", "<", np.less, "below", "before", DOWNWARD)
_declare_comparison(
    "at_least",
    ">=",
    np.greater_equal,
    "at least",
    "no earlier than",
    "least minimum since or from + reach reached",
)
_declare_comparison(
    "at_most",
    "<=",
    np.less_equal,
    "at most",
    "no later than",
    "most maximum until or top within up through no",
)


def _declare_text_test(name: str, english: str, test: Callable[..., Any], cues: str) -> None:
    @condition(
        lambda text, column: f"{column} {english} {text}",
        lambda text, column: f"{name}(lower({column}), lower({text}))",
        cues,
        name,
    )
    def has_text(rows: Rows, text: Fragment, column: TextColumn) -> Rows:
        found = test(matching.spellings(column).lower, pc.utf8_lower(str(text)).as_py())
        return rows.keep(np.append(matching.as_mask(found), False)[rows.codes(column)])


_declare_text_test(
    "starts_with", "starts with", pc.starts_with, "start starts starting started begin begins beginning began"
)
_declare_text_test("ends_with", "ends with", pc.ends_with, "end ends ending ended")
_declare_text_test(
    "contains",
    "contains",
    pc.match_substring,
    "contain contains containing include includes including letter word substring",
)


def _is_blank(rows: RowSet, column: Field) -> matching.Mask:
    return rows.codes(column) < 0 if column.kind is Kind.TEXT else np.isnan(rows.numbers(column))


@condition(
    "{} is blank".format, "{} IS NULL".format, "no not t without missing blank empty unknown lack lacks never"
)
def blank(rows: Rows, column: AnyColumn) -> Rows:
    return rows.keep(_is_blank(rows, column))


@condition("{} is filled in".format, "{} IS NOT NULL".format, "have has had with listed known recorded any")
def filled(rows: Rows, column: AnyColumn) -> Rows:
    return rows.keep(~_is_blank(rows, column))


@condition(
    lambda column, other: f"{column} is {'after' if is_in_time(column) else 'above'} {other}",
    "{} > {}".format,
    cues="than exceed exceeds exceeded win won wins lose lost loss losses",
)
def exceeds(rows: Rows, column: Ordered, other: OtherOrdered) -> Rows:
    return rows.keep(rows.keys(column) > rows.keys(other))


@condition(
    "{} equals {}".format,
    lambda column, other: f"{sort_key_sql(column)} = {sort_key_sql(other)}",
    cues="same equal equals tie tied ties draw draws",
)
def equals(rows: Rows, column: AnyColumn, other: OtherColumn) -> Rows:
    if column.kind is not Kind.TEXT:
        return rows.keep(rows.keys(column) == rows.keys(other))
    twins = pc.index_in(matching.spellings(column).lower, matching.spellings(other).lower)
    return rows.keep(np.append(twins.fill_null(-2).to_numpy(), -2)[rows.codes(column)] == rows.codes(other))


@operator(
    english="the other rows with the same {column} as {rows}",
    query=f"SELECT * FROM t WHERE {{column}} IN (SELECT {{column}} FROM {{rows}})"
    f" AND {ROW} NOT IN (SELECT {ROW} FROM {{rows}})",
    cues="same other besides also else tied equal share shares shared as",
)
def same(rows: SomeRows, column: AnyColumn) -> RowsInFileOrder:
    everything = rows.at(np.arange(rows.table_length))
    return everything.keep(matching.matches(everything, rows, column) & ~rows.mask())


def _say_either(rows: Rendered, others: Rendered) -> str:
    if all(each.startswith(ROWS_WHERE) and " and " not in each for each in (rows, others)):
        return f"{rows} or {others.removeprefix(ROWS_WHERE)}"
    return f"({rows}) together with ({others})"


@operator(
    english=_say_either,
    query="SELECT * FROM {rows} UNION SELECT * FROM {others}",
    cues="or either",
)
def either(rows: SomeRows, others: SomeRows) -> RowsInFileOrder:
    return rows.at((rows.mask() | others.mask()).nonzero()[0])


@operator(
    english="{rows}, leaving out ({others})",
    query="SELECT * FROM {rows} EXCEPT SELECT * FROM {others}",
    cues=NEGATIONS,
)
def without(rows: TableRows, others: SomeRows) -> Rows:
    return rows.keep(~others.mask()[rows.index])
