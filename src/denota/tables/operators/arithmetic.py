"""Arithmetic on two results, and on two columns."""

import math
from collections.abc import Callable
from typing import Annotated

import numpy as np

from denota.language.terms import Type, Undefined
from denota.tables.fields import DAY, Field, Floats, settled
from denota.tables.literals import OPPOSITES, Number
from denota.tables.operators.summaries import YES_OR_NO, exact_difference
from denota.tables.operators.types import (
    Computed,
    DateOperand,
    EarlierResult,
    NumberAnswer,
    Operand,
    Scalar,
    Truth,
    Word,
    operator,
)
from denota.tables.table import Kind

GAPS = "difference more less fewer than gap between apart longer margin -er"


def _declare_arithmetic(
    name: str,
    english: str,
    sql: str,
    compute: Callable[[float, float], float],
    cues: str,
    unit: str | None = None,
) -> None:
    @operator(name=name, english=english, query=f"SELECT {sql}", cues=cues)
    def arithmetic(a: EarlierResult, b: Scalar) -> NumberAnswer:
        try:
            result = compute(float(a.value), float(b.value))
        except ZeroDivisionError:
            raise Undefined("The answer would need a division by zero.") from None
        if not math.isfinite(result):
            raise Undefined("The answer is too large to compute.")
        return Number(result, a.unit if unit is None else unit, is_exact=False)


_declare_arithmetic(
    "difference",
    "the difference between ({a}) and ({b})",
    "abs({a} - {b})",
    lambda a, b: abs(exact_difference(a, b)),
    GAPS,
)
_declare_arithmetic(
    "minus", "({a}) minus ({b})", "{a} - {b}", exact_difference, GAPS + " change increase decrease"
)
_declare_arithmetic(
    "add", "({a}) plus ({b})", "{a} + {b}", lambda a, b: a + b, "combined total together sum plus"
)
_declare_arithmetic(
    "ratio", "({a}) divided by ({b})", "{a} / {b}", lambda a, b: a / b, "ratio times per fraction", ""
)
_declare_arithmetic(
    "percentage",
    "({a}) as a percentage of ({b})",
    "100 * {a} / {b}",
    lambda a, b: 100 * a / b,
    "percent percentage share %",
    "%",
)
_declare_arithmetic(
    "change",
    "the percentage change from ({a}) to ({b})",
    "100 * ({b} - {a}) / abs({a})",
    lambda a, b: 100 * exact_difference(b, a) / abs(a),
    "change growth grow increase decrease",
    "%",
)


def _compare(a: Number, b: Number) -> int:
    first, second = settled(np.array([a.value, b.value], dtype=np.float64)).tolist()
    return int(first > second) - int(first < second)


def _declare_test(name: str, english: str, sign: str, outcome: int) -> None:
    @operator(
        name=name,
        english=f"whether ({{a}}) is {english} ({{b}})",
        query=f"SELECT if({{a}} {sign} {{b}}, 'yes', 'no')",
        cues=YES_OR_NO,
    )
    def test(a: EarlierResult, b: Scalar) -> Truth:
        return _compare(a, b) == outcome


_declare_test("is_more", "more than", ">", 1)
_declare_test("is_less", "less than", "<", -1)
_declare_test("is_equal", "equal to", "=", 0)


@operator(
    english="whether ({a}) is {words} than ({b})",
    query=lambda a, b, words: (
        f"SELECT CASE sign({a} - {b}) WHEN 1 THEN '{words.term.value[0]}'"
        f" WHEN -1 THEN '{words.term.value[1]}' ELSE 'equal' END"
    ),
    cues="or",
)
def which_way(a: EarlierResult, b: Scalar, words: Annotated[tuple[str, str], Type.of(OPPOSITES)]) -> Word:
    return ("equal", *words)[_compare(a, b)]


def _computed(
    name: str, first: Field, second: Field, compute: Callable[[Floats, Floats], Floats], unit: str
) -> Field:
    def numbers() -> Floats:
        with np.errstate(all="ignore"):
            result = compute(first.numbers, second.numbers)
        result[np.isinf(result)] = np.nan
        return result

    sources, notes = first.sources + second.sources, first.notes + second.notes
    return Field(name, Kind.NUMBER, sources, numbers, "computed", is_exact=False, unit=unit, notes=notes)


def _declare_computed(name: str, sign: str, sql: str, compute: np.ufunc, cues: str) -> None:
    @operator(name=name, english=f"({{first}} {sign} {{second}})", query=sql, cues=cues)
    def computed(first: Operand, second: Operand) -> Computed:
        unit = first.unit if sign in "+−" and first.unit == second.unit else ""
        return _computed(f"({first.name} {sign} {second.name})", first, second, compute, unit)


_declare_computed("plus", "+", "({first} + {second})", np.add, "combined total together sum plus and")
_declare_computed(
    "subtract", "−", "({first} - {second})", np.subtract, GAPS + " minus range long longest increase"
)
_declare_computed("times", "×", "({first}::DOUBLE * {second})", np.multiply, "times value worth multiplied")
_declare_computed("divide", "÷", "({first} / nullif({second}, 0))", np.divide, "per ratio divided")


@operator(
    english="(days from {start} to {end})",
    query=f"((epoch({{end}}) - epoch({{start}})) / {DAY})",
    cues="days long longest shortest duration took take",
)
def days_between(start: DateOperand, end: DateOperand) -> Computed:
    return _computed(
        f"(days from {start.name} to {end.name})", start, end, lambda a, b: (b - a) / DAY, "days"
    )
