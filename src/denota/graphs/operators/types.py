"""The types in which graph operators are declared, with the code assistance that goes with each."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated

from denota.graphs.atoms import CLASS, ENTITY, LIMIT, MEASURE, QUANTITY, RELATION, THINGS, Limit
from denota.graphs.graph import Class, Relation, Things
from denota.graphs.signals import Feature, Link
from denota.graphs.store import Incomplete
from denota.graphs.vocabulary import Kind
from denota.language.operators import Language
from denota.language.terms import ANSWER, Call, Constant, Term, Type, Undefined
from denota.language.world import Item

GRAPH = Language("graph", Feature, Link)
operator = GRAPH.operator

Fits = Callable[[Sequence[Term], Term], bool]


def _is_written(term: Term) -> bool:
    """Whether a term comes from a program's text, and not from the items of a question."""
    while isinstance(term, Call):
        term = term.arguments[0]
    return not isinstance(term, Item)


def _assisting(fits: Fits) -> Fits:
    """Assistance narrows what the programmer writes. A saved program must still run once the data change."""

    @wraps(fits)
    def guarded(earlier: Sequence[Term], term: Term) -> bool:
        try:
            return _is_written(term) or fits(earlier, term)
        except Incomplete:  # running it will tell the user, where hiding it would change the answer
            return True
        except Undefined:
            return False

    return guarded


def _could_have(things: Things, relation: Relation) -> bool:
    return things.has(relation) or any(kind.has(relation) for kind in things.classes)


def _is_empty(things: Things) -> bool:
    return not things.surveyed


@_assisting
def _leads_on(earlier: Sequence[Term], relation: Term) -> bool:
    """A relation that the things have, or that the question names and others of their class have."""
    things: Things = earlier[0].value
    if things.has(relation.value):
        return True
    is_said = isinstance(relation, Item) and bool(relation.explains)
    return is_said and (_is_empty(things) or _could_have(things, relation.value))


@_assisting
def _leads_to_things(earlier: Sequence[Term], relation: Term) -> bool:
    return MEASURE not in relation.types and _leads_on(earlier, relation)


@_assisting
def _is_a_target(earlier: Sequence[Term], values: Term) -> bool:
    things, relation = earlier
    if values is things and CLASS not in values.types:
        return False
    return _is_empty(values.value) or _could_have(values.value, relation.value.reverse)


def _may_be_ruled_out(earlier: Sequence[Term], values: Term) -> bool:
    is_affirmed = isinstance(values, Item) and Feature.AFFIRMED in values.features
    return not is_affirmed and _is_a_target(earlier, values)


def _are_several(earlier: Sequence[Term], things: Term) -> bool:
    return _is_written(things) or ENTITY not in things.types or len(things.value.nodes) > 1


def _is_another(earlier: Sequence[Term], things: Term) -> bool:
    return things not in earlier


@_assisting
def _overlaps(earlier: Sequence[Term], kind: Term) -> bool:
    things = earlier[0]
    return things is not kind and bool(kind.value.among(things.value.surveyed))


def _suits_measure(earlier: Sequence[Term], limit: Term) -> bool:
    if LIMIT not in limit.types:
        return _has_measure(earlier, limit)
    measure: Relation = earlier[1].value
    only_for = limit.value.only_for
    if limit.value.is_time and not measure.is_time:
        return False
    return limit.value.span(measure.kind) is not None and (only_for is None or only_for.path == measure.path)


@_assisting
def _has_measure(earlier: Sequence[Term], others: Term) -> bool:
    things, measure = earlier
    return others is not things and CLASS not in others.types and others.value.has(measure.value)


def _is_a_count(earlier: Sequence[Term], limit: Term) -> bool:
    assert isinstance(limit, Constant)
    is_plain = limit.value.only_for is None and not limit.value.is_time
    span = limit.value.span(Kind.NUMBER)
    return is_plain and span is not None and span[0] == span[1]


Some = Annotated[Things, Type.of(THINGS)]
Several = Annotated[Things, Type.of(THINGS, fits=_are_several)]
Others = Annotated[Things, Type.of(THINGS, fits=_is_another)]
Targets = Annotated[Things, Type.of(THINGS, fits=_is_a_target)]
RuledOut = Annotated[Things, Type.of(THINGS, fits=_may_be_ruled_out)]
AnyClass = Annotated[Class, Type.of(CLASS)]
TheirClass = Annotated[Class, Type.of(CLASS, fits=_overlaps)]

AnyRelation = Annotated[Relation, Type.of(RELATION)]
TheirRelation = Annotated[Relation, Type.of(RELATION, fits=_leads_on)]
TheirTie = Annotated[Relation, Type.of(RELATION, fits=_leads_to_things)]
TheirMeasure = Annotated[Relation, Type.of(MEASURE, fits=_leads_on)]
TheirQuantity = Annotated[Relation, Type.of(QUANTITY, fits=_leads_on)]

Bound = Annotated[Limit | Things, Type.of(LIMIT, THINGS, fits=_suits_measure)]
Count = Annotated[Limit, Type.of(LIMIT, fits=_is_a_count)]

Found = Annotated[Things, Type.of(THINGS, ANSWER)]
Listed = Annotated[Things, Type.of(ANSWER)]
Number = Annotated[float, Type.of(ANSWER)]
Truth = Annotated[bool, Type.of(ANSWER)]
