"""Columns, values and subjects that a table lacks, borrowed from other tables."""

import re
from collections import defaultdict
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from denota.language.question import stem
from denota.synthesis.tables.topic import Subject, Topic, spelt_out, stems

# Words so loose, or so easily worked out from other columns, that most tables can be said to have them.
_LOOSE = stems(
    """value amount total number count size type kind category group class level score figure measure
    quantity result name title label date day week month year quarter time period age duration length
    rate percentage share average sum item record entry row line observation case sample reading point
    unit status stage id code place location area volume frequency tier variety sort style option
    weekday hour person people individual section segment family range difference change growth gap rank
    ranking position outcome description subject participant respondent response event ratio proportion
    spend money state tenure season transaction term session case thing project"""
)
# Values of such columns are names, so one that is missing is not another word for one that is there.
_NAMED = re.compile(
    r"\b(city|country|state|county|town|customer|client|name|brand|team|company|supplier|vendor|product|rep|"
    r"manager|author|artist|airline|carrier|store|branch|department|manufacturer|make|owner|agent|driver|"
    r"doctor|teacher|school|language|species|breed|genre|employee|player|region|sport|colou?r|course|crop)$"
)


class Stranger(NamedTuple):
    noun: str
    """Empty where only the value is foreign."""
    values: tuple[str, ...]


class Strangers:
    def __init__(self, topics: Iterable[Topic]) -> None:
        self._synonyms: dict[str, set[str]] = defaultdict(set)
        self._values: dict[str, list[str]] = defaultdict(list)
        self._pools: dict[str, list[Stranger]] = {"number": [], "text": [], "row": []}
        for topic in topics:
            self._add("row", topic.written.row_nouns, ())
            for column in topic.subjects:
                names = tuple(
                    v for v in column.values[:12] if re.fullmatch(r"[A-Z][a-z]{2,}( [A-Z][a-z]+)?", v)
                )
                pool = "number" if column in topic.roles["qty"] else "text" * (column in topic.roles["cat"])
                self._add(pool, [*column.words.nouns, spelt_out(column.field.name)], names)
                if kind := _kind_of_name(column):
                    self._values[kind] += names

    def _add(self, pool: str, nouns: list[str], values: tuple[str, ...]) -> None:
        heads = {stem(noun.lower().rpartition(" ")[2]) for noun in nouns}
        for noun in nouns:
            if noun.isalpha():
                self._synonyms[stem(noun.lower())] |= heads - _LOOSE
        for noun in nouns[:2]:
            if pool and noun.isalpha() and len(noun) > 3 and (values or pool != "text"):
                self._pools[pool].append(Stranger(noun, values))

    def is_foreign(self, word: str, vocabulary: set[str]) -> bool:
        """Whether neither the word, nor any that some table uses for the same thing, is in the vocabulary."""
        return all(
            root not in _LOOSE
            and root not in vocabulary
            and vocabulary.isdisjoint(self._synonyms.get(root, ()))
            for root in stems(word)
        )

    def column(self, pool: str, vocabulary: set[str], random: Random) -> Stranger | None:
        """A column of `number` or of `text`, or a kind of `row`."""
        for noun, values in random.sample(self._pools[pool], min(len(self._pools[pool]), 20)):
            if self.is_foreign(noun, vocabulary):
                return Stranger(noun, tuple(value for value in values if vocabulary.isdisjoint(stems(value))))
        return None

    def value(self, column: Subject, vocabulary: set[str], random: Random) -> Stranger | None:
        """A value that the column might have held."""
        values = self._values.get(_kind_of_name(column), [])
        for value in random.sample(values, min(len(values), 10)):
            if vocabulary.isdisjoint(stems(value)):
                return Stranger("", (value,))
        return None


def _kind_of_name(column: Subject) -> str:
    nouns = [noun.lower().removesuffix(" name") for noun in column.words.nouns[:2]]
    return next((match[1] for noun in nouns if column.is_text and (match := _NAMED.search(noun))), "")
