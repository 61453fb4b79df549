"""A graph that stays where it is, and is reached through SPARQL alone."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode

from denota.errors import InputError
from denota.graphs import vocabulary
from denota.graphs.store import Incomplete, Likeness, Match, Node, Step
from denota.language.question import STOP_WORDS

Rows = list[tuple[Any, ...]]

MAX_ROWS = 500_000
BATCH = 500
"""Nodes in one query."""
SURVEYED_TRIPLES = 1_000_000
"""The schema of a graph of billions of triples is read from its first so many."""


def triple(start: str, step: Step, end: str) -> str:
    subject, value = (start, end) if step.forward else (end, start)
    return f"{subject} <{step.predicate}> {value} ."


class QueriedStore:
    """Nodes are pyoxigraph's terms, which write themselves into a query safely."""

    is_live = True

    def __init__(self, name: str, select: Callable[[str], Rows]) -> None:
        self.name = name
        self._select = select
        found = self._rows("DISTINCT ?p", f"{{ SELECT ?p {{ ?s ?p ?o }} LIMIT {SURVEYED_TRIPLES} }}")
        if not found:
            raise InputError(f"{name}: it has no triples in its default graph")
        surveyed = {predicate.value for (predicate,) in found}
        missed = (iri for iri in vocabulary.WELL_KNOWN if iri not in surveyed and self.sources(Step(iri), 1))
        self.predicates = sorted([*surveyed, *missed])
        self._labelling = vocabulary.label_predicates(self.predicates)
        self._aliasing = vocabulary.alias_predicates(self.predicates)

    def _rows(self, selected: str, pattern: str, grouping: str = "") -> Rows:
        query = f"SELECT {selected} WHERE {{ {pattern} }} {grouping} LIMIT {MAX_ROWS + 1}"
        rows = self._select(query)
        if len(rows) > MAX_ROWS:
            raise Incomplete(f"{self.name}: a step of this question has over {MAX_ROWS:,} results.")
        # Some servers stop at a round number of rows and do not say so.
        if rows and len(rows) % 100 == 0:
            ((count,),) = self._select(f"SELECT (COUNT(*) AS ?count) WHERE {{ {{ {query} }} }}")
            if count.value != str(len(rows)):
                raise Incomplete(f"{self.name}: the server cut a result short. Raise its limit on rows.")
        return rows

    def _about(self, nodes: Collection[Node], selected: str, pattern: str, grouping: str = "") -> Rows:
        """Rows for `pattern` with each of `nodes` as ?s."""
        if any(isinstance(node, BlankNode) for node in nodes):
            raise Incomplete(f"{self.name}: SPARQL cannot ask again about a blank node.")
        terms = sorted(map(str, nodes))
        batches = (" ".join(terms[start : start + BATCH]) for start in range(0, len(terms), BATCH))
        return [
            row
            for batch in batches
            for row in self._rows(selected, f"VALUES ?s {{ {batch} }} {pattern}", grouping)
        ]

    def steps_beyond(self, nodes: Collection[Node], vias: Sequence[Step]) -> list[frozenset[Step]]:
        return [self.steps(nodes, via) for via in vias]

    def steps(self, nodes: Collection[Node], via: Step | None = None) -> frozenset[Step]:
        there = f"{triple('?s', via, '?m')} {{}} FILTER(!sameTerm(?s, ?o))" if via else "{}"
        here = "?m" if via else "?s"
        return frozenset(
            Step(predicate.value, forward)
            for forward, edge in ((True, f"{here} ?p ?o ."), (False, f"?o ?p {here} ."))
            for (predicate,) in self._about(nodes, "DISTINCT ?p", there.replace("{}", edge))
        )

    def walks(self, nodes: Collection[Node], path: Sequence[Step]) -> list[tuple[Node, ...]]:
        if len(path) == 1:
            return self._about(nodes, "DISTINCT ?s ?o", triple("?s", path[0], "?o"))
        pattern = f"{triple('?s', path[0], '?m')} {triple('?m', path[1], '?o')} FILTER(!sameTerm(?s, ?o))"
        return self._about(nodes, "DISTINCT ?s ?m ?o", pattern)

    def sources(self, step: Step, sample: int | None = None) -> list[Node]:
        pattern = triple("?s", step, "?o")
        if sample is None:
            return [node for (node,) in self._rows("DISTINCT ?s", pattern)]
        surveyed = f"{{ SELECT ?s {{ {pattern} }} LIMIT {min(sample * sample, SURVEYED_TRIPLES)} }}"
        return [node for (node,) in self._select(f"SELECT DISTINCT ?s WHERE {{ {surveyed} }} LIMIT {sample}")]

    def survey(self, nodes: Collection[Node], step: Step) -> list[Node]:
        starts = " ".join(sorted(str(node) for node in nodes if not isinstance(node, BlankNode)))
        pattern = f"VALUES ?s {{ {starts} }} {triple('?s', step, '?o')} FILTER(!isBlank(?o))"
        return [node for (node,) in self._select(f"SELECT ?o WHERE {{ {pattern} }} LIMIT {BATCH}")]

    def term(self, node: Node) -> str:
        return str(node)

    def labels(self, nodes: Sequence[Node]) -> list[str | None]:
        iris = [node for node in nodes if isinstance(node, NamedNode)]
        found = defaultdict(list)
        for rank, predicate in enumerate(self._labelling):
            for node, label in self._about(iris, "?s ?o", f"?s <{predicate}> ?o FILTER(isLiteral(?o))"):
                found[node].append(vocabulary.label_rank(rank, label.language, label.value))
        return [
            node.value if isinstance(node, Literal) else min(found[node])[2] if node in found else None
            for node in nodes
        ]

    def find(self, iri: str) -> Node | None:
        try:
            return NamedNode(iri)
        except ValueError:
            return None

    def named(self, texts: Sequence[str]) -> list[list[Match]]:
        """SPARQL has no index of words, so each text is tried whole, in each likely capitalisation."""
        spellings = [
            {Literal(s, language=tag) for s in _capitalisations(text) for tag in (None, "en")}
            for text in texts
        ]
        found = defaultdict(list)
        for value, predicate, node in self._about(set().union(*spellings), "?s ?p ?o", "?o ?p ?s ."):
            if predicate.value in self._labelling + self._aliasing:
                if isinstance(node, NamedNode) and node.value not in self.predicates:
                    found[value].append(
                        (node, Likeness.ALIAS if predicate.value in self._aliasing else Likeness.NAME)
                    )
            elif not vocabulary.is_bookkeeping(predicate.value):
                found[value].append((value, Likeness.NAME))
        iris = {node for pairs in found.values() for node, _ in pairs if isinstance(node, NamedNode)}
        counts = self._about(iris, "?s (COUNT(*) AS ?count)", "?s ?p ?o .", "GROUP BY ?s")
        degrees = {node: int(count.value) for node, count in counts}
        return [
            sorted(
                {
                    Match(node, likeness, degrees.get(node, 1))
                    for value in own
                    for node, likeness in found[value]
                },
                key=lambda match: (-match.degree, str(match.node), match.likeness),
            )
            for own in spellings
        ]

    def nearest_names(self, text: str, least_similarity: float) -> list[tuple[str, float]]:
        return []

    def describe(self) -> dict[str, Any]:
        return {"queried in place": True}


def _capitalisations(text: str) -> set[str]:
    first, *rest = text.lower().split(" ")
    headline = [first.capitalize(), *(word if word in STOP_WORDS else word.capitalize() for word in rest)]
    return {text, text.lower(), text.upper(), text.capitalize(), text.title(), " ".join(headline)}
