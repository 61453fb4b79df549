"""Settles each column's decimal mark and order of day and month, or admits that the file does not."""

from collections import Counter
from typing import NamedTuple

from denota.tables.reading.dates import WrittenDates
from denota.tables.reading.grid import Grid
from denota.tables.reading.numbers import WrittenNumbers

YEAR_LAST, YEAR_FIRST = "year last", "ymd"
"""The second is never chosen. It is the other reading against which an answer is checked."""


class Choice(NamedTuple):
    value: str
    is_doubtful: bool = False


def decimal_marks(columns: dict[int, WrittenNumbers], option: str | None, grid: Grid) -> dict[int, Choice]:
    evidence = {index: column.evidence() for index, column in columns.items()}

    # Where decimal commas are rare, one column's `1,2` may be a list, and proves nothing about another.
    can_borrow = grid.is_localised or any(column.has_both_marks for column in columns.values())

    def choose(index: int, column: WrittenNumbers) -> Choice:
        if settled := _settled(evidence, index, option, column.is_ambiguous):
            is_borrowed = settled.value == "," and not evidence[index] and not option
            return Choice(",", is_doubtful=True) if is_borrowed and not can_borrow else settled
        if grid.separator == ";":  # chosen by spreadsheets where the comma is taken
            return Choice(",", is_doubtful=True)
        if column.may_be_grouped_money:
            return Choice("," if column.has_short_whole_numbers else ".", is_doubtful=True)
        # Beside 987, 1,234 is thousands: a writer of three decimals would have put 987,000.
        are_thousands = column.has_commas and column.has_short_whole_numbers
        return Choice(".", is_doubtful=grid.is_localised and not are_thousands)

    return {
        index: choose(index, column)
        for index, column in columns.items()
        if column.is_ambiguous or evidence[index]
    }


def date_orders(columns: dict[int, WrittenDates], option: str | None, separator: str) -> dict[int, Choice]:
    if option == YEAR_FIRST:
        doubtful = {
            index: Choice(option) for index, column in columns.items() if column.may_start_with_year()
        }
        return date_orders(columns, None, separator) | doubtful
    monthly = (column.monthly_order() for column in columns.values() if column.is_ambiguous)
    likelier = next(filter(None, monthly), "dmy" if separator == ";" else "mdy")
    evidence = {index: column.evidence() for index, column in columns.items()}
    return {
        index: _settled(evidence, index, option, column.is_ambiguous)
        or (Choice("dmy") if column.is_dotted else Choice(likelier, is_doubtful=True))
        for index, column in columns.items()
        if column.is_ambiguous or evidence[index]
    }


def _settled(
    evidence: dict[int, Counter[str]], index: int, option: str | None, matters: bool
) -> Choice | None:
    """Go by the column's own cells, then the user's option, then the other columns."""
    own = evidence[index]
    if len(own) == 1:
        return Choice(next(iter(own)))
    if option:
        return Choice(option)
    if own:
        return Choice(own.most_common(1)[0][0], is_doubtful=matters)
    others = sum(evidence.values(), Counter[str]())
    return Choice(others.most_common(1)[0][0], is_doubtful=len(others) > 1) if others else None
