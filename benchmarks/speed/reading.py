"""Reading each format, against DuckDB loading a table or Oxigraph loading a graph."""

from collections.abc import Callable, Iterator
from pathlib import Path

import denota

from .inputs import SMALL, Inputs, database
from .measuring import DENOTA, commands, sampled, timed
from .report import API, COMMAND, Finding, Ratio, Timing, against

Reader = Callable[[Path], object]

TABLES = {"tsv": "TSV", "csv.gz": "gzipped CSV", "parquet": "Parquet", "json": "JSON", "jsonl": "JSON Lines"}
GRAPHS = {"ttl": "Turtle", "nt": "N-Triples", "rdf": "RDF/XML"}


def part(inputs: Inputs) -> Iterator[Finding]:
    runs, small = inputs.size(3, 1), inputs.orders(SMALL)

    def timing(what: str, path: Path, first: Path, read: Reader = _table, baseline: str = "DuckDB") -> Timing:
        times = runs * (10 if path == small else 1)
        theirs = sampled(_times, BASELINES[baseline], first, path, times) if baseline else None
        return Timing(what, API, sampled(_times, read, first, path, times), baseline, theirs)

    yield timing(f"CSV, {SMALL} rows", small, small)
    yield (large := timing(f"CSV, {inputs.rows:,} rows", inputs.orders(inputs.rows), small))
    assert large.theirs
    what = f"reading {inputs.rows:,} rows"
    yield Ratio(what, "DuckDB loading the file", against(large.sample, large.theirs), "≤", 3)
    yield Timing(
        "`denota inspect` on it", COMMAND, *commands([*DENOTA, "inspect", inputs.orders(inputs.rows)])
    )
    yield timing("CSV, 300 columns", inputs.wide(300), small)
    yield timing("CSV, long text", inputs.long_text(), small)

    rows, films = inputs.size(100_000, 1000), inputs.size(10_000, 100)
    for suffix, name in TABLES.items():
        yield timing(f"{name}, {rows:,} rows", inputs.orders(rows, suffix), inputs.orders(SMALL, suffix))
    workbooks = inputs.orders(rows // 5, "xlsx"), inputs.orders(SMALL, "xlsx")
    yield timing(f"Excel, {rows // 5:,} rows", *workbooks, baseline="calamine")
    for suffix, name in (GRAPHS | {"txt": "`s\\|r\\|o` text"}).items():
        files = inputs.films(films, suffix), inputs.films(10, suffix)
        yield timing(f"{name}, {5 * films:,} triples", *files, _graph, "Oxigraph" * (suffix in GRAPHS))


def _times(read: Reader, first: Path, path: Path, runs: int) -> list[float]:
    read(first)
    return [timed(read, path) for _ in range(runs)]


def _table(path: Path) -> object:
    return denota.read(path)


def _graph(path: Path) -> object:
    """As bytes, since a file's index would be cached."""
    return denota.read(path.read_bytes(), name=path.name)


def _duckdb(path: Path) -> object:
    reader = {".parquet": "parquet", ".json": "json", ".jsonl": "json"}.get(path.suffix, "csv")
    return database().execute(f"CREATE OR REPLACE TABLE t AS FROM read_{reader}(?)", [str(path)])


def _calamine(path: Path) -> object:
    from python_calamine import CalamineWorkbook

    return CalamineWorkbook.from_path(path).get_sheet_by_index(0).to_python()


def _oxigraph(path: Path) -> object:
    from pyoxigraph import Store

    return Store().bulk_load(path=path)


BASELINES = {"DuckDB": _duckdb, "calamine": _calamine, "Oxigraph": _oxigraph}
