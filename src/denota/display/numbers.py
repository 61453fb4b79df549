"""Rounds computed numbers and gives them their units. Cells stay as the source has them."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal
from typing import Any

from denota.answering.answer import Answer

PLACES = 2
SIGNIFICANT = 3
"""A small number gets more places, so that this many digits show."""
MAX_EXACT_PLACES = 6
"""A table's column with more places than this was computed, and is rounded."""
LEAST_SEPARATED = 10_000
"""A smaller whole number without a unit may be a year."""

_PLAIN = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d*[1-9])?", re.ASCII)
_AS_TAUGHT_AT_SCHOOL = Context(prec=MAX_PREC, rounding=ROUND_HALF_UP)


def display_number(number: float | str, unit: str = "") -> str:
    """`97219.374` and `$` give `$97,219.37`."""
    exact = Decimal(str(number))
    rounded = _rounded(exact, _places_to_show(exact))
    places = _places(rounded)
    if _is_money(unit) and places:
        places = max(places, PLACES)
    may_be_a_year = not unit and not places and abs(rounded) < LEAST_SEPARATED
    return _written(_rounded(rounded, places), unit, is_separated=not may_be_a_year)


def display_values(answer: Answer) -> list[str]:
    """The answer's values. Only a computed number changes."""
    if len(answer.answer) != 1 or answer.table or not _PLAIN.fullmatch(value := answer.answer[0]):
        return answer.answer
    is_a_cell = any(value in (item.get("value"), item.get("object")) for item in answer.cells.items)
    return [value if is_a_cell and not answer.unit else display_number(value, answer.unit)]


def display_rows(answer: Answer, limit: int | None = None) -> list[list[str]]:
    """The first rows of the answer's table. The numbers of a column all have the same places."""
    table = answer.table or {"columns": [], "rows": []}
    rows, units = table["rows"][:limit], table.get("units", [None] * len(table["columns"]))
    columns = [_column(values, unit) for values, unit in zip(zip(*rows, strict=True), units, strict=False)]
    return [list(row) for row in zip(*columns, strict=True)]


def display_chance(chance: float) -> str:
    """Rounded down, so that only a certainty is 100%."""
    return f"{int(round(chance * 100, 6))}%"


def _column(values: Sequence[Any], unit: str | None) -> list[str]:
    """With no unit, not even an empty one, whole numbers are years or codes."""
    numbers = {value: Decimal(str(value)) for value in values if isinstance(value, int | float)}
    places = max(map(_places, numbers.values()), default=0)
    if places > MAX_EXACT_PLACES:
        places = max(map(_places_to_show, numbers.values()))
    if unit and _is_money(unit) and places:
        places = max(places, PLACES)
    is_large = unit is not None and any(abs(own) >= LEAST_SEPARATED for own in numbers.values())
    is_separated = bool(places or unit) or is_large
    texts = {
        value: _written(_rounded(own, places), unit or "", is_separated) for value, own in numbers.items()
    }
    return [texts.get(value, value or "") for value in values]


def _written(number: Decimal, unit: str, is_separated: bool) -> str:
    digits, sign = f"{number.copy_abs():{',' * is_separated}f}", "-" * (number < 0)
    if _is_money(unit):
        return f"{sign}{unit}{digits}"
    return f"{sign}{digits}{unit if unit in ('', '%') else ' ' + unit}"


def _is_money(unit: str) -> bool:
    return bool(unit) and unicodedata.category(unit[-1]) == "Sc"


def _places(number: Decimal) -> int:
    return len(f"{number:f}".partition(".")[2].rstrip("0"))


def _places_to_show(number: Decimal) -> int:
    return max(PLACES, SIGNIFICANT - 1 - number.adjusted()) if number else PLACES


def _rounded(number: Decimal, places: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-places), context=_AS_TAUGHT_AT_SCHOOL)
