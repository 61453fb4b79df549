"""Pairs of numbers to set against each other: one measure of two sets of rows, or two measures of one."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from denota.language.terms import Term
from denota.language.world import Item
from denota.tables.literals import NUMBER, Number
from denota.tables.search.paths import Path, Paths, best_paths
from denota.tables.search.steps import Steps, call, in_question_order, is_named, words_of


class Measure(NamedTuple):
    term: Term
    value: Number | None
    """The term's result, as the search's own cache has it."""


def measure_pairs(steps: Steps, paths: Paths, wants_number: bool) -> Iterator[tuple[Measure, Measure]]:
    named = [column for column in steps.quantities if is_named(column)]
    columns = steps.quantities if wants_number or not named else named
    branches = [path for path in paths.plain[1:] if path.words and path.rows][:12]
    branches += best_paths(paths.picked([paths.root, *branches[:3]]), 12)
    branches.sort(key=lambda path: in_question_order(path.words))

    def measure(path: Path, column: Item | None) -> Measure:
        if column is None:
            return Measure(call("count", path.term), steps.run("count", path.rows))
        name = aggregate_for(path, steps)
        return Measure(call(name, path.term, column), steps.run(name, path.rows, column))

    pairs = []
    for first, second in combinations(branches, 2):
        is_shared = first.words & second.words and not (
            first.words ^ second.words or first.call.arguments[0] is second.call.arguments[0]
        )
        if (not first.rows & second.rows and not is_shared) or (
            not first.words & second.words and first.rows != second.rows and first.words and second.words
        ):
            pairs += [(measure(first, column), measure(second, column)) for column in [None, *columns[:12]]]
    for path in [paths.root, *branches[:6]]:
        pairs += [(measure(path, first), measure(path, second)) for first, second in steps.column_pairs]
        for number in steps.items(NUMBER):
            if number.explains and not words_of(number) & path.words:
                pairs += [
                    (measure(path, column), Measure(number, number.value)) for column in [None, *columns[:8]]
                ]
    return (pair for pair in pairs if all(measure.value is not None for measure in pair))


def aggregate_for(path: Path, steps: Steps) -> str:
    return "value" if path.rows.bit_count() == 1 else "mean" if "mean" in steps.cued else "sum"
