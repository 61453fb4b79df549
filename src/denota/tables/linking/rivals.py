"""Where words could be a cell, a number or a date, the readings that a surer one rules out."""

import re
from collections.abc import Sequence

from denota.language.question import Question, word_before
from denota.tables.cell_parts import MONTH
from denota.tables.linking.mentions import Mention
from denota.tables.linking.patterns import lazy
from denota.tables.linking.signals import Feature

_ONLY_A_DATE = lazy(r"^\d+([-/.])\d+\1\d+$|^\dq|^q\d[-/]|^[a-z]+-\d\d$|\b(?:quarter|qtr) \d\b", re.IGNORECASE)
_CODE = re.compile(r"[A-Za-z]+[-_]?\d+")
_BEARING = re.compile(r"\b(?:north|south)[ -](?:east|west)(?:ern)?\b", re.IGNORECASE)
_MONTH = lazy(rf"\b(?:{MONTH})\b", re.IGNORECASE)


def without_rivals(
    cells: Sequence[Mention],
    numbers: Sequence[Mention],
    periods: Sequence[Mention],
    cycles: Sequence[Mention],
    question: Question,
) -> list[Mention]:
    # The 3 and the 5 of 2021-03-05 are no numbers, nor is the 50 of an age or the 7 of `P007`.
    used_up = {
        word
        for period in periods
        if (period.only_as and Feature.RANGE in period.features)
        or (Feature.PERIOD in period.features and _ONLY_A_DATE().search(question.quote(period.words)))
        for word in period.words
    }
    codes = {
        cell.words
        for cell in cells
        if Feature.SUBSTITUTE in cell.features
        and question.quote(cell.words).isdigit()
        and _CODE.fullmatch(str(cell.literal))
        and not question.is_followed_by_content(cell.words[-1])
    }
    # Nor is a cell such as `737-800` a range, when it is written just as the table has it.
    used_up.update(
        word
        for cell in cells
        if Feature.WHOLE_CELL in cell.features
        and re.fullmatch(r"\d+-\d+", str(cell.literal))
        and question.quote(cell.words).removesuffix("s") == str(cell.literal)
        and word_before(cell.words[0], question) not in ("between", "from")
        for word in cell.words
    )
    timed = [number for number in numbers if Feature.TIME in number.features]
    dated = {word for mention in (*periods, *timed) for word in mention.words}
    months = {
        period.words
        for period in periods
        if word_before(period.words[0], question) in ("in", "during", "since")
    }
    return [
        # "In May" is not about someone called May.
        *(
            cell
            for cell in cells
            if not (cell.words in months and _is_a_person(cell)) and not _is_half_a_bearing(cell, question)
        ),
        *(
            number
            for number in numbers
            if number.words not in codes
            and (Feature.YEAR_LIKE in number.features or not used_up.issuperset(number.words))
        ),
        *periods,
        *(cycle for cycle in cycles if dated.isdisjoint(cycle.words)),  # "last Friday" is not every Friday
    ]


def _is_a_person(cell: Mention) -> bool:
    """Whether a month's name stands in a column that has no other."""
    assert cell.literal.suits
    (field,) = cell.literal.suits
    values = field.first_values
    dated = [value for value in values if _MONTH().search(value)]
    return len(dated) == 1 and len(values) > 2 and not any(map(str.isdigit, dated[0]))


def _is_half_a_bearing(cell: Mention, question: Question) -> bool:
    """The "South East" is neither the `South` nor the `East`."""
    return len(cell.words) == 1 and any(
        cell.words[0] in question.words_in(*match.span()) for match in _BEARING.finditer(question.text)
    )
