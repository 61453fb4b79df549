"""Numbers as people write them: `1.284,50 €`, `($3,215.50)`, `12%`, `2.5 kg`."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from denota.tables.reading.grid import Floats
from denota.tables.reading.shapes import LONGEST, Bytes, Shapes, byte_span
from denota.tables.reading.units import CURRENCY, LEDGER_SIDES, MAGNITUDES, conversion, known_unit

EXACT_DIGITS = 15
"""A float holds every whole number of this many digits."""

_MINUS = "−–—‐‑▼"
# Exports put an apostrophe before a sign, so that a spreadsheet does not take it for a formula.
_NUMBER = re.compile(
    rf"""(?P<before>(?:'[-+]|[-{_MINUS}+▲(])?\ *(?P<currency>{CURRENCY}|RM?(?=\ ?0[0,\ ]*[.,]00$))?
    \ *[-{_MINUS}+(]?\ *)
    (?P<body>0(?:[0.,'’\ \u2009\u202f]*0)?\.?|[.,]0+)(?P<exponent>[eE][-+]?0{{1,3}})?
    (?P<after>(?:[,.]-(?=$|\ )|[-)])?)(?P<gap>[\ \u2009\u202f]?)(?P<words>[^0()\-+]*?)(?P<last>[-)]?)""",
    re.VERBOSE,
)
_BODIES = {
    mark: re.compile(
        rf"(?:0*|0{{1,3}}(?P<by>[{other}'’ \u2009\u202f])(?:000(?P=by))*000|0{{1,2}}(?:{other}00)+{other}000)"
        rf"(?:[{mark}]0*)?"
    )
    for mark, other in [(".", ","), (",", r"\.")]
}


class NumberForm(NamedTuple):
    """What a shape says about its cells."""

    text: bytes
    """The shape, from its first digit or mark to the last digit of its exponent."""
    start: int
    marks: str
    """The decimal marks with which the shape makes sense."""
    factor: float
    """The sign, times any magnitude such as `million`."""
    unit: str
    is_guess: bool
    """Whether what follows the digits could as well be part of a name: `12B`, `3 lions`."""
    is_digits: bool

    @property
    def is_ambiguous(self) -> bool:
        """Whether the value depends on the decimal mark, as that of 1,234 does."""
        return len(self.marks) == 2 and (b"," in self.text or b"." in self.text)


@lru_cache(maxsize=4096)
def number_form(shape: str) -> NumberForm | None:
    if len(shape) > LONGEST or not (match := _NUMBER.fullmatch(shape)):
        return None
    signs = re.sub(
        r"[^-+()]|(?<=[,.])-",
        "",
        re.sub(f"[{_MINUS}]", "-", match["before"]) + match["after"] + match["last"],
    )
    marks = "".join(mark for mark, body in _BODIES.items() if body.fullmatch(match["body"]))
    if not marks or signs not in ("", "+", "-", "()") or (signs == "-" and shape == "0000-"):
        return None
    if match["body"].endswith("."):  # the ordinal `3.`
        marks = "."
    factor, words, currency = -1.0 if signs in ("-", "()") else 1.0, match["words"].strip(), match["currency"]
    per = ""
    if currency and (rate := re.fullmatch(r"(.*?) ?(?:/ ?|\bper )([a-z]+)", words)):
        words, per = rate[1], f"/{known_unit(rate[2]) or rate[2]}"
    first, _, rest = words.partition(" ")
    is_guess = False
    if first in MAGNITUDES and (currency or rest or first not in ("m", "MM", "b", "T", "tn")):
        factor, words = factor * MAGNITUDES[first], rest
        is_guess = len(first) == 1 and not currency and not rest
    unit = known_unit(words) if words else ""
    if unit is None and match["gap"] and re.fullmatch(r"[a-z]{3,}", words):
        unit, is_guess = words.removesuffix("s"), True
    if unit is None or shape in ("0000s", "00s"):  # a decade
        return None
    if currency:
        if unit and unit not in LEDGER_SIDES and not re.fullmatch(CURRENCY, words):
            return None
        unit = (unit or known_unit(currency) or currency) + per
    start, end = byte_span(shape, (match.start("body"), max(match.end("body"), match.end("exponent"))))
    return NumberForm(shape.encode()[start:end], start, marks, factor, unit, is_guess, not shape.strip("0"))


class Numbers(NamedTuple):
    values: Floats
    unit: str = ""
    mixed_units: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


class WrittenNumbers:
    """The cells of a column that look like numbers, before the decimal mark is chosen."""

    def __init__(self, shapes: Shapes) -> None:
        self._shapes = shapes
        forms = {shape: form for shape in shapes.counts if (form := number_form(shape))}
        self._forms = _without_names(_with_millions(forms), shapes)
        self.count = sum(shapes.counts[shape] for shape in self._forms)
        self.is_ambiguous = any(form.is_ambiguous for form in self._forms.values())
        self.has_short_whole_numbers = any(
            form.text in (b"0", b"00", b"000") for form in self._forms.values()
        )
        self.has_commas = any(b"," in form.text for form in self._forms.values())
        self.has_exponents = any(b"e" in form.text.lower() for form in self._forms.values())

    @property
    def may_be_grouped_money(self) -> bool:
        """Whether `€1.200` could be twelve hundred. In dollars and pounds it is a price of fuel."""
        units = {form.unit for form in self._forms.values() if form.is_ambiguous and b"." in form.text}
        return any(re.fullmatch(CURRENCY, unit) for unit in units - {"$", "£", "¢"})

    @property
    def has_both_marks(self) -> bool:
        return any(b"," in form.text and b"." in form.text for form in self._forms.values())

    def are_codes(self, may_be_padded: bool) -> bool:
        """Whether reading the cells as numbers would lose a leading zero or a last digit."""
        whole = {shape: form for shape, form in self._forms.items() if form.is_digits and len(shape) > 1}
        if any(b"." in form.text or b"," in form.text for form in self._forms.values()):
            return False  # amounts, whatever the odd cell looks like
        return any(
            cells.shape[1] > EXACT_DIGITS or (not may_be_padded and (cells[:, 0] == ord("0")).any())
            for _, _, cells in self._shapes.each(whole)
        )

    def evidence(self) -> Counter[str]:
        """How many cells make sense with only one decimal mark, for each mark."""
        votes: Counter[str] = Counter()
        for shape, form in self._forms.items():
            if len(form.marks) == 1 and not form.text.endswith(b"."):
                votes[form.marks] += self._shapes.counts[shape]
        ambiguous = {shape: form for shape, form in self._forms.items() if form.is_ambiguous}
        for form, _, cells in self._shapes.each(ambiguous):
            votes["," if b"," in form.text else "."] += int((cells[:, form.start] == ord("0")).sum())  # 0,125
        if not +votes and any(shape.lstrip("-(").startswith(("$0,", "£0,")) for shape in ambiguous):
            votes["."] = 1
        return +votes

    def read(self, mark: str, name: str, header_unit: str) -> Numbers:
        """The values, in one unit if that can be done. A cell that does not fit the mark has none."""
        forms = {
            s: form for s, form in self._forms.items() if mark in form.marks or form.text.endswith(b"0.")
        }
        values = np.full(self._shapes.length, np.nan)
        units: Counter[str] = Counter()
        parts = []
        for form, rows, cells in self._shapes.each(forms):
            values[rows] = part = _values(form, cells, mark)
            if form.unit or part.any():  # zero is zero in any unit
                units[form.unit or header_unit] += len(rows)
                parts.append((form.unit or header_unit, rows))
        values[np.isinf(values)] = np.nan
        if len(units) == 2 and "" in units and units.keys().isdisjoint(("%", *LEDGER_SIDES)):
            unit = max(units)  # it is written on only some rows
            note = f"{name}: values without a unit were read as {unit}."
            return Numbers(values, unit, notes=() if re.fullmatch(CURRENCY, unit) else (note,))
        if len(units) < 2:
            return Numbers(values, next(iter(units), header_unit))
        target = header_unit if header_unit and header_unit in units else _main_unit(units)
        factors = {unit: factor for unit in units if (factor := conversion(unit, target))}
        if len(factors) < len(units):
            return Numbers(values, mixed_units=tuple(unit or "no unit" for unit in units))
        for unit, rows in parts:
            values[rows] = np.round(values[rows] * factors[unit], 12) if unit != target else values[rows]
        others = ", ".join(unit for unit in units if unit != target)
        return Numbers(values, target, notes=(f"{name}: values in {others} were converted to {target}.",))


def _main_unit(units: Counter[str]) -> str:
    """The largest of the units that are in common use."""
    commonest, most = units.most_common(1)[0]
    common = [unit for unit, count in units.items() if count * 3 >= most]
    return max(common, key=lambda unit: conversion(unit, commonest) or 0)


def _with_millions(forms: dict[str, NumberForm]) -> dict[str, NumberForm]:
    """Beside `1.2bn` or `300k`, `900m` is not in metres."""
    if not any(abs(form.factor) > 1 for form in forms.values()):
        return forms
    return {
        shape: form._replace(factor=form.factor * 1e6, unit="")
        if re.search(r"0 ?m\)?$", shape) and form.unit == "m"
        else form
        for shape, form in forms.items()
    }


def _without_names(forms: dict[str, NumberForm], shapes: Shapes) -> dict[str, NumberForm]:
    """Trust an unfamiliar unit only if the whole column agrees with it."""
    guesses = [form for form in forms.values() if form.is_guess]
    if not guesses:
        return forms
    fits = sum(shapes.counts[shape] for shape in forms) >= 0.9 * sum(shapes.counts.values())
    only_b = all(abs(form.factor) == 1e9 and b"." not in form.text for form in guesses)  # seats and flats
    units = {form.unit for form in forms.values()}
    is_agreed = len(units) == 1 or not any(form.unit for form in guesses)
    if fits and is_agreed and not only_b:
        return forms
    return {shape: form for shape, form in forms.items() if not form.is_guess}


def _values(form: NumberForm, cells: Bytes, mark: str) -> Floats:
    """Keep each cell's digits, decimal mark and exponent, and let Arrow round them correctly."""
    wanted = b"0eE+-" + mark.encode()
    plain = np.ascontiguousarray(
        cells[:, [form.start + i for i, byte in enumerate(form.text) if byte in wanted]]
    )
    if mark == ",":
        plain[plain == ord(",")] = ord(".")
    bounds = np.arange(0, plain.size + 1, plain.shape[1], dtype=np.int32)
    text = pa.Array.from_buffers(pa.string(), len(plain), [None, pa.py_buffer(bounds), pa.py_buffer(plain)])
    values: Floats = text.cast(pa.float64()).to_numpy() * form.factor + 0.0  # adding 0 turns -0 into 0
    return values if abs(form.factor) == 1 else values.round(6)
