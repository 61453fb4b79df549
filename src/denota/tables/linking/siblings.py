"""Columns that draw on the same values, as `Origin` and `Destination` do."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from denota.language.question import Question, name_words
from denota.tables.fields import Field
from denota.tables.linking.mentions import Mention
from denota.tables.linking.signals import Link
from denota.tables.literals import Texts

_ENDS = {
    "to": r"to|dest\w*|arr(?:ival)?|recipient|receiver",
    "from": r"from|orig\w*|source|dep(?:arture)?|sender",
}


def are_siblings(field: Field, other: Field) -> bool:
    own, others = set(field.first_values), set(other.first_values)
    return field is not other and len(own & others) >= max(2, min(len(own), len(others)) / 2)


def for_siblings(
    question: Question,
    cells: Sequence[Mention],
    texts: Sequence[Field],
    headers: Mapping[int, Collection[Field]],
) -> Iterator[Mention]:
    """ "To London" is about the destination, even if London is only ever an origin."""
    wholes = [mention for mention in cells if mention.link is Link.NAMES_CELL and mention.words[0]]
    offered = {(mention.words, field) for mention in cells for field in mention.literal.suits or ()}
    for mention in wholes:
        assert isinstance(mention.literal, Texts) and mention.literal.suits
        (field,), before = mention.literal.suits, mention.words[0] - 1
        end = _ENDS.get(question.words[before])
        meant = [
            other
            for other in texts
            if other in headers.get(before, ())
            or (end and any(re.fullmatch(end, word) for word in name_words(other.name)))
        ]
        for other in meant if not any((mention.words, own) in offered for own in meant) else ():
            if are_siblings(field, other):
                yield replace(mention, literal=replace(mention.literal, suits=frozenset({other})))
