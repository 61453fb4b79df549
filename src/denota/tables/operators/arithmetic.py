"""Arithmetic on two results, and on two columns."""

import math
from collections.abc import Callable
from typing import Annotated

import numpy as np

from denota.language.operators import Rendered
from denota.language.terms import Call, Type, Undefined
from denota.tables.fields import DAY, Field, Floats, rounded
from denota.tables.literals import OPPOSITES, Number
from denota.tables.operators.matching import spans_of
from denota.tables.operators.summaries import YES_OR_NO, exact_difference, trusted_places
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
from denota.tables.sql import comparable, tidied
from denota.tables.table import Kind

GAPS = "difference more less fewer than gap between apart longer margin -er"


def _saying(english: str) -> Callable[..., str]:
    """Earlier results stand in brackets, which show where their conditions end."""
    return lambda *arguments: english.format(
        *(f"({each})" if isinstance(each.term, Call) else each for each in arguments)
    )


def _declare_arithmetic(
    name: str,
    english: str,
    sql: str,
    compute: Callable[[float, float], float],
    cues: str,
    unit: str | None = None,
) -> None:
    def query(a: Rendered, b: Rendered) -> str:
        places = trusted_places(a.term.value.value, b.term.value.value)
        pairs = {"gap": f"{a} - {b}", "rise": f"({b} - {a})", "total": f"{a} + {b}"}
        return "SELECT " + sql.format(a=a, b=b, **{key: tidied(text, places) for key, text in pairs.items()})

    @operator(name=name, english=_saying(english), query=query, cues=cues)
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
    "the difference between {} and {}",
    "abs({gap})",
    lambda a, b: abs(exact_difference(a, b)),
    GAPS,
)
_declare_arithmetic("minus", "{} minus {}", "{gap}", exact_difference, GAPS + " change increase decrease")
_declare_arithmetic(
    "add", "{} plus {}", "{total}", lambda a, b: exact_difference(a, -b), "combined total together sum plus"
)
_declare_arithmetic(
    "ratio", "{} divided by {}", "{a} / {b}", lambda a, b: a / b, "ratio times per fraction", ""
)
_declare_arithmetic(
    "percentage",
    "{} as a percentage of {}",
    "100 * {a}::DOUBLE / {b}",
    lambda a, b: 100 * a / b,
    "percent percentage share %",
    "%",
)
_declare_arithmetic(
    "change",
    "the percentage change from {} to {}",
    "100 * {rise} / abs({a})",
    lambda a, b: 100 * exact_difference(b, a) / abs(a),
    "change growth grow increase decrease",
    "%",
)


def _compare(a: Number, b: Number) -> int:
    first, second = (spans_of(number)[0][0] for number in (a, b))
    return int(first > second) - int(first < second)


def _declare_test(name: str, english: str, sign: str, outcome: int) -> None:
    @operator(
        name=name,
        english=_saying(f"whether {{}} is {english} {{}}"),
        query=lambda a, b: f"SELECT if({comparable(a)} {sign} {comparable(b)}, 'yes', 'no')",
        cues=YES_OR_NO,
    )
    def test(a: EarlierResult, b: Scalar) -> Truth:
        return _compare(a, b) == outcome


_declare_test("is_more", "more than", ">", 1)
_declare_test("is_less", "less than", "<", -1)
_declare_test("is_equal", "equal to", "=", 0)


@operator(
    english=_saying("whether {0} is {2}, compared with {1}"),
    query=lambda a, b, words: (
        f"SELECT CASE sign({comparable(a)} - {comparable(b)}) WHEN 1 THEN '{words.term.value[0]}'"
        f" WHEN -1 THEN '{words.term.value[1]}' ELSE 'equal' END"
    ),
    cues="or",
)
def which_way(a: EarlierResult, b: Scalar, words: Annotated[tuple[str, str], Type.of(OPPOSITES)]) -> Word:
    return ("equal", *words)[_compare(a, b)]


def _computed(
    name: str,
    first: Field,
    second: Field,
    compute: Callable[[Floats, Floats], Floats],
    unit: str,
    places: int | None,
) -> Field:
    def numbers() -> Floats:
        with np.errstate(all="ignore"):
            result = rounded(compute(first.numbers, second.numbers), places)
        result[np.isinf(result)] = np.nan
        return result

    sources, notes = first.sources + second.sources, first.notes + second.notes
    return Field(
        name, Kind.NUMBER, sources, numbers, "computed", is_exact=places is not None, unit=unit, notes=notes
    )


def _declare_computed(name: str, sign: str, sql: str, compute: np.ufunc, cues: str) -> None:
    def places(first: Field, second: Field) -> int | None:
        if sign == "÷" or first.decimals is None or second.decimals is None:
            return None
        if sign == "×":
            return first.decimals + second.decimals + 2 * (scale(first, second) != 1)
        return max(first.decimals, second.decimals)

    def scale(first: Field, second: Field) -> float:
        """200 × 12% is 24, though the cell `12%` is the number 12."""
        if sign == "×" and first.has_percent_signs != second.has_percent_signs:
            return 0.01
        return 100 if sign == "÷" and second.has_percent_signs and first.unit != "%" else 1

    def query(first: Rendered, second: Rendered) -> str:
        fields, text = (first.term.value, second.term.value), sql.format(first, second)
        return tidied(text if scale(*fields) == 1 else f"({text} * {scale(*fields)})", places(*fields))

    @operator(name=name, english=f"({{first}} {sign} {{second}})", query=query, cues=cues)
    def computed(first: Operand, second: Operand) -> Computed:
        unit = first.unit if sign in "+−" and first.unit == second.unit else ""
        name, factor = f"({first.name} {sign} {second.name})", scale(first, second)
        return _computed(
            name, first, second, lambda a, b: compute(a, b) * factor, unit, places(first, second)
        )


_declare_computed("plus", "+", "({} + {})", np.add, "combined total together sum plus and")
_declare_computed("subtract", "−", "({} - {})", np.subtract, GAPS + " minus range long longest increase")
_declare_computed("times", "×", "({}::DOUBLE * {})", np.multiply, "times value worth multiplied")
_declare_computed("divide", "÷", "({} / nullif({}, 0))", np.divide, "per ratio divided")


def _places_of_days(start: Field, end: Field) -> int | None:
    return None if start.has_times or end.has_times else 0


@operator(
    english="(days from {start} to {end})",
    query=lambda start, end: tidied(
        f"((epoch({end}) - epoch({start})) / {DAY})", _places_of_days(start.term.value, end.term.value)
    ),
    cues="days long longest shortest duration took take",
)
def days_between(start: DateOperand, end: DateOperand) -> Computed:
    name = f"(days from {start.name} to {end.name})"
    return _computed(name, start, end, lambda a, b: (b - a) / DAY, "days", _places_of_days(start, end))
