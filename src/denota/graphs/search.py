"""The warm start for graphs: a best-first search over sets of things, led by the question's words."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple, cast

from denota.graphs.atoms import CLASS, ENTITY, LIMIT, MEASURE, QUANTITY, RELATION
from denota.graphs.graph import Nodes, Things
from denota.graphs.operators import GRAPH
from denota.graphs.signals import Feature
from denota.graphs.store import Step
from denota.language.terms import Call, Term, Undefined
from denota.language.world import Budget, Context, Item, Target
from denota.learning.search import CUE_STRENGTH, STEP_COST, UNLINKED_COST

MAX_EXPRESSIONS = 6
IDLE_COST = 0.9
"""For a further hop that accounts for no more of the question, and so fits the answer mostly by luck."""
PATIENCE = 350
"""Steps to go on for after the last better exact program."""
NODES_PER_STEP = 40
MAX_PROGRAMS_PER_SET = 3
MARGIN = 1.5

EXTREMES = ("argmax", "argmin", "most", "fewest", "most_of", "fewest_of")
_COMPARISONS = ("above", "below", "at_least", "at_most", "equal")


class _Path(NamedTuple):
    term: Term
    explained: Mapping[int, float]
    cost: float
    length: int
    entities: tuple[Item, ...]
    idle_hops: int = 0

    @property
    def merit(self) -> float:
        return sum(self.explained.values()) - self.cost


class _Found(NamedTuple):
    program: Call
    reward: float
    merit: float
    idle_hops: int

    @property
    def score(self) -> float:
        return self.merit - IDLE_COST * self.idle_hops + 2 * self.reward + (self.reward == 1)


Move = tuple[str, Sequence[Term]]


class Search:
    def __init__(self, context: Context, target: Target, budget: Budget) -> None:
        self.target, self.budget = target, budget
        items, cues = context.items, context.question.cues
        self.entities = [item for item in items if ENTITY in item.types]
        self.classes = [item for item in items if CLASS in item.types]
        self.said_classes = [item for item in self.classes if item.explains]
        self.relations = [item for item in items if RELATION in item.types]
        self.limits = [item for item in items if LIMIT in item.types]
        self.cued = {
            name: sorted(cues[cue] for cue in operator.cues.intersection(cues))
            for name, operator in GRAPH.operators.items()
        }
        self._by_first_step: dict[Step, list[Item]] = {}
        for item in self.relations:
            self._by_first_step.setdefault(item.value.path[0], []).append(item)
        self._rewards: dict[Nodes, float] = {}
        self._merits: dict[Nodes, list[float]] = {}
        self._queue: list[tuple[float, int, _Path]] = []
        self._order = count()
        self._found: list[_Found] = []
        self._best_exact = -float("inf")
        self._stop_at = 0

    def programs(self) -> Iterator[Call]:
        nothing = _Path(Term(), {}, 0.0, 0, ())
        for seed in [*self.entities, *self.classes]:
            self._enqueue(self._using(nothing, seed)._replace(term=seed))
        if not self.said_classes and (self.limits or any(map(self.cued.get, ("argmax", "argmin", "count")))):
            for relation in self.relations:
                if relation.explains:
                    self._try(nothing, "holders", [relation])
        while self._queue and self.budget.left >= self._stop_at:
            path = heapq.heappop(self._queue)[2]
            for name, arguments in self._moves(path):
                self._try(path, name, arguments)
                if self.budget.left < 0:
                    break
        if self._found:
            # A long shot that happens to score a little higher must not displace the plain reading.
            best = max(self._found, key=lambda found: found.score)
            yield from (
                found.program
                for found in self._found
                if found.reward == best.reward and found.merit >= best.merit - MARGIN
            )

    def _moves(self, path: _Path) -> Iterator[Move]:
        term, cued = path.term, self.cued
        things: Things = term.value
        steps = sorted(things.steps(), key=lambda step: (not step.forward, step))  # a tie goes to the plainer
        own = [item for step in steps for item in self._by_first_step.get(step, ())]
        own = [item for item in own if things.has(item.value)]
        if things.graph.classes:
            own += [item for item in self.relations if item.explains and item not in own]
        ties = [item for item in own if MEASURE not in item.types]
        measures = [item for item in own if MEASURE in item.types]
        fresh = [item for item in self.entities if not any(_overlap(item, used) for used in path.entities)]
        if self.target.size == 1 and self.target.numbers:
            yield from [("count", [term])] * bool(cued["count"])
            for name in filter(cued.get, ("sum", "mean")):
                yield from ((name, [term, item]) for item in measures if QUANTITY in item.types)
        if cued["includes"]:
            yield from (("includes", [term, entity]) for entity in fresh)
        if CLASS in term.types:
            yield "members", [term]
        yield from (("hop", [term, item]) for item in own)
        if ENTITY in term.types:
            yield from (("peers", [term, item]) for item in (own if cued["peers"] else ties))
        yield from self._moves_from_classes(term)
        if cued["either"] and ENTITY in term.types:
            yield from (("either", [term, entity]) for entity in fresh)
        # A condition that comes after the choice of an extreme is right only by luck.
        if term.operator.name not in EXTREMES if isinstance(term, Call) else len(things.surveyed) > 1:
            yield from self._narrowings(term, ties, measures, fresh)
            topics = path.entities if isinstance(term, Call) else ()
            for other in [*topics, *[*fresh, *self.said_classes] * bool(cued["except"])]:
                if other.value.among(things.nodes):
                    yield "except", [term, other]

    def _moves_from_classes(self, term: Term) -> Iterator[Move]:
        """The members of a class that stand in some relation to `term`."""
        names = ["filter", *filter(self.cued.get, ("filter_not",))]
        if isinstance(term, Call):
            names += filter(self.cued.get, ("most_of", "fewest_of"))
        is_class = CLASS in term.types
        for kind in self.said_classes:
            if is_class and _overlap(kind, cast(Item, term)):
                continue
            for item in self.relations:
                if not kind.value.has(item.value):
                    continue
                if MEASURE not in item.types:
                    yield from ((name, [kind, item, term]) for name in names)
                elif self.cued["above"] or self.cued["below"]:
                    yield from ((name, [kind, item, term]) for name in ("above", "below"))
            if self.cued["except"] and isinstance(term, Call):
                yield "except", [kind, term]

    def _narrowings(
        self, term: Term, ties: Sequence[Item], measures: Sequence[Item], fresh: Sequence[Item]
    ) -> Iterator[Move]:
        cued = self.cued
        yield from (("of_type", [term, kind]) for kind in self.said_classes)
        for name in filter(cued.get, ("argmax", "argmin")):
            yield from ((name, [term, item]) for item in measures)
        for limit in self.limits:
            if Feature.UNSPOKEN in limit.features:
                if limit.parent and limit.parent in measures:
                    yield "above", [term, limit.parent, limit]
                continue
            for name in (name for name in _COMPARISONS if cued[name] or name == "equal"):
                yield from ((name, [term, item, limit]) for item in measures)
            for name in filter(cued.get, ("more_than", "no_fewer_than", "fewer_than")):
                yield from ((name, [term, item, limit]) for item in ties)
        for name in filter(cued.get, ("most", "fewest", "having", "lacking")):
            yield from ((name, [term, item]) for item in ties)
        for name in filter(cued.get, ("most_of", "fewest_of")):
            yield from ((name, [term, item, kind]) for item in ties for kind in self.said_classes)
        for entity in fresh if CLASS not in term.types else ():
            if max(entity.explains.values()) >= 0.7:
                for name in ["filter", *filter(cued.get, ("filter_not",))]:
                    yield from (
                        (name, [term, item, entity]) for item in ties if entity.value.has(item.value.reverse)
                    )

    def _try(self, path: _Path, name: str, arguments: Sequence[Term]) -> None:
        operator = GRAPH.operators[name]
        for place, parameter in enumerate(operator.parameters.values()):
            if not parameter.accepts(arguments[:place], arguments[place]):
                return
        call = operator(*arguments)
        self.budget.spend()
        try:
            result = call.value
        except Undefined:
            return
        reward = self._reward(result)
        goes_on = "things" in call.types and path.length + 1 < MAX_EXPRESSIONS
        if goes_on:
            self.budget.spend(len(result.nodes) // NODES_PER_STEP)
        elif not reward:
            return
        longer = self._extended(path, call)
        # The more steps a program has, the likelier that a partial match is chance.
        if reward >= min(0.3 + 0.25 * (path.length + (name == "peers")), 0.75):
            merit = longer.merit
            self._found.append(_Found(call, reward, merit, longer.idle_hops))
            if reward == 1 and merit > self._best_exact:
                self._best_exact, self._stop_at = merit, max(self.budget.left - PATIENCE, 0)
        if goes_on and (result.nodes or self.target.admits_number(0)):
            self._enqueue(longer)

    def _extended(self, path: _Path, call: Call) -> _Path:
        before = sum(path.explained.values())
        for argument in call.arguments:
            if isinstance(argument, Item) and argument is not path.term:
                path = self._using(path, argument)
        explained = path.explained
        if free := [word for word in self.cued[call.operator.name] if word not in explained]:
            explained = {**explained, free[0]: CUE_STRENGTH}
        is_idle = call.operator.name == "hop" and path.length > 0 and sum(explained.values()) < before + 0.5
        cost = path.cost + STEP_COST
        return _Path(call, explained, cost, path.length + 1, path.entities, path.idle_hops + is_idle)

    @staticmethod
    def _using(path: _Path, item: Item) -> _Path:
        gains = {word: own for word, own in item.explains.items() if own > path.explained.get(word, 0)}
        return path._replace(
            explained={**path.explained, **gains} if gains else path.explained,
            cost=path.cost + UNLINKED_COST * (not item.explains),
            entities=(*path.entities, item) if ENTITY in item.types else path.entities,
        )

    def _enqueue(self, path: _Path) -> None:
        nodes, merit = path.term.value.surveyed, path.merit
        earlier = self._merits.setdefault(nodes, [])
        if (
            not earlier
            or merit > max(earlier)
            or (len(earlier) < MAX_PROGRAMS_PER_SET and merit > max(earlier) - 0.4)
        ):
            earlier.append(merit)
            # Large sets are slow to follow, and long programs should not starve short ones.
            priority = merit - 0.3 * path.length - min(len(nodes) / 500, 2)
            heapq.heappush(self._queue, (-priority, next(self._order), path))

    def _reward(self, result: Things | float | bool) -> float:
        if isinstance(result, bool):
            return self.target.reward(["yes" if result else "no"])
        if not isinstance(result, Things):
            return float(self.target.admits_number(result))
        nodes = result.nodes
        if len(nodes) > 5 * self.target.size + 20:
            return 0.0
        if nodes not in self._rewards:
            names = [entry.name for entry in result.graph.entries(nodes)]
            is_hopeful = not names or any(map(self.target.admits, names))
            self._rewards[nodes] = self.target.reward(names) if is_hopeful else 0.0
        return self._rewards[nodes]


def _overlap(one: Item, other: Item) -> bool:
    return not one.explains.keys().isdisjoint(word for word, _ in other.links)
