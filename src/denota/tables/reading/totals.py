"""Finds totals and subtotals, which would otherwise be counted twice.

The word alone is not enough: Total is also an oil company and a kind of eclipse. A row is a total if it
has such a label and either its numbers add up or it is laid out unlike the rows of data.
"""

import re
from collections import defaultdict

import numpy as np
import pyarrow.compute as pc

from denota.tables.reading.grid import Bools, Floats, Ints, flags, text_bytes
from denota.tables.table import Column

_TOTAL = r"(?:grand |sub[- ]?)?totals?"
_LABEL = rf"(?i)^\W*{_TOTAL}\b.{{0,60}}$|^.{{0,60}}\b{_TOTAL}\W*(?:\(.*\))?$"
_BARE = re.compile(r"\W*total\W*", re.IGNORECASE)
_NEVER_A_NAME = re.compile(r"\W*(?:(?:grand |sub[- ]?)totals?\b.*|totals\W*|totals? ?:)", re.IGNORECASE)
_OTHER_SUMS = re.compile(
    r"(?:sum|summe|gesamt\w*|insgesamt|totaal|totale|totalt|suma|overall|combined|all|all \w+)\W*",
    re.IGNORECASE,
)
_MEANS = re.compile(r"(?:average|avg|mean)\W*", re.IGNORECASE)
_EDGE = 4
"""Vaguer labels than `total` count only this near the end, or in the first row."""


def find_totals(columns: list[Column]) -> Bools:
    length = len(columns[0].cells)
    totals = np.zeros(length, np.bool_)
    labels = _labels(columns)
    if not labels or len(labels) == length:
        return totals
    rows = np.array(sorted(labels))
    is_data = ~totals
    is_data[rows] = False
    amounts = [c.numbers for c in columns if c.numbers is not None and not c.is_identifier]
    adds_up, towers, averages = _arithmetic(amounts, rows, is_data)
    stands_out = _stands_out(columns, rows, is_data, [labels[row][0] for row in rows])
    at_end = rows > np.flatnonzero(is_data)[-1]

    by_label = defaultdict(list)
    for place, row in enumerate(rows.tolist()):
        by_label[labels[row][1].lower()].append(place)
    for label, places in by_label.items():  # rows with one label are all totals, or are all a category
        sums, odd, last = adds_up[places].mean() > 0.5, stands_out[places].mean() > 0.5, at_end[places].all()
        if _MEANS.fullmatch(label):
            is_total = last and (averages[places].all() or odd)
        elif not label or _OTHER_SUMS.fullmatch(label):
            is_total = sums and (last or len(places) == 1)
        elif _NEVER_A_NAME.fullmatch(label):
            is_total = sums or odd or last or len(label) > len("totals")
        else:
            is_plain = bool(_BARE.fullmatch(label))
            is_big = bool(towers[places].all())
            is_total = sums or (odd and (is_plain or is_big or label.rstrip("s:*").endswith("total")))
            is_total = is_total or (last and is_big)
        totals[rows[places]] = is_total
    return totals


def _labels(columns: list[Column]) -> dict[int, tuple[int, str]]:
    """The rows that might be totals, each with its label's column and text."""
    labels: dict[int, tuple[int, str]] = {}
    length = len(columns[0].cells)
    worded = [(index, column) for index, column in enumerate(columns) if column.kind == "text"]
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


def _arithmetic(amounts: list[Floats], rows: Ints, is_data: Bools) -> tuple[Bools, Bools, Bools]:
    """Whether each row is the sum of a run of data rows, far exceeds them all, or is their mean."""
    filled, exact, strong, towering, means = np.zeros((5, len(rows)), np.int64)
    before = np.searchsorted(np.flatnonzero(is_data), rows)
    bounds = np.unique([0, *before, is_data.sum()])
    place = np.searchsorted(bounds, before)
    above = [(bounds[np.maximum(place - back, 0)], before) for back in range(1, 5)]  # nested subtotals
    below = (before, bounds[np.minimum(place + 1, len(bounds) - 1)])
    runs = [*above, below, (bounds[:1], before), (bounds[:1], bounds[-1:])]
    for numbers in amounts:
        stated, data = numbers[rows], np.nan_to_num(numbers[is_data])
        sums, terms = np.append(0, np.cumsum(data)), np.append(0, np.cumsum(data != 0))
        has_value = np.abs(stated) > 0
        step = _rounding_step(np.append(data[:50], stated[:50]))
        matches, is_strong = np.zeros((2, len(rows)), np.bool_)
        for start, end in runs:
            count = terms[end] - terms[start]
            # Each term may have been rounded, but that must not explain more than a sliver of the sum.
            slack = np.minimum(step * count / 2, np.abs(stated) * 0.005) + np.abs(stated) * 1e-9
            match = has_value & (np.abs(sums[end] - sums[start] - stated) <= slack)
            matches |= match
            is_strong |= match & ((count > 1) | (len(rows) > 1))
        filled += has_value
        exact += matches
        strong += is_strong
        towering += (stated > 2 * data.max()) & (stated >= 0.8 * sums[-1]) & (terms[-1] >= 3) & has_value
        means += np.abs(stated - sums[-1] / max(np.count_nonzero(~np.isnan(numbers[is_data])), 1)) <= step / 2
    adds_up = (strong > 0) & ((exact * 3 >= filled) | (np.maximum(exact, towering) * 2 >= filled))
    return adds_up, (towering > 0) & (towering * 2 >= filled), (means > 0) & (means * 2 >= filled)


def _rounding_step(values: Floats) -> float:
    values = values[~np.isnan(values)]
    return next((10.0**-places for places in range(6) if (values.round(places) == values).all()), 1e-6)


def _stands_out(columns: list[Column], rows: Ints, is_data: Bools, label_columns: list[int]) -> Bools:
    """Whether each label stands among numbers or dates, spans cells, or lacks the words that data rows have."""
    odd = np.zeros(len(rows), np.bool_)
    labelled, lacking, expected = np.zeros((3, len(rows)), np.int64)
    for index, column in enumerate(columns):
        cells, is_label = column.cells.take(rows), np.equal(label_columns, index)
        labelled += flags(pc.match_substring_regex(cells, _LABEL))
        values = column.dates if column.numbers is None else column.numbers
        if values is not None:
            odd |= is_label
        is_name = column.numbers is None or column.is_identifier or index == 0
        if is_name and flags(column.cells.is_valid())[is_data].mean() >= 0.9:
            expected += ~is_label
            lacking += flags(cells.is_null())
    return odd | (labelled > 1) | ((lacking > 0) & (lacking * 2 >= expected))
