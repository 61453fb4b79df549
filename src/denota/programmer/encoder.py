"""The frozen, pretrained part of the programmer, which turns words into vectors."""

import io
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from denota.language.question import STOP_WORDS
from denota.programmer.sessions import Session

Floats = NDArray[np.float32]

TOKENIZER, PIECES, TRANSFORMER = "tokenizer.json", "pieces.npz", "transformer.onnx"
WORDS = "words.npz"
"""What the transformer makes of each common word alone, worked out beforehand. An encoder may lack it."""
MAX_PHRASE_PIECES = 32
MAX_PIECES = 500
_WORD = re.compile(r"\w+")


class Encoder:
    """Word-piece embeddings, and a transformer over them if `files` has one.

    Each text is encoded by itself, because int8 results depend on the rest of a batch.
    """

    def __init__(self, files: Mapping[str, bytes], remember: int | None = 20_000) -> None:
        self.files = files
        self._tokenizer = Tokenizer.from_buffer(files[TOKENIZER])
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_PIECES)
        with np.load(io.BytesIO(files[PIECES]), allow_pickle=False) as stored:
            self._pieces, self._scales = stored["pieces"], stored["scales"]
        self._words: dict[int | None, int] = {}
        if WORDS in files:
            with np.load(io.BytesIO(files[WORDS]), allow_pickle=False) as stored:
                self._word_vectors = stored["vectors"]
                self._words = dict(zip(stored["ids"].tolist(), count()))
        self._transformer = Session(files[TRANSFORMER]) if TRANSFORMER in files else None
        self.size: int = self._pieces.shape[1]
        self.embed = lru_cache(remember)(self._embed)
        self.embed_by_word = lru_cache(remember)(self._embed_by_word)
        self.common_words = lru_cache(remember)(self._common_words)

    def _embed(self, text: str) -> Floats:
        """A unit vector for a word or a short phrase."""
        if (row := self._words.get(self._tokenizer.token_to_id(text))) is not None:
            return unit(self._word_vectors[row].astype(np.float32))
        ids = self._tokenizer.encode(text, add_special_tokens=self._transformer is not None).ids
        if not text or not ids:
            return np.zeros(self.size, np.float32)
        return unit(self._run(ids[:-1][:MAX_PHRASE_PIECES] + ids[-1:]).mean(0))

    def _embed_by_word(self, text: str) -> Floats:
        """The mean of a phrase's telling words, most of which have a vector ready."""
        words = [word for word in _WORD.findall(text.lower()) if word not in STOP_WORDS]
        return unit(np.sum([*map(self.embed, words)], 0)) if words else self.embed(text)

    def _common_words(self, text: str) -> str:
        """Those that are a single piece. Any other would cost a run of the transformer."""
        words = _WORD.findall(text.lower())
        return " ".join(word for word in words if self._tokenizer.token_to_id(word) is not None)

    def in_context(self, words: Sequence[str]) -> NDArray[np.float16]:
        """A vector for each word of a sentence. Without a transformer they have no width."""
        if self._transformer is None:
            return np.zeros((len(words), 0), np.float16)
        encoding = self._tokenizer.encode(list(words), is_pretokenized=True)
        owners = np.array([-1 if word is None else word for word in encoding.word_ids])
        members = (owners == np.arange(len(words))[:, None]).astype(np.float32)
        return unit(members @ self._run(encoding.ids)).astype(np.float16)

    def _run(self, ids: list[int]) -> Floats:
        vectors: Floats = self._pieces.take(ids, 0) * self._scales.take(ids, 0)
        return (
            vectors
            if self._transformer is None
            else self._transformer({"pieces": vectors[None]})["states"][0]
        )


def unit(vectors: Floats) -> Floats:
    units: Floats = vectors / np.maximum(np.sqrt((vectors * vectors).sum(-1, keepdims=True)), 1e-6)
    return units
