"""Finds totals and subtotals, which would otherwise be counted twice.

The word alone is not enough: Total is also an oil company and a kind of eclipse. A row is a total if it
has such a label and either its numbers add up or it is laid out unlike the rows of data.
"""

import re
from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from denota.tables.reading.grid import Bools, Floats, Ints, flags, text_bytes
from denota.tables.table import Column, Kind

_TOTAL = r"(?:grand |sub[- ]?)?totals?"
_LABEL = rf"(?i)^\W*{_TOTAL}\b.{{0,60}}$|^.{{0,60}}\b{_TOTAL}\W*(?:\(.*\))?$"
_BARE = re.compile(r"\W*total\W*", re.IGNORECASE)
_NEVER_A_NAME = re.compile(r"\W*(?:(?:grand |sub[- ]?)totals?\b.*|totals\W*|totals? ?:)", re.IGNORECASE)
_OTHER_SUMS = re.compile(
    r"(?:sum|sum of .+|summe|gesamt\w*|insgesamt|totaal|totale|totalt|suma"
    r"|overall|combined|all|all \w+|ytd)\W*",
    re.IGNORECASE,
)
_MEANS = re.compile(r"(?:average|avg|mean)\W*", re.IGNORECASE)
_STATISTICS = re.compile(
    r"(?:min|max|minimum|maximum|median|count|st(?:an)?d\w*\.? ?dev\w*)\W*", re.IGNORECASE
)
_GRAND = re.compile(r"grand (average|count|min|max)", re.IGNORECASE)
_EDGE = 4
"""Vaguer labels than `total` count only this near the end, or in the first row."""


def find_totals(columns: list[Column]) -> tuple[dict[int, str], dict[int, str]]:
    """The rows that are totals, and those that are merely called Total, each with its label."""
    statistics = _statistics(columns)
    labels = _labels(columns) | statistics
    if not labels or len(labels) == len(columns[0].cells):
        return {}, {}
    rows = np.array(sorted(labels))
    is_data = np.ones(len(columns[0].cells), np.bool_)
    is_data[rows] = False
    amounts = [c.numbers for c in columns if c.numbers is not None and not c.is_identifier]
    figures = figures_of(amounts, rows, is_data)
    misplaced, lacks_words = _layout(columns, rows, is_data, [labels[row][0] for row in rows])
    stands_out = misplaced | (lacks_words & figures.is_largest)
    at_end = rows > np.flatnonzero(is_data)[-1]

    by_label = defaultdict(list)
    for place, row in enumerate(rows.tolist()):
        by_label[labels[row][1].lower()].append(place)
    totals, namesakes = {}, {}
    is_total: bool | np.bool_
    for label, places in by_label.items():  # rows with one label are all totals, or are all a category
        # A group of one row has a subtotal too, but only real sums show that the file has subtotals.
        adds_up = figures.adds_up[places].mean() > 0.5 and figures.sums_several.any()
        odd, last = stands_out[places].mean() > 0.5, at_end[places].all()
        towers = figures.towers[places].all()
        if rows[places[0]] in statistics:
            is_total = True
        elif _MEANS.fullmatch(label):
            is_total = last and (figures.is_mean[places].all() or odd)
        elif not label or _OTHER_SUMS.fullmatch(label):
            is_total = adds_up and (last or len(places) == 1)
        elif _NEVER_A_NAME.fullmatch(label):
            is_total = True
        else:  # `Total` and `North total` need less proof than `Total Recall`
            is_plain = label.rstrip("s:* ").endswith("total")
            is_likely = odd or (last and figures.sums_several[places].all())
            is_hinted = (is_plain and is_likely) or (towers and (odd or last))
            is_total = adds_up or (is_hinted and not _is_a_record(columns, int(rows[places[0]])))
        found = {row: labels[row][1] for row in rows[places].tolist()}
        if is_total:
            totals.update(found)
        elif _BARE.fullmatch(label):
            namesakes.update(found)
    return totals, namesakes


def _is_a_record(columns: list[Column], row: int) -> bool:
    """Whether a row has a date and an id of its own, as a large order does and a stale total does not."""
    dates = [column for column in columns if column.kind == Kind.DATE]
    ids = [column for column in columns if column.is_identifier]
    cells = [column.cells[row].as_py() for column in dates + ids]
    return bool(dates and ids) and all(cell and "total" not in cell.lower() for cell in cells)


def _labels(columns: list[Column]) -> dict[int, tuple[int, str]]:
    """The rows that might be totals, each with its label's column and text."""
    labels: dict[int, tuple[int, str]] = {}
    length = len(columns[0].cells)
    worded = [(index, column) for index, column in enumerate(columns) if column.kind == Kind.TEXT]
    for index, column in worded:
        if b"total" in text_bytes(column.cells).lower():
            found = np.flatnonzero(flags(pc.match_substring_regex(column.cells, _LABEL)))
            for row, text in zip(found.tolist(), column.cells.take(found).to_pylist(), strict=True):
                labels.setdefault(row, (index, text))
    if length < 3:
        return labels
    for index, column in worded[:2]:
        for row in (0, *range(max(length - _EDGE, 1), length)):
            text = column.cells[row].as_py() or ""
            if _OTHER_SUMS.fullmatch(text) or _MEANS.fullmatch(text):
                labels.setdefault(row, (index, text))
    naming = [column for column in columns if column.numbers is None or column is columns[0]]
    if naming[0].cells.null_count == 1 and not any(column.cells[-1].is_valid for column in naming):
        labels.setdefault(length - 1, (0, ""))  # a last row of bare figures
    return labels


def _statistics(columns: list[Column]) -> dict[int, tuple[int, str]]:
    """A block of `Average`, `Min` and `Max` at the end, or `East Average` and so on to `Grand Average`."""
    length = len(columns[0].cells)
    for index, column in [each for each in enumerate(columns) if each[1].kind == Kind.TEXT][:2]:
        ending = [text or "" for text in column.cells[max(length - 10, 0) :].to_pylist()]
        if ending and (grand := _GRAND.fullmatch(ending[-1])):
            rows = np.flatnonzero(flags(pc.ends_with(column.cells, f" {grand[1]}"))).tolist()
            return {row: (index, column.cells[row].as_py()) for row in rows}
        block = [*takewhile(_is_a_summary, reversed(ending))]
        # Max may be a person, and a column of nothing else holds the names of its data.
        is_block = 2 <= len(set(block)) == len(block) < len(ending) - 1
        if is_block and any(_STATISTICS.fullmatch(text) and text != "Max" for text in block):
            return {length - 1 - back: (index, text) for back, text in enumerate(block)}
    return {}


def _is_a_summary(label: str) -> bool:
    return any(kind.fullmatch(label) for kind in (_STATISTICS, _MEANS, _OTHER_SUMS, _BARE))


class Figures(NamedTuple):
    """What the numbers of each labelled row say about it."""

    adds_up: Bools
    sums_several: Bools
    towers: Bools
    """Far above every row of data, as a total is that is stale or covers rows not listed."""
    is_largest: Bools
    """In some column, no less than any row since the last label."""
    is_mean: Bools


@np.errstate(over="ignore", invalid="ignore")  # a sum too large for a float matches nothing
def figures_of(amounts: list[Floats], rows: Ints, is_data: Bools) -> Figures:
    filled, exact, several, towering, largest, means = np.zeros((6, len(rows)), np.int64)
    before = np.searchsorted(np.flatnonzero(is_data), rows)
    bounds = np.unique([0, *before, is_data.sum()])  # the labels cut the data into runs
    place = np.searchsorted(bounds, before)
    nested = [(bounds[np.maximum(place - back, 0)], before) for back in range(1, 5)]
    below = (before, bounds[np.minimum(place + 1, len(bounds) - 1)])
    spans = [*nested, below, (bounds[:1], before), (bounds[:1], bounds[-1:])]
    for numbers in amounts:
        stated, data = numbers[rows], np.nan_to_num(numbers[is_data])
        sums, terms = np.append(0, np.cumsum(data)), np.append(0, np.cumsum(data != 0))
        has_value = np.abs(stated) > 0
        step = _rounding_step(np.append(data[:50], stated[:50]))
        matches = np.zeros(len(rows), np.bool_)
        for start, end in spans:
            count = terms[end] - terms[start]
            # Each term may have been rounded, but that must not explain more than a sliver of the sum.
            slack = np.minimum(step * count / 2, np.abs(stated) * 0.005) + np.abs(stated) * 1e-9
            match = has_value & (np.abs(sums[end] - sums[start] - stated) <= slack)
            matches |= match
            several += match & (count > 1)
        filled += has_value
        exact += matches
        dwarfs = stated > 2 * np.abs(data).max()
        covers = (stated >= 0.98 * sums[-1]) & (stated > data.max()) & (terms[-1] >= 4)
        nearly_covers = (stated >= 0.8 * sums[-1]) & (terms[-1] >= 3)
        towering += covers | (dwarfs & (nearly_covers | (terms[-1] >= 6)))
        largest += stated >= np.maximum.reduceat(data, bounds[:-1])[np.maximum(place - 1, 0)]
        means += np.abs(stated - sums[-1] / max(np.count_nonzero(~np.isnan(numbers[is_data])), 1)) <= step / 2
    return Figures(
        adds_up=(exact > 0) & ((exact * 3 >= filled) | (towering * 2 >= filled)),
        sums_several=several > 0,
        towers=(towering > 0) & (towering * 2 >= filled),
        is_largest=(largest > 0) | (filled == 0),
        is_mean=(means > 0) & (means * 2 >= filled),
    )


def _rounding_step(values: Floats) -> float:
    values = values[~np.isnan(values)]
    return next((10.0**-places for places in range(6) if (values.round(places) == values).all()), 1e-6)


def _layout(
    columns: list[Column], rows: Ints, is_data: Bools, label_columns: list[int]
) -> tuple[Bools, Bools]:
    """Whether each label stands among values or spans cells, and whether its row lacks the usual words."""
    misplaced = np.zeros(len(rows), np.bool_)
    lacking, expected = np.zeros((2, len(rows)), np.int64)
    for index, column in enumerate(columns):
        cells, is_label = column.cells.take(rows), np.equal(label_columns, index)
        if index == 0 and (column.numbers is not None or column.dates is not None):
            misplaced |= is_label
        if index + 1 < len(columns):
            misplaced |= is_label & flags(pc.equal(cells, columns[index + 1].cells.take(rows)))
        is_name = column.numbers is None or column.is_identifier or index == 0
        if is_name and flags(column.cells.is_valid())[is_data].mean() >= 0.9:
            expected += ~is_label
            lacking += flags(cells.is_null())
    return misplaced, (lacking > 0) & (lacking * 2 >= expected)
