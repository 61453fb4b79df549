"""Cells of which either the question or the table has only initials: `EA`, `M Oliver`, `X360`."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

from denota.language.question import Question, fold
from denota.tables.fields import Field
from denota.tables.linking.abbreviations import MAX_INITIALS, acronym_at, acronyms, initials
from denota.tables.linking.cell_values import MAX_KINDS, Words, substitute
from denota.tables.linking.equivalents import equivalents
from denota.tables.linking.mentions import Mention
from denota.tables.literals import words_of

MAX_NAMES = 200
"""In a column with more values, an initial and a surname may be those of someone else."""

_LETTER_AND_NUMBER = re.compile(r"[A-Z]\d+")


class ShortForms:
    def __init__(self, fields: Sequence[Field]) -> None:
        self._fields = fields

    @cached_property
    def _acronyms(self) -> dict[tuple[str, bool], list[tuple[Field, str]]]:
        """The cells of small columns by their initials, and by whether they are themselves just those."""
        found = defaultdict(list)
        for field in self._fields:
            for cell in (
                field.first_values if field.coded[1] <= min(MAX_KINDS, len(field.coded[0]) / 2) else ()
            ):
                words = words_of(fold(cell))
                if len(words) == 1 and cell.isupper():
                    found[words[0], True].append((field, cell))
                for letters in acronyms(words) if len(words) <= MAX_INITIALS else ():
                    found[letters, False].append((field, cell))
        return found

    @cached_property
    def _names(self) -> dict[tuple[str, str], list[tuple[Field, str, str]]]:
        """Cells of two words by the first's initial and the second, each with its first word."""
        found = defaultdict(list)
        for field in self._fields:
            for cell in field.first_values if field.coded[1] <= MAX_NAMES else ():
                last, _, first = cell[:60].partition(", ")
                spaced = f"{cell[0]} {cell[1:]}" if _LETTER_AND_NUMBER.fullmatch(cell) else f"{first} {last}"
                if len(words := words_of(fold(spaced))) == 2:
                    found[words[0][0], words[1]].append((field, cell, words[0]))
        return found

    def mentions(self, question: Question, unmatched: Collection[int]) -> Iterator[Mention]:
        """Only words that match nothing are read so, and only where they fit one value."""
        for words, found in self._readings(question, unmatched):
            if len({cell for _, cell in found}) == 1:
                yield from (substitute(field, [cell], words, question) for field, cell in found)

    def _readings(
        self, question: Question, unmatched: Collection[int]
    ) -> Iterator[tuple[Words, list[tuple[Field, str]]]]:
        names = {place for place in unmatched if question.written[place][0].isupper()}
        for place in sorted(names):
            letters = acronym_at(place, question)
            if (
                letters and (letters,) not in equivalents(with_countries=False).of
            ):  # `HR` is nobody's initials
                yield (place,), self._acronyms.get((letters, False), [])
        for places, letters in initials(question) if len(names) > 1 else ():
            said = tuple(question.words[place] for place in places)
            is_whole_name = names.issuperset(places) and names.isdisjoint((places[0] - 1, places[-1] + 1))
            if is_whole_name and said not in equivalents(with_countries=True).places:
                yield tuple(places), self._acronyms.get((letters, True), [])
        for first, last in pairwise(question.places):
            if first in names and not question.written[last].islower() and question.is_content(last):
                given = question.words[first]
                cells = self._names.get((given[0], question.words[last]), [])
                yield (first, last), [(f, cell) for f, cell, own in cells if 1 in (len(own), len(given))]
