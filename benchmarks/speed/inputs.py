"""The inputs of a run. Those that are made are seeded, and kept in the work folder."""

import csv
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import denota

from .measuring import isolated

if TYPE_CHECKING:
    import duckdb

EXAMPLES = Path(__file__).parents[2] / "examples"
SMALL = 100
REGIONS = ("North", "South", "East", "West")

_ORDERS = """
SELECT 'ORD-' || (10000000 + i) AS "Order ID",
       TIMESTAMP '2020-01-01' + to_seconds((hash(i, 1) % 150000000)::BIGINT) AS "Placed at",
       'Customer ' || (hash(i, 2) % 50000) AS "Customer",
       ['North', 'South', 'East', 'West'][(1 + hash(i, 3) % 4)::INT] AS "Region",
       ['Lamp', 'Desk', 'Chair, folding', 'Shelf', 'Rug'][(1 + hash(i, 4) % 5)::INT] AS "Product",
       (1 + hash(i, 5) % 20)::INT AS "Quantity",
       (hash(i, 6) % 500000) / 100 AS "Amount",
       (hash(i, 7) % 30) / 100 AS "Discount"
FROM range({rows}) AS numbers(i)
"""
_COPY_OPTIONS = {".tsv": "(DELIMITER '\t')", ".json": "(ARRAY true)"}


@dataclass(frozen=True)
class Inputs:
    data: Path
    work: Path
    is_quick: bool
    rows: int
    requests: int

    def size(self, full: int, quick: int) -> int:
        return quick if self.is_quick else full

    def orders(self, rows: int, suffix: str = "csv") -> Path:
        """Eight columns, with unique ids, timestamps and amounts. A shorter table is a longer one's start."""
        return self._made(f"{rows}/orders.{suffix}", _write_orders, rows)

    def wide(self, columns: int) -> Path:
        return self._made(f"wide-{columns}.csv", _write_wide, columns)

    def long_text(self) -> Path:
        rows = self.size(2000, 50)
        return self._made(f"{rows}/reviews.csv", _write_reviews, rows)

    def films(self, count: int, suffix: str) -> Path:
        """A graph of five triples for each film."""
        return self._made(f"{count}/films.{suffix}", _write_films, count)

    def wtq(self, split: str, count: int | None = None) -> Path:
        """A split of WikiTableQuestions, or all the questions on some of its tables."""
        whole = self.work / "wtq" / f"{split}.jsonl"
        if not whole.exists():
            isolated(denota.import_dataset, "wtq", self.data / "WikiTableQuestions", whole.parent)
        return self._made(f"{split}-{count}.jsonl", _write_sample, whole, count) if count else whole

    def searched(self, count: int) -> Path:
        return self._made(f"searched-{count}.jsonl", _write_searched, self.wtq("train", count))

    def _made(self, name: str, write: Callable[..., None], *arguments: object) -> Path:
        path = self.work / name
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f"draft-{path.name}")  # the suffix tells a writer the format
            isolated(write, draft, *arguments)
            draft.replace(path)
        return path


@cache
def database() -> "duckdb.DuckDBPyConnection":
    import duckdb

    return duckdb.connect(config={"threads": 1, "autoinstall_known_extensions": False})


def _write_orders(path: Path, rows: int) -> None:
    connection, query = database(), _ORDERS.format(rows=rows)
    if path.suffix == ".xlsx":
        connection.sql(query).df().to_excel(path, index=False)
    else:
        connection.execute(f"COPY ({query}) TO ? {_COPY_OPTIONS.get(path.suffix, '')}", [str(path)])


def _write_csv(path: Path, rows: list[list[object]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def _write_wide(path: Path, columns: int) -> None:
    """500 rows: a region, an amount, and columns of numbers and of categories in turn."""
    random, others = Random(0), range(columns - 2)
    rows: list[list[object]] = [["Region", "Amount", *(f"{('Score', 'Group')[n % 2]} {n}" for n in others)]]
    for _ in range(500):
        rest = [random.choice(["Red", "Green", "Blue"]) if n % 2 else random.randrange(1000) for n in others]
        rows.append([random.choice(REGIONS), random.randrange(5000), *rest])
    _write_csv(path, rows)


def _write_reviews(path: Path, count: int) -> None:
    """A region, an amount, and 300 words that are drawn from the licence."""
    random, words = Random(0), (EXAMPLES.parent / "LICENSE").read_text().split()
    rows: list[list[object]] = [
        [random.choice(REGIONS), random.randrange(5000), " ".join(random.choices(words, k=300))]
        for _ in range(count)
    ]
    _write_csv(path, [["Region", "Amount", "Review"], *rows])


def _write_films(path: Path, count: int) -> None:
    from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

    random = Random(0)
    facts = [
        (f"Film_{film}", relation, value)
        for film in range(count)
        for relation, value in (
            ("directed_by", f"Person_{random.randrange(count)}"),
            ("starring", f"Person_{random.randrange(count)}"),
            ("genre", random.choice(["Drama", "Comedy", "Western"])),
            ("year", random.randrange(1930, 2020)),
            ("minutes", random.randrange(70, 200)),
        )
    ]
    if path.suffix == ".txt":
        path.write_text("".join("{}|{}|{}\n".format(*fact) for fact in facts))
        return

    def node(name: str) -> NamedNode:
        return NamedNode(f"http://example.org/{name}")

    triples = (
        Triple(node(film), node(relation), node(value) if isinstance(value, str) else Literal(value))
        for film, relation, value in facts
    )
    serialize(triples, path, RdfFormat.from_extension(path.suffix[1:]))


def _write_sample(path: Path, whole: Path, count: int) -> None:
    from denota.datasets.examples import read_examples, write_examples

    examples = read_examples(whole)
    tables = sorted({own.source for own in examples})
    Random(0).shuffle(tables)
    places = {table: place for place, table in enumerate(tables)}
    write_examples(path, sorted(examples, key=lambda own: places[own.source])[:count])


def _write_searched(path: Path, examples: Path) -> None:
    denota.search(examples, path)
