"""Tells a graph from a table, and one graph format from another."""

import os
import re
import zlib
from pathlib import Path

MAX_BYTES = 2_000_000_000
USE_A_SERVER = "load it into a SPARQL server and give its URL"

PIPES = "subject|relation|object"
FORMATS = {
    ".ttl": "ttl", ".turtle": "ttl", ".n3": "ttl", ".nt": "nt", ".ntriples": "nt", ".nq": "nq",
    ".trig": "trig", ".rdf": "rdf", ".owl": "rdf",
}  # fmt: skip
"""Each extension, with the one by which pyoxigraph knows its format."""

_HEAD = 1 << 16
_TURTLE = re.compile(
    r"(?:\s|#[^\n]*\n)*(?:(?i:@?(?:prefix\s+[\w.-]*:|base))\s*<|(?:<\w+:[^<>\s]*>|_:\S+)\s+<\w+:[^<>\s]*>\s)"
)
_RELATION = re.compile(r"[^\W\d][\w .:/#'-]*")
_TRIPLE_HEADER = re.compile(r"(?i)\s*(subject|head)\s*\|\s*(relation|predicate)\s*\|\s*(object|tail)\s*")


def is_url(source: object) -> bool:
    return isinstance(source, str) and source.lower().startswith(("http://", "https://"))


def is_graph(source: str | os.PathLike[str], head: bytes) -> bool:
    """Whether this name, path or URL is a graph's. `head` is the file's first bytes, gzipped or not."""
    return is_url(source) or os.path.isdir(source) or graph_format(os.fspath(source), head) is not None  # noqa: PTH112


def graph_format(name: str, head: bytes) -> str | None:
    extension = Path(name.lower().removesuffix(".gz")).suffix
    if extension in FORMATS:
        return FORMATS[extension]
    if extension not in ("", ".txt", ".xml", ".kb"):
        return None
    if head.startswith(b"\x1f\x8b"):
        try:
            head = zlib.decompressobj(wbits=31).decompress(head, _HEAD)
        except zlib.error:
            return None
    text = head[:_HEAD].decode("utf-8-sig", errors="replace")
    if text.lstrip().startswith("<") and "<rdf:RDF" in text:
        return "rdf"
    if _TURTLE.match(text):
        return "ttl"
    return PIPES if _has_triple_shape(text) else None


def is_triple_header(line: str) -> bool:
    return _TRIPLE_HEADER.fullmatch(line) is not None


def _has_triple_shape(text: str) -> bool:
    """Three fields a line, and a first line that is a fact like the rest, where a table has its header."""
    lines = [line for line in text.split("\n") if line.strip()]
    if lines and is_triple_header(lines[0]):
        return True
    rows = [line.split("|") for line in (lines if text.endswith("\n") or len(lines) < 3 else lines[:-1])]
    triples = [row for row in rows if len(row) == 3]
    if not rows or len(rows[0]) != 3 or len(triples) < 0.8 * len(rows):
        return False
    relations = [row[1].strip() for row in triples]
    if not all(map(_RELATION.fullmatch, relations)):
        return False
    return relations[0] in relations[1:] or all(
        re.search(r"^[a-z]+(_[a-z]|[A-Z])", name) for name in relations
    )
