"""Following relations, and combining sets. `denota.graphs.sparql` explains the query templates."""

from denota.graphs.graph import Things
from denota.graphs.operators.types import (
    AnyClass,
    AnyRelation,
    Found,
    Listed,
    Others,
    RuledOut,
    Several,
    Some,
    Targets,
    TheirClass,
    TheirRelation,
    TheirTie,
    Truth,
    operator,
)
from denota.graphs.operators.wording import is_forward, nested, reached, targets, tied

NEGATIONS = "not no t never without except excluding besides outside other lack lacks none"


def _outside(parameter: str) -> str:
    """Virtuoso ignores a `MINUS` of listed values."""
    return f"OPTIONAL {{ {parameter}(?x) BIND(1 AS ?inside) }} FILTER(!BOUND(?inside))"


@operator(english=reached, query="$things(?a) $relation(?a ?x)")
def hop(things: Some, relation: TheirRelation) -> Found:
    return things.where(relation.reach(things.nodes))


@operator(
    english=lambda things, relation: (
        f'everything else with the same "{relation}" as {nested(things)}'
        if is_forward(relation)
        else f'every other "{relation}" of {reached(things, relation)}'
    ),
    query=f"$things(?a) $relation(?a ?shared) $relation(?x ?shared) {_outside('$things')}",
    cues="same share shares shared sharing also co together other else alongside common",
)
def peers(things: Some, relation: TheirRelation) -> Found:
    return things.where(relation.reverse.reach(relation.reach(things.nodes)) - things.nodes)


@operator(
    english=lambda relation: (
        f'everything with a "{relation}"' if is_forward(relation) else f'every "{relation}"'
    ),
    query="$relation(?x ?value)",
)
def holders(relation: AnyRelation) -> Found:
    candidates = frozenset(relation.graph.store.sources(relation.path[0]))
    things = Things(relation.graph, candidates)
    return things if len(relation.path) == 1 else having(things, relation)


@operator(english="{kind}", query="$kind(?x)", cues="list name all")
def members(kind: AnyClass) -> Listed:
    return kind.where(kind.nodes)


@operator(english=tied, query="$values(?v) $relation(?x ?v) $things(?x)")
def filter_(things: Several, relation: TheirTie, values: Targets) -> Found:
    return things.where(things.among(relation.reverse.reach(values.nodes)))


@operator(
    english=lambda things, relation, values: tied(things, relation, values, "not "),
    query="$things(?x) MINUS { $values(?v) $relation(?x ?v) }",
    cues=NEGATIONS,
)
def filter_not(things: Several, relation: TheirTie, values: RuledOut) -> Found:
    return things.where(things.nodes - relation.reverse.reach(values.nodes))


@operator(
    english=lambda things, relation: f"{things} with any {targets(relation)}",
    query="$things(?x) $relation(?x ?value)",
    cues="any some least",
)
def having(things: Several, relation: TheirRelation) -> Found:
    return things.where(filter(relation.targets(things.nodes).__getitem__, things.nodes))


@operator(
    english=lambda things, relation: f"{things} with no {targets(relation)}",
    query="$things(?x) MINUS { $relation(?x ?value) }",
    cues=NEGATIONS,
)
def lacking(things: Several, relation: TheirRelation) -> Found:
    return things.where(things.nodes - having(things, relation).nodes)


@operator(english=lambda things, kind: f"{kind} among {nested(things)}", query="$things(?x) $kind(?x)")
def of_type(things: Several, kind: TheirClass) -> Found:
    return things.where(kind.among(things.nodes))


@operator(
    english=lambda things, others: f"whatever is both {nested(things)} and {nested(others)}",
    query="$things(?x) $others(?x)",
    cues="both and",
)
def both(things: Several, others: Others) -> Found:
    return things.where(others.among(things.nodes))


@operator(
    english=lambda things, others: f"{nested(things)} together with {nested(others)}",
    query="{ $things(?x) } UNION { $others(?x) }",
    cues="or either and",
)
def either(things: Some, others: Others) -> Found:
    return things.where(things.nodes | others.nodes)


@operator(
    english=lambda things, others: f"{nested(things)} except {nested(others)}",
    query=f"$things(?x) {_outside('$others')}",
    cues=f"{NEGATIONS} apart else",
)
def except_(things: Several, others: Others) -> Found:
    return things.where(things.nodes - others.among(things.nodes))


@operator(
    english=lambda things, others: f"whether {nested(others)} is among {nested(things)}",
    query="""SELECT (IF(COUNT(?a) > 0, "yes", "no") AS ?x) WHERE { $things(?a) $others(?a) }""",
    cues="^is ^are ^was ^were ^does ^do ^did ^has ^have",
)
def includes(things: Several, others: Others) -> Truth:
    return bool(things.among(others.nodes))
