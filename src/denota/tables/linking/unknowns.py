"""Words that match nothing, which a program may give as its reason to decline."""

from collections.abc import Collection, Sequence

from denota.language.operators import UNKNOWN
from denota.language.question import Question
from denota.language.world import Item
from denota.tables.fields import Field
from denota.tables.linking.cells import codes_in, sign_after
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import Texts, constant
from denota.tables.table import Kind

BEYOND_THE_DATA = {"why", "should", "will", "would"}
"""Words that ask for a cause, advice or a forecast."""
_QUALITIES = {"oldest", "youngest", "taller", "heavier", "rank", "worth", "frequency"}
"""Cues that need a column of their own kind, which the table may lack."""
_RESULTS = {"margin", "wins", "losses", "draws"}


def grammar_for(fields: Sequence[Field], cues: frozenset[str]) -> frozenset[str]:
    """The cues that can mean something on this table even if no header has them."""
    views = {field.view for field in fields}
    has_spans = sum(field.kind is Kind.DATE and not field.view for field in fields) > 1
    lacking = _QUALITIES | (set() if "margin" in views else _RESULTS)
    return cues - lacking - (set() if has_spans or views & {"duration", "span"} else {"duration"})


def unknown_items(question: Question, items: Sequence[Item], grammar: Collection[str]) -> list[Item]:
    """`grammar` are the words that an operator can account for."""
    explained = {
        word for item in items for word in item.explains if item is items[0] or _settles(item, word, question)
    }
    explained.update(place for place, word in enumerate(question.words) if word in grammar)
    in_cells = {word for item in items if isinstance(item.value, Texts) for word in item.explains}
    codes = [code for code in codes_in(question) if code[0] not in explained and in_cells.isdisjoint(code)]
    explained.update(word for code in codes for word in code)
    beyond = [
        (place,)
        for place, word in enumerate(question.words)
        if word in BEYOND_THE_DATA and place not in explained
    ]
    signed = [(place,) for place in question.places if place not in in_cells and sign_after(place, question)]
    explained.update(place for (place,) in signed)
    unknown = []
    for words in [*question.names_and_words_outside(explained), *codes, *beyond, *signed]:
        is_name = question.is_capitalised(words[0])
        item = Item(
            constant(Texts((question.quote(words) + sign_after(words[-1], question),))),
            "",
            [Feature.UNKNOWN, *[Feature.CAPITALISED] * is_name],
        )
        item.types = frozenset({UNKNOWN})
        item.link(words, Link.UNKNOWN_NAME if is_name else Link.UNKNOWN)
        unknown.append(item)
    return unknown


def _settles(item: Item, word: int, question: Question) -> bool:
    """Whether the word is surely here. "Sugar" may be a missing column, though a cell has `brown sugar`."""
    if Feature.FRAGMENT in item.features:
        return len(question.words[word]) < 4
    if (word, Link.NAMES_PART) in item.links and (word, Link.NAMES_CELL) not in item.links:
        # One word in another form may be another name, unless that form is its plural.
        is_same_name = len(item.explains) > 1 or question.words[word].endswith("s")
        return question.is_capitalised(word) and (is_same_name or Feature.VARIANT not in item.features)
    return item.explains[word] >= 0.7
