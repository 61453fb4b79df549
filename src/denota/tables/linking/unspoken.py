"""The values of small columns, which a question may mean without saying them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from denota.language.question import Question
from denota.language.world import Item
from denota.tables.fields import Field
from denota.tables.linking.abbreviations import acronym_at, initials, is_skeleton
from denota.tables.linking.columns import Profile
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import constant

MAX_UNSPOKEN = 150
"""Of more values of small columns than this, those of the columns that a question names go first."""


class UnspokenValues:
    def __init__(self, profiles: Sequence[Profile]) -> None:
        self._categories = [
            (profile.field, constant(category.literal), category)
            for profile in profiles
            for category in profile.categories
        ]
        # Grades are no word's initials, and the words for the sexes are known.
        self._lettered = {
            profile.field
            for profile in profiles
            if (letters := {str(category.literal).lower().rstrip("+-") for category in profile.categories})
            and ({"a", "b"} <= letters or letters == {"m", "f"})
        }

    def items(
        self, question: Question, spoken: Sequence[Item], columns: Mapping[Field, Item]
    ) -> Iterator[Item]:
        said = {item.value for item in spoken}
        hints = _Hints(question, spoken)
        offered = self._categories
        if len(offered) > MAX_UNSPOKEN:
            offered = sorted(offered, key=lambda each: -sum(columns[each[0]].explains.values()))
        for field, value, category in offered[:MAX_UNSPOKEN]:
            if category.literal not in said:
                item = Item(value, category.phrase, [Feature.UNSPOKEN, *category.features], columns[field])
                if field not in self._lettered:
                    item.link(hints.of(str(category.literal)), Link.INITIAL, 0.45)
                item.note = (
                    f"Took the question to mean {field.name} = {value.wording}, which it does not spell out."
                )
                yield item


class _Hints:
    """The words of a question that a value may shorten, be shortened to, or deny."""

    def __init__(self, question: Question, spoken: Sequence[Item]) -> None:
        cells = {word for item in spoken for word, link in item.links if link is Link.NAMES_CELL}
        self._words = {
            place: word
            for place, word in enumerate(question.words)
            if question.is_content(place) and word.isalpha() and place not in cells
        }
        self._acronyms = {place: letters for place in self._words if (letters := acronym_at(place, question))}
        self._phrases: dict[str, list[int]] = defaultdict(list)
        for places, letters in initials(question):
            if cells.isdisjoint(places) and places[-1] - places[0] <= 2:
                self._phrases[letters] += places
        self._denied = {word[2:]: [place] for place, word in self._words.items() if word.startswith("un")}

    def of(self, cell: str) -> list[int]:
        text = cell.lower()
        found = [
            place for place, short in self._acronyms.items() if " " not in text and is_skeleton(short, text)
        ]
        if len(text) <= 4 and text.isalpha():
            is_code = cell.isupper() and len(text) > 2
            found += [
                place
                for place, word in self._words.items()
                if word.startswith(text) or (is_code and is_skeleton(text, word))
            ]
        if cell.isupper():
            found += self._phrases.get(text, ())
        return [*dict.fromkeys(found + self._denied.get(text, []))]
