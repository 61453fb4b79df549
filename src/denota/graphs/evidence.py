"""The triples that an answer rests on."""

from collections.abc import Iterator
from typing import Any

from denota.graphs.atoms import RELATION, THINGS
from denota.graphs.graph import Class, Graph, Nodes, Relation, Role, Things
from denota.graphs.store import Node
from denota.language.terms import Call, Term
from denota.language.world import MAX_EVIDENCE

Triple = tuple[Node, str, Node]


def triples(program: Call, graph: Graph) -> tuple[list[dict[str, Any]], int]:
    """The first of them by name, from the answer backwards, and how many there are."""
    found = dict.fromkeys(_Tracer(graph).support(program, None))
    shown = [*found][:MAX_EVIDENCE]
    graph.entries({node for subject, _, value in shown for node in (subject, value)})  # in one batch
    names = {iri: graph.schema_name(iri) for iri in {iri for _, iri, _ in shown}}
    return [
        {"subject": graph.name(subject), "relation": names[iri], "object": graph.name(value)}
        for subject, iri, value in shown
    ], len(found)


class _Tracer:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._traced: set[tuple[Term, Nodes | None]] = set()

    def support(self, term: Term, wanted: Nodes | None) -> Iterator[Triple]:
        """Why `wanted` are among the term's members. Paths to no part of the answer are left out."""
        if (term, wanted) in self._traced:
            return
        self._traced.add((term, wanted))
        if not isinstance(term, Call):
            if wanted and isinstance(term.value, Class):
                typing = self.graph.relation(self.graph.typing)
                yield from self._triples(typing, self._walks(typing, wanted, term.value.family))
            elif wanted and isinstance(term.value, Role):
                back = term.value.relation.reverse
                yield from self._triples(back, self._walks(back, wanted, None))
            return
        name, first = term.operator.name, term.arguments[0]
        sets = [argument for argument in term.arguments if THINGS in argument.types]
        relation = next((argument.value for argument in term.arguments if RELATION in argument.types), None)
        if wanted is None:
            wanted = term.value.nodes if isinstance(term.value, Things) else first.value.nodes
        if relation is None:
            if name == "includes":
                wanted = sets[1].value.among(wanted) or wanted
            for argument in sets:
                yield from self.support(argument, argument.value.among(wanted))
            return
        if name == "hop":
            walks = self._walks(relation, first.value.nodes, wanted)
            wanted = frozenset(walk[0] for walk in walks)
        elif name == "peers":
            walks = self._walks(relation, wanted, relation.reach(first.value.nodes))
            shared = self._walks(relation, first.value.nodes, frozenset(walk[-1] for walk in walks))
            walks, wanted = walks + shared, frozenset(walk[0] for walk in shared)
        else:
            is_narrowed = name in ("filter", "most_of", "fewest_of")
            walks = self._walks(relation, wanted, sets[1].value.nodes if is_narrowed else None)
            if len(sets) > 1 and not is_narrowed and name != "filter_not":  # what a comparison was made with
                walks += self._walks(relation, sets[1].value.nodes, None)
        yield from self._triples(relation, walks)
        if sets and isinstance(first, Call):
            yield from self.support(first, wanted)
        if len(sets) > 1 and isinstance(sets[1], Call):
            yield from self.support(
                sets[1], sets[1].value.among(frozenset(walk[-1] for walk in walks)) or None
            )

    def _walks(self, relation: Relation, starts: Nodes, ends: Nodes | None) -> list[tuple[Node, ...]]:
        walks = self.graph.store.walks(starts, relation.path)
        return sorted((walk for walk in walks if ends is None or walk[-1] in ends), key=str)

    @staticmethod
    def _triples(relation: Relation, walks: list[tuple[Node, ...]]) -> Iterator[Triple]:
        for walk in walks:
            for step, start, end in zip(relation.path, walk, walk[1:], strict=False):
                yield (start, step.predicate, end) if step.forward else (end, step.predicate, start)
