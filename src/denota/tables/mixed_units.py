"""Steps that would mix units: of two columns, or of rows whose currency or unit stands in another column."""

import re
from collections.abc import Iterator

import numpy as np

from denota.language.terms import Call, Undefined
from denota.tables.fields import Field
from denota.tables.literals import either
from denota.tables.operators.groups import group_codes
from denota.tables.reading.units import CURRENCY, known_unit
from denota.tables.results import RowSet
from denota.tables.table import Kind

# The header of a column of units, and the headers of the amounts that it measures.
_GOVERNED = {
    r"(currency|ccy|curr)([ _]?(iso)?[ _]?code)?$": (
        r"amount|\bamt|price|cost|revenue|sales|salary|\bfees?\b|balance|spend|(total|value|net|gross|tax)$"
    ),
    r"^(units?|uom|units?[ _]of[ _]measure)$": r"^(qty|quantity|amount|value|weight|volume)$",
}
_IN_ONE_CURRENCY = re.compile(rf"(?<![a-z]){CURRENCY}(?![a-z])|base|converted|reporting|home", re.IGNORECASE)
_COMBINING = ("sum", "mean", "median")
_COMPARING = ("max", "min", "argmax", "argmin", "highest", "lowest", "above", "below", "at_least", "at_most")


def notes(step: Call) -> Iterator[str]:
    """Says when a step compares amounts in several units. Raises `Undefined` if it combines them."""
    if step.operator.name in ("plus", "subtract", "exceeds"):
        first, second = (term.value for term in step.arguments[-2:])
        if first.unit and second.unit and first.unit != second.unit:
            raise Undefined(f"{first.name} is in {first.unit}, but {second.name} is in {second.unit}.")
    name, rows, amounts = step.operator.name.removesuffix("_by"), *(step.arguments[i].value for i in (0, -1))
    if name not in _COMBINING + _COMPARING or not isinstance(amounts, Field) or rows.grouping:
        return
    for units in _unit_columns(rows, amounts):
        codes = rows.codes(units)
        known = (codes >= 0) & ~np.isnan(rows.numbers(amounts))
        groups = np.zeros(len(rows), np.intp)
        if step.operator.name.endswith("_by"):
            groups = group_codes(rows, step.arguments[1].value)[0].astype(np.intp)
        groups, codes = groups[known], codes[known]
        some_unit = np.zeros(groups.max(initial=0) + 1, codes.dtype)
        some_unit[groups] = codes
        if (some_unit[groups] != codes).any():
            found = units.sources[0].encoded[1].take(np.flatnonzero(np.bincount(codes))[:4]).to_pylist()
            mixed = f"{amounts.name} is in {either(found)}, as {units.name} says"
            if name in _COMBINING:
                raise Undefined(f"{mixed}. Ask about one {units.name}, or for each.")
            yield f"{mixed}; the numbers were compared without converting them."


def _unit_columns(rows: RowSet, amounts: Field) -> Iterator[Field]:
    names = [c.name for c in amounts.sources if not c.unit and not _IN_ONE_CURRENCY.search(c.name)]
    for header, governed in _GOVERNED.items():
        if any(re.search(governed, name, re.IGNORECASE) for name in names):
            for field in rows.columns:
                if field.kind is Kind.TEXT and re.search(header, field.name, re.IGNORECASE):
                    values = field.first_values
                    if len({known_unit(value) or known_unit(value.upper()) for value in values} - {None}) > 1:
                        yield field
                        break
