"""Enumerating ways to choose rows: conditions, then a pick, a move, and one more condition or pick."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from denota.language.terms import Call, Term
from denota.tables.operators import types
from denota.tables.search.steps import Bits, Step, Steps, call, is_named

PATHS_PER_ROW_SET = 6
STEP_COST = 0.7


class Path(NamedTuple):
    term: Term
    rows: Bits
    words: Bits
    """The words of the values used so far: each is used once."""
    merit: float

    @property
    def call(self) -> Call:
        """The last step of any path but the root."""
        assert isinstance(self.term, Call)
        return self.term


def best_paths(paths: Iterable[Path], most: int) -> list[Path]:
    seen: dict[Bits, int] = defaultdict(int)
    kept = []
    for path in sorted(paths, key=lambda path: -path.merit):
        seen[path.rows] += 1
        if seen[path.rows] <= PATHS_PER_ROW_SET:
            kept.append(path)
    return kept[:most]


class Paths:
    def __init__(self, steps: Steps) -> None:
        self._steps = steps
        self.root = Path(steps.everything, steps.all_rows, 0, 0.0)

    def follow(self, path: Path, step: Step, rows: Bits) -> Path:
        term = call(step.name, path.term, *step.arguments)
        return Path(term, rows, path.words | step.words, path.merit + step.merit - STEP_COST)

    def filtered(self, paths: Iterable[Path], depth: int, start: int = 0) -> Iterator[Path]:
        for path in paths:
            for number, step in enumerate(self._steps.conditions[start:], start):
                rows = path.rows & step.rows
                is_idle = rows == path.rows and (step.name != "where" or not step.words)
                if step.words & path.words or is_idle or not (rows or self._steps.keeps_empty):
                    continue
                yield (longer := self.follow(path, step, rows))
                # Past the first two, only conditions that the question spells out are worth the time.
                if (
                    depth > 1
                    and rows
                    and step.words
                    and (depth > 2 or longer.merit > 0)
                    and self._steps.budget.spend()
                ):
                    yield from self.filtered([longer], depth - 1, number + 1)

    def picked(self, paths: Iterable[Path]) -> Iterator[Path]:
        for path in paths:
            for step in self._steps.picks if path.rows.bit_count() > 1 else ():
                if not step.words & path.words and (step.arguments or isinstance(path.term, Call)):
                    rows = self._steps.run(step.name, path.rows, *step.arguments)
                    if rows and rows != path.rows:
                        yield self.follow(path, step, rows)

    def moved(self, paths: Iterable[Path]) -> Iterator[Path]:
        limits = [
            column
            for column in self._steps.columns
            if is_named(column) and types.NUMBER_COLUMN in column.types and types.TIMELINE not in column.types
        ]
        for path in paths:
            for step in self._steps.moves if 0 < path.rows.bit_count() <= 4 else ():
                if rows := self._steps.run(step.name, path.rows, *step.arguments):
                    yield self.follow(path, step, rows)
            if path.rows and not {"above", "below", "next", "previous"}.isdisjoint(self._steps.cued):
                for column in self._steps.timelines + (limits or self._steps.quantities[:6]):
                    for name in ("above", "below"):
                        rows = self._steps.run(name, self.root.rows, path.term, column)
                        if rows or (rows == 0 and self._steps.keeps_empty):
                            step = Step(
                                name,
                                (path.term, column),
                                path.words,
                                path.merit + 0.4 + sum(column.explains.values()),
                            )
                            yield self.follow(self.root, step, rows)

    @cached_property
    def plain(self) -> list[Path]:
        """All rows, and every run of conditions."""
        return [self.root, *best_paths(self.filtered([self.root], 3), 120)]

    def __iter__(self) -> Iterator[Path]:
        """The likeliest shapes first, since the budget may run out."""
        yield from self.plain
        yield from (picked := best_paths(self.picked(self.plain[:30]), 300))
        anchors = [path for path in self.plain[1:] if path.words and path.call.operator.name == "where"][:10]
        anchors += [path for path in picked if path.merit > -0.3 and path.rows.bit_count() == 1][:6]
        yield from (moved := best_paths(self.moved(anchors), 100))
        yield from (narrowed := best_paths(self.filtered(moved[:30], 1), 60))
        yield from best_paths(self.picked(best_paths(moved + narrowed, 14)), 100)
        yield from best_paths(
            self.filtered([path for path in picked if path.rows.bit_count() > 1][:10], 1), 30
        )
        if "either" in self._steps.cued:
            for first, second in combinations([path for path in self.plain[1:16] if path.words], 2):
                if (
                    not first.words & second.words
                    and first.call.arguments[-1] is not second.call.arguments[-1]
                ):
                    step = Step("either", (second.term,), second.words, second.merit + 0.3)
                    yield self.follow(first, step, first.rows | second.rows)
