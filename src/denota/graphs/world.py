"""A knowledge graph as a `World`."""

import time
from collections.abc import Iterator, Mapping
from datetime import date
from pathlib import PurePath
from typing import Any

from denota.graphs import doubts, evidence
from denota.graphs.formats import is_url
from denota.graphs.graph import Graph, Things
from denota.graphs.linking.linker import Linker
from denota.graphs.operators import GRAPH
from denota.graphs.search import Search
from denota.graphs.store import Step, Store
from denota.graphs.vocabulary import Kind
from denota.language.numerals import plain
from denota.language.question import Question
from denota.language.terms import Call, Constant, Undefined
from denota.language.world import Budget, Context, Details, Target

MAX_REMEMBERED = 2_000_000
"""Nodes in the caches, after which they start afresh."""
LIVE_SECONDS = 60
"""How long what an endpoint said is trusted."""
MAX_DESCRIBED = 200


class GraphWorld:
    language = GRAPH

    def __init__(self, store: Store, aliases: Mapping[str, str] | None = None) -> None:
        self.store = store
        self.name = store.name if is_url(store.name) else PurePath(store.name).name
        self._aliases = aliases or {}
        self._linker = Linker(Graph(store, schema=Graph(store)), self._aliases)

    def __repr__(self) -> str:
        return f"<graph {self.name}: {len(self.store.predicates):,} relations>"

    @property
    def graph(self) -> Graph:
        return self._linker.graph

    def _fresh_linker(self) -> Linker:
        """Questions in progress keep the caches that they began with."""
        is_stale = self.store.is_live and time.monotonic() - self.graph.opened > LIVE_SECONDS
        if is_stale or self.graph.remembered > MAX_REMEMBERED:
            self._linker = Linker(Graph(self.store, self.graph.schema), self._aliases)
        return self._linker

    def link(self, question: Question, today: date) -> Context:
        return self._fresh_linker().link(question, today)

    def bind(self, atom: str) -> Constant:
        return self._fresh_linker().atoms.bind(atom)

    def answer(self, program: Call) -> list[str]:
        result = program.value
        if isinstance(result, Things):
            entries = result.graph.entries(result.nodes)
            if any(kind is Kind.NAMELESS and name.startswith("_:") for name, kind, _ in entries):
                raise Undefined("What the question describes has no name in this graph.")
            numbers = sorted((size, name) for name, kind, size in entries if kind is Kind.NUMBER)
            names = sorted(name for name, kind, _ in entries if kind is not Kind.NUMBER)
            return [*dict.fromkeys([*(name for _, name in numbers), *names])]
        if isinstance(result, bool):
            return ["yes" if result else "no"]
        return [plain(result)]

    def figures(self, program: Call) -> None:
        """A graph's answers have no breakdowns."""

    def details(self, program: Call) -> Details:
        from denota.graphs.sparql import to_sparql

        notes = dict.fromkeys([*doubts.checked(program), *_skipped(program)])
        triples, count = evidence.triples(program, self.graph)
        return Details(to_sparql(program, self.graph), triples, count, [*notes])

    def explain_absence(self, words: str, context: Context) -> str:
        missing = f'No "{words}" in this graph.'
        if near := self.store.nearest_names(words, 70):
            return f"{missing} The nearest names: {', '.join(name for name, _ in near)}."
        if words[0].isupper():
            return missing
        offered = [item.wording for item in context.items if "relation" in item.types]
        relations = [*dict.fromkeys(offered)][:12]
        return f"{missing} Its relations include {', '.join(relations)}." if relations else missing

    def propose(self, context: Context, target: Target, budget: Budget) -> Iterator[Call]:
        return Search(context, target, budget).programs()

    def describe(self) -> dict[str, Any]:
        graph = self._fresh_linker().graph
        steps = [step for step in map(Step, self.store.predicates) if graph.is_asked_about(step)]
        relations = [
            {
                "name": self._linker.atoms.relation(relation).text,
                "type": str(relation.kind),
                "examples": sorted({entry.name for entry in graph.entries(relation.sample)})[:3],
            }
            for relation in map(graph.relation, steps[:MAX_DESCRIBED])
        ]
        notes = [f"Only the first {MAX_DESCRIBED} of {len(steps):,} relations are shown."]
        return {
            "name": self.name,
            "kind": "graph",
            **self.store.describe(),
            "relations": relations,
            "classes": [kind.name for kind in [*graph.classes.values()][:MAX_DESCRIBED]],
            "notes": notes * (len(steps) > MAX_DESCRIBED),
        }


def _skipped(program: Call) -> Iterator[str]:
    for step in program.steps():
        if "measure" in step.operator.parameters:
            nodes, measure = step.arguments[0].value.nodes, step.arguments[1].value
            measures = measure.measures(nodes)
            if skipped := sum(not measures[node] for node in nodes):
                yield f'Skipped {skipped:,} of {len(nodes):,} things, which have no "{measure.words[-1]}".'
