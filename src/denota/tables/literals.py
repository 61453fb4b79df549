"""The literal values of table programs, and how programs write them."""

import calendar
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from denota.errors import InputError
from denota.language.numerals import plain
from denota.language.operators import UNKNOWN
from denota.language.programs import STRING
from denota.language.question import WORD
from denota.language.terms import Constant
from denota.tables.fields import DAY, Field, iso
from denota.tables.table import Kind

TEXT, FRAGMENT, NUMBER, RANGE, COUNT = "text", "fragment", "number", "range", "whole number"
OPPOSITES = "opposites"
LIMIT = "limit"
"""A value to compare with and never to equal, as today is for "overdue"."""
CONDITION = "condition"
"""A range that is a whole condition, as "over 50" is of dates of birth, and no limit to compare with."""

NOT_A_WORD = r"[^\pL\pN\pM]+"
"""What parts words in a cell, for Arrow and DuckDB alike."""

Span = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Literal:
    suits: frozenset[Field] | None = None
    """The only fields that the linker offers this value for, if it knows."""

    def fits(self, field: Field) -> bool:
        return field.kind is self.kind and (self.suits is None or field in self.suits)

    @property
    def kind(self) -> Kind:
        return Kind.NUMBER


@dataclass(frozen=True)
class Texts(Literal):
    """Any of some whole cells, or of some phrases whose words stand together in a cell."""

    cells: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()

    @property
    def kind(self) -> Kind:
        return Kind.TEXT

    def __str__(self) -> str:
        return (self.cells + self.phrases)[0]


@dataclass(frozen=True)
class Number(Literal):
    """A literal, or the result of a step."""

    value: float
    unit: str = ""
    is_exact: bool = True

    @property
    def spans(self) -> tuple[Span, ...]:
        return ((self.value, self.value),)


@dataclass(frozen=True)
class Ranges(Literal):
    """Any of some ranges of numbers or of dates. Both ends are included."""

    spans: tuple[Span, ...]
    is_date: bool = False

    @property
    def kind(self) -> Kind:
        return Kind.DATE if self.is_date else Kind.NUMBER


def days(first: date, last: date) -> Span:
    return calendar.timegm(first.timetuple()), calendar.timegm(last.timetuple()) + DAY - 1


def day_of(seconds: float) -> str:
    return iso(seconds // DAY * DAY)


def ordinal(number: int) -> str:
    return (
        f"{number}{'th' if 10 <= number % 100 <= 20 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
    )


def either(words: Iterable[str]) -> str:
    *most, last = words
    return f"{', '.join(most)} or {last}" if most else last


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def constant(literal: Texts | Number | Ranges) -> Constant:
    """The literal with its types and its one spelling."""
    if isinstance(literal, Texts):
        members = sorted(map(quoted, literal.cells), key=str.lower)
        members += sorted(f"~{quoted(phrase)}" for phrase in literal.phrases)
        types = {TEXT}
    else:
        write = day_of if literal.kind is Kind.DATE else lambda number: plain(number, 15)
        members = ["..".join(dict.fromkeys(map(write, span))) for span in sorted(literal.spans)]
        types = {RANGE}
        if isinstance(literal, Number):
            types = {NUMBER, COUNT} if literal.value >= 1 and literal.value % 1 == 0 else {NUMBER}
    text = members[0] if len(members) == 1 else f"{{{' '.join(members)}}}"
    return Constant(literal, frozenset(types), text, either(member.lstrip("~") for member in members))


def opposites(greater: str, lesser: str) -> Constant:
    """The two words from which a question asks to choose, as in "more or less"."""
    return Constant(
        (greater, lesser), frozenset({OPPOSITES}), f"{greater}/{lesser}", f"{greater} or {lesser}"
    )


_MEMBER = re.compile(rf"~?{STRING}|[^\s,]+")
_NUMBER = r"-?\d{1,60}(?:\.\d{1,60})?"
_DATE = r"\d{4}-\d\d-\d\d"


def parse_literal(atom: str) -> Constant:
    if re.fullmatch("[a-z]+/[a-z]+", atom):
        return opposites(*atom.split("/"))
    members = _MEMBER.findall(atom[1:-1] if atom[0] + atom[-1] == "{}" else atom)
    try:
        if members and all(re.fullmatch(f"~?{STRING}", member) for member in members):
            cells = tuple(_text(member) for member in members if member[0] != "~")
            phrases = tuple(" ".join(words_of(_text(member[1:]))) for member in members if member[0] == "~")
            if not all(cells + phrases):
                raise ValueError("it holds no text")
            bound = constant(Texts(cells, phrases))
            if len(cells) == len(members) == 1:
                bound.types |= {FRAGMENT, UNKNOWN}
            return bound
        ends = [member.split("..") for member in members]
        if members and all(re.fullmatch(rf"{_DATE}(\.\.{_DATE})?", member) for member in members):
            spans = tuple(days(date.fromisoformat(end[0]), date.fromisoformat(end[-1])) for end in ends)
            return constant(Ranges(spans, is_date=True))
        if re.fullmatch(_NUMBER, atom):
            return constant(Number(float(atom)))
        if members and all(re.fullmatch(rf"{_NUMBER}(\.\.{_NUMBER})?", member) for member in members):
            return constant(Ranges(tuple((float(end[0]), float(end[-1])) for end in ends)))
    except ValueError as error:
        raise InputError(f"{atom} is not a valid value: {error}") from None
    raise InputError(f'{atom} is not a variable, a [column], a "text", a number or a date')


def _text(written: str) -> str:
    return str(json.loads(written, strict=False)).encode().decode()  # a lone surrogate is refused here


def words_of(text: str) -> list[str]:
    return re.findall(WORD, text.lower())
