"""English for relations, whose names may be nouns (`capital`), verbs (`borders`) or phrases (`born in`)."""

from denota.graphs.graph import Relation
from denota.language.operators import Rendered
from denota.language.terms import Call


def nested(things: Rendered) -> str:
    """Brackets keep a clause from seeming to belong to the words around it."""
    return f"({things})" if isinstance(things.term, Call) else things


def is_forward(relation: Rendered) -> bool:
    value: Relation = relation.term.value
    return value.path[-1].forward


def reached(things: Rendered, relation: Rendered) -> str:
    if is_forward(relation):
        return f'the "{relation}" of {nested(things)}'
    return f'everything whose "{relation}" is {nested(things)}'


def tied(things: Rendered, relation: Rendered, values: Rendered, negation: str = "") -> str:
    value = nested(values)
    if not isinstance(values.term, Call) and value.startswith("every "):
        value = f"{'any' if negation else 'some'} {value.removeprefix('every ')}"
    if is_forward(relation):
        return f'{things} whose "{relation}" is {negation}{value}'
    return f'{things} that is {negation}the "{relation}" of {value}'


def targets(relation: Rendered) -> str:
    """What a relation leads to from one thing, in the plural."""
    return f'"{relation}" values' if is_forward(relation) else f'things that have it as "{relation}"'
