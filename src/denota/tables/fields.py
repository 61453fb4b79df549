"""A field is what a program calls a column: a real one, a view of one, or arithmetic on two."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from denota.language.numerals import plain
from denota.tables.table import Column, Kind

Floats = NDArray[np.float64]
Index = NDArray[np.intp]
DAY = 86_400
MAX_DECIMALS = 8

_AMOUNT = re.compile(
    r"price|cost|\brent|salary|\bpay\b|amount|sales|revenue|total|balance|weight|height|area|size|points|score|rating|"
    r"calorie|kcal|\bcount\b|units|qty|quantity|attendance|capacity|votes",
    re.IGNORECASE,
)
"""Headers whose numbers are not years, even if all lie between 1700 and 2100."""


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    """As a reading says it, and as the exported table heads it."""
    kind: Kind
    sources: tuple[Column, ...]
    compute: Callable[[], Floats] | None = None
    """Each row's number or date. Text has none."""
    view: str = ""
    cells: Callable[[], Column] | None = None
    """The text that stands for each row in an answer, unless it is made from the number."""
    label: Callable[[float], str] | None = None
    """Names a number that is a period, as `March` names month 3."""
    label_sql: str = "{}"
    is_exact: bool = True
    """False after arithmetic that may leave noise in the last digits."""
    unit: str = ""
    notes: tuple[str, ...] = ()
    dates: "Field | None" = None
    """For a view such as the month, the dates that it is taken from."""

    @cached_property
    def column(self) -> Column | None:
        return self.cells() if self.cells else None

    @cached_property
    def numbers(self) -> Floats:
        """Each row's number, date in seconds or, for text, place in the alphabet. NaN where blank."""
        if self.compute:
            return self.compute()
        assert self.column
        codes, values = self.column.encoded
        ranks = pc.rank(pc.utf8_lower(values)).to_numpy().astype(np.float64)
        return np.append(ranks, np.nan)[codes]

    @cached_property
    def first_values(self) -> tuple[str, ...]:
        """Enough of its column's distinct cells to tell what they are like."""
        return tuple(self.sources[0].encoded[1][:200].to_pylist())

    @cached_property
    def coded(self) -> tuple[NDArray[np.int32], int]:
        """Each row's code (-1 if blank), equal where the values are, and how many codes there are."""
        if self.kind is Kind.TEXT:
            assert self.column
            codes, values = self.column.encoded
            return codes, len(values)
        # Adding zero makes -0.0 the same value as 0.0.
        keys = (self.numbers if self.is_exact else settled(self.numbers)) + 0.0
        encoded = pa.array(keys, mask=np.isnan(keys)).dictionary_encode()
        return encoded.indices.fill_null(-1).to_numpy(), len(encoded.dictionary)

    @cached_property
    def extent(self) -> tuple[float, float]:
        """The least and greatest number, or NaN twice."""
        numbers = np.append(self.numbers, np.nan)
        return float(np.fmin.reduce(numbers)), float(np.fmax.reduce(numbers))

    @cached_property
    def known(self) -> Floats:
        """The numbers, less blanks."""
        return self.numbers[~np.isnan(self.numbers)] if self.has_blanks else self.numbers

    @cached_property
    def distinct(self) -> Floats:
        """The numbers that occur, in order."""
        return np.unique(self.known)

    @cached_property
    def is_whole(self) -> bool:
        return not (np.floor(self.numbers) < self.numbers).any()

    @cached_property
    def decimals(self) -> int | None:
        """How many decimal places the numbers have, if few. Rounding a sum to them makes it exact."""
        if not self.is_exact:
            return None
        left = self.known
        for places in range(MAX_DECIMALS + 1):
            left = left[rounded(left, places) != left]
            if not len(left):
                return places
        return None

    @cached_property
    def has_blanks(self) -> bool:
        return bool((self.coded[0] < 0).any() if self.kind is Kind.TEXT else np.isnan(self.numbers).any())

    @cached_property
    def has_times(self) -> bool:
        return self.kind is Kind.DATE and bool((np.floor(self.numbers / DAY) * DAY < self.numbers).any())

    @cached_property
    def has_percent_signs(self) -> bool:
        """Whether the cells say `12%`. A `%` in the header alone may stand over 12 or over 0.12."""
        cells = self.sources[0].encoded[1][:20].to_pylist() if self.unit == "%" else ()
        return any("%" in cell for cell in cells)

    @cached_property
    def is_year(self) -> bool:
        if (
            self.view.endswith("year")
            or self.kind is not Kind.NUMBER
            or self.view not in ("", "number", "number2")
        ):
            return self.view.endswith("year")
        low, high = self.extent
        named = re.search("year|yr|season|date", self.name, re.IGNORECASE)
        if not named and _AMOUNT.search(self.name):
            return False
        return (1000 if named else 1700) <= low <= high <= 2100 and self.is_whole and not self.unit

    @property
    def is_timeline(self) -> bool:
        """Whether the numbers run on through time, as years do and the names of months do not."""
        return self.kind is Kind.DATE or self.is_year or self.view in ("month", "quarter")

    @property
    def is_period(self) -> bool:
        return self.kind is Kind.DATE or self.label is not None or self.view == "hour" or self.is_year

    def say(self, number: float) -> str:
        """One of this field's numbers as an answer gives it."""
        if self.kind is Kind.DATE:
            return iso(number)
        return self.label(number) if self.label else plain(number)

    def labels(self, index: Index) -> list[str | None]:
        """These rows' values as an answer gives them."""
        if self.column is None:
            return [None if number != number else self.say(number) for number in self.numbers[index].tolist()]
        if self.kind is Kind.TEXT:
            codes, values = self.column.encoded
            chosen = codes[index]
            return list(values.take(pa.array(chosen, mask=chosen < 0)).to_pylist())
        return list(self.column.cells.take(index).to_pylist())


@dataclass(frozen=True, eq=False)
class Pair:
    """Two fields side by side, to group by or to list together."""

    parts: tuple[Field, Field]


MEASURE = Field("value", Kind.NUMBER, (), view="measure")
"""The number that a grouping gives each group."""


def parts_of(key: Field | Pair) -> tuple[Field, ...]:
    return key.parts if isinstance(key, Pair) else (key,)


def iso(seconds: float) -> str:
    return str(np.datetime64(int(seconds), "s")).replace("T", " ").removesuffix(" 00:00:00")


def rounded(numbers: Floats, places: int | None) -> Floats:
    if places is None:
        return numbers
    with np.errstate(all="ignore"):
        # Past 2**53 a number has no digits left to round, and scaling it would only add noise.
        return np.where(np.abs(numbers) < 2**53 / 10**places, np.round(numbers, places), numbers)


def settled(numbers: Floats) -> Floats:
    """Rounded to 13 significant digits, so that 0.3 / 3 ties with 0.1."""
    with np.errstate(all="ignore"):
        scale = 10.0 ** np.clip(12 - np.floor(np.log10(np.abs(numbers))), -300, 300)
        digits: Floats = np.round(numbers * scale) / scale
    return digits
