"""Finishing each way of choosing rows with the steps that could give the answer."""

from collections.abc import Iterator
from functools import cached_property
from itertools import permutations

import numpy as np

from denota.language.terms import Call, Term, Undefined
from denota.language.world import Budget, Context, Item, Target
from denota.tables.linking.signals import Feature
from denota.tables.literals import COUNT, NUMBER, OPPOSITES, RANGE, Number
from denota.tables.operators import TABLE, types
from denota.tables.search.branches import aggregate_for, measure_pairs
from denota.tables.search.paths import Path, Paths
from denota.tables.search.steps import Bits, Steps, bits, call, is_named, words_of

MAX_LABELS = 20_000
"""A column with more values than this is not scanned for the answer, only tried on few rows."""


class Search:
    def __init__(self, context: Context, target: Target, budget: Budget) -> None:
        self.target = target
        self.is_truth = target.size == 1 and (target.admits("yes") or target.admits("no"))
        self.is_number = target.size == len(target.numbers) == 1
        keeps_empty = self.is_truth or target.admits_number(0) or not target.size
        self.steps = Steps(context, budget, keeps_empty)
        self.paths = Paths(self.steps)
        self.cued = self.steps.cued

    def programs(self) -> Iterator[Call]:
        for path in self.paths:
            yield from self._listings(path)
            if self.is_number:
                yield from self._aggregates(path)
            if (
                self.is_truth
                and isinstance(path.term, Call)
                and self.target.admits("yes" if path.rows else "no")
            ):
                yield call("any", path.term)
        yield from self._two_branches()
        yield from self._groupings()
        yield from self._with_computed_columns()

    @cached_property
    def _holders(self) -> list[tuple[Item, Bits, Bits]]:
        """The columns that hold the answer, each with the rows that are in it and those that spoil it."""
        holders = []
        for column in self.steps.columns:
            codes, size = column.value.coded
            if size > MAX_LABELS:
                holders.append((column, self.paths.root.rows, 0))
                continue
            used, firsts = np.unique(codes, return_index=True)
            admitted = np.zeros(size + 1, dtype=bool)
            admitted[used] = [
                label is not None and self.target.admits(label) for label in column.value.labels(firsts)
            ]
            is_whole_cell = any(
                holder.value.sources == column.value.sources and good == bits(admitted[codes])
                for holder, good, _ in holders
            )
            if (admitted.sum() >= self.target.size and not is_whole_cell) or not self.target.size:
                holders.append((column, bits(admitted[codes]), bits(~admitted[codes] & (codes >= 0))))
        return holders

    def _listings(self, path: Path) -> Iterator[Call]:
        for column, good, bad in self._holders:
            found = (path.rows & good).bit_count()
            if found < self.target.size or _only_repeats_the_question(path.term, column):
                continue
            if not path.rows & bad and (found <= 100 or column.value.coded[1] <= MAX_LABELS):
                yield call("select", path.term, column)
            elif self.target.size <= 3:
                for name in ("most_common", "least_common", "alphabetically_first", "alphabetically_last"):
                    is_typed = name.endswith("common") or types.TEXT_COLUMN in column.types
                    listing = (
                        self.steps.run(name, path.rows, column) if name in self.cued and is_typed else None
                    )
                    if (
                        listing
                        and len(listing.rows) == self.target.size
                        and not bits(listing.rows.mask()) & bad
                    ):
                        yield call(name, path.term, column)

    def _gives_target(self, name: str, rows: Bits, column: Item) -> bool:
        result = self.steps.run(name, rows, column)
        return result is not None and self.target.admits_number(result.value)

    def _aggregates(self, path: Path) -> Iterator[Call]:
        size = path.rows.bit_count()
        if self.target.admits_number(size):
            yield call("count", path.term)
        if size < 2:
            return
        if "count_distinct" in self.cued and self.target.numbers[0] < size:
            for column in self.steps.columns:
                if is_named(column) and self._gives_target("count_distinct", path.rows, column):
                    yield call("count_distinct", path.term, column)
        # Deep in the search, an aggregate of a column that the question never names is right only by luck.
        columns = [column for column in self.steps.quantities if is_named(column) or path.merit > -0.2]
        for name in ("sum", "mean", "median", "max", "min", "spread"):
            for column in columns if name in self.cued else ():
                if (name != "sum" or not column.value.is_year) and self._gives_target(
                    name, path.rows, column
                ):
                    yield call(name, path.term, column)
        if "spread" in self.cued:
            for column in self.steps.items(types.DATE_COLUMN):
                if self._gives_target("spread", path.rows, column):
                    yield call("spread", path.term, column)
        if "share" in self.cued and isinstance(path.term, Call):
            for whole in {self.paths.root.term: None, path.term.arguments[0]: None}:
                yield from self._checked(call("share", path.term, whole))

    def _checked(self, program: Call) -> Iterator[Call]:
        """The program, if it is worth the full check."""
        try:
            if self.steps.budget.spend():
                result = program.value
                if not isinstance(result, Number) or self.target.admits_number(result.value):
                    yield program
        except Undefined:
            return

    def _two_branches(self) -> Iterator[Call]:
        words = [item for item in self.steps.items(OPPOSITES) if any(map(self.target.admits, item.value))]
        names: list[str]
        if self.is_number:
            names = [name for name in ("difference", "ratio", "percentage", "change") if name in self.cued]
            names += ["difference"] * ("spread" in self.cued and "difference" not in names)
            names += ["minus"] * (self.target.numbers[0] < 0)
        else:
            names = ["which_way"] if words else ["is_more", "is_less", "is_equal"] * self.is_truth
        for first, second in measure_pairs(self.steps, self.paths, self.is_number) if names else ():
            for name in names:
                extra = words[:1] if name == "which_way" else []
                try:
                    result = TABLE.operators[name].run(
                        first.value, second.value, *[item.value for item in extra]
                    )
                except Undefined:
                    continue
                if (
                    self.target.admits_number(result.value)
                    if self.is_number
                    else self.target.admits(result if extra else "yes" if result else "no")
                ):
                    yield call(name, first.term, second.term, *extra)

    def _groupings(self) -> Iterator[Call]:
        steps, paths = self.steps, self.paths
        repeating = [
            c
            for c in steps.columns
            if Feature.ALL_DIFFERENT not in c.features and Feature.ONE_VALUE not in c.features
        ]
        holders = [column for column, _, _ in self._holders if column in repeating]
        keys = holders + [
            column for column in repeating if is_named(column) and self.is_number and column not in holders
        ]
        named = [column for column in steps.quantities if is_named(column)]
        measures: list[tuple[str, tuple[Item, ...]]] = [("count_by", ())]
        for aggregate in ("sum_by", "mean_by") if "mean_by" in self.cued else ("sum_by",):
            measures += [(aggregate, (column,)) for column in named]
        for path in [path for path in paths.plain if path.rows.bit_count() > 2][:5]:
            for key in keys[:4]:
                for name, column in measures:
                    groups = call(name, path.term, key, *column)
                    if key in column:
                        continue
                    for kept in self._group_choices(groups, path.words):
                        endings = [call("select", kept, key)] if key in holders else []
                        if self.is_number and kept is not groups:
                            endings.append(
                                call("select", kept, steps.measure)
                                if len(kept.arguments) == 2
                                else call("count", kept)
                            )
                        for ending in endings:
                            # `most_common` says the same in one step.
                            if not (
                                name == "count_by" and len(kept.arguments) == 2 and key in ending.arguments
                            ):
                                yield from self._checked(ending)

    def _group_choices(self, groups: Call, used: Bits) -> Iterator[Call]:
        measure = self.steps.measure
        yield from (call(name, groups, measure) for name in ("argmax", "argmin") if name in self.cued)
        for value in self.steps.items(NUMBER, RANGE):
            is_likely = value.explains or (
                Feature.ONE in value.features and groups.operator.name == "count_by"
            )
            if (
                is_likely
                and not words_of(value) & used
                and value.value.fits(measure.value)
                and Feature.YEAR_LIKE not in value.features
            ):
                tests = [
                    name
                    for name in ("above", "below", "at_least", "at_most")
                    if name in self.cued or not value.explains
                ]
                yield from (
                    call(name, groups, value, measure)
                    for name in ["where", *tests[: None if value.explains else 1]]
                )
                if COUNT in value.types and value.explains and "highest" in self.cued:
                    yield from (call(name, groups, value, measure) for name in ("highest", "lowest"))

    def _with_computed_columns(self) -> Iterator[Call]:
        steps, paths = self.steps, self.paths
        for pair in steps.column_pairs:
            for name in sorted({"subtract", "plus", "divide", "times"} & self.cued):
                for operands in permutations(pair) if name in ("subtract", "divide") else [pair]:
                    computed = call(name, *operands)
                    for path in paths.plain[:6]:
                        if self.is_number:
                            yield from self._checked(call(aggregate_for(path, steps), path.term, computed))
                        for pick in (
                            ("argmax", "argmin")
                            if "argmax" in self.cued and path.rows.bit_count() > 1
                            else ()
                        ):
                            if rows := steps.run(pick, path.rows, computed):
                                yield from self._listings(
                                    Path(call(pick, path.term, computed), rows, path.words, 0)
                                )


def _only_repeats_the_question(rows: Term, column: Item) -> bool:
    """Asking for the Nation of the rows whose Nation is France is right only by luck."""
    while isinstance(rows, Call) and rows.operator.name not in ("next", "previous", "same", "either"):
        value = rows.arguments[1] if rows.operator.name == "where" else None
        if (
            isinstance(value, Item)
            and rows.arguments[-1] is column
            and {
                Feature.SEVERAL,
                Feature.RANGE,
                Feature.PHRASE,
                Feature.PERIOD,
                Feature.PART_OF_CELL,
            }.isdisjoint(value.features)
        ):
            return True
        rows = rows.arguments[0]
    return False
