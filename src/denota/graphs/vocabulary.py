"""The RDF terms that denota gives a meaning to, and what it reads from a term's text."""

import math
import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from denota.language.question import name_words

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
FREEBASE = "http://rdf.freebase.com/ns/"
LOCAL = "http://denota.invalid/"
"""The base of relative IRIs, and of the names in `subject|relation|object` text."""

LABEL = RDFS + "label"
SUBCLASS = RDFS + "subClassOf"
TYPES = (RDF + "type", "http://www.wikidata.org/prop/direct/P31")

_LABELS = (LABEL, SKOS + "prefLabel", FREEBASE + "type.object.name")
WELL_KNOWN = (*_LABELS, *TYPES, SUBCLASS, SKOS + "altLabel", FREEBASE + "common.topic.alias")
_LABEL_NAMES = ("label", "name", "title")
_ALIAS_NAMES = ("altLabel", "alternateName", "alias", "common.topic.alias", "nick", "nickname")
_BOOKKEEPING = (RDF, RDFS, OWL, FREEBASE + "type.", "http://rdf.freebase.com/key/")

DATE_TYPES = (
    *(XSD + name for name in ("date", "dateTime", "gYear", "gYearMonth")),
    *(f"{scheme}://schema.org/{name}" for scheme in ("http", "https") for name in ("Date", "DateTime")),
)
PLAIN_DATE = r"^[0-9]{4}-(0[1-9]|1[0-2])-[0-3][0-9](T[0-9:.Z+-]+)?$"
PLAIN_NUMBER = r"^-?(0|[1-9][0-9]{0,8})([.][0-9]+)?$"
"""Text without a datatype that is a date or a number. A leading zero or a tenth digit marks a code."""
ISO_DATE = r"^[0-9]{4}(-[0-9]{2}(-[0-9]{2}(T[0-9]{2}:[0-9]{2}:[0-9]{2})?)?)?"
_NUMBER_TYPE = re.compile(rf"{XSD}(decimal|double|float|\w*([iI]nt|[iI]nteger|[lL]ong|[sS]hort|[bB]yte))")
_OPAQUE = re.compile(r"[mg]\.\w+|[a-z]*[-_]?\d[\d_-]*|[0-9a-f-]{16,}|")


class Kind(StrEnum):
    NAMED = "named"
    NAMELESS = "nameless"
    """A compound node, such as one marriage or one role in a film, which only ties other things together."""
    TEXT = "text"
    NUMBER = "number"
    DATE = "date"


class Entry(NamedTuple):
    """What a node is called and, if it is a number or a date, where it stands in order."""

    name: str
    kind: Kind
    magnitude: float = math.nan


def entry(term: str, label: str | None) -> Entry:
    """`term` is in N-Triples syntax. A literal's label is its text."""
    if term.startswith('"'):
        return _literal(label or "", term.rpartition('"')[2].strip("^<>"))
    if label:
        return Entry(label, Kind.NAMED)
    if not term.startswith("<"):
        return Entry(term, Kind.NAMELESS)
    local = local_name(term[1:-1])
    return Entry(local.replace("_", " "), Kind.NAMELESS if _OPAQUE.fullmatch(local) else Kind.NAMED)


def is_plain(term: str) -> bool:
    """Whether it is a literal with neither a datatype nor a language."""
    return term.endswith('"')


def _literal(text: str, datatype: str) -> Entry:
    """A language tag stands for a datatype."""
    is_date = datatype in DATE_TYPES or (not datatype and re.fullmatch(PLAIN_DATE, text))
    if is_date and (iso := re.match(ISO_DATE, text)):
        return Entry(text, Kind.DATE, date_magnitude(iso[0]))
    is_number = _NUMBER_TYPE.fullmatch(datatype) or (not datatype and re.fullmatch(PLAIN_NUMBER, text))
    if is_number and re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?", text):
        return Entry(text, Kind.NUMBER, float(text))
    return Entry(text, Kind.TEXT)


def date_magnitude(iso: str, filler: str = "0") -> float:
    """The digits from year to second as one number, which orders dates as their text does."""
    return float(re.sub(r"\D", "", iso).ljust(14, filler))


def local_name(iri: str) -> str:
    return iri.rstrip("/").rpartition("/")[2].rpartition("#")[2].rpartition(":")[2]


def schema_words(name: str) -> list[str]:
    """The words of a relation's or class's name. Of Freebase's `domain.type.property`, the last part."""
    return name_words(name if " " in name else name.rpartition(".")[2])


def label_predicates(predicates: list[str]) -> list[str]:
    """Those of `predicates` that name a node, the preferred one first."""
    standard = [iri for iri in _LABELS if iri in predicates]
    others = [iri for name in _LABEL_NAMES for iri in sorted(predicates) if local_name(iri) == name]
    return list(dict.fromkeys(standard + [iri for iri in others if not iri.startswith(LOCAL + "relation/")]))


def alias_predicates(predicates: list[str]) -> list[str]:
    return [iri for iri in sorted(predicates) if local_name(iri) in _ALIAS_NAMES]


def label_rank(predicate: int, language: str | None, text: str) -> tuple[bool, int, str]:
    """The least of a node's labels is its name: English if there is one, then by predicate."""
    return (language or "en").split("-")[0] != "en", predicate, text


@lru_cache(maxsize=100_000)
def is_bookkeeping(iri: str) -> bool:
    """Whether a predicate or class describes the graph itself, and so is not asked about."""
    return iri.startswith(_BOOKKEEPING) or iri in (*_LABELS, *TYPES, FREEBASE + "common.topic")
