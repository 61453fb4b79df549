"""Ways in which a program can use all of a question's values and still plainly say something else."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from denota.language.question import Question, name_words, word_before
from denota.language.terms import Call, Term
from denota.language.world import Item
from denota.tables.fields import Field
from denota.tables.linking.exemptions import Exemption, left_out
from denota.tables.linking.measures import base_said
from denota.tables.linking.modifiers import swaps_a_modifier
from denota.tables.linking.numbers import TOTALLING
from denota.tables.linking.siblings import are_siblings
from denota.tables.linking.signals import Feature
from denota.tables.literals import Texts, words_of
from denota.tables.operators.filters import DOWNWARD, NEGATIONS, UPWARD
from denota.tables.operators.types import QUANTITY
from denota.tables.results import RowSet

_DENIALS = {"not", "never", "except", "excluding"}
_NEGATIONS = {*NEGATIONS.split()}
_DENYING = {"where_not", "without", "blank", "exceeds", "equals", "minus", "subtract", "difference", "same"}
_UP, _DOWN = ({*words.split()} - {"than", "least", "most", "top"} for words in (UPWARD, DOWNWARD))
_GOES_UP = {"above": True, "at_least": True, "below": False, "at_most": False}
_RISING = {"chang", "increas", "grow", "grew", "growth", "rise", "rose", "up", "gain"}
_FALLING = {"decreas", "fall", "fell", "drop", "declin", "down", "shrink", "reduct"}
_RATES = {"rate", "ratio", "avg", "average"}
_COMBINING = {"total", "sum", "average", "mean", "median"}
_FOR_EACH = {"each", "every", "by", "per", "list", "show", "are", "were"}
_SIDES = {"home", "away", "host", "hosted", "visitor", "visiting", "visit"}
_ADDS_UP_OVER_TIME = re.compile(r"\bhow much ha(?:ve|s)\b|\bso far\b|\bto date\b", re.IGNORECASE)


def objection(
    question: Question, items: Sequence[Item], exemptions: Sequence[Exemption], program: Call
) -> str | None:
    """Why the program is not to be given as the answer, if there is a reason."""
    used = _items_of(program)
    explained = {word for item in used for word in item.explains}
    return (
        left_out(question, exemptions, explained, program)
        or _ignores_a_denial(question, used, program)
        or _runs_backwards(question, program)
        or _adds_what_does_not_add(question, program)
        or _lists_what_is_to_be_combined(question, explained, program)
        or _counts_an_amount(question, items, used, program)
        or swaps_a_modifier(question, items, used)
        or _counts_one_side(question, items, used, program)
    )


def _items_of(term: Term) -> set[Item]:
    terms = term.constants() if isinstance(term, Call) else (term,)
    return {each for each in terms if isinstance(each, Item)}


def _ignores_a_denial(question: Question, used: set[Item], program: Call) -> str | None:
    words = question.words
    denials = [
        (place - 2 * (word == "t"), place)
        for place, word in enumerate(words)
        # Neither "isn't it" nor "or not" rules anything out.
        if (word in _DENIALS and word_before(place, question) != "or")
        or (word == "t" and place > 2 and words[place - 1] in "'’" and words[place - 2] != "can")
    ]
    if len(denials) != 1 or any(
        Feature.UNSPOKEN in item.features
        or item.text == "0"  # a flag's "no", even where the question says 0 of something else
        or denials[0][1] in item.explains
        or not _NEGATIONS.isdisjoint(words_of(item.wording))
        for item in used
    ):
        return None
    later = words[denials[0][1] :]
    directions = {word in _UP for word in later if word in _UP or word in _DOWN}
    names = [step.operator.name for step in program.steps()]
    if "until" in later and _GOES_UP.keys().isdisjoint(names):  # "not due until July" is due in July
        return None
    for name in names:
        # "Not since May" is before May, so a comparison is a denial unless it runs the way that is denied.
        if name in _DENYING or (name in _GOES_UP and directions != {_GOES_UP[name]}):
            return None
    return (
        f'The likeliest reading leaves out "{question.quote(denials[0])}", so it would answer the opposite.'
    )


def _runs_backwards(question: Question, program: Call) -> str | None:
    """A change from April to May is May's less April's. A fall may be given with either sign."""
    name = program.operator.name
    if name not in ("minus", "change", "is_more", "is_less"):
        return None
    first, second = map(_items_of, program.arguments)
    places = [
        min((word for item in own if not item.phrase for word in item.explains), default=0)
        for own in (first - second, second - first)
    ]
    start, end = sorted(places)
    lead = question.words[:start]
    is_a_span = "between" in lead or ("from" in lead and "to" in question.words[start:end])
    rises, falls = (not roots.isdisjoint(question.stems) for roots in (_RISING, _FALLING))
    if rises == falls or not is_a_span or (falls and name == "minus"):
        return None
    starts_first = {"minus": False, "change": True, "is_more": falls, "is_less": rises}[name]
    if starts_first == (places[0] == start):
        return None
    return "The likeliest reading takes the change in the wrong direction."


def _adds_what_does_not_add(question: Question, program: Call) -> str | None:
    if program.operator.name != "sum" or not TOTALLING.isdisjoint(question.words):
        return None
    rows, column = program.arguments
    field: Field = column.value
    if field.view or len(rows.value) < 2:
        return None
    if not _RATES.isdisjoint(name_words(field.name)):
        reason = "is a rate"
    elif _ADDS_UP_OVER_TIME.search(question.text):  # the same fee may be paid again and again
        return None
    elif key := next((key for key in _keys_fixed(program, rows.value) if _repeats_with(field, key)), None):
        reason = f"only repeats for each {key.name}"
    else:
        return None
    return f"The likeliest reading adds up {field.name}, which {reason}. Ask for its average or its total."


def _lists_what_is_to_be_combined(question: Question, explained: set[int], program: Call) -> str | None:
    """A total is one number, unless the word is part of a header or there is one for each of something."""
    if program.operator.name != "select" or not _FOR_EACH.isdisjoint(question.words):
        return None
    rows, column = program.arguments
    if rows.value.grouping or len(program.value.rows) < 2 or QUANTITY not in column.types:
        return None
    for place, word in enumerate(question.words):
        if word in _COMBINING and place not in explained and place + 1 in getattr(column, "explains", ()):
            return f'The likeliest reading leaves out "{question.written[place]}", and only lists the values.'
    return None


def _keys_fixed(program: Call, rows: RowSet) -> Iterator[Field]:
    for step in program.steps():
        if step.operator.name == "where":
            _, value, column = (argument.value for argument in step.arguments)
            if isinstance(value, Texts) and len(value.cells) == 1 and not np.ptp(rows.codes(column)):
                yield column


def _repeats_with(field: Field, key: Field) -> bool:
    codes, count = key.coded
    of_code = np.full(count + 1, np.nan)
    of_code[codes] = field.numbers
    return count > 2 and np.array_equal(of_code[codes], field.numbers, equal_nan=True)


def _counts_an_amount(
    question: Question, items: Sequence[Item], used: set[Item], program: Call
) -> str | None:
    """ "How many billable hours" is no count of rows, where a column holds hours."""
    if program.operator.name != "count" or "many" not in question.words:
        return None
    for place in (place for place in question.places if place > question.words.index("many")):
        word = question.words[place]
        if not question.is_content(place):
            break
        if word.endswith("s"):
            named = [item for item in items if item.explains.get(place, 0) >= 0.5 and not item.parent]
            is_measure = base_said(word) and word not in ("days", "weeks", "nights")  # a row may be one
            if is_measure and named and all(QUANTITY in item.types and item not in used for item in named):
                return f"The likeliest reading counts rows, and not {word}."
            break
    return None


def _counts_one_side(question: Question, items: Sequence[Item], used: set[Item], program: Call) -> str | None:
    """A team's games are in two columns, unless the question says which."""
    if program.operator.name != "count" or not _SIDES.isdisjoint(question.words):
        return None
    sides = [
        item
        for item in items
        if Feature.WHOLE_CELL in item.features
        and item.parent
        and not _SIDES.isdisjoint(name_words(item.parent.wording))
    ]
    for own, other in ((own, other) for own in sides if own in used for other in sides):
        assert own.parent and other.parent
        is_the_same = own.text == other.text and are_siblings(own.parent.value, other.parent.value)
        if is_the_same and other.parent not in used and word_before(min(own.explains), question) != "at":
            return (
                f"{own.wording} is in both {own.parent.wording} and {other.parent.wording},"
                " and the likeliest reading looks in only one."
            )
    return None
