"""Extremes, comparisons and totals of numbers and dates. A thing with several values passes if any does."""

import math
from collections.abc import Callable, Iterable

from denota.graphs.atoms import Limit
from denota.graphs.graph import Relation, Things
from denota.graphs.operators.types import Bound, Found, Number, Several, TheirMeasure, TheirQuantity, operator
from denota.graphs.operators.wording import nested
from denota.language.operators import Rendered
from denota.language.terms import Undefined

_PAIRS = "{ SELECT DISTINCT ?a ?value ?size WHERE { $things(?a) $measure(?a ?value ?size) } }"


def _values(things: Things, measure: Relation) -> list[float]:
    measures = measure.measures(things.nodes)
    return [value for node in things.nodes for value in measures[node]]


def _some_values(things: Things, measure: Relation) -> list[float]:
    if not (values := _values(things, measure)):
        raise Undefined(f'Nothing that the question describes has a "{measure.words[-1]}".')
    return values


def _passing(things: Things, measure: Relation, test: Callable[[float], bool]) -> Things:
    measures = measure.measures(things.nodes)
    return things.where(node for node in things.nodes if any(map(test, measures[node])))


def _declare_extreme(name: str, pick: Callable[[Iterable[float]], float], word: str, cues: str) -> None:
    reaches = ">=" if pick is max else "<="  # Virtuoso cannot compile the same query with `=`

    @operator(
        name=name,
        english=lambda things, measure: f'the one with the {word} "{measure}" among {nested(things)}',
        query=f"{{ SELECT ({pick.__name__.upper()}(?size) AS ?best) WHERE"
        " { $things(?a) $measure(?a ?value ?size) } }"
        f" $things(?x) $measure(?x ?own ?ownSize) FILTER(?ownSize {reaches} ?best)",
        cues=f"-est {cues}",
    )
    def extreme(things: Several, measure: TheirMeasure) -> Found:
        return _passing(things, measure, pick(_some_values(things, measure)).__eq__)


_declare_extreme("argmax", max, "greatest", "most maximum max top best last recent")
_declare_extreme("argmin", min, "least", "least minimum min worst first")


def _span(measure: Relation, limit: Limit | Things) -> tuple[float, float]:
    if isinstance(limit, Things):
        values = _some_values(limit, measure)
        return min(values), max(values)
    span = limit.span(measure.kind)
    assert span is not None
    return span


def _declare_comparison(
    name: str, words: str, condition: str, test: Callable[[float, float, float], bool], cues: str
) -> None:
    def english(things: Rendered, measure: Rendered, limit: Rendered) -> str:
        bound = limit if isinstance(limit.term.value, Limit) else f"that of {nested(limit)}"
        return f'{things} whose "{measure}" is {words}{bound}'

    @operator(
        name=name,
        english=english,
        query=f"$limit(?low ?high) $things(?x) $measure(?x ?value ?size) FILTER({condition})",
        cues=cues,
    )
    def compare(things: Several, measure: TheirMeasure, limit: Bound) -> Found:
        low, high = _span(measure, limit)
        return _passing(things, measure, lambda size: test(size, low, high))


_declare_comparison(
    "above",
    "above ",
    "?size > ?high",
    lambda size, _, high: size > high,
    "than over above after exceeds exceed",
)
_declare_comparison(
    "below", "below ", "?size < ?low", lambda size, low, _: size < low, "than under below before"
)
_declare_comparison(
    "at_least",
    "at least ",
    "?size >= ?low",
    lambda size, low, _: size >= low,
    "least since between from more",
)
_declare_comparison(
    "at_most", "at most ", "?size <= ?high", lambda size, _, high: size <= high, "most until between up less"
)
_declare_comparison(
    "equal",
    "",
    "?size >= ?low && ?size <= ?high",
    lambda size, low, high: low <= size <= high,
    "exactly equal",
)


@operator(
    english=lambda things, measure: f'the total "{measure}" of {nested(things)}',
    query=f"SELECT (SUM(?size) AS ?x) WHERE {{ {_PAIRS} }}",
    cues="total sum combined altogether together overall",
)
def sum_(things: Several, measure: TheirQuantity) -> Number:
    return math.fsum(_values(things, measure))


@operator(
    english=lambda things, measure: f'the mean "{measure}" of {nested(things)}',
    query=f"SELECT (AVG(?size) AS ?x) WHERE {{ {_PAIRS} }}",
    cues="average mean typical",
)
def mean(things: Several, measure: TheirQuantity) -> Number:
    values = _some_values(things, measure)
    return math.fsum(values) / len(values)
