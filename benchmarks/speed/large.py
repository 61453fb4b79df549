"""Warm questions on a large table, against the same on a small one and DuckDB running each answer's SQL."""

import csv
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

import denota

from .inputs import SMALL, Inputs, database
from .measuring import CPU, Sample, isolated, timed
from .report import API, Finding, Ratio, Timing, against, duration

KINDS = {
    "a count": "How many orders are in the {Region} region?",
    "a count by a limit": "How many orders have an amount above {Amount}?",
    "a count of the others": "How many orders are not in the {Region} region?",
    "a total": "What is the total amount?",
    "a month's total": "What is the total amount in {month}?",
    "a customer's total": "What is the total amount of {Customer}?",
    "a mean, two conditions": "What is the average amount of lamps with a quantity of at least {Quantity}?",
    "a median": "What is the median amount in the {Region} region?",
    "a maximum": "What is the highest amount?",
    "a share": "What percentage of orders are in the {Region} region?",
    "a difference": "How much more is the total amount in the North than in the South?",
    "distinct values": "How many different customers are there?",
    "a column's values": "What are the different quantities?",
    "a look-up by id": "What is the amount of {Order ID}?",
    "a whole row, by id": "Show the details of {Order ID}",
    "a list": "Which orders have an amount of {Amount}?",
    "yes or no": "Did {Customer} order a desk?",
    "the best row": "Which order has the highest amount?",
    "the second best": "Which order has the second highest amount?",
    "the latest row": "Which customer placed the latest order?",
    "the top five": "Which 5 orders have the highest amount?",
    "the best of a few groups": "Which region has the highest total amount?",
    "the best of many groups": "Which customer has the highest total amount?",
    "the commonest value": "Which customer has the most orders?",
    "a breakdown": "Show the average amount by product",
    "a breakdown by month": "Show the total amount by month",
    "a computed column": "What is the total of amount times quantity?",
}
"""Each asking takes its values from another row, so that it cannot reuse the last one's matches."""


class Askings(NamedTuple):
    """Of one kind of question. The first is not warm."""

    on_small: list[float]
    on_large: list[float]
    queries: list[str]


def part(inputs: Inputs) -> Iterator[Finding]:
    rows, export = f"{inputs.rows:,} rows", inputs.work / "exported.parquet"
    tables = inputs.orders(SMALL), inputs.orders(inputs.rows)
    kinds, peak = isolated(_ask, *tables, 1 + inputs.size(7, 3))
    isolated(_export, tables[1], export)
    theirs, _ = isolated(_query, export, [own.queries for own in kinds])
    ratios = {}
    for kind, own, duck in zip(KINDS, kinds, theirs, strict=True):
        more = Sample([large - small for small, large in zip(own.on_small, own.on_large, strict=True)][1:])
        ratios[kind] = against(more, Sample(duck[1:]))
        yield Timing(kind, API, more, "DuckDB", Sample(duck[1:]))
    first, *firsts = (own.on_large[0] for own in kinds)
    yield (
        f"Each time is a question's on {rows} less its time on {SMALL}, where the median was "
        f"{duration(median(time for own in kinds for time in own.on_small[1:]))}. The very first question "
        f"took {duration(first)}, and the first of any other kind at most {duration(max(firsts))}. "
        f"Peak memory, with the model, was {peak:,.0f} MB."
    )
    worst = max(ratios, key=ratios.__getitem__)
    what = f"a warm question on {rows}, less its time on {SMALL}: the worst kind, {worst}"
    yield Ratio(what, "DuckDB running the answer's SQL", ratios[worst], "≤", 2)


def _ask(small: Path, large: Path, times: int) -> list[Askings]:
    with small.open() as file:
        rows = [
            row | {"month": f"{datetime.fromisoformat(row['Placed at']):%B %Y}"}
            for row in islice(csv.DictReader(file), times)
        ]
    small_table, large_table = denota.read(small), denota.read(large)
    kinds = [Askings([], [], []) for _ in KINDS]
    for row in rows:
        for own, wording in zip(kinds, KINDS.values(), strict=True):
            question = wording.format_map(row)
            denota.ask(small_table, question)  # or only the first table would pay for new words' vectors
            own.on_small.append(timed(denota.ask, small_table, question, always_answer=True))
            start = CPU()
            answer = denota.ask(large_table, question, always_answer=True)
            own.on_large.append(CPU() - start)
            own.queries.append(answer.query)
    return kinds


def _export(table: Path, export: Path) -> None:
    denota.inspect(table, export=export)


def _query(export: Path, kinds: list[list[str]]) -> list[list[float]]:
    connection = database()
    connection.execute("CREATE TABLE t AS FROM read_parquet(?)", [str(export)])

    def run(query: str) -> object:
        return connection.execute(query).fetchall()

    return [[timed(run, query) for query in queries] for queries in kinds]
