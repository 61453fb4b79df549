"""Turns a file's bytes into triples."""

import gzip
import io
import re
import zlib
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from itertools import repeat
from operator import attrgetter
from typing import Any
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from denota.errors import InputError
from denota.graphs.formats import MAX_BYTES, PIPES, USE_A_SERVER, graph_format, is_triple_header
from denota.graphs.vocabulary import LABEL, LOCAL, TYPES, XSD

Triple = tuple[Any, NamedNode, Any]

_TYPED = re.compile(
    r"(?P<integer>-?(0|[1-9][0-9]*))|(?P<decimal>-?(0|[1-9][0-9]*)\.[0-9]+)|(?P<date>[0-9]{4}-[0-9]{2}-[0-9]{2})"
)
_IS_A = re.compile(r"(?i)(rdf:)?type|is[ _]?a|instance[ _]?of")
_ENTITY_IN_ENTITY = re.compile(rb"""<!ENTITY\s[^"']*("[^"&]*|'[^'&]*)&(?!#|amp;)""")


def read_triples(data: bytes, name: str) -> Iterator[Triple]:
    data = _unpacked(data, name).removeprefix(b"\xef\xbb\xbf")
    # What has no telling extension and is not RDF should fail as text, with the number of its bad line.
    found = graph_format(name, data) or PIPES
    return _pipe_triples(data, name) if found == PIPES else _rdf_triples(data, found, name)


def triples_of(quads: Iterable[Quad]) -> Iterator[Triple]:
    return map(attrgetter("subject", "predicate", "object"), quads)


def _unpacked(data: bytes, name: str) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            while file.read(1 << 20):  # measured before it is kept, so that a bomb takes no memory
                if file.tell() > MAX_BYTES:
                    raise InputError(f"{name}: over {MAX_BYTES:,} bytes once unpacked; {USE_A_SERVER}")
        return gzip.decompress(data)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name}: cannot read: {error}") from error


class _LineByLine(io.BytesIO):
    """The XML parser reports no position, but given one line at a time it stops at the bad one."""

    def read(self, size: int | None = -1) -> bytes:
        return self.readline(size)


def _rdf_triples(data: bytes, extension: str, name: str) -> Iterator[Triple]:
    is_xml = extension == "rdf"
    if is_xml and (nested := _ENTITY_IN_ENTITY.search(data)):
        line = data.count(b"\n", 0, nested.start()) + 1
        raise InputError(f"{name}, line {line}: an XML entity is defined by another, which is not supported")
    try:
        yield from triples_of(parse(data, RdfFormat.from_extension(extension), base_iri=LOCAL))
        if is_xml:  # the RDF parser takes a file that was cut off for a whole one
            _check_xml(data)
    except SyntaxError as error:
        line = error.lineno or _bad_line(data, extension)
        cause = " ".join(re.sub(r"^Parser error .*?: ", "", error.msg).split())
        raise InputError(f"{name}, line {line}: not valid RDF: {cause[:200]}") from error


def _bad_line(data: bytes, extension: str) -> int:
    file = _LineByLine(data)
    with suppress(SyntaxError):
        deque(parse(file, RdfFormat.from_extension(extension), base_iri=LOCAL), maxlen=0)
    return data.count(b"\n", 0, max(file.tell() - 1, 0)) + 1


def _check_xml(data: bytes) -> None:
    from xml.parsers import expat

    try:
        expat.ParserCreate().Parse(data, True)
    except expat.ExpatError as error:
        raise SyntaxError(expat.ErrorString(error.code), ("", error.lineno, 0, "")) from error


class _Nodes(dict[str, NamedNode]):
    def __missing__(self, text: str) -> NamedNode:
        return self.setdefault(text, NamedNode(f"{LOCAL}entity/{quote(text, safe='')}"))


def _pipe_triples(data: bytes, name: str) -> Iterator[Triple]:
    facts = _facts_by_relation(data, name)
    described = {subject for subjects, _ in facts.values() for subject in subjects}
    nodes = _Nodes()
    label = NamedNode(LABEL)
    for relation, (subjects, objects) in facts.items():
        distinct = set(objects)
        literals = {text: literal for text in distinct if (literal := _typed(text))}
        # Numbers are quantities, unless they are a few among names, or identifiers with facts of their own.
        if 2 * len(literals.keys() - described) <= len(distinct):
            literals = {}
        if _IS_A.fullmatch(relation) and not literals:
            predicate = NamedNode(TYPES[0])
        else:
            predicate = NamedNode(f"{LOCAL}relation/{quote(relation.replace(' ', '_'), safe='')}")
            yield predicate, label, Literal(relation)
        values = (literals.get(text) or nodes[text] for text in objects)
        yield from zip(map(nodes.__getitem__, subjects), repeat(predicate), values)
    yield from zip(nodes.values(), repeat(label), map(Literal, nodes))


def _facts_by_relation(data: bytes, name: str) -> dict[str, tuple[list[str], list[str]]]:
    """Each relation's subjects, and their objects."""
    facts: dict[str, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for number, raw in enumerate(data.splitlines(), 1):
        try:
            line = raw.decode()
        except UnicodeDecodeError:
            raise InputError(f"{name}, line {number}: not UTF-8 text") from None
        if line.strip() and not (number == 1 and is_triple_header(line)):
            fields = [*map(str.strip, line.split("|"))]
            if len(fields) != 3 or not all(fields):
                raise InputError(f"{name}, line {number}: expected {PIPES}")
            subjects, objects = facts[fields[1]]
            subjects.append(fields[0])
            objects.append(fields[2])
    return facts


def _typed(text: str) -> Literal | None:
    datatype = match.lastgroup if (match := _TYPED.fullmatch(text)) else None
    if datatype == "date":
        try:
            date.fromisoformat(text)
        except ValueError:
            return None
    return Literal(text, datatype=NamedNode(XSD + datatype)) if datatype else None
