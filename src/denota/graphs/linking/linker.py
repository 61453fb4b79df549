"""The items for one question: entities, classes, relations, limits, and words that match nothing."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import partial
from itertools import permutations

from denota.graphs import atoms
from denota.graphs.atoms import Atoms
from denota.graphs.doubts import objection
from denota.graphs.graph import Class, Graph, Things
from denota.graphs.linking import limits
from denota.graphs.linking.conditions import conditions, plainly_named
from denota.graphs.linking.entities import EntityLinker, is_cased
from denota.graphs.linking.rewording import value_of_extreme
from denota.graphs.linking.roles import role_items, tie_to_relations
from denota.graphs.linking.schema import SchemaLinker
from denota.graphs.linking.wordforms import Wordforms
from denota.graphs.operators import GRAPH
from denota.graphs.operators.sets import NEGATIONS
from denota.graphs.signals import Feature, Link
from denota.language.aliases import Aliases
from denota.language.question import STOP_WORDS, Question, name_words
from denota.language.world import Context, Item

_CUES = frozenset().union(*(operator.cues for operator in GRAPH.operators.values()))
_RULING_OUT = frozenset({"non", "but", "neither", "nor", "apart", "aside", "exclude", *NEGATIONS.split()})


class Linker:
    def __init__(self, graph: Graph, aliases: Mapping[str, str]) -> None:
        self.graph = graph
        self.atoms = Atoms(graph)
        self._schema = SchemaLinker(self.atoms)
        self._aliases = Aliases(aliases, self._spoken)

    def link(self, question: Question, today: date) -> Context:
        question, notes = self._aliases.apply(question)
        forms = Wordforms(question)
        said = self._schema.said(forms)
        if (reworded := value_of_extreme(question, said)) is not question:
            question, forms = reworded, Wordforms(reworded)
            said = self._schema.said(forms)
        schema_words = {word for words in said.values() for word in words}
        schema_words.update(place for place, word in enumerate(question.words) if word in _CUES)
        entities = EntityLinker(self.atoms, question, schema_words, self._schema.is_small).items()
        classes = self._schema.class_items(forms, said)
        roles = role_items(self.atoms, question, said, entities) if self._schema.is_small else {}
        for entity in entities:
            _tie_to_class(entity, classes, question)
            _mark_use(entity, classes, question)
        _tie_to_qualifiers(entities, question)
        if self._schema.is_small:
            _mark_asked_for([*classes.values(), *roles.values()], question)
        relations = self._schema.relation_items(forms, said, entities, classes)
        spoken = limits.spoken(question, today)
        tie_to_relations(roles, relations)
        limits.tie_to_times(spoken, relations)
        items = [
            *classes.values(),
            *roles.values(),
            *entities,
            *relations,
            *spoken,
            *limits.unspoken(question, relations),
        ]
        unknown, strangers = _unknown_items(question, items)
        stated = [*conditions(question, items, _CUES), *strangers, *limits.ranks(question)]
        if self._schema.is_small:
            stated += plainly_named(question, items)
        return Context(
            question, items + unknown, [*dict.fromkeys(stated)], notes, partial(objection, question)
        )

    def _spoken(self, meant: str) -> str:
        return meant if self.atoms.namesakes([meant])[0] else " ".join(name_words(meant))


def _tie_to_class(entity: Item, classes: Mapping[Class, Item], question: Question) -> None:
    """In `the film Heat` and `the city of York`, the class says which namesake is meant."""
    if Feature.NAMESAKES in entity.features:
        return
    first, last = min(entity.explains), max(entity.explains)
    beside = [first - 1, last + 1]
    if first and question.words[first - 1] in ("of", "named", "called"):
        beside.append(first - 2)
    for kind in entity.value.classes:
        if item := classes.get(kind):
            entity.parent = entity.parent or item
            # A plural, as in `the towns of York`, speaks of other things.
            if said := [w for w in beside if w in item.explains and question.words[w] in kind.words.split()]:
                entity.parent = item
                entity.features.append(Feature.CLASS_BESIDE)
                entity.explains.update(dict.fromkeys(said, 0.8))
                return


def _mark_use(entity: Item, classes: Mapping[Class, Item], question: Question) -> None:
    span = [word for word, _ in entity.links]
    before = question.words[: span[0]]
    if before[-1:] == ["than"] and before[-2:-1] not in (["other"], ["rather"]):
        entity.features.append(Feature.COMPARED)
    is_modifier = any(span[-1] + 1 in item.explains for item in classes.values())
    if is_modifier and _RULING_OUT.isdisjoint(before):
        entity.features.append(Feature.AFFIRMED)


def _mark_asked_for(kinds: Sequence[Item], question: Question) -> None:
    for item in kinds:
        words = [word for word, link in item.links if link is Link.NAMES_CLASS]
        if words and Feature.WHOLE_NAME_SAID in item.features:
            is_opening = question.words[: min(words)] in (["which"], ["what"], ["how", "many"])
            # `Which city mayors` and `which city's mayor` ask for no city.
            after = "".join(question.words[max(words) + 1 :][:1])
            is_head = after in STOP_WORDS or (question.words[max(words)].endswith("s") and after.isalpha())
            if is_opening and is_head:
                item.features.append(Feature.ASKED_FOR)


def _tie_to_qualifiers(entities: Sequence[Item], question: Question) -> None:
    """In `Paris, Texas`, the second name says which namesake is meant, and asks nothing more."""
    spans = {item: [word for word, _ in item.links] for item in entities}
    for entity, other in permutations(entities, 2):
        last, first = spans[entity][-1], spans[other][0]
        is_next = last < first and question.words[last + 1 : first] in ([], [","])
        is_plain = Feature.BEST_SPAN in other.features and Feature.SCHEMA_WORD not in other.features
        if is_next and is_plain and Feature.QUALIFIED not in entity.features and _places(other, entity):
            entity.features.append(Feature.QUALIFIED)
            entity.link(spans[other], Link.MAY_NAME_ENTITY, 0.8)


def _places(qualifier: Item, entity: Item) -> bool:
    """Whether the two are tied, and are not of a kind, as in a list of neighbours."""
    thing: Things = entity.value
    other: Things = qualifier.value
    if len(thing.nodes) > 1 or not set(thing.classes).isdisjoint(other.classes):
        return False
    steps = (step for step in sorted(thing.steps()) if step.reverse in other.steps())
    return any(other.among(thing.graph.relation(step).reach(thing.nodes)) for step in steps)


def _unknown_items(question: Question, items: Sequence[Item]) -> tuple[list[Item], list[tuple[int, ...]]]:
    """An item for each word or name that matches nothing, and the unmatched words of each name."""
    explained = {word for item in items for word, strength in item.explains.items() if strength >= 0.7}
    explained.update(place for place, word in enumerate(question.words) if word in _CUES)
    unknown, strangers = [], []
    for words in question.names_and_words_outside(()):
        if unmatched := tuple(word for word in words if word not in explained):
            is_name = question.is_capitalised(words[0])
            item = Item(
                atoms.unknown(question.quote(words)), "", [Feature.UNKNOWN, *[Feature.CAPITALISED] * is_name]
            )
            item.link(words, Link.UNKNOWN_NAME if is_name else Link.UNKNOWN)
            unknown.append(item)
            if is_name and is_cased(question):
                strangers.append(unmatched)
    return unknown, strangers
