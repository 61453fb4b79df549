"""Reads a table as a graph, and writes any sketch to a file."""

import math
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from pyoxigraph import Literal

from denota.files import replacing
from denota.language.numerals import plain
from denota.language.question import name_words
from denota.synthesis.graphs.schema import Kind, Measure, Sketch, Way, tie
from denota.tables.table import Column, Table
from denota.tables.table import Kind as ColumnKind

BASE = "http://example.org/"
MAX_ROWS, MAX_MEASURES, MAX_CATEGORIES = 80, 6, 4


def _words(column: Column) -> str:
    """The header as words, or nothing if nobody would say it."""
    words = name_words(column.name)
    is_legible = 0 < len(words) <= 3 and all(re.fullmatch("[a-z]*[aeiouy][a-z]*", word) for word in words)
    return " ".join(words) if is_legible and len(words[-1]) > 3 else ""


def _has_names(column: Column) -> bool:
    values = column.encoded[1].to_pylist()
    return len(values) > 2 and all(re.fullmatch(r"[^\W\d][\w .,'&-]{2,40}", value) for value in values)


def table_sketch(name: str, table: Table) -> Sketch | None:
    """Rows are named by their most varied text column, and other text columns become classes of their own."""
    columns = {_words(column): column for column in table.columns if _words(column)}
    texts = {noun: c for noun, c in columns.items() if c.kind is ColumnKind.TEXT and _has_names(c)}
    key = max(texts, key=lambda noun: len(texts[noun].encoded[1]), default=None)
    if key is None or len(texts[key].encoded[1]) < 8:
        return None
    noun = key.removesuffix("name").strip() or "entry"
    rows = {cell: row for row, cell in enumerate(texts.pop(key).cells.to_pylist()) if cell}
    rows = dict([*rows.items()][:MAX_ROWS])
    main = Kind(noun, [noun], [*rows], class_name=camel_case(noun))
    sketch = Sketch(name, [main], [])
    for noun, column in [*texts.items()][:MAX_CATEGORIES]:
        cells, predicate = column.cells.to_pylist(), noun.replace(" ", "_")
        members = [*dict.fromkeys(cells[row] for row in rows.values() if cells[row])]
        kind = Kind(noun, [noun], members, class_name=camel_case(noun))
        if noun != main.name and kind.members:
            sketch.kinds.append(kind)
            sketch.facts += [
                ((main, m), predicate, (kind, cells[row])) for m, row in rows.items() if cells[row]
            ]
            tie(
                Way(main, kind, f"[{predicate}]", True, [noun], ()),
                Way(kind, main, f"^[{predicate}]", False, (), ()),
            )
    for noun, column in columns.items():
        if (
            column.kind is ColumnKind.NUMBER
            and column.numbers is not None
            and len(main.measures) < MAX_MEASURES
        ):
            main.measures.append(Measure(noun.replace(" ", "_"), [noun]))
            values = ((member, float(column.numbers[row])) for member, row in rows.items())
            sketch.facts += [
                ((main, m), main.measures[-1].predicate, plain(x)) for m, x in values if math.isfinite(x)
            ]
    return sketch if main.measures else None


def camel_case(words: str) -> str:
    return words.title().replace(" ", "")


def iri(kind: Kind, member: str) -> str:
    return f"<{BASE}{camel_case(kind.name).lower()}/{quote(member.replace(' ', '_'), safe='')}>"


def write(sketch: Sketch, folder: Path) -> Path:
    path = folder / f"{sketch.name}.{'ttl' if sketch.is_typed else 'txt'}"
    with replacing(path) as scratch:
        scratch.write_text("\n".join(_turtle(sketch) if sketch.is_typed else _pipes(sketch)) + "\n", "utf-8")
    return path


def _pipes(sketch: Sketch) -> Iterator[str]:
    yield "subject|relation|object"
    for (_, member), predicate, value in sketch.facts:
        yield f"{member}|{predicate}|{value if isinstance(value, str) else value[1]}"


def _turtle(sketch: Sketch) -> Iterator[str]:
    yield f"@prefix : <{BASE}schema#> ."
    yield "@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."
    for kind in sketch.kinds:
        for member in kind.members if kind.class_name else ():
            yield f"{iri(kind, member)} a :{kind.class_name} ; rdfs:label {Literal(member)} ."
    for subject, predicate, value in sketch.facts:
        if not isinstance(value, str):
            value = iri(*value) if value[0].class_name else str(Literal(value[1]))
        elif re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            value = f'"{value}"^^<http://www.w3.org/2001/XMLSchema#date>'
        first, _, second = predicate.partition("/")
        yield f"{iri(*subject)} :{first} {f'[ :{second} {value} ]' if second else value} ."
