"""Which words of a question are conditions whatever else they are, so that no program may leave them out."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from denota.language.question import IDLE, STOP_WORDS, Question, fold, word_before
from denota.language.world import Item
from denota.tables.linking.mentions import Mention
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import Number, Texts

_BEFORE_A_COLUMN = {"which", "what", "how", "each", "every", "per"}
_BEFORE_A_TIME = {"in", "the", "during", "at", "over", "last", "this"}
_MAY_COUNT_ROWS = re.compile(r"(?:last|next) (?:\w+ )?(?:day|week|month|quarter|year)s?", re.IGNORECASE)
_DIRECTIONS = {"north", "south", "east", "west"}
_NOT_ALWAYS_DATES = {"today", "current", "previous", "prior"}
_AUXILIARIES = {"are", "were", "do", "does", "did", "have", "has", "had"}
_PAYING = {"charg", "pay", "earn", "get", "make", "cost", "bill"}
_SIGNS = {"negative", "positive"}
_IDLE_ADVERBS = {
    "currently", "presently", "actually", "exactly", "roughly", "approximately", "typically", "usually",
    "normally", "generally", "daily", "weekly", "monthly", "quarterly", "yearly", "annually", "hourly",
    "collectively", "respectively", "successfully", "early",
}  # fmt: skip


class Qualifier(NamedTuple):
    words: tuple[int, ...]
    may_be_a_column: bool
    """With the noun after it, which is no cell either."""


def conditions(
    question: Question, mentions: Sequence[Mention], otherwise_meant: Collection[int], cues: Collection[str]
) -> list[tuple[int, ...]]:
    """`otherwise_meant` are the words that name a column or the table."""
    wholes = [mention.literal for mention in mentions if mention.link is Link.NAMES_CELL]
    # "Men or women?" names every value of its column, and so rules no row out.
    idle = {
        literal.suits
        for literal in wholes
        for field in literal.suits or ()
        if 1 < field.coded[1] == len({other for other in wholes if other.suits == literal.suits})
    }
    found = (
        mention.words
        for mention in mentions
        if _is_plain(mention, question, cues)
        and not (mention.literal.suits in idle and {"or", "vs", "versus"}.intersection(question.words))
        and (Feature.PERIOD in mention.features or not all(word in otherwise_meant for word in mention.words))
    )
    return [*dict.fromkeys(found)]


def qualifiers(question: Question, items: Sequence[Item], named: Collection[int]) -> Iterator[Qualifier]:
    """Words that match nothing, though their place shows that they narrow the rows: "how many cargo
    planes", "neutered cats" where `Cat` is a cell, "worked remotely". `named` are the words that name a
    column or the table."""
    unknown = [tuple(word for word, _ in item.links) for item in items if Feature.UNKNOWN in item.features]
    cells = {word for item in items if unknown for word, link in item.links if link is Link.NAMES_CELL}
    for words in unknown:
        is_placed = words[0] and _narrows(words, question, cells, named)
        if is_placed and all(item.explains.keys().isdisjoint(words) for item in items):
            is_before_a_noun = len(words) == 1 and words[0] != question.places[-1]
            yield Qualifier(words, is_before_a_noun and words[0] + 1 not in cells)


def _narrows(
    words: tuple[int, ...], question: Question, cells: Collection[int], named: Collection[int]
) -> bool:
    before, last, head = word_before(words[0], question), question.words[words[-1]], words[-1] + 1
    if words[-1] == question.places[-1]:
        return before.endswith("ed") and last.endswith("ly") and last not in _IDLE_ADVERBS
    noun, verb = [*question.words[head : head + 2], ""][:2]
    if before != "many" or not re.search("..[^su]s$", noun) or not question.is_content(head):
        return False
    if last in IDLE or last in _SIGNS or last.endswith(("s", "est")):
        return False
    if len(words) > 1:  # "gift-wrapped"
        return True
    if head in named and head not in cells:  # "breakfast cereals" may be all the cereals
        return False
    # In "how many own cars?" the word is a verb, and in "enrolled students" it may be true of every row.
    is_subject = verb in _AUXILIARIES or verb.endswith("ed")
    return is_subject and (head in cells or not last.endswith(("ed", "ing")))


def _is_plain(mention: Mention, question: Question, cues: Collection[str]) -> bool:
    features, literal, first = mention.features, mention.literal, mention.words[0]
    before = word_before(first, question)
    if isinstance(literal, Texts):
        if any(map(question.is_capitalised, mention.words)):
            return mention.link is Link.NAMES_CELL or Feature.VARIANT not in features
        if Feature.CORRECTED in features and len(question.quote(mention.words)) < 7:
            return False  # a short word is often a slip away from a cell by chance
        is_only_grammar = all(
            question.words[word] in cues or question.words[word] == "a" for word in mention.words
        )
        is_named = mention.link is Link.NAMES_CELL or _leads_a_name(mention, question)
        return is_named and not is_only_grammar and before not in _BEFORE_A_COLUMN
    if _is_a_rates_unit(first, question):
        return False
    if Feature.SUBSTITUTE in features:
        # "Overdue" may be said in other ways, and a "summer dress" is sold all year.
        return Feature.CALENDAR_NAME in features and before in _BEFORE_A_TIME
    if Feature.PERIOD in features:
        # "The last day" and "the previous year" may count from the table's rows, and "today" may mean "now".
        word = question.words[first]
        may_count_rows = before == "the" and _MAY_COUNT_ROWS.fullmatch(question.quote(mention.words))
        return not may_count_rows and word not in _NOT_ALWAYS_DATES
    if Feature.IN_WORDS in features:
        # "One", "first", "half" and "the two" are as often grammar as numbers.
        is_small = isinstance(literal, Number) and 0 <= literal.value <= 2
        is_runner_up = question.words[first].startswith("runner")
        return is_runner_up or (Feature.ORDINAL not in features and not is_small)
    return not (Feature.ONE in features and before == "least")  # "at least 1" can be said without the 1


def _is_a_rates_unit(first: int, question: Question) -> bool:
    """In "what do we pay Al an hour", no hour is counted."""
    is_paid = not _PAYING.isdisjoint(question.stems[max(first - 3, 0) : first])
    is_no_limit = word_before(first, question) not in {*STOP_WORDS, "least", "most", "within"}
    return question.words[first] in ("a", "an") and is_paid and is_no_limit


def _leads_a_name(mention: Mention, question: Question) -> bool:
    """ "stark" in small letters is still `Stark Industries`, while "industries" may be any."""
    assert isinstance(mention.literal, Texts) and mention.literal.suits
    first = question.words[mention.words[0]]
    if Feature.VARIANT in mention.features or len(first) < 4 or first in _DIRECTIONS:
        return False
    (field,) = mention.literal.suits
    names = mention.literal.cells or field.first_values
    said = fold(question.quote(mention.words))
    led = [name for name in names if fold(name).startswith(said + " ")]
    # A sentence has small letters after its first word, and a word that leads most cells is their noun.
    is_short = all(len(name) <= 30 and not name.split()[-1].islower() for name in led)
    return bool(led) and is_short and len(led) < min(field.coded[1], 200) / 2
