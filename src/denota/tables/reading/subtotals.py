"""Finds subtotals that are not called totals: those of a SQL rollup, a pivot table or a report's groups."""

from collections.abc import Collection, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from denota.tables.reading.grid import Bools, Floats, flags
from denota.tables.reading.totals import figures_of
from denota.tables.table import Column, Kind

_WORDS = "All ALL all (All) Sum Summe Zwischensumme Gesamtsumme Gesamtergebnis Subtotaal"
_OPENING = 2000
"""A table with subtotals shows some within this many rows."""


@np.errstate(over="ignore", invalid="ignore")  # a sum too large for a float matches nothing
def find_unlabelled_totals(
    columns: list[Column], totals: Collection[int]
) -> tuple[dict[int, str], dict[int, str]]:
    """The rows to leave out besides `totals`, and the sums that must stay, having names of their own."""
    amounts = [c.numbers for c in columns if c.numbers is not None and not c.is_identifier]
    worded = [column for column in columns if column.kind == Kind.TEXT and column.numbers is None][:4]
    if not amounts or not worded or len(amounts[0]) - len(totals) < 5:
        return {}, {}
    is_data = np.ones(len(amounts[0]), np.bool_)
    is_data[list(totals)] = False

    def labelled(rows: Collection[int]) -> dict[int, str]:
        return {row: worded[0].cells[row].as_py() or "" for row in rows}

    marks = pa.array([None, *_WORDS.split()], pa.string())
    for column in worded:
        for end in (_OPENING, None):
            marked = flags(pc.is_in(column.cells[:end], marks)) & is_data[:end]
            if not _add_up(amounts, marked, is_data[:end]):
                break
        else:
            return labelled(np.flatnonzero(marked).tolist()), {}
    rows = np.flatnonzero(is_data)
    for numbers in amounts[:20]:
        data = numbers[is_data]
        if not np.isfinite(data).all():  # far quicker than finding nothing to replace
            np.nan_to_num(data, copy=False)
        # A grand total that counts each amount once proves that the groups' heads repeat them.
        if np.isclose(data.sum(), 3 * data[-1], rtol=1e-12):
            for heads in (heads for heads in _partitions(data[:-1]) if len(heads) > 1):
                return labelled(rows[[*heads, -1]].tolist()), {}
        for heads in _partitions(data):
            is_proven = len(heads) > 1 and np.isclose(numbers[list(totals)], data[heads].sum()).any()
            found = labelled(rows[heads].tolist())
            return (found, {}) if is_proven else ({}, found)
    return {}, {}


def _add_up(amounts: list[Floats], marked: Bools, is_data: Bools) -> bool:
    if not 2 <= marked.sum() <= is_data.sum() / 2:
        return False
    figures = figures_of([each[: len(marked)] for each in amounts], np.flatnonzero(marked), is_data & ~marked)
    # The opening may end in the middle of a group.
    return bool(figures.adds_up[:-1].all() and figures.sums_several.sum() >= 2)


def _partitions(data: Floats) -> Iterator[list[int]]:
    """The sums' places, if all the rows fall into groups that each start, or each end, with their own sum."""
    if data.min() < 0:
        return
    for is_reversed in (False, True):
        numbers = data[::-1] if is_reversed else data
        if not (heads := _heads(numbers)):
            continue
        sizes = np.diff([*heads, len(numbers)]) - 1
        # Small round numbers add up by chance.
        is_telling = len(np.unique(numbers[:50])) >= 5 and numbers[heads[:50]].sum() >= 50
        if is_telling and ((sizes >= 2).sum() >= 2 or (sizes >= 4).any()):
            yield [len(data) - 1 - head for head in heads] if is_reversed else heads


def _heads(numbers: Floats) -> list[int]:
    sums, heads, head = np.cumsum(numbers), [], 0
    while head < len(numbers):
        wanted = sums[head] + numbers[head]
        slack = 1e-12 * wanted
        last = int(np.searchsorted(sums, wanted + slack, "right")) - 1
        if last <= head or sums[last] < wanted - slack:
            return []
        heads.append(head)
        head = last + 1
    return heads
