"""Words that match nothing, which a program may give as its reason to decline."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from denota.language.operators import UNKNOWN
from denota.language.question import Question
from denota.language.world import Item
from denota.tables.fields import Field
from denota.tables.linking.cells import codes_in, sign_after
from denota.tables.linking.measures import base_of, may_measure, unit_of
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import Texts, constant
from denota.tables.table import Kind

_BEYOND_THE_DATA = {"why", "should", "will", "would"}
"""Words that ask for a cause, advice or a forecast."""
_ONLY_RECORDS = "A table holds what was recorded. It cannot give causes, advice or forecasts."
_QUALITIES = {"oldest", "youngest", "taller", "heavier", "rank", "worth", "frequency"}
"""Cues that need a column of their own kind, which the table may lack."""
_RESULTS = {"margin", "wins", "losses", "draws"}
_STANDING = re.compile(r"rank|pos|place|vote|point|pts|score|result|outcome|medal|gold|goal|^[wl]$", re.I)
_NEGATED = re.compile(r"\b[a-z]+n['’]t\b", re.IGNORECASE)
_COMPOUND = re.compile(r"(?<![\w-])(?![Nn]on-)[^\W\d_]+(?:-[^\W\d_]+)+(?![\w-])|\b[A-Z][/&][A-Z]\b")


def grammar_for(fields: Sequence[Field], cues: frozenset[str]) -> frozenset[str]:
    """The cues that can mean something on this table even if no header has them."""
    views = {field.view for field in fields}
    dates = sum(field.kind is Kind.DATE and not field.view for field in fields)
    has_spans = dates > 1 or bool(views & {"duration", "span"})
    has_lengths = any(
        base_of(unit_of(field)) in ("m", "s") or may_measure(field, "m") or may_measure(field, "s")
        for field in fields
        if field.kind is Kind.NUMBER and field.view in ("", "number")
    )
    has_repeats = any(f.kind is Kind.TEXT and not f.view and f.coded[1] < len(f.coded[0]) for f in fields)
    needs = [
        (_QUALITIES, False),
        (_RESULTS, "margin" in views),
        ({"won", "win", "lost", "lose"}, "margin" in views or any(_STANDING.search(f.name) for f in fields)),
        ({"duration"}, has_spans),
        ({"long", "longest", "shortest"}, has_spans or has_lengths),
        ({"newest"}, dates > 0 or any(field.is_year for field in fields)),
        ({"popular"}, has_repeats),
    ]
    return cues.difference(*(words for words, is_met in needs if not is_met))


def unknown_items(
    question: Question, items: Sequence[Item], grammar: Collection[str], unmet: Mapping[tuple[int, ...], str]
) -> list[Item]:
    """`grammar` are the words that an operator can account for. `unmet` says why nothing can for others."""
    explained = {
        word for item in items for word in item.explains if item is items[0] or _settles(item, word, question)
    }
    explained.update(place for place, word in enumerate(question.words) if word in grammar)
    explained.update(word for phrase in unmet for word in phrase)
    explained.update(question.words_in(*match.span())[0] for match in _NEGATED.finditer(question.text))
    in_cells = {word for item in items if isinstance(item.value, Texts) for word in item.explains}
    codes = [code for code in codes_in(question) if code[0] not in explained and in_cells.isdisjoint(code)]
    explained.update(word for code in codes for word in code)
    beyond = [
        (place,)
        for place, word in enumerate(question.words)
        if word in _BEYOND_THE_DATA and place not in explained
    ]
    signed = [(place,) for place in question.places if place not in in_cells and sign_after(place, question)]
    explained.update(place for (place,) in signed)
    unknown = []
    whole_cells = {word for item in items for word, link in item.links if link is Link.NAMES_CELL}
    loose = _with_compounds([*question.names_and_words_outside(explained)], whole_cells, question)
    for words in [*loose, *codes, *beyond, *signed, *unmet]:
        is_name = question.is_capitalised(words[0])
        item = Item(
            constant(Texts((question.quote(words) + sign_after(words[-1], question),))),
            "",
            [Feature.UNKNOWN, *[Feature.CAPITALISED] * is_name],
        )
        item.types = frozenset({UNKNOWN})
        item.link(words, Link.UNKNOWN_NAME if is_name else Link.UNKNOWN)
        item.note = _ONLY_RECORDS if words in beyond else unmet.get(words, "")
        unknown.append(item)
    return unknown


def _with_compounds(
    runs: Sequence[tuple[int, ...]], cells: set[int], question: Question
) -> Iterator[tuple[int, ...]]:
    """ "Gluten-free" is one unknown, though "Paris-based" is not where `Paris` is a cell."""
    compounds = [question.words_in(*match.span())[::2] for match in _COMPOUND.finditer(question.text)]
    whole = {word: words for words in compounds if cells.isdisjoint(words) for word in words}
    current: set[int] = set()
    for run in runs:
        words = {part for word in run for part in whole.get(word, (word,))}
        if current and current.isdisjoint(words):
            yield tuple(sorted(current))
            current = set()
        current |= words
    if current:
        yield tuple(sorted(current))


def _settles(item: Item, word: int, question: Question) -> bool:
    """Whether the word is surely here. "Sugar" may be a missing column, though a cell has `brown sugar`."""
    if Feature.FRAGMENT in item.features:
        return len(question.words[word]) < 4
    if (word, Link.NAMES_PART) in item.links and (word, Link.NAMES_CELL) not in item.links:
        # One word in another form may be another name, unless that form is its plural.
        is_same_name = len(item.explains) > 1 or question.words[word].endswith("s")
        return question.is_capitalised(word) and (is_same_name or Feature.VARIANT not in item.features)
    return item.explains[word] >= 0.7
