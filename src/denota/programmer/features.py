"""A linked question as the arrays that the network reads."""

import zlib
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.language.computer import Computer
from denota.language.operators import Operator
from denota.language.world import Context, Item
from denota.programmer.blueprint import Blueprint
from denota.programmer.encoder import Encoder, Floats, unit

WORD_SHAPES = 4
ENTITY = "entity"
"""The feature of an item whose words anonymisation hides, and the word that it puts in their place."""
NAMED = frozenset({"column", "relation"})
"""The types of the items that `name_embeddings` is about."""
OPAQUE = "\0"
"""Before a text, it asks for a fixed random vector in place of the encoder's."""


class Inputs(NamedTuple):
    """One question, kept sparse and with texts for vectors, since training holds them all in memory."""

    words: Sequence[str]
    contextual: NDArray[np.float16]
    shapes: NDArray[np.bool_]
    phrases: Sequence[str]
    samples: Sequence[str]
    parents: NDArray[np.int32]
    """Each item's parent, or itself."""
    features: NDArray[np.int32]
    """Rows of item and feature."""
    links: NDArray[np.int32]
    """Rows of item, word and kind."""
    explains: NDArray[np.int32]
    """Rows of item, word and strength in percent."""
    cues: NDArray[np.int32]
    """Rows of operator and word."""


class Featurizer:
    def __init__(self, blueprint: Blueprint, encoder: Encoder) -> None:
        self.blueprint = blueprint
        self.encoder = encoder
        self._features = {name: number for number, name in enumerate(blueprint.features)}
        self._links = {name: number for number, name in enumerate(blueprint.links)}

    def inputs(self, computer: Computer) -> Inputs:
        question, items = computer.context.question, computer.context.items
        hidden = _entity_words(computer.context) if self.blueprint.anonymise else set()
        words = [ENTITY if place in hidden else word for place, word in enumerate(question.words)]
        shapes = [
            (question.is_capitalised(place), question.is_content(place), word[0].isdigit(), text.isupper())
            for place, (word, text) in enumerate(zip(question.words, question.written, strict=True))
        ]
        places = {item: place for place, item in enumerate(items)}
        features: list[tuple[int, ...]] = []
        links: list[tuple[int, ...]] = []
        explains: list[tuple[int, ...]] = []
        for place, item in enumerate(items):
            features += [(place, self._features[name]) for name in item.features if name in self._features]
            if item.links or item.explains:
                links += [
                    (place, word, self._links[kind]) for word, kind in item.links if kind in self._links
                ]
                explains += [(place, word, round(100 * part)) for word, part in item.explains.items()]
        cued = _cued(computer.operators)
        cues = [(number, word) for cue, word in question.cues.items() for number in cued.get(cue, ())]
        return Inputs(
            words,
            self.encoder.in_context(words),
            np.array(shapes, bool),
            [self._phrase(item) for item in items],
            [self._sample(item) for item in items],
            np.array([places.get(item.parent or item, place) for place, item in enumerate(items)], np.int32),
            _rows(features, 2),
            _rows(links, 3),
            _rows(explains, 3),
            _rows(cues, 2),
        )

    def batch(self, questions: Sequence[Inputs]) -> dict[str, NDArray[Any]]:
        """The arguments of `Reader.forward`, padded to the longest question and the most items."""
        blueprint, size = self.blueprint, len(questions)
        words = max(len(question.words) for question in questions)
        items = max(1, *(len(question.phrases) for question in questions))
        batch: dict[str, NDArray[Any]] = {
            "words": np.zeros((size, words), np.int64),
            "contextual": np.zeros((size, words, questions[0].contextual.shape[1]), np.float32),
            "shapes": np.zeros((size, words, WORD_SHAPES), np.float32),
            "word_mask": np.zeros((size, words), np.float32),
            "phrases": np.zeros((size, items), np.int64),
            "samples": np.zeros((size, items), np.int64),
            "parents": np.zeros((size, items), np.int64),
            "item_mask": np.zeros((size, items), np.float32),
            "features": np.zeros((size, items, len(blueprint.features)), np.float32),
            "links": np.zeros((size, items, words, len(blueprint.links)), np.float32),
            "explains": np.zeros((size, items, words), np.float32),
            "cues": np.zeros((size, len(blueprint.operators), words), np.float32),
        }
        texts = {"": 0}
        for row, question in enumerate(questions):
            for name in ("words", "phrases", "samples"):
                own = [texts.setdefault(text, len(texts)) for text in getattr(question, name)]
                batch[name][row, : len(own)] = own
            for name in ("contextual", "shapes", "parents"):
                batch[name][row, : len(getattr(question, name))] = getattr(question, name)
            for name in ("features", "links", "cues"):
                batch[name][row][tuple(getattr(question, name).T)] = 1
            item, word, strength = question.explains.T
            batch["explains"][row, item, word] = strength / 100
            batch["word_mask"][row, : len(question.words)] = 1
            batch["item_mask"][row, : len(question.phrases)] = 1
        return {"vectors": np.array([self._vector(text) for text in texts]), **batch}

    def _phrase(self, item: Item) -> str:
        is_opaque = not (self.blueprint.name_embeddings or NAMED.isdisjoint(item.types))
        return OPAQUE + item.phrase if is_opaque else item.phrase

    def _sample(self, item: Item) -> str:
        return self.encoder.common_words(item.sample) if self.blueprint.names_by_word else item.sample

    def _vector(self, text: str) -> Floats:
        if not text.startswith(OPAQUE):
            return (self.encoder.embed_by_word if self.blueprint.names_by_word else self.encoder.embed)(text)
        random = np.random.default_rng(zlib.crc32(text.encode(errors="replace")))
        return unit(random.standard_normal(self.encoder.size, np.float32))


@cache
def _cued(operators: tuple[Operator, ...]) -> dict[str, list[int]]:
    """The operators that each cue hints at."""
    cued: dict[str, list[int]] = {}
    for number, operator in enumerate(operators):
        for cue in operator.cues:
            cued.setdefault(cue, []).append(number)
    return cued


def _rows(rows: Sequence[tuple[int, ...]], width: int) -> NDArray[np.int32]:
    return np.array(rows, np.int32).reshape(-1, width)


def _entity_words(context: Context) -> set[int]:
    """Only the best candidate is hidden: on a large graph nearly every word names something."""
    entities = [item for item in context.items if ENTITY in item.features]
    return set(max(entities, key=lambda item: sum(item.explains.values())).explains) if entities else set()
