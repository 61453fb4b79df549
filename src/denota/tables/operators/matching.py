"""Whether a cell is a value: as a mask, in English and in SQL."""

from functools import cached_property, lru_cache
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from denota.language.operators import Rendered
from denota.language.terms import Call, Undefined
from denota.tables import sql
from denota.tables.fields import Field, Index, settled
from denota.tables.literals import NOT_A_WORD, Number, Ranges, Span, Texts, day_of, either, quoted
from denota.tables.operators.types import ROWS
from denota.tables.results import RowSet
from denota.tables.table import Kind

Mask = NDArray[np.bool_]

MANY_VALUES = 50_000
"""Among so many, a cell is compared only with the values that begin and end as it does."""

_MONTHS_IN = {"month_name": 1, "quarter_name": 3}


class _Spellings:
    """A text field's distinct values, prepared once for matching."""

    def __init__(self, values: pa.Array) -> None:
        self.lower = pc.utf8_lower(values)
        self._spaced: pa.Array | None = None
        self.matching = lru_cache(maxsize=8)(self._matching)

    def _matching(self, cells: tuple[str, ...], phrases: tuple[str, ...]) -> Mask:
        """A mask over the codes, with a last entry for blanks."""
        found = np.zeros(len(self.lower) + 1, dtype=bool)
        for cell in cells:
            found[self._codes_of(pc.utf8_lower(cell.strip()))] = True
        if phrases and self._spaced is None:
            # Compiling Unicode's classes takes a hundred times as long as matching a short column.
            is_ascii = pc.all(pc.string_is_ascii(self.lower)).as_py()
            words = pc.replace_substring_regex(self.lower, "[^a-z0-9]+" if is_ascii else NOT_A_WORD, " ")
            self._spaced = pc.binary_join_element_wise("", words, "", " ")
        for phrase in phrases:
            found[:-1] |= as_mask(pc.match_substring(self._spaced, f" {phrase} "))
        return found

    def _codes_of(self, cell: pa.Scalar) -> Index:
        if len(self.lower) < MANY_VALUES:
            return as_mask(pc.equal(self.lower, cell)).nonzero()[0]
        alike: Index = (self._ends == _ends_of(pa.repeat(cell, 1))).nonzero()[0]
        return alike[as_mask(pc.equal(self.lower.take(alike), cell))]

    @cached_property
    def _ends(self) -> NDArray[np.uint64]:
        return _ends_of(self.lower)


def _ends_of(texts: pa.Array) -> NDArray[np.uint64]:
    """Each text's first and last four bytes as one number, which is far quicker to compare."""
    ends = pc.binary_replace_slice(pc.ascii_rpad(texts, 8).cast(pa.large_binary()), 4, -4, b"")
    return np.asarray(ends.cast(pa.binary(8)).view(pa.uint64()))


_spellings: WeakKeyDictionary[Field, _Spellings] = WeakKeyDictionary()


def spellings(field: Field) -> _Spellings:
    if field not in _spellings:
        assert field.column
        _spellings[field] = _Spellings(field.column.encoded[1])
    return _spellings[field]


def as_mask(flags: pa.Array) -> Mask:
    return np.asarray(flags.to_numpy(zero_copy_only=False))


def spans_of(value: Number | Ranges) -> tuple[Span, ...]:
    if isinstance(value, Number) and not value.is_exact:
        return ((number := float(settled(np.array(value.value))), number),)
    return value.spans


def matches(rows: RowSet, value: Texts | Number | Ranges | RowSet, column: Field) -> Mask:
    found: NDArray[Any]
    if isinstance(value, Texts):
        found = _among(spellings(column).matching(value.cells, value.phrases), rows.codes(column))
    elif isinstance(value, RowSet):
        wanted = np.zeros(column.coded[1] + 1, dtype=bool)
        wanted[value.codes(column)] = True
        wanted[-1] = False
        found = _among(wanted, rows.codes(column))
    else:
        keys = rows.keys(column)
        found = np.zeros(len(keys), dtype=bool)
        for low, high in spans_of(value):
            found |= keys == low if low == high else (keys >= low) & (keys <= high)
    return found


def _among(wanted: Mask, codes: NDArray[np.int32]) -> Mask:
    """Comparing with one code is ten times as quick as looking each up. A blank is never wanted."""
    found: Mask = codes == int(wanted.argmax()) if np.count_nonzero(wanted) == 1 else wanted.take(codes)
    return found


def require_period(value: Number | Ranges, column: Field) -> None:
    """Nothing is known of a time outside the data, so no rows there is not a true zero."""
    if column.is_timeline:
        for low, high in value.spans:
            if high < column.extent[0] or low > column.extent[1]:
                raise Undefined(f"No data for {say_span((low, high), column)}. {coverage(column)}")
    elif column.view in _MONTHS_IN and column.dates:
        first, last = (
            np.array(column.dates.extent).astype("datetime64[s]").astype("datetime64[M]").astype(int)
        )
        covered = np.arange(first, min(last, first + 11) + 1) % 12 // _MONTHS_IN[column.view] + 1
        if not any(((covered >= low) & (covered <= high)).any() for low, high in value.spans):
            asked = either(say_span(span, column) for span in value.spans)
            raise Undefined(f"No data for {asked}. {coverage(column.dates)}")


def coverage(column: Field) -> str:
    return f"{column.name} covers {say_span(column.extent, column)}."


def say_number(number: float, column: Field) -> str:
    if column.kind is Kind.DATE:
        return day_of(number)
    is_named = column.label and number % 1 == 0 and (column.view not in ("month", "quarter") or number > 1000)
    return column.say(number) if is_named else sql.number(number)


def say_span(span: Span, column: Field) -> str:
    return " to ".join(dict.fromkeys(say_number(end, column) for end in span))


def say_result(value: Rendered) -> str:
    """An earlier number or earlier rows. Brackets show where their own conditions end."""
    said = value if value.endswith(" of all rows") and " where " not in value else f"({value})"
    return f"that of {said}" if ROWS in value.term.types else said


def say_match(value: Rendered, column: Rendered, negated: bool) -> str:
    if ROWS in value.term.types:
        return f"{column} {'never ' * negated}occurs in ({value})"
    if isinstance(value.term, Call):
        return f"{column} is {_any_of([say_result(value)], negated)}"
    literal = value.term.value
    if not isinstance(literal, Texts):
        spans = [say_span(span, column.term.value) for span in sorted(literal.spans)]
        return f"{column} is {_any_of(['from ' * (' to ' in span) + span for span in spans], negated)}"
    cells, phrases = (
        [*map(quoted, sorted(texts, key=str.lower))] for texts in (literal.cells, literal.phrases)
    )
    tests = [f"is {_any_of(cells, negated)}"] if cells else []
    tests += [f"{'does not mention' if negated else 'mentions'} {either(phrases)}"] if phrases else []
    return f"{column} {(' and ' if negated else ' or ').join(tests)}"


def _any_of(values: list[str], negated: bool) -> str:
    if negated and len(values) > 1:
        return f"neither {' nor '.join(values)}"
    return "not " * negated + either(values)


def bound_sql(number: float, column: Field) -> str:
    return f"DATE '{day_of(number)}'" if column.kind is Kind.DATE else sql.number(number)


def by_day_sql(column: Rendered) -> str:
    return f"{column}::DATE" if column.term.value.has_times else column


def match_sql(value: Rendered, column: Rendered) -> str:
    literal, field = value.term.value, column.term.value
    if isinstance(literal, RowSet):
        return f"{column} IN (SELECT {column} FROM {value})"
    if isinstance(literal, Number):
        return f"{column} = {sql.comparable(value)}"
    if isinstance(literal, Texts):
        words = f"' ' || regexp_replace(lower({column}), '{NOT_A_WORD}', ' ', 'g') || ' '"
        tests = [f"contains({words}, {sql.string(f' {phrase} ')})" for phrase in literal.phrases]
        if literal.cells:
            # The export spells each value one way, so that spelling needs no `lower`.
            codes = spellings(field).matching(literal.cells, ()).nonzero()[0]
            spelt = field.column.encoded[1].take(codes).to_pylist()
            tests.append(f"{column} IN ({', '.join(map(sql.string, spelt or literal.cells))})")
    else:
        tests = [
            f"{by_day_sql(column)} BETWEEN {bound_sql(low, field)} AND {bound_sql(high, field)}"
            for low, high in literal.spans
        ]
    return tests[0] if len(tests) == 1 else f"({' OR '.join(tests)})"
