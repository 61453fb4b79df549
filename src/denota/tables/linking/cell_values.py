"""What the index finds, as the values of mentions."""

from collections.abc import Sequence
from dataclasses import replace

from denota.language.question import STOP_WORDS, Question
from denota.tables.fields import Field
from denota.tables.linking.index import Found
from denota.tables.linking.mentions import Mention
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import Texts, either

COMMON_WORDS = STOP_WORDS | {"ok", "hi", "oh", "id"}
MAX_KINDS = 40
"""A column with more values than this holds names, from which neither words nor acronyms are made."""

Words = tuple[int, ...]


def cells_of(field: Field, codes: Sequence[int]) -> tuple[str, ...]:
    values = field.sources[0].encoded[1]
    return tuple(values[code].as_py() for code in dict.fromkeys(codes))


def contained(field: Field, hits: Sequence[Found], words: Words, features: tuple[Feature, ...]) -> Mention:
    suits = frozenset({field})
    ends = {int(hit.holding[end]) for hit in hits for end in (0, -1)}
    if len(ends) == 1:
        return Mention(
            Texts(cells_of(field, [*ends]), suits=suits),
            words,
            Link.NAMES_PART,
            (Feature.PART_OF_CELL, *features),
            0.8,
        )
    phrases = tuple(dict.fromkeys(hit.phrase for hit in hits))
    return Mention(
        Texts(phrases=phrases, suits=suits), words, Link.NAMES_PART, (Feature.PHRASE, *features), 0.8
    )


def noted(mention: Mention, question: Question, feature: Feature) -> Mention:
    assert isinstance(mention.literal, Texts)
    meant = either(f'"{text}"' for text in mention.literal.cells + mention.literal.phrases)
    note = f'Read "{question.quote(mention.words)}" as {meant}.'
    return replace(mention, features=(*mention.features, feature), strength=0.9 * mention.strength, note=note)


def substitute(field: Field, cells: Sequence[str], words: Words, question: Question) -> Mention:
    """Whole cells that the question says in other words."""
    literal = Texts(tuple(cells), suits=frozenset({field}))
    return noted(
        Mention(literal, words, Link.NAMES_CELL, (Feature.WHOLE_CELL,)), question, Feature.SUBSTITUTE
    )
