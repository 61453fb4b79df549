"""Times the table reader against DuckDB's load of the same CSV file, and measures its peak memory.

    python benchmarks/reading.py [ROWS ...]

Each reader runs in a fresh process, on one thread, after a small file has warmed it up. Times are CPU time.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

ORDERS = """
SELECT 'ORD-' || (10000000 + i) AS "Order ID",
       TIMESTAMP '2020-01-01' + to_seconds((hash(i, 1) % 150000000)::BIGINT) AS "Placed at",
       'Customer ' || (hash(i, 2) % 50000) AS "Customer",
       ['North', 'South', 'East', 'West'][(1 + hash(i, 3) % 4)::INT] AS "Region",
       ['Lamp', 'Desk', 'Chair, folding', 'Shelf', 'Rug'][(1 + hash(i, 4) % 5)::INT] AS "Product",
       1 + hash(i, 5) % 20 AS "Quantity",
       (hash(i, 6) % 500000) / 100 AS "Amount",
       (hash(i, 7) % 30) / 100 AS "Discount"
FROM range($rows) AS numbers(i)
"""


def write_orders(path: Path, rows: int) -> None:
    import duckdb

    duckdb.sql(ORDERS, params={"rows": rows}).write_csv(str(path))


def with_duckdb(path: Path) -> int:
    import duckdb

    connection = duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})
    return int(connection.execute("CREATE TABLE t AS FROM read_csv(?)", [str(path)]).fetchall()[0][0])


def with_denota(path: Path) -> int:
    from denota.tables.reading import read_table

    return len(read_table(path))


def measure(read: Callable[[Path], int], small: Path, large: Path) -> tuple[int, float, float]:
    """Rows read, seconds taken and peak megabytes."""
    read(small)
    start = time.process_time()
    rows = read(large)
    seconds = time.process_time() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return rows, seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def in_fresh_process(function: Callable[..., Result], *arguments: object) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def main(sizes: list[int]) -> None:
    print(
        "| rows | file, MB | denota, s | DuckDB, s | ratio | denota's peak, MB |\n|---|---|---|---|---|---|"
    )
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.csv"), Path(folder, "large.csv")
        in_fresh_process(write_orders, small, 100)
        for size in sizes:
            in_fresh_process(write_orders, large, size)
            rows, ours, peak = in_fresh_process(measure, with_denota, small, large)
            their_rows, theirs, _ = in_fresh_process(measure, with_duckdb, small, large)
            assert rows == their_rows == size
            megabytes, ratio = large.stat().st_size / 1e6, ours / theirs
            print(f"| {size:,} | {megabytes:.0f} | {ours:.2f} | {theirs:.2f} | {ratio:.1f} | {peak:.0f} |")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [1_000_000])
