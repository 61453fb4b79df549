"""Which words of a question are conditions whatever else they are, so that no program may leave them out."""

from collections.abc import Collection, Iterator, Sequence

from denota.graphs.atoms import MEASURE
from denota.graphs.linking.entities import SURE
from denota.graphs.linking.limits import VAGUE
from denota.graphs.signals import Feature, Link
from denota.language.question import IDLE, Question
from denota.language.world import Item

_OPENERS = frozenset(
    """which what many the a an all any some no every each other those these of in with for by from most more
    fewest fewer list name show find me s -""".split()  # noqa: SIM905
)
"""Words after which a noun phrase starts, so that the next word is no verb."""
_AFTER_A_NOUN = frozenset({"are", "were", "do", "does", "did", "have", "has", "had", "is", "was"})


def conditions(question: Question, items: Sequence[Item], cues: Collection[str]) -> list[tuple[int, ...]]:
    """Numbers, dates, entities named with a capital, and modifiers; or else a question that links nothing."""
    if not any(item.explains for item in items):
        return [tuple(question.places)]
    named = [
        item for item in items if Feature.ENTITY in item.features and Feature.CAPITALISED in item.features
    ]
    plain = [*named, *(item for item in items if _is_figure(item) and Feature.IN_WORDS not in item.features)]
    found = (tuple(word for word, strength in item.explains.items() if strength >= SURE) for item in plain)
    stated = [words for words in found if words]
    covered = {word for words in stated for word in words}
    return stated + [words for words in _Modifiers(question, items, cues) if covered.isdisjoint(words)]


def plainly_named(question: Question, items: Sequence[Item]) -> Iterator[tuple[int, ...]]:
    """A role, a name after a preposition, and a relation of an entity: `who published X`, `how tall is X`."""
    classes = {word for item in items if Feature.CLASS in item.features for word in item.explains}
    opening = question.words[0]
    for item in items:
        if Feature.ROLE in item.features or Feature.AFTER_PREPOSITION in item.features:
            yield tuple(word for word, _ in item.links)
        elif opening in ("who", "what") and Feature.WHOLE_NAME_SAID in item.features:
            words = _linked(item, Link.NAMES_RELATION)
            if words and (max(words) + 1, Link.LEADS_FROM) in item.links and classes.isdisjoint(words):
                yield words
        elif opening == "how" and MEASURE in item.types and Feature.OF_BEST_CANDIDATE in item.features:
            for word in filter(question.is_content, _linked(item, Link.DIMENSION)):
                # A town may be big in people as well as in area.
                if question.words[word] not in VAGUE and not question.words[word].endswith("est"):
                    yield (word,)


def _linked(item: Item, kind: Link) -> tuple[int, ...]:
    return tuple(word for word, link in item.links if link is kind)


def _is_figure(item: Item) -> bool:
    return Feature.NUMERAL in item.features or Feature.DATE in item.features


class _Modifiers:
    """The words that narrow a noun from before it, as in `jazz albums` and `rare albums`."""

    def __init__(self, question: Question, items: Sequence[Item], cues: Collection[str]) -> None:
        self.question = question
        entities = [item for item in items if Feature.ENTITY in item.features]
        self.schema = {word for item in items if item not in entities for word in item.explains}
        self.classes = {word for item in items for word, link in item.links if link is Link.NAMES_CLASS}
        self.names: dict[int, tuple[int, ...]] = {}
        for item in entities:
            is_whole = Feature.NAME in item.features or Feature.ALIAS in item.features
            if is_whole and Feature.BEST_SPAN in item.features and Feature.SCHEMA_WORD not in item.features:
                span = tuple(word for word, _ in item.links)
                self.names = dict.fromkeys(span, span) | self.names
        self.idle = {place for place, word in enumerate(question.words) if word in cues or word in IDLE}

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        for run in self.question.runs_outside(()):
            for index, head in enumerate(run[1:], 1):
                if head in self.names:
                    continue
                name = self.names.get(head - 1)
                names_things = head in self.classes or (self._is_plural(head) and head not in self.schema)
                if name and names_things and head - 1 not in self.idle:
                    yield name
                # After a name, as in `the book Ada reads that`, a word that ends in s may be a verb.
                if head in self.classes or (not name and self._is_plural_noun(head)):
                    yield from self._before(head, run[:index])

    def _word(self, place: int) -> str:
        return self.question.words[place] if 0 <= place < len(self.question) else ""

    def _is_plural(self, place: int) -> bool:
        word = self._word(place)
        return word == "people" or (word.endswith("s") and not word.endswith(("ss", "us", "is")))

    def _is_plural_noun(self, place: int) -> bool:
        """A word for things that no class names is known from a verb by what follows it."""
        following = self._word(place + 1)
        is_relation_next = place + 1 in self.schema - self.classes and not self._is_plural(place + 1)
        is_noun = (
            following in _AFTER_A_NOUN
            or following in ("that", "which", "who", "by", "of")
            or is_relation_next
        )
        return is_noun and self._is_plural(place) and place not in self.schema | self.idle

    def _before(self, head: int, words: Sequence[int]) -> Iterator[tuple[int, ...]]:
        opener = self._word(words[0] - 1)
        if opener and opener not in _OPENERS:
            return
        # In `which firms hire engineers` a verb stands before the noun, and a subject before the verb.
        if any(word in self.classes or self._is_plural(word) for word in words if word not in self.names):
            return
        telling = [word for word in words if not self._is_grammar(word, head)]
        may_hold_verb = opener in ("which", "what") and self._word(head + 1) not in _AFTER_A_NOUN
        if not (may_hold_verb and len([word for word in words if word not in {*self.idle, *self.names}]) > 1):
            yield from (self.names.get(word, (word,)) for word in telling)

    def _is_grammar(self, word: int, head: int) -> bool:
        is_degree = self._word(word - 1) in ("most", "least") and not self._is_plural(head)
        is_superlative = word not in self.names and (self._word(word).endswith("est") or is_degree)
        return is_superlative or word in self.idle or word in self.schema
