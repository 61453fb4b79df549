"""The single steps that a question suggests: conditions, picks and moves, and their results."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from denota.language.terms import Call, Term, Undefined
from denota.language.world import Budget, Context, Item
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import COUNT, FRAGMENT, NUMBER, RANGE, TEXT
from denota.tables.operators import TABLE, types
from denota.tables.results import RowSet

Bits = int
"""A set of rows or of words, one bit each."""


class Step(NamedTuple):
    name: str
    arguments: tuple[Term, ...]
    """Those after the rows."""
    words: Bits = 0
    merit: float = 0.0
    rows: Bits = 0
    """For a condition, the table's rows that meet it."""


def call(name: str, *arguments: Term) -> Call:
    return TABLE.operators[name](*arguments)


def words_of(item: Item) -> Bits:
    return sum(1 << word for word in item.explains)


def bits(flags: np.typing.NDArray[np.bool_]) -> Bits:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def in_question_order(words: Bits) -> int:
    """A sort key: by the first of the words, and last if there are none."""
    return words & -words or 1 << 1000


def is_named(column: Item) -> bool:
    return bool(column.explains)


class Steps:
    def __init__(self, context: Context, budget: Budget, keeps_empty: bool) -> None:
        self.context, self.budget, self.keeps_empty = context, budget, keeps_empty
        self.cued = {
            name
            for name, operator in TABLE.operators.items()
            if not operator.cues.isdisjoint(context.question.cues)
        }
        [self.everything] = self.items(types.ROWS)
        self.table: RowSet = self.everything.value
        self.all_rows: Bits = (1 << len(self.table)) - 1
        [self.measure] = self.items(types.MEASURED)
        self.columns = [item for item in self.items(types.COLUMN) if item is not self.measure]
        self.timelines = self.items(types.TIMELINE)
        self.quantities = [column for column in self.columns if types.QUANTITY in column.types]
        self._row_sets: dict[Bits, RowSet] = {self.all_rows: self.table}
        self._results: dict[tuple[str, Bits, tuple[Term, ...]], Any] = {}

    def items(self, *names: str) -> list[Item]:
        return [item for item in self.context.items if not item.types.isdisjoint(names)]

    def row_set(self, rows: Bits) -> RowSet:
        if rows not in self._row_sets:
            packed = np.frombuffer(rows.to_bytes(len(self.table) // 8 + 1, "little"), np.uint8)
            self._row_sets[rows] = self.table.at(np.unpackbits(packed, bitorder="little").nonzero()[0])
        return self._row_sets[rows]

    def run(self, name: str, rows: Bits, *arguments: Term) -> Any:
        """An operator's result, once for each set of rows, with rows as bits. None if there is none."""
        key = (name, rows, arguments)
        if key not in self._results:
            try:
                result = (
                    TABLE.operators[name].run(self.row_set(rows), *[term.value for term in arguments])
                    if self.budget.spend()
                    else None
                )
            except Undefined:
                result = None
            self._results[key] = (
                bits(result.mask()) if isinstance(result, RowSet) and not result.grouping else result
            )
        return self._results[key]

    @cached_property
    def conditions(self) -> list[Step]:
        """In the order of the question, with those that it does not spell out last."""
        found = []
        for name, *arguments in self._condition_candidates():
            rows = self.run(name, self.all_rows, *arguments)
            is_spoken = name == "where" and bool(arguments[0].explains)
            if (
                rows is None
                or (not rows and not self.keeps_empty)
                or (rows == self.all_rows and not is_spoken)
            ):
                continue
            merit = sum(sum(item.explains.values()) for item in arguments) - 0.3 * (name != "where")
            found.append(Step(name, tuple(arguments), words_of(arguments[0]), merit, rows))
        found = sorted(found, key=lambda step: -step.merit)[:60]
        return sorted(found, key=lambda step: in_question_order(step.words))

    def _condition_candidates(self) -> Iterator[tuple[Any, ...]]:
        comparisons: list[str] = [
            name for name in ("above", "below", "at_least", "at_most") if name in self.cued
        ]
        equalities = ["where", "where_not"] if "where_not" in self.cued else ["where"]
        for value in self.items(TEXT):
            assert value.parent
            if value.explains or is_named(value.parent) or Feature.TWO_VALUES in value.parent.features:
                yield from (
                    (name, value, value.parent) for name in (equalities if value.explains else ["where"])
                )
        for value in self.items(NUMBER, RANGE):
            for column in self.columns:
                if value.value.fits(column.value):
                    yield from (
                        (name, value, column) for name in self._tests(value, column, equalities, comparisons)
                    )
        for column in filter(is_named, self.columns):
            if Feature.HAS_BLANKS in column.features and not column.value.view:
                yield from (
                    (name, column) for name in ("blank", "filled") if name == "filled" or name in self.cued
                )
        for name in sorted({"starts_with", "ends_with", "contains"} & self.cued):
            texts = [column for column in self.items(types.TEXT_COLUMN) if not column.value.view]
            yield from ((name, text, column) for text in self.items(FRAGMENT) for column in texts)
        for first, second in self.column_pairs:
            if "exceeds" in self.cued:
                yield from (("exceeds", first, second), ("exceeds", second, first))
            if "equals" in self.cued:
                yield "equals", first, second

    def _tests(self, value: Item, column: Item, equalities: list[str], comparisons: list[str]) -> list[str]:
        if not value.explains:
            if Feature.ZERO in value.features:
                return (
                    ["above", "where", "below"]
                    if is_named(column) or Feature.MARGIN in column.features
                    else []
                )
            is_rank = Feature.FROM_ONE in column.features and Feature.ALL_DIFFERENT not in column.features
            return ["where"] if is_named(column) or (is_rank and "win" in self.context.question.stems) else []
        links = {kind for word, kind in column.links if word in value.explains}
        is_likely = is_named(column) or Link.SPANS_NUMBER in links
        holds = Link.HOLDS_NUMBER in links or (self.keeps_empty and is_likely)
        return equalities * holds + comparisons * (is_likely and Feature.SEVERAL not in value.features)

    @cached_property
    def column_pairs(self) -> list[tuple[Item, Item]]:
        """Number columns that a question may well set against each other."""
        return [
            (first, second)
            for first, second in combinations(self.quantities[:40], 2)
            if (first.value.sources == second.value.sources and Feature.NUMBER2 in second.features)
            or (first.value.is_year and second.value.is_year and first.value.sources != second.value.sources)
            or (is_named(first) and is_named(second) and words_of(first) != words_of(second))
        ][:6]

    @cached_property
    def picks(self) -> list[Step]:
        steps = []
        amounts = [
            c
            for c in self.columns
            if types.NUMBER_COLUMN in c.types and types.TIMELINE not in c.types and not c.value.label
        ]
        is_superlative = not {"most", "least", "-est", "-er", "more", "less"}.isdisjoint(
            self.context.question.cues
        )
        for name in ("argmax", "argmin"):
            steps += [
                Step(name, (column,), 0, 0.4 + sum(column.explains.values()))
                for column in amounts
                if name in self.cued
            ]
        for name in ("first", "last"):
            if name in self.cued or is_superlative or "or" in self.context.question.words:
                steps += [Step(name, (column,), 0, 0.5 * (name in self.cued)) for column in self.timelines]
        for k in self.items(COUNT):
            if k.explains and 1 < k.value.value <= 20:
                names = (
                    ("nth_highest", "nth_lowest") if Feature.ORDINAL in k.features else ("highest", "lowest")
                )
                columns = self.timelines + [c for c in amounts if is_named(c) or is_superlative]
                steps += [
                    Step(name, (k, c), words_of(k), 0.7 + sum(c.explains.values()))
                    for name in names
                    if name in self.cued
                    for c in columns
                ]
        return steps + [Step("longest_run", (), 0, 0.7)] * ("longest_run" in self.cued)

    @cached_property
    def moves(self) -> list[Step]:
        named = [column for column in self.columns if is_named(column)]
        alike = [
            c
            for c in self.columns
            if is_named(c)
            or (not c.value.view and not named)
            or "same" in self.context.question.words
            or c.value.is_year
        ]
        steps = [
            Step(name, (column,), 0, 0.6)
            for name in ("next", "previous")
            if name in self.cued
            for column in self.timelines
        ]
        steps += [
            Step("same", (column,), 0, 0.3 + sum(column.explains.values()))
            for column in alike
            if "same" in self.cued
        ]
        return steps
