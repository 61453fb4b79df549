"""Words that stand for a missing value, and when they mean themselves."""

import re

import pyarrow as pa

from denota.tables.reading.grid import among, blanked
from denota.tables.reading.units import CURRENCY

_ERRORS = ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"]
_ANYWHERE = [*_ERRORS, "N/A", "n/a", "NA", "<NA>", "NULL", "null", "(null)", "NaN", "nan", "NaT", "\\N"]
_ANYWHERE += ["-", "--", "---", "–", "—", "−", "?"]
_AMONG_NUMBERS = {marker.lower() for marker in _ANYWHERE} | {
    *("none", "nil", "missing", "unknown", "not available", "not applicable", "no data", "(blank)"),
    *("n.a.", "n.a", "n/d", "n.d.", ".", "..", "...", "…", "'-", "*", "**", "***"),
}
_ACCOUNTING_DASH = rf"{CURRENCY} *[-–]|[-–] *{CURRENCY}"
_PLACES = r"(?i)region|continent|market|territor|zone|geo"
_COUNTRIES = r"(?i)countr|nation|iso|code"


def is_marker(text: str) -> bool:
    """Whether this text, in a column of numbers or dates, says that there is no value."""
    has_dash = text != text.strip("-–")
    return text.lower() in _AMONG_NUMBERS or bool(has_dash and re.fullmatch(_ACCOUNTING_DASH, text))


def markers_in_text(cells: pa.Array, name: str, na_is_missing_elsewhere: bool) -> list[str]:
    """The markers in a column of words, where `None` is a category and `NA` may be a place."""
    found = among(cells, _ANYWHERE)
    if not found.any():
        return []
    markers: list[str] = cells.filter(found).unique().to_pylist()
    others: list[str] = cells.filter(~found).unique().drop_null()[:500].to_pylist()
    if "NA" in markers:
        among_codes = sum(len(text) == 2 and text.isupper() for text in others) > len(others) / 2
        if re.search(_COUNTRIES, name) and (among_codes or not others):
            markers.remove("NA")  # Namibia
        elif not na_is_missing_elsewhere and (among_codes or re.search(_PLACES, name)):
            markers.remove("NA")  # North America
    if "-" in markers and "+" in others:
        markers.remove("-")
    return markers


def without(cells: pa.Array, markers: list[str]) -> pa.Array:
    return blanked(cells, among(cells, markers)) if markers else cells
