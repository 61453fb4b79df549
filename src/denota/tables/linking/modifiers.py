"""Columns that have the question's noun but another modifier: "net pay" is not `Gross Pay`.

Another modifier is as often a synonym, so only opposites count, and nouns of which there are many kinds.
"""

import re
from collections.abc import Collection, Sequence
from itertools import permutations

from denota.language.question import IDLE, Question, name_words, word_before
from denota.language.world import Item
from denota.tables.linking.measures import unit_named
from denota.tables.linking.signals import Feature
from denota.tables.operators.types import QUANTITY

_CONTRASTS = (
    "net gross", "retail wholesale", "opening closing", "actual budgeted", "actual planned", "actual target",
    "actual estimated", "fixed variable", "direct indirect", "internal external", "domestic international",
    "domestic foreign", "import export", "inbound outbound", "indoor outdoor", "online offline",
    "male female", "adult child", "urban rural", "public private", "weekday weekend", "buying selling",
)  # fmt: skip
_OPPOSITES = {pair for words in _CONTRASTS for pair in permutations(words.split())}
_OF_MANY_KINDS = {"score", "rating", "points", "fee", "charge", "tax", "debt", "rate"}


def swaps_a_modifier(question: Question, items: Sequence[Item], used: Collection[Item]) -> str | None:
    for item in (item for item in items if item in used and QUANTITY in item.types):
        header = name_words(re.sub(r"\(.*\)", "", item.value.name))
        for place in item.explains:
            modifier = word_before(place, question)
            is_other = any((modifier, word) in _OPPOSITES for word in header) or (
                len(item.explains) == 1 and _is_another_kind(modifier, question.words[place], header)
            )
            if is_other and _matches_nothing(place - 1, items):
                said = question.quote((place - 1, place))
                return f'No "{said}" in this table. The nearest is {item.value.name}.'
    return None


def _is_another_kind(modifier: str, noun: str, header: list[str]) -> bool:
    """A header's short modifier may be an abbreviation of the question's."""
    if noun not in _OF_MANY_KINDS or header[1:] != [noun] or len(header[0]) < 5 or unit_named(header[0]):
        return False
    return modifier not in IDLE and not modifier.endswith(("est", "ly", "s", "ed", "ing", "ive"))


def _matches_nothing(place: int, items: Sequence[Item]) -> bool:
    claims = [item for item in items if any(word == place for word, _ in item.links)]
    return bool(claims) and all(Feature.UNKNOWN in item.features for item in claims)
