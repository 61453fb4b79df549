"""The fields that each column offers: itself, and its views."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from denota.language.numerals import plain
from denota.tables import cell_parts as parts
from denota.tables.fields import DAY, Field, Floats
from denota.tables.reading.units import conversion, known_unit
from denota.tables.table import Column, Kind

SAMPLE = 100
"""How many distinct cells decide which views a column has."""
PARAGRAPH = 300
"""A cell of so many characters is no number, date or name, whatever it holds."""

_ODD_START = re.compile(r"[-−–]?(?P<currency>[$€£]?)(?P<digits>\d(?:[\d.,]*\d)?) ?(?P<word>%|[A-Za-z]*)")
_UNCLEAR_DIGITS = re.compile(r",\d\d?$|\..*[.,]")  # the other decimal mark
_MORE_DIGITS = re.compile(r"([-/])\d+\1\d| \d{3}\b| \d+/\d")  # a date, thousands or a fraction

_WORDINGS = {
    "number2": "second number", "last_year": "last year", "span": "years spanned", "month_name": "month",
    "month": "year and month", "quarter_name": "quarter", "quarter": "year and quarter",
    "month_day": "month and day", "head": "first part", "tail": "last part", "parts": "number of parts",
}  # fmt: skip


def fields_of(column: Column) -> list[Field]:
    """The column's own field comes first."""
    numbers = column.numbers if column.kind is Kind.NUMBER else column.dates
    own = Field(column.name, column.kind, (column,), cells=lambda: column)
    if column.kind is Kind.TEXT:
        return [own] if column.is_identifier else [own, *_text_views(column)]
    assert numbers is not None
    own = replace(own, compute=lambda: numbers, unit=column.unit, notes=column.notes)
    return [own, *_calendar_views(own)] if column.kind is Kind.DATE else [own]


def _view(
    column: Column, view: str, compute: Callable[[], Floats] | None, kind: Kind = Kind.NUMBER, **rest: Any
) -> Field:
    return Field(f"{column.name} ({_WORDINGS.get(view, view)})", kind, (column,), compute, view, **rest)


def _named(names: Sequence[str]) -> dict[str, Any]:
    by_number: dict[float, str] = dict(enumerate(names, 1))
    return {
        "label": lambda number: by_number.get(number) or plain(number),
        "label_sql": f"{list(names)}[{{}}::INT]",
    }


def _calendar_views(dates: Field) -> Iterator[Field]:
    def view(name: str, whole: Callable[[], NDArray[np.integer]], **rest: Any) -> Field:
        """Integers divide many times faster than floats, so the blanks are put back afterwards."""

        def compute() -> Floats:
            return np.where(np.isnan(dates.numbers), np.nan, whole())

        return _view(dates.sources[0], name, compute, notes=dates.notes, dates=dates, **rest)

    @cache
    def months() -> NDArray[np.int32]:
        """Since the year 0."""
        return days().astype("datetime64[D]").astype("datetime64[M]").astype(np.int32) + 1970 * 12

    def days() -> NDArray[np.int64]:
        return seconds() // DAY

    def seconds() -> NDArray[np.int64]:
        return np.nan_to_num(dates.numbers).astype(np.int64)

    if math.isnan(dates.extent[0]):
        return
    yield view("year", lambda: months() // 12)
    yield view("month_name", lambda: months() % 12 + 1, **_named(parts.MONTHS))
    if dates.view and dates.sources[0].dates is None:
        return  # a loose date may lack its day, so finer periods would be made up
    yield view("quarter_name", lambda: months() % 12 // 3 + 1, **_named(["Q1", "Q2", "Q3", "Q4"]))
    yield view("weekday", lambda: (days() + 3) % 7 + 1, **_named(parts.WEEKDAYS))
    yield view(
        "month",
        lambda: months() // 12 * 100 + months() % 12 + 1,
        label=lambda number: f"{int(number) // 100}-{int(number) % 100:02}",
        label_sql="printf('%d-%02d', {0}::INT // 100, {0}::INT % 100)",
    )
    yield view(
        "quarter",
        lambda: months() // 12 * 10 + months() % 12 // 3 + 1,
        label=lambda number: f"{int(number) // 10}-Q{int(number) % 10}",
        label_sql="printf('%d-Q%d', {0}::INT // 10, {0}::INT % 10)",
    )
    if dates.has_times:
        yield view("day", lambda: days() * DAY, kind=Kind.DATE)
        yield view("hour", lambda: seconds() % DAY // 3600)


def _text_views(column: Column) -> Iterator[Field]:
    values = column.encoded[1]
    spread = values.take(np.arange(0, len(values), len(values) // SAMPLE + 1))
    sample = [cell[:PARAGRAPH] for cell in spread.to_pylist()]
    if not sample:
        return

    def share(parse: Callable[[str], float]) -> float:
        return sum(not math.isnan(parse(cell)) for cell in sample) / len(sample)

    def view(name: str, parse: Callable[[str], float], **rest: Any) -> Field:
        return _view(column, name, lambda: _parsed(column, parse), **rest)

    has_digits = any(character.isdigit() for cell in sample for character in cell)
    if column.numbers is not None:
        yield _completed(column, "number", column.numbers, partial(_odd_number, column), Kind.NUMBER)
        return
    if column.dates is not None:
        yield (dates := _completed(column, "date", column.dates, parts.first_date, Kind.DATE))
        yield from _calendar_views(dates)
        return
    if sum(len(cell) == PARAGRAPH for cell in sample) > len(sample) / 2:
        yield from _list_views(column, sample)
        return
    if share(parts.month_and_day) >= 0.5:
        if share(parts.first_year) >= 0.5:
            yield (dates := view("date", parts.first_date, kind=Kind.DATE))
            yield from _calendar_views(dates)
        else:
            yield view("month_name", lambda cell: parts.month_and_day(cell) // 100, **_named(parts.MONTHS))
            if has_digits:
                yield view("month_day", parts.month_and_day)
    elif has_digits and share(parts.duration) >= 0.4:
        yield view("duration", parts.duration_or_number)
        if share(parts.hour_of_day) == 1:
            yield view("hour", parts.hour_of_day)
    elif has_digits and share(parts.first_year) >= 0.5:
        yield view("year", parts.first_year)
    elif has_digits and share(parts.first_number) >= 0.3:
        yield view("number", parts.first_number)
        if share(parts.second_number) >= 0.4:
            yield view("number2", parts.second_number)
    if has_digits and sum(parts.years_spanned(cell) > 0 for cell in sample) >= 0.3 * len(sample):
        yield view("last_year", parts.last_year)
        yield view("span", parts.years_spanned)
    elif has_digits and share(parts.score_margin) >= 0.5 and share(parts.month_and_day) < 0.5:
        yield view("margin", parts.score_margin)
        yield view("total", parts.score_total)
    elif share(parts.month_and_day) < 0.5:
        yield from _name_views(column, sample)
        yield from _list_views(column, sample)


def _name_views(column: Column, sample: list[str]) -> Iterator[Field]:
    def split(take: Callable[[str], str | None]) -> Column:
        codes, values = column.encoded
        taken = pa.array([take(cell) for cell in values.to_pylist()], pa.string())
        return Column(column.name, taken.take(pa.array(codes, mask=codes < 0)))

    if sum(parts.tail(cell) is not None for cell in sample) >= 0.35 * len(sample):
        yield _view(column, "head", None, Kind.TEXT, cells=lambda: split(parts.head))
        yield _view(column, "tail", None, Kind.TEXT, cells=lambda: split(parts.tail))


def _list_views(column: Column, sample: list[str]) -> Iterator[Field]:
    counts = [parts.part_count(cell) for cell in sample]
    if len(set(counts)) > 2 or (len(set(counts)) == 2 and any("\n" in cell for cell in sample)):
        yield _view(column, "parts", lambda: _parsed(column, parts.part_count))


def _odd_number(column: Column, cell: str) -> float:
    """A cell such as `12 (est.)`, in its column's unit. It has no number if that could be misread."""
    if (in_seconds := conversion("s", column.unit)) and not math.isnan(time := parts.seconds_in_words(cell)):
        return time * in_seconds
    number, start = parts.leading_number(cell), _ODD_START.match(cell)
    if start is None:
        return number
    if _UNCLEAR_DIGITS.search(start["digits"]) or _MORE_DIGITS.match(cell, start.end("digits")):
        return math.nan
    if not start["currency"] and start["word"] in ("k", "K", "M", "bn"):
        return math.nan
    unit = known_unit(start["currency"] or start["word"])
    if not column.unit or not (unit or start["word"] == "p"):
        return number
    return number * (conversion(unit or "", column.unit) or math.nan)


def _parsed(column: Column, parse: Callable[[str], float]) -> Floats:
    codes, values = column.encoded
    return np.array([*map(parse, values.to_pylist()), math.nan], dtype=np.float64)[codes]


def _completed(column: Column, view: str, known: Floats, parse: Callable[[str], float], kind: Kind) -> Field:
    """What the reader parsed, with its odd cells, such as `12 (est.)`, read as far as they can be."""
    codes, values = column.encoded
    odd_rows = np.flatnonzero(np.isnan(known) & (codes >= 0))
    odd_codes, inverse = np.unique(codes[odd_rows], return_inverse=True)
    odd_cells = values.take(odd_codes).to_pylist()
    readings = np.array([parse(cell) for cell in odd_cells], dtype=np.float64)
    numbers = known.copy()
    numbers[odd_rows] = readings[inverse]
    field = _view(column, view, lambda: numbers, kind, unit=column.unit, notes=column.notes)
    for cell, reading in zip(odd_cells, readings.tolist(), strict=True):
        if not math.isnan(reading):
            note = f'In {column.name}, cells like "{cell[:40]}" were read as {field.say(reading)}.'
            return replace(field, notes=(*field.notes, note))
    return field
