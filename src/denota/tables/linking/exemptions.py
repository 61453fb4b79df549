"""Conditions that a program may meet by its shape or by a column, without a value for their words."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import partial
from typing import NamedTuple

from denota.language.numerals import plain
from denota.language.question import Question
from denota.language.terms import Call
from denota.language.world import say_left_out
from denota.tables.fields import Field
from denota.tables.linking.mentions import Mention
from denota.tables.literals import Number
from denota.tables.operators.types import QUANTITY
from denota.tables.table import Kind


class Exemption(NamedTuple):
    words: tuple[int, ...]
    applies_to: Callable[[Call], bool]
    reason: str = ""
    """What to say of a program that it does not apply to, if not that the words are left out."""


def left_out(
    question: Question, exemptions: Iterable[Exemption], explained: Set[int], program: Call
) -> str | None:
    for words, applies_to, reason in exemptions:
        if explained.isdisjoint(words) and not applies_to(program):
            return reason or say_left_out(question, words)
    return None


def takes_one_amount(program: Call) -> bool:
    """What is left "at the end of March" is in that month's last row, or in its only one."""
    if program.operator.name not in ("select", "value"):
        return False
    rows, column = program.arguments
    return QUANTITY in column.types and len(rows.value) == 1


def reads_a_column(program: Call) -> bool:
    """ "How many faulty bikes" may be in a column of another name, and "launch days" are any dates."""
    name, column = program.operator.name, program.arguments[-1]
    if name == "count_distinct":
        return isinstance(column.value, Field) and column.value.kind is Kind.DATE
    return name in ("sum", "select", "value") and QUANTITY in column.types


def numbers_in_headers(
    stated: Sequence[tuple[int, ...]], mentions: Sequence[Mention], columns: Sequence[Field]
) -> Iterator[Exemption]:
    """The 65 of "how many over 65" is met by `Over65`."""
    numbers = {m.words: plain(m.literal.value) for m in mentions if isinstance(m.literal, Number)}
    for words in filter(numbers.__contains__, stated):
        if holders := [field for field in columns if numbers[words] in re.findall(r"\d+", field.name)]:
            yield Exemption(words, partial(_uses_one_of, holders))


def _uses_one_of(fields: Sequence[Field], program: Call) -> bool:
    return any(constant.value is field for constant in program.constants() for field in fields)
