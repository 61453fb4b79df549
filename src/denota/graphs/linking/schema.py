"""The classes and relations to offer for a question, described by their names and some of their edges."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from denota.graphs.atoms import Atoms
from denota.graphs.graph import Class, Relation, Things
from denota.graphs.linking.wordforms import Wordforms, roots
from denota.graphs.signals import Feature, Link
from denota.graphs.store import Step
from denota.graphs.vocabulary import Kind
from denota.language.question import name_words
from denota.language.terms import Constant
from denota.language.world import Item

SMALL_SCHEMA = 24
"""With no more predicates or classes than this, all are offered."""
ENOUGH_RELATIONS = 40
MAX_RELATIONS = 220
MAX_SAID = 12

Said = dict[Relation | Class, list[int]]


class _Profile(NamedTuple):
    constant: Constant
    phrase: str
    sample: str
    features: tuple[Feature, ...]
    roots: tuple[str, ...]
    sources: Sequence[Class]
    targets: Sequence[Class]


class SchemaLinker:
    def __init__(self, atoms: Atoms) -> None:
        self.atoms = atoms
        self.graph = atoms.graph
        self._profiles: dict[Relation, _Profile] = {}
        self._is_rich: dict[Relation, bool] = {}
        self._beyond: dict[Relation, list[Relation]] = {}

    @cached_property
    def _predicates(self) -> list[Relation]:
        steps = map(Step, self.graph.store.predicates)
        return [self.graph.relation(step) for step in steps if self.graph.is_asked_about(step)]

    @cached_property
    def _by_root(self) -> dict[str, list[tuple[Relation | Class, tuple[str, ...]]]]:
        classes = self.graph.classes.values()
        self.graph.read_schema_names([*self.graph.store.predicates, *(kind.iri for kind in classes)])
        named: list[tuple[Relation | Class, str]] = [(kind, kind.words) for kind in classes]
        named += [(relation, relation.words[0]) for relation in self._predicates]
        filed = defaultdict(list)
        for thing, name in named:
            for root in (own := roots(name)):
                filed[root].append((thing, own))
        return dict(filed)

    def said(self, forms: Wordforms) -> Said:
        """What the question names in full, with the words that do so, the longest names first."""
        stems = dict.fromkeys(forms.question.stems)
        found = {
            thing: forms.exactly(own)
            for root in stems
            for thing, own in self._by_root.get(root, ())
            if all(other in stems for other in own)
        }
        taken = {word for words in found.values() for word in words}
        for kind in self._few_classes:
            if kind not in found and (words := [w for w in forms.synonyms(kind.words) if w not in taken]):
                found[kind] = words
        return dict(sorted(found.items(), key=lambda pair: -len(pair[1])))

    @cached_property
    def _few_classes(self) -> list[Class]:
        return [*self.graph.classes.values()] if len(self.graph.classes) <= SMALL_SCHEMA else []

    @property
    def is_small(self) -> bool:
        """In a large graph, nearly every word names something by chance."""
        return len(self._predicates) <= SMALL_SCHEMA

    def class_items(self, forms: Wordforms, said: Said) -> dict[Class, Item]:
        classes = self._few_classes or [kind for kind in said if isinstance(kind, Class)][:MAX_SAID]
        items = {}
        for kind in classes:
            item = items[kind] = Item(self.atoms.members(kind), kind.words, [Feature.CLASS])
            _link_name(item, roots(kind.words), forms, Link.NAMES_CLASS)
            if kind in said and Feature.WHOLE_NAME_SAID not in item.features:
                item.link(said[kind], Link.NAMES_CLASS, 0.9)
                item.features.append(Feature.WHOLE_NAME_SAID)
                item.note = f'Read "{forms.question.written[said[kind][0]]}" as "{kind.name}".'
        return items

    def relation_items(
        self,
        forms: Wordforms,
        said: Iterable[Relation | Class],
        entities: Sequence[Item],
        classes: Mapping[Class, Item],
    ) -> list[Item]:
        held = [(entity, self._leading_from(entity.value)) for entity in entities]
        if self.is_small:
            offered = dict.fromkeys([*self._every_relation, *(r for _, own in held for r in own)])
        else:
            offered = self._nearby(held, [*said])
        items = {relation: self._item(relation, forms, classes) for relation in offered}
        for entity, relations in held:
            words = [word for word, link in entity.links if link is Link.NAMES_ENTITY]
            for relation in relations:
                if item := items.get(relation):
                    if (words[0] if words else -1, Link.LEADS_FROM) not in item.links:
                        item.link(words, Link.LEADS_FROM)
                        if back := items.get(relation.reverse):
                            back.link(words, Link.LEADS_TO)
                    if entity is entities[0]:
                        item.features.append(Feature.OF_BEST_CANDIDATE)
        kept = set(sorted(items.values(), key=lambda item: not item.explains)[:MAX_RELATIONS])
        return [item for item in items.values() if item in kept]

    @cached_property
    def _every_relation(self) -> list[Relation]:
        ways = [way for relation in self._predicates for way in (relation, relation.reverse)]
        return [found for way in ways for found in self._ways_along(way, self._some_sources(way))]

    def _nearby(
        self, held: Sequence[tuple[Item, list[Relation]]], said: Sequence[Relation | Class]
    ) -> dict[Relation, None]:
        """The candidates' relations, those named, then those a hop further while there is room."""
        offered = dict.fromkeys(relation for _, relations in held[:1] for relation in relations)
        for thing in said[:MAX_SAID]:
            if isinstance(thing, Class):
                offered.update(dict.fromkeys(self._leading_from(thing)))
            else:
                for way in (thing, thing.reverse):
                    offered.update(dict.fromkeys(self._ways_along(way, self._some_sources(way))[:MAX_SAID]))
        offered.update(dict.fromkeys(relation for _, relations in held for relation in relations))
        for relation in sorted(offered, key=lambda relation: relation.kind is not Kind.NAMELESS):
            if relation.kind is Kind.NAMELESS:
                offered.update(dict.fromkeys(self._onward(relation)))
            elif len(offered) < ENOUGH_RELATIONS and not relation.is_measure:
                onward = [other for other in self._onward(relation) if other not in offered]
                offered.update(dict.fromkeys(onward[: ENOUGH_RELATIONS - len(offered)]))
        return offered

    def _onward(self, relation: Relation) -> list[Relation]:
        if relation not in self._beyond:
            self._beyond[relation] = self._leading_from(self._some_sources(relation.reverse))
        return self._beyond[relation]

    def _some_sources(self, relation: Relation) -> Things:
        return Things(self.graph.schema, self.graph.addressable(relation.reverse.sample))

    def _leading_from(self, things: Things) -> list[Relation]:
        relations = [*map(self.graph.relation, sorted(filter(self.graph.is_asked_about, things.steps())))]
        compound = (
            own.path[0] for own in relations if own.kind is Kind.NAMELESS and not own.reverse.is_measure
        )
        things.graph.read_steps_beyond(things.surveyed, compound)
        return [found for relation in relations for found in self._ways_along(relation, things)]

    def _ways_along(self, relation: Relation, things: Things) -> list[Relation]:
        """A step to a compound node goes on to whatever lies behind it."""
        if relation.reverse.is_measure:
            return []  # numbers are compared, not followed
        if relation.kind is not Kind.NAMELESS:
            return [relation]
        (first,) = relation.path
        seconds = sorted(filter(self.graph.is_asked_about, things.steps(first)))
        through = [self.graph.relation(first, second) for second in seconds]
        return [relation] * (not through or self._holds_details(relation)) + through

    def _holds_details(self, relation: Relation) -> bool:
        """Whether its compound nodes tie more than two things, so that a question may pick among them."""
        if relation not in self._is_rich:
            nodes = sorted(self.graph.addressable(relation.sample), key=str)[:4]
            steps = (self.graph.schema.steps(frozenset([node])) for node in nodes)
            self._is_rich[relation] = any(sum(map(self.graph.is_asked_about, own)) > 2 for own in steps)
        return self._is_rich[relation]

    def _profile(self, relation: Relation) -> _Profile:
        if relation not in self._profiles:
            sources, targets = relation.reverse.target_classes, relation.target_classes
            some = frozenset(sorted(self._some_sources(relation).nodes, key=str)[:8])
            holding = {
                Feature.REVERSED: not relation.path[-1].forward,
                Feature.COMPOUND: len(relation.path) > 1,
                Feature.TO_ONE: self._leads_to_one(relation, some),
                Feature.TO_OWN_CLASS: not set(sources).isdisjoint(targets),
            }
            entries = self.graph.schema.entries(relation.sample)
            names = sorted(entry.name[:30] for entry in entries if entry.kind is Kind.NAMED)
            self._profiles[relation] = _Profile(
                self.atoms.relation(relation),
                ", ".join(_phrases(relation)),
                ", ".join([kind.words for kind in targets[:4]] or names[:: len(names) // 3 + 1]),
                (Feature.RELATION, Feature[f"TO_{relation.kind.name}"], *filter(holding.get, holding)),
                roots(" ".join(relation.words)),
                sources,
                targets,
            )
        return self._profiles[relation]

    def _leads_to_one(self, relation: Relation, some: frozenset[object]) -> bool:
        if len(relation.path) > 1 or not relation.path[0].forward:
            return False  # finding out could mean listing a hub's edges
        return len(self.graph.store.survey(some, relation.path[0])) <= len(some)

    def _item(self, relation: Relation, forms: Wordforms, classes: Mapping[Class, Item]) -> Item:
        profile = self._profile(relation)
        item = Item(profile.constant, profile.phrase, profile.features)
        item.sample = profile.sample
        _link_name(item, profile.roots, forms, Link.NAMES_RELATION, relation.is_measure)
        if not classes:
            return item
        for kinds, link, feature in (
            (profile.sources, Link.NAMES_SOURCE, Feature.SOURCE_SAID),
            (profile.targets, Link.NAMES_TARGET, Feature.TARGET_SAID),
        ):
            if words := sorted(
                {word for kind in kinds if kind in classes for word in classes[kind].explains}
            ):
                item.link(words, link)
                item.features.append(feature)
        return item


def _phrases(relation: Relation) -> Iterator[str]:
    for step, name in zip(relation.path, relation.names, strict=True):
        # Of Freebase's `domain.type.property`, the type says whose property it is.
        words = " ".join(name_words(name if " " in name else " ".join(name.split(".")[-2:])))
        yield words if step.forward else f"whose {words} is"


def _link_name(
    item: Item, stems: Sequence[str], forms: Wordforms, exact: Link, is_measure: bool = True
) -> None:
    said = 0
    for root in stems:
        if not (found := forms.of(root)):
            continue
        said += any(link is not Link.DIMENSION for _, link, _ in found)
        for word, link, strength in found:
            if link is Link.DIMENSION and not is_measure and root != stems[-1]:
                continue  # `cost` goes with `price`, but not with `price currency`
            item.link([word], link or exact, strength if forms.question.is_content(word) else 0.2)
    if said and 2 * said >= len(stems):
        item.features.append(Feature.WHOLE_NAME_SAID if said == len(stems) else Feature.HALF_NAME_SAID)
