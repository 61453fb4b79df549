"""An index of the words in a table's text cells, built with array operations whatever the table's size."""

import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import process
from rapidfuzz.distance import OSA

from denota.language.question import stem
from denota.tables.fields import Field, Index
from denota.tables.literals import NOT_A_WORD

_MAX_VARIANTS = 300
_MAX_CORRECTIONS = 20_000
_COMMON_FROM = 50_000
_MAX_GUIDES = 2048


class Run(NamedTuple):
    """Words that stand together in some cells."""

    tokens: tuple[int, ...]
    starts: Index


class Found(NamedTuple):
    """A run's cells in one field."""

    field: Field
    phrase: str
    whole: list[int]
    """The codes of the values that are the run and nothing more."""
    holding: Index
    """The codes of all the values that hold it, in order and perhaps with repeats."""


@cache
def _accents() -> str:
    """The marks that `fold` takes off a question's words. Most vowel signs are not among them."""
    return f"[{''.join(filter(unicodedata.combining, map(chr, range(0x300, 0x3100))))}]"


class WordIndex:
    def __init__(self, fields: Sequence[Field]) -> None:
        self._fields = fields
        values = [field.sources[0].encoded[1].cast(pa.large_string()) for field in fields]
        self._first_value = np.cumsum([0, *map(len, values)])
        lists = pc.split_pattern_regex(
            pc.utf8_lower(pa.concat_arrays(values or [pa.array([], pa.large_string())])), NOT_A_WORD
        )
        words = pc.list_flatten(lists)
        filled = pc.not_equal(words, pa.scalar("", words.type))  # to infer its type, Arrow imports dateutil
        encoded = words.filter(filled).dictionary_encode()
        self._spellings = encoded.dictionary
        # A sentinel after the last word lets a run look one word ahead without a bounds check.
        self._tokens = np.append(encoded.indices.to_numpy(), np.int32(-1))
        self._value_of = np.append(
            pc.list_parent_indices(lists).filter(filled).to_numpy().astype(np.int32), np.int32(-1)
        )
        self._lengths = np.bincount(self._value_of[:-1], minlength=self._first_value[-1])
        self._first_word = np.searchsorted(self._value_of[:-1], self._first_value)
        self._postings = np.argsort(self._tokens[:-1], kind="stable")
        self._posting_starts = np.append(0, np.cumsum(np.bincount(self._tokens[:-1])))
        folded = self._spellings
        if not pc.all(pc.string_is_ascii(folded), min_count=0).as_py():
            folded = pc.replace_substring_regex(pc.utf8_normalize(folded, "NFKD"), _accents(), "")
        self._alphabetical = pc.sort_indices(folded).to_numpy()
        self._folded = folded.take(self._alphabetical)
        # Reading one word out of Arrow is slow, so a search starts among guide words, as in a dictionary.
        self._stride = len(folded) // _MAX_GUIDES + 1
        self._guides: list[str] = self._folded[:: self._stride].to_pylist()
        self._common: dict[tuple[int, ...], list[Found]] = {}
        self.lookup = lru_cache(maxsize=4096)(self._lookup)

    def _place_of(self, word: str) -> int:
        """How many of the table's words come before this one in the alphabet."""
        after = bisect_left(self._guides, word) * self._stride
        low, high = max(after - self._stride + 1, 0), min(after, len(self._folded))
        return bisect_left(range(high), word, low, high, key=lambda place: self._folded[place].as_py())

    def _starting_with(self, prefix: str, limit: int) -> tuple[int, list[str]]:
        start = self._place_of(prefix)
        end = min(self._place_of(prefix + "\U0010ffff"), start + limit)
        return start, self._folded[start:end].to_pylist() if end > start else []

    def _lookup(self, word: str) -> dict[int, bool]:
        """The tokens that are a folded word or another form of it, each with whether it is that very word."""
        root = stem(word)
        has_forms = len(word) > 3 and word.isalpha()
        prefix = word[: max(len(root) - 1, 3)] if has_forms else word
        tokens = {}
        for start, words in (
            self._starting_with(prefix, _MAX_VARIANTS * has_forms),
            self._starting_with(word, 20),
        ):
            for place, other in enumerate(words, start):
                if other == word or (has_forms and stem(other) == root):
                    tokens[int(self._alphabetical[place])] = other == word
        return tokens

    def correct(self, word: str) -> str | None:
        """The one word in the table that is a slip of the finger away, if there is just one."""
        slips = 1 if len(word) < 9 else 2
        _, words = self._starting_with(word[0], _MAX_CORRECTIONS)
        near = {
            other for other, _, _ in process.extract(word, words, scorer=OSA.distance, score_cutoff=slips)
        }
        if len(word) < 5:  # short words are all close to one another, so only swapped letters count
            near = {other for other in near if sorted(other) == sorted(word)}
        return (
            near.pop() if len(near) == 1 and len(words) < _MAX_CORRECTIONS and min(near).isalpha() else None
        )

    def start(self, token: int) -> Run:
        return Run((token,), self._postings[self._posting_starts[token] : self._posting_starts[token + 1]])

    def extend(self, run: Run, token: int) -> Run | None:
        following = self.start(token).starts
        if len(following) < len(run.starts) // 8:  # walk the shorter list: `INV` may start a million cells
            starts = following - len(run.tokens)
            starts = starts[
                run.starts[np.minimum(run.starts.searchsorted(starts), len(run.starts) - 1)] == starts
            ]
        else:
            starts = run.starts[self._tokens[run.starts + len(run.tokens)] == token]
        starts = starts[self._value_of[starts + len(run.tokens)] == self._value_of[starts]]
        return Run((*run.tokens, token), starts) if len(starts) else None

    def by_field(self, run: Run) -> list[Found]:
        """A run that starts very many cells, as `INV` may, is gone through only once."""
        found = self._common.get(run.tokens) or list(self._by_field(run))
        if len(run.starts) >= _COMMON_FROM:
            self._common[run.tokens] = found
        return found

    def _by_field(self, run: Run) -> Iterator[Found]:
        phrase = " ".join(self._spellings[token].as_py() for token in run.tokens)
        bounds = run.starts.searchsorted(self._first_word)
        for number in (bounds[1:] > bounds[:-1]).nonzero()[0].tolist():
            values = self._value_of[run.starts[bounds[number] : bounds[number + 1]]]
            first = self._first_value[number]
            whole = values[self._lengths[values] == len(run.tokens)] - first
            yield Found(self._fields[number], phrase, whole[:50].tolist(), values - first)
