"""Times warm questions on a large table, against a small table and against DuckDB running the answer's SQL.

    python benchmarks/large_tables.py [ROWS]

Everything runs on one thread, in fresh processes, and times are CPU time. A warm time is the median of three
askings after the first. The allowance is the small table's time plus five times DuckDB's.
"""

import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from reading import in_fresh_process, write_orders

import denota

SMALL = 100
QUESTIONS = [
    "How many orders are in the West region?",
    "What is the total amount?",
    "What is the average amount of lamps with a quantity above 10?",
    "Which region has the highest total amount?",
    "Which customer has the most orders?",
    "What is the total amount in March 2022?",
    "What is the amount of ORD-10000042?",
    "How many different customers are there?",
    "Which 5 orders have the highest amount?",
]
WIDE_QUESTION = "What is the total amount in the West region?"


class Timing(NamedTuple):
    first: float
    warm: float


def timed(work: Callable[[], object]) -> Timing:
    """In milliseconds."""
    times = []
    for _ in range(4):
        start = time.process_time()
        work()
        times.append(1000 * (time.process_time() - start))
    return Timing(times[0], statistics.median(times[1:]))


def with_denota(small: Path, large: Path, export: Path) -> tuple[list[tuple[Timing, Timing, str]], float]:
    """Each question's time on both tables with its SQL, and the peak megabytes."""
    model, tables = denota.load(), [denota.read(small), denota.read(large)]
    results = []
    for question in QUESTIONS:
        on_small, on_large = (partial(model.ask, table, question, always_answer=True) for table in tables)
        results.append((timed(on_small), timed(on_large), on_large().query))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    denota.inspect(tables[1], export=export)
    return results, peak


def with_duckdb(export: Path, queries: list[str]) -> list[float]:
    import duckdb

    connection = duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})
    connection.execute("CREATE TABLE t AS FROM read_parquet(?)", [str(export)])

    def run(query: str) -> object:
        return connection.execute(query).fetchall()

    return [timed(partial(run, query)).warm for query in queries]


def wide_table(columns: int) -> bytes:
    """500 rows: a region, an amount, and columns of numbers and of categories in turn."""
    random = Random(0)
    lines = [["Region", "Amount", *(f"{('Score', 'Group')[n % 2]} {n}" for n in range(columns - 2))]]
    for _ in range(500):
        rest = [
            random.choice(["Red", "Green", "Blue"]) if n % 2 else str(random.randrange(1000))
            for n in range(columns - 2)
        ]
        lines.append([random.choice(["North", "South", "East", "West"]), str(random.randrange(5000)), *rest])
    return "\n".join(map(",".join, lines)).encode()


def main(rows: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large, export = (
            Path(folder, name) for name in ("orders.csv", "large/orders.csv", "t.parquet")
        )
        large.parent.mkdir()
        in_fresh_process(write_orders, small, SMALL)
        in_fresh_process(write_orders, large, rows)
        results, peak = in_fresh_process(with_denota, small, large, export)
        theirs = in_fresh_process(with_duckdb, export, [query for _, _, query in results])
    print(f"| question | {SMALL} rows, ms | {rows:,} rows, ms | DuckDB, ms | of allowance | first time, ms |")
    print("|---|---|---|---|---|---|")
    for question, (on_small, on_large, _), duck in zip(QUESTIONS, results, theirs, strict=True):
        used = on_large.warm / (on_small.warm + 5 * duck)
        times = f"{on_small.warm:.0f} | {on_large.warm:.0f} | {duck:.1f}"
        print(f"| {question} | {times} | {used:.2f} | {on_large.first:.0f} |")
    print(f"\nPeak memory, with the model: {peak:.0f} MB")
    narrow, wide = (
        timed(partial(denota.ask, denota.read(wide_table(columns)), WIDE_QUESTION)).warm
        for columns in (10, 300)
    )
    print(f"A question on 300 columns: {wide:.0f} ms, {wide / narrow:.1f} times the {narrow:.0f} ms on 10")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
