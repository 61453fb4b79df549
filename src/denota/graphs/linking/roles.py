"""Nouns that name no class but what a relation leads to, as `authors` does where all are of class Person."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from denota.graphs.atoms import Atoms
from denota.graphs.graph import Class, Relation, Role
from denota.graphs.linking.schema import Said
from denota.graphs.signals import Feature, Link
from denota.graphs.vocabulary import Kind
from denota.language.question import Question, word_before
from denota.language.world import Item

_DETERMINERS = frozenset({"which", "what", "many", "all", "every", "each", "most", "fewest", "list", "of"})


def role_items(atoms: Atoms, question: Question, said: Said, entities: Sequence[Item]) -> dict[Role, Item]:
    """Without any class, the programmer does better to start from an entity, if there is one."""
    if entities and not atoms.graph.classes:
        return {}
    taken = {word for thing, words in said.items() if isinstance(thing, Class) for word in words}
    names = {word for item in entities for word, strength in item.explains.items() if strength >= 0.7}
    items = {}
    for relation, words in said.items():
        if isinstance(relation, Relation) and taken.isdisjoint(words) and names.isdisjoint(words):
            for word in _nouns(question, relation, words, names):
                role = relation.role
                features = [Feature.CLASS, Feature.WHOLE_NAME_SAID, Feature.ROLE]
                items[role] = Item(atoms.role(role), question.words[word].removesuffix("s"), features)
                items[role].link(words, Link.NAMES_CLASS, 0.9)
                break
    return items


def tie_to_relations(roles: Mapping[Role, Item], relations: Sequence[Item]) -> None:
    """As a class that is said is tied to the relations that lead from it and to it."""
    for (role, said), item in product(roles.items(), relations):
        for way, link, feature in (
            (item.value, Link.NAMES_SOURCE, Feature.SOURCE_SAID),
            (item.value.reverse, Link.NAMES_TARGET, Feature.TARGET_SAID),
        ):
            if role.has(way):
                item.link([*said.explains], link)
                item.features.append(feature)


def _nouns(question: Question, relation: Relation, words: Sequence[int], names: set[int]) -> Iterator[int]:
    """`Managers` are what `manager` and `managed by` lead to, but not what `manages` does."""
    *others, last = relation.words[0].split()
    # In a graph of regions with a `highest point` each, `the highest point` is one and not all of them.
    if relation.kind not in (Kind.NAMED, Kind.TEXT) or any(word.endswith("est") for word in others):
        return
    for place in words:
        word, before = question.words[place], word_before(place, question)
        is_agent = last == "by" and word.removesuffix("s").endswith(("er", "or"))
        is_plural = word != last and word in (f"{last}s", f"{last}es", f"{last[:-1]}ies")
        is_verb = last.endswith(("ed", "ing")) or place + 1 in names
        is_counted = before in _DETERMINERS or before.endswith("est")
        is_owned = question.words[place + 1 : place + 2] == ["of"] or before == "s"
        if (is_plural or ((is_agent or word == last) and is_counted)) and not is_verb and not is_owned:
            yield place
