"""Whole cells that a question spaces or orders differently: `wifi` for `Wi-Fi`, `Ann Lee` for `Lee, Ann`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from denota.language.question import STOP_WORDS, Question, fold
from denota.tables.fields import Field
from denota.tables.literals import words_of

MAX_VALUES = 5000
"""How many values are kept in all, from the columns that have fewest."""
MAX_WORDS = 6

_JOINERS = {"and", "to", "n"}
_DOER = re.compile(r"(?<=\w{4})er$")


def _key(words: Sequence[str]) -> str:
    """The words run together. Numbers stay apart, so that `1.5` is never `15`."""
    key = ""
    for place, word in enumerate(words):
        if word not in _JOINERS or not place:
            key += " " * (key[-1:].isdigit() and word[0].isdigit()) + word
    return key.removesuffix("s") if len(key) > 4 else key


class Respellings:
    def __init__(self, fields: Sequence[Field]) -> None:
        self._cells: dict[str, dict[Field, list[str]]] = defaultdict(dict)
        room, key_of = MAX_VALUES, cache(lambda text: _key(words_of(fold(text))))
        for field in sorted(fields, key=lambda field: field.coded[1]):
            if (room := room - field.coded[1]) < 0:
                break
            for cell in field.sources[0].encoded[1].to_pylist():
                if len(cell) <= 50:
                    last, _, first = cell.partition(", ")
                    for key in {key_of(cell), key_of(f"{first} {last}")} if first else (key_of(cell),):
                        self._cells[key].setdefault(field, []).append(cell)
        self._openings = {key[:length] for key in self._cells for length in (1, 2, 3)}

    def find(self, question: Question) -> Iterator[tuple[tuple[int, ...], Field, tuple[str, ...]]]:
        places = question.places
        for start in range(len(places)):
            if question.words[places[start]][:3] not in self._openings:
                continue
            for end in range(start + 1, min(start + MAX_WORDS, len(places)) + 1):
                said = [question.words[place] for place in places[start:end]]
                key = _key(said)
                if (
                    len(key) < 3
                    or key.isdigit()
                    or STOP_WORDS.issuperset(said)
                    or {said[0], said[-1]} & _JOINERS
                ):
                    continue
                # `a head` is not `Ahead`, nor `list s` anything but `list`.
                if said[0] != "a" and said[-1] != "s":
                    # "Swimmers" are the rows of `Swimming`.
                    found = self._cells.get(key) or self._cells.get(_DOER.sub("ing", key), {})
                    for field, cells in found.items():
                        yield tuple(places[start:end]), field, tuple(cells)
