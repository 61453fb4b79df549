"""Counting things, and choosing things by how many others they are tied to."""

from collections.abc import Callable, Iterable

from denota.graphs.graph import Relation, Things
from denota.graphs.operators.types import Count, Found, Number, Several, Some, Targets, TheirTie, operator
from denota.graphs.operators.wording import nested, targets
from denota.graphs.store import Node
from denota.language.terms import Undefined


@operator(
    english=lambda things: f"the count of {nested(things)}",
    query="SELECT (COUNT(DISTINCT ?a) AS ?x) WHERE { $things(?a) }",
    cues="many number count",
)
def count(things: Some) -> Number:
    return len(things.nodes)


def _tallies(things: Things, relation: Relation, counted: Things | None = None) -> dict[Node, int]:
    reached = relation.targets(things.nodes)
    if counted is None:
        return {node: len(reached[node]) for node in things.nodes}
    wanted = counted.among(relation.reach(things.nodes))
    return {node: len(wanted.intersection(reached[node])) for node in things.nodes}


def _tally_query(thing: str, tally: str, counted: str = "") -> str:
    wanted = counted and f"{counted}({thing}Tie)"
    return (
        f"{{ SELECT {thing} (COUNT(DISTINCT {thing}Tie) AS {tally}) WHERE {{ $things({thing})"
        f" OPTIONAL {{ $relation({thing} {thing}Tie) {wanted} }} }} GROUP BY {thing} }}"
    )


def _declare_extremes(name: str, pick: Callable[[Iterable[int]], int], cues: str) -> None:
    def query(counted: str = "") -> str:
        tallies = _tally_query("?a", "?n", counted)
        best = f"{{ SELECT ({pick.__name__.upper()}(?n) AS ?best) WHERE {{ {tallies} }} }}"
        return f"{best} {_tally_query('?x', '?own', counted)} FILTER(?own = ?best)"

    def winners(things: Things, relation: Relation, counted: Things | None = None) -> Things:
        tallies = _tallies(things, relation, counted)
        if not any(tallies.values()):
            raise Undefined(f'Nothing that the question describes has any "{relation.words[-1]}" to count.')
        best = pick(tallies.values())
        return things.where(node for node, tally in tallies.items() if tally == best)

    @operator(
        name=name,
        english=lambda things, relation: (
            f"the one with the {name} {targets(relation)} among {nested(things)}"
        ),
        query=query(),
        cues=cues,
    )
    def of_any(things: Several, relation: TheirTie) -> Found:
        return winners(things, relation)

    @operator(
        name=f"{name}_of",
        english=lambda things, relation, counted: (
            f"the one with the {name} {targets(relation)} among {nested(things)},"
            f" counting only {nested(counted)}"
        ),
        query=query("$counted"),
        cues=cues,
    )
    def of_some(things: Several, relation: TheirTie, counted: Targets) -> Found:
        return winners(things, relation, counted)


_declare_extremes("most", max, "most number")
_declare_extremes("fewest", min, "fewest least number")


def _declare_threshold(name: str, sign: str, test: Callable[[int, float], bool], cues: str) -> None:
    @operator(
        name=name,
        english=lambda things, relation, limit: (
            f"{things} with {name.replace('_', ' ')} {limit} {targets(relation)}"
        ),
        query=f"$limit(?low ?high) {_tally_query('?x', '?own')} FILTER(?own {sign} ?low)",
        cues=cues,
    )
    def threshold(things: Several, relation: TheirTie, limit: Count) -> Found:
        bound = float(limit.text)
        return things.where(node for node, tally in _tallies(things, relation).items() if test(tally, bound))


_declare_threshold("more_than", ">", lambda tally, bound: tally > bound, "more over")
_declare_threshold("no_fewer_than", ">=", lambda tally, bound: tally >= bound, "least more")
_declare_threshold("fewer_than", "<", lambda tally, bound: tally < bound, "fewer less under")
