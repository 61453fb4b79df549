"""The constants of a graph program, and how a program writes them.

"Alien"  everything with exactly this name        [director]   a relation, by the end of its IRI
<IRI>    one node, or a relation in full          ^[director]  the same, backwards
class:[Film]  the members of a class              [cast]/[actor]  two steps through a compound node
class:^[director]  whatever a relation leads to
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from urllib.parse import unquote

from denota.errors import InputError
from denota.graphs import vocabulary
from denota.graphs.graph import Class, Graph, Nodes, Relation, Role, Things
from denota.graphs.store import Node, Step
from denota.graphs.vocabulary import Kind
from denota.language.numerals import plain
from denota.language.operators import UNKNOWN
from denota.language.terms import Constant

THINGS, ENTITY, CLASS = "things", "entity", "class"
RELATION, MEASURE, QUANTITY, LIMIT = "relation", "measure", "quantity", "number or date"

_NAME = r"\[[^\]\\]*\]|<[^<>\s]*>"
_PATH = re.compile(rf"(\^?)({_NAME})(?:/(\^?)({_NAME}))?")
_NUMBER = re.compile(r"-?[0-9]{1,40}(\.[0-9]{1,40})?")
_DECADE = re.compile(r"[0-9]{3}0s")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}(-[0-9]{2})?")


@dataclass(frozen=True)
class Limit:
    """A number, a decade, or an ISO month or day."""

    text: str
    only_for: Relation | None = None
    is_time: bool = False
    """Whether the question makes it a year, as in `before 1980`."""
    unit: str = ""

    def span(self, kind: Kind) -> tuple[float, float] | None:
        """The least and greatest magnitude that this stands for among values of `kind`, if it can."""
        if _DECADE.fullmatch(self.text):
            first, last = (Limit(self.text[:3] + digit).span(kind) for digit in "09")
            return (first[0], last[1]) if first and last else None
        if kind is Kind.NUMBER:
            return (float(self.text),) * 2 if _NUMBER.fullmatch(self.text) else None
        if re.fullmatch(vocabulary.ISO_DATE, self.text):
            return vocabulary.date_magnitude(self.text), vocabulary.date_magnitude(self.text, "9")
        return None


def limit(text: str, only_for: Relation | None = None, is_time: bool = False, unit: str = "") -> Constant:
    wording = f"the {text}" if _DECADE.fullmatch(text) else text
    return Constant(Limit(text, only_for, is_time, unit), frozenset({LIMIT}), text, wording)


def number(value: float, only_for: Relation | None = None) -> Constant:
    return limit(plain(value), only_for)


def unknown(words: str) -> Constant:
    return Constant(words, frozenset({UNKNOWN}), f"unknown:{_quoted(words)}", _quoted(words))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class _ShortNames:
    """An IRI is written by its end, where no other has the same."""

    def __init__(self, iris: Iterable[str], what: str) -> None:
        self._what = what
        self._iris: dict[str, list[str]] = defaultdict(list)
        for iri in iris:
            self._iris[self._short(iri).lower()].append(iri)

    @staticmethod
    def _short(iri: str) -> str:
        return re.sub(r"[\]\\\x00-\x1f\x7f]", "_", unquote(vocabulary.local_name(iri)))

    def write(self, iri: str) -> str:
        short = self._short(iri)
        return f"[{short}]" if self._iris.get(short.lower()) == [iri] else f"<{iri}>"

    def read(self, atom: str) -> str:
        if atom.startswith("<"):
            found = [iri for iri in self._iris.get(self._short(atom[1:-1]).lower(), ()) if iri == atom[1:-1]]
        else:
            found = self._iris.get(atom[1:-1].lower(), [])
        if not found:
            raise InputError(f"the graph has no {self._what} {atom}")
        if len(found) > 1:
            raise InputError(f"{atom} could be <{found[0]}> or <{found[1]}>")
        return found[0]


class Atoms:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._predicates = _ShortNames(graph.store.predicates, "relation")

    @cached_property
    def _classes(self) -> _ShortNames:
        return _ShortNames((kind.iri for kind in self.graph.classes.values()), "class")

    def relation(self, relation: Relation) -> Constant:
        text = "/".join("^" * (not way) + self._predicates.write(iri) for iri, way in relation.path)
        types = {RELATION, *[MEASURE] * relation.is_measure, *[QUANTITY] * (relation.kind is Kind.NUMBER)}
        return Constant(relation, frozenset(types), text, " / ".join(relation.words))

    def members(self, kind: Class) -> Constant:
        text = f"class:{self._classes.write(kind.iri)}"
        return Constant(kind, frozenset({THINGS, CLASS}), text, f"every {kind.words}")

    def role(self, role: Role) -> Constant:
        text = f"class:{self.relation(role.relation.reverse).text}"
        return Constant(role, frozenset({THINGS, CLASS}), text, f'every "{role.relation.words[0]}"')

    def namesakes(self, names: Sequence[str]) -> list[Nodes]:
        """For each name, everything that has exactly it."""
        found = self.graph.store.named(names)
        self.graph.entries({match.node for matches in found for match in matches})  # in one batch
        return [
            frozenset(match.node for match in matches if self.graph.name(match.node) == name)
            for name, matches in zip(names, found, strict=True)
        ]

    def named(self, name: str, nodes: Nodes) -> Constant:
        wording = name if len(nodes) == 1 else f"everything named {name}"
        return Constant(Things(self.graph, nodes), frozenset({THINGS, ENTITY}), _quoted(name), wording)

    def node(self, node: Node) -> Constant:
        """One of several namesakes, told apart in words by its class or else its IRI."""
        things, term = Things(self.graph, [node]), self.graph.store.term(node)
        which = [kind.words for kind in things.classes[:1]]
        name, local = self.graph.name(node), vocabulary.local_name(term[1:-1]).replace("_", " ")
        which += [local] * (local.lower() != name.lower())
        wording = f"{name} ({', '.join(which)})" if which else name
        return Constant(things, frozenset({THINGS, ENTITY}), term, wording)

    def bind(self, atom: str) -> Constant:
        if _NUMBER.fullmatch(atom) or _DECADE.fullmatch(atom):
            return limit(atom)
        if _DATE.fullmatch(atom):
            try:
                date.fromisoformat(f"{atom}-01"[:10])
            except ValueError:
                raise InputError(f"{atom} is not a date") from None
            return limit(atom)
        if atom.startswith('unknown:"'):
            return unknown(_unquoted(atom.removeprefix("unknown:")))
        if atom.startswith('"'):
            name = _unquoted(atom)
            if not (nodes := self.namesakes([name])[0]):
                raise InputError(f"nothing in the graph is named {atom}")
            return self.named(name, nodes)
        if re.fullmatch(f"class:({_NAME})", atom):
            iri = self._classes.read(atom.removeprefix("class:"))
            return self.members(self.graph.classes[self.graph.store.find(iri)])
        if role := re.fullmatch(rf"class:\^({_NAME})", atom):
            return self.role(self.graph.relation(Step(self._predicate(role[1]))).role)
        if re.fullmatch("<[^<>]*>", atom) and not self._is_predicate(atom):
            node = self.graph.store.find(atom[1:-1])
            if node is None or not self.graph.steps(frozenset([node])):
                raise InputError(f"the graph has no node {atom}")
            return self.node(node)
        if path := _PATH.fullmatch(atom):
            parts = [(path[1], path[2]), (path[3], path[4])]
            steps = [Step(self._predicate(name), not back) for back, name in parts if name]
            return self.relation(self.graph.relation(*steps))
        raise InputError(f'{atom} is not a "name", <IRI>, [relation], class:[name], number or date')

    def _is_predicate(self, name: str) -> bool:
        """The store is asked, since the list of an endpoint's predicates comes from a sample."""
        store, iri = self.graph.store, name[1:-1]
        return name[0] == "<" and store.find(iri) is not None and bool(store.sources(Step(iri), 1))

    def _predicate(self, name: str) -> str:
        return name[1:-1] if self._is_predicate(name) else self._predicates.read(name)


def _unquoted(atom: str) -> str:
    try:
        return str(json.loads(atom)).encode().decode()
    except ValueError:
        raise InputError(f"{atom} is not a valid quoted name") from None
