"""Sets of things and the relations between them, remembering what the store has already said."""

from __future__ import annotations

import heapq
import time
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from operator import itemgetter

from denota.graphs import vocabulary
from denota.graphs.store import Node, Step, Store
from denota.graphs.vocabulary import Entry, Kind
from denota.language.identifier_names import is_identifier_name

Nodes = frozenset[Node]

MAX_CLASSES = 2000
SAMPLE = 24
MANY = 100
"""A set of this size is followed as a whole, and not node by node."""


class Graph:
    def __init__(self, store: Store, schema: Graph | None = None) -> None:
        self.store = store
        self.schema = schema or self
        """Holds the samples that describe relations. They give no answer, so they may outlive the facts."""
        self.opened = time.monotonic()
        self.remembered = 0
        """Roughly how many nodes the caches hold."""
        self.typing = Step(
            next((iri for iri in vocabulary.TYPES if iri in store.predicates), vocabulary.TYPES[0])
        )
        self.labelling = vocabulary.label_predicates(store.predicates)
        self._entries: dict[Node, Entry] = {}
        self._schema_names: dict[str, str] = {}
        self._relations: dict[tuple[Step, ...], Relation] = {}
        self._steps: dict[tuple[Nodes, Step | None], frozenset[Step]] = {}

    def entries(self, nodes: Collection[Node]) -> list[Entry]:
        if missing := [node for node in nodes if node not in self._entries]:
            self.remembered += len(missing)
            terms = map(self.store.term, missing)
            self._entries.update(
                zip(missing, map(vocabulary.entry, terms, self.store.labels(missing)), strict=True)
            )
        return [self._entries[node] for node in nodes]

    def name(self, node: Node) -> str:
        return (self._entries.get(node) or self.entries([node])[0]).name

    def relation(self, *path: Step) -> Relation:
        return self._relations.get(path) or self._relations.setdefault(path, Relation(self, path))

    def steps(self, nodes: Nodes, via: Step | None = None) -> frozenset[Step]:
        if (nodes, via) not in self._steps:
            if via is None:
                self.remembered += len(nodes)
                self._steps[nodes, None] = self.store.steps(nodes)
            else:
                self.read_steps_beyond(nodes, [via])
        return self._steps[nodes, via]

    def read_steps_beyond(self, nodes: Nodes, vias: Iterable[Step]) -> None:
        """Many at once, which costs an index little more than one."""
        if missing := [via for via in vias if (nodes, via) not in self._steps]:
            self.remembered += len(nodes) * len(missing)
            for via, found in zip(missing, self.store.steps_beyond(nodes, missing), strict=True):
                self._steps[nodes, via] = found

    def addressable(self, nodes: Iterable[Node]) -> Nodes:
        """SPARQL cannot ask about a blank node that an earlier query gave."""
        if not self.store.is_live:
            return frozenset(nodes)
        return frozenset(node for node in nodes if not self.store.term(node).startswith("_:"))

    def is_asked_about(self, step: Step) -> bool:
        return not vocabulary.is_bookkeeping(step.predicate) and step.predicate not in self.labelling[:1]

    def schema_name(self, iri: str) -> str:
        """A predicate's or class's label, or else the end of its IRI."""
        self.read_schema_names([iri])
        return self._schema_names[iri]

    def read_schema_names(self, iris: Iterable[str]) -> None:
        """Many at once, which spares an endpoint a query for each."""
        nodes = {iri: self.store.find(iri) for iri in iris if iri not in self._schema_names}
        present = [node for node in nodes.values() if node is not None]
        labels = dict(zip(present, self.store.labels(present), strict=True))
        self._schema_names.update(
            {iri: labels.get(n) or vocabulary.local_name(iri) for iri, n in nodes.items()}
        )

    @cached_property
    def classes(self) -> dict[Node, Class]:
        nodes = [
            *self.store.sources(self.typing.reverse, MAX_CLASSES),
            *self.store.sources(Step(vocabulary.SUBCLASS, forward=False), MAX_CLASSES),
        ]
        terms = sorted((self.store.term(node), node) for node in set(nodes))
        return {
            node: Class(self, node)
            for term, node in terms
            if term.startswith("<") and not vocabulary.is_bookkeeping(term[1:-1])
        }

    def classes_of(self, nodes: Nodes) -> list[Class]:
        if not self.classes:
            return []
        found = self.relation(self.typing).reach(nodes)
        return sorted(
            (self.classes[node] for node in found if node in self.classes), key=lambda kind: kind.iri
        )


class Relation:
    """One step, or two through a nameless node."""

    def __init__(self, graph: Graph, path: tuple[Step, ...]) -> None:
        self.graph = graph
        self.path = path
        self._targets: dict[Node, tuple[Node, ...]] = {}
        self._reached: dict[Nodes, Nodes] = {}
        self._measures: dict[Node, list[float]] = {}

    @cached_property
    def reverse(self) -> Relation:
        return self.graph.relation(*(step.reverse for step in reversed(self.path)))

    @cached_property
    def role(self) -> Role:
        return Role(self)

    def targets(self, nodes: Nodes) -> Mapping[Node, tuple[Node, ...]]:
        """The distinct targets of each of `nodes`, among those of others."""
        if missing := nodes.difference(self._targets):
            found: dict[Node, dict[Node, None]] = {}
            walks = self.graph.store.walks(missing, self.path)
            for walk in walks:
                found.setdefault(walk[0], {})[walk[-1]] = None
            self.graph.remembered += len(missing) + len(walks)
            self._targets.update({node: tuple(found.get(node, ())) for node in missing})
        return self._targets

    def reach(self, nodes: Nodes) -> Nodes:
        if len(nodes) < MANY:
            return frozenset().union(*map(self.targets(nodes).__getitem__, nodes))
        if (found := self._reached.get(nodes)) is None:
            walks = self.graph.store.walks(nodes, self.path)
            found = self._reached[nodes] = frozenset(map(itemgetter(-1), walks))
            self.graph.remembered += len(nodes) + len(found)
        return found

    def measures(self, nodes: Nodes) -> Mapping[Node, list[float]]:
        """Like `targets`, for the magnitudes of those that are of the relation's kind."""
        if missing := nodes.difference(self._measures):
            targets = self.targets(missing)
            self.graph.entries({value for node in missing for value in targets[node]})  # in one batch
            self._measures.update({node: self.magnitudes(targets[node]) for node in missing})
        return self._measures

    def magnitudes(self, values: Collection[Node]) -> list[float]:
        return [entry.magnitude for entry in self.graph.entries(values) if entry.kind is self.kind]

    @cached_property
    def sample(self) -> Nodes:
        """Some of the things that the relation leads to."""
        if (last := self.graph.schema.relation(self.path[-1])) is not self:
            return last.sample
        return frozenset(self.graph.store.sources(self.path[0].reverse, SAMPLE))

    @cached_property
    def kind(self) -> Kind:
        """Of most of its targets."""
        if (last := self.graph.schema.relation(self.path[-1])) is not self:
            return last.kind
        kinds = [entry.kind for entry in self.graph.entries(self.sample)]
        kind = max(Kind, key=kinds.count)
        terms = map(self.graph.store.term, self.sample)
        if kind is not Kind.NUMBER or not all(map(vocabulary.is_plain, terms)):
            return kind
        # Room "101" beside "B12" is a code, as are postcode "90210" and version "1.10".
        name = self.words[0]
        are_codes = Kind.TEXT in kinds or is_identifier_name(name) or name.split()[-1:] == ["version"]
        return Kind.TEXT if are_codes else kind

    @cached_property
    def is_measure(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.DATE)

    @cached_property
    def is_time(self) -> bool:
        """Whether it leads to dates, or to numbers that may be years."""
        if self.kind is not Kind.NUMBER:
            return self.kind is Kind.DATE
        sizes = self.magnitudes(self.sample)
        years = sum(size.is_integer() and 1000 <= size <= 2100 for size in sizes)
        return 2 * years > len(sizes) or not {"year", "date"}.isdisjoint(self.words[-1].split())

    @cached_property
    def target_classes(self) -> list[Class]:
        surveyed = Things(self.graph.schema, self.sample).classes
        return [self.graph.classes[kind.node] for kind in surveyed if kind.node in self.graph.classes]

    @cached_property
    def names(self) -> list[str]:
        if len(self.path) > 1:
            return [self.graph.relation(step).names[0] for step in self.path]
        return [self.graph.schema_name(self.path[0].predicate)]

    @cached_property
    def words(self) -> list[str]:
        """Of each step's name."""
        return [" ".join(vocabulary.schema_words(name)) or name for name in self.names]


class Things:
    """The value of a variable: a set of nodes or literals."""

    def __init__(self, graph: Graph, nodes: Iterable[Node]) -> None:
        self.graph = graph
        self._nodes = frozenset(nodes)

    @property
    def nodes(self) -> Nodes:
        return self._nodes

    @property
    def surveyed(self) -> Nodes:
        """All of the members, or enough of them to learn their relations."""
        return self._nodes

    @cached_property
    def classes(self) -> list[Class]:
        """Of some of its members."""
        return self.graph.classes_of(self.graph.addressable(heapq.nsmallest(SAMPLE, self.nodes, key=str)))

    def where(self, nodes: Iterable[Node]) -> Things:
        return Things(self.graph, nodes)

    def among(self, nodes: Nodes) -> Nodes:
        return self.nodes & nodes

    def steps(self, via: Step | None = None) -> frozenset[Step]:
        return self.graph.steps(self.surveyed, via)

    def has(self, relation: Relation) -> bool:
        first = relation.path[0]
        return first in self.steps() and (len(relation.path) == 1 or relation.path[1] in self.steps(first))


class Role(Things):
    """Whatever a relation leads to, standing in for a class that the graph does not have."""

    def __init__(self, relation: Relation) -> None:
        self.graph = relation.graph
        self.relation = relation

    @cached_property
    def nodes(self) -> Nodes:
        return frozenset(self.graph.store.sources(self.relation.path[0].reverse))

    @property
    def surveyed(self) -> Nodes:
        return self.graph.addressable(self.relation.sample) if self.graph.store.is_live else self.nodes


class Class(Things):
    """The members of a class and its subclasses, which are listed only if a program needs them all."""

    def __init__(self, graph: Graph, node: Node) -> None:
        self.graph = graph
        self.node = node
        self.iri = graph.store.term(node)[1:-1]
        self.classes = [self]

    @cached_property
    def name(self) -> str:
        return self.graph.schema_name(self.iri)

    @cached_property
    def words(self) -> str:
        return " ".join(vocabulary.schema_words(self.name)) or self.name

    @cached_property
    def family(self) -> Nodes:
        narrower = self.graph.relation(Step(vocabulary.SUBCLASS, forward=False))
        family = frozenset([self.node])
        while not (found := narrower.reach(family)) <= family:
            family |= found
        return family

    @cached_property
    def nodes(self) -> Nodes:
        return self.graph.relation(self.graph.typing.reverse).reach(self.family)

    def among(self, nodes: Nodes) -> Nodes:
        if not self.graph.store.is_live:
            return self.nodes & nodes
        classes = self.graph.relation(self.graph.typing).targets(nodes)
        return frozenset(node for node in nodes if not self.family.isdisjoint(classes[node]))

    def covers(self, step: Step) -> bool:
        """Whether all that has this step is a member. An endpoint is judged by a sample."""
        holders = self.graph.relation(step.reverse).role.surveyed
        return self.among(holders) == holders

    @cached_property
    def surveyed(self) -> Nodes:
        return frozenset(self.graph.store.survey(self.family, self.graph.typing.reverse))
