"""Programs and questions as byte-pair subwords. They share one vocabulary, so that names can be copied."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from denota.language.terms import Call, Constant, Term

PADDING, EDGE = 0, 1
"""`EDGE` comes before and after every text."""
VOCABULARY = 2000
LEAST_USES = 8
"""Rarer words stay in pieces, as unseen ones will be, so that copying them is learned."""
MAX_PROGRAM_PIECES, MAX_QUESTION_PIECES = 120, 80


class Pair(NamedTuple):
    program: str
    """As `spell` gives it."""
    question: str


def spell(program: Call) -> str:
    """A program in plain words: its operators' names, and its constants as a reading words them."""
    steps = program.steps()

    def say(term: Term) -> str:
        if isinstance(term, Constant):
            return "^" * term.text.startswith("^") + term.wording  # wording hides a relation's direction
        return f"v{steps.index(term)}"  # type: ignore[arg-type]

    expressions = (f"{step.operator.name} {' | '.join(map(say, step.arguments))}" for step in steps)
    return " ; ".join(expressions).replace('"', "").replace("_", " ")


class Subwords:
    def __init__(self, stored: bytes, remember: int = 50_000) -> None:
        self.stored = stored
        self._tokenizer = Tokenizer.from_buffer(stored)
        self.size: int = self._tokenizer.get_vocab_size()
        self._pieces = lru_cache(remember)(self._cut)

    @classmethod
    def learned_from(cls, texts: Iterable[str]) -> Self:
        tokenizer = Tokenizer(models.BPE())
        # Most steps go on from the one before, so saying which only makes a program longer. Such abridging is
        # stored with the subwords, so that a model always reads programs as it learned them.
        tokenizer.normalizer = normalizers.Sequence(
            [
                normalizers.Replace(Regex(r" v\d+ \|"), ""),
                normalizers.Replace(" all rows |", " *"),
                normalizers.BertNormalizer(),
            ]
        )
        # Over bytes, no character is unknown.
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
            [
                pre_tokenizers.BertPreTokenizer(),
                pre_tokenizers.ByteLevel(add_prefix_space=True, use_regex=False),
            ]
        )
        tokenizer.decoder = decoders.ByteLevel()
        trainer = trainers.BpeTrainer(
            vocab_size=VOCABULARY,
            min_frequency=LEAST_USES,
            special_tokens=["<padding>", "<edge>"],
            initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
            show_progress=False,
        )
        tokenizer.train_from_iterator(texts, trainer)
        return cls(tokenizer.to_str().encode())

    def text(self, pieces: Sequence[int]) -> str:
        """In lower case, with a space between each word or mark and the next."""
        return str(self._tokenizer.decode(pieces).strip())

    def normalised(self, text: str) -> str:
        return self.text(self._pieces(text))

    def length(self, text: str) -> int:
        return len(self._pieces(text))

    def programs(self, programs: Iterable[str]) -> NDArray[np.int64]:
        return _padded([[*self._pieces(text)[:MAX_PROGRAM_PIECES], EDGE] for text in programs])

    def batch(self, pairs: Sequence[Pair]) -> dict[str, NDArray[np.int64]]:
        """The arguments of `Translator.forward`."""
        questions = [self._pieces(pair.question)[:MAX_QUESTION_PIECES] for pair in pairs]
        return {
            "source": self.programs(pair.program for pair in pairs),
            "previous": _padded([[EDGE, *pieces] for pieces in questions]),
            "target": _padded([[*pieces, EDGE] for pieces in questions]),
        }

    def _cut(self, text: str) -> list[int]:
        return [piece for piece in self._tokenizer.encode(text).ids if piece > EDGE]


def _padded(rows: Sequence[list[int]]) -> NDArray[np.int64]:
    width = max(map(len, rows))
    return np.array([row + [PADDING] * (width - len(row)) for row in rows], np.int64)
