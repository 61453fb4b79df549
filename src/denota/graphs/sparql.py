"""A program as one SPARQL query that returns its answer in `?answer`.

An operator's template is a graph pattern that binds `?x`, or a whole `SELECT` of `?x`. Its other variables
are renamed at each use. `$things(?a)` stands for the pattern that binds an argument's members to `?a`;
`$relation(?a ?b)` for an edge; `$measure(?a ?value ?size)` for an edge with its value as a comparable number;
and `$limit(?low ?high)` for the range of a comparison's limit. Names from the data go in only as RDF terms.
"""

import re
from collections.abc import Sequence
from itertools import count

from pyoxigraph import Literal

from denota.errors import InputError
from denota.graphs import vocabulary
from denota.graphs.atoms import Limit
from denota.graphs.graph import Class, Graph, Relation, Role, Things
from denota.graphs.queried import triple
from denota.graphs.vocabulary import Kind
from denota.language.terms import Call, Constant, Term

MAX_QUERY_LENGTH = 1_000_000

_HOLE = re.compile(r"\$(?P<parameter>\w+)\((?P<variables>[^)]*)\)|\?\w+")


def to_sparql(program: Call, graph: Graph) -> str:
    pattern = _Writer(graph).members(program, "?x")
    if not isinstance(program.value, Things):
        return f"PREFIX xsd: <{vocabulary.XSD}>\nSELECT (?x AS ?answer) WHERE {{\n  {pattern}\n}}"
    # A name is the least of its labels, each behind two characters that rank its language and its predicate.
    labels = " UNION ".join(
        f'{{ ?x <{iri}> ?label BIND("{chr(ord("a") + min(rank, 25))}" AS ?rank) }}'
        for rank, iri in enumerate(graph.labelling or [vocabulary.LABEL])
    )
    return f"""PREFIX xsd: <{vocabulary.XSD}>
SELECT DISTINCT (SUBSTR(MIN(?ranked), 3) AS ?answer) WHERE {{
  {pattern}
  OPTIONAL {{ {labels} FILTER(isLiteral(?label) && STR(?label) != "") }}
  BIND(IF(isIRI(?x), REPLACE(REPLACE(STR(?x), "^.*[#/:]([^#/:]+)/*$", "$1"), "_", " "), STR(?x)) AS ?plain)
  BIND(IF(BOUND(?label), CONCAT(IF(LANG(?label) = "" || langMatches(LANG(?label), "en"), "0", "1"), ?rank, \
STR(?label)), CONCAT("zz", ?plain)) AS ?ranked)
}} GROUP BY ?x"""


class _Writer:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._numbers = count(1)

    def members(self, term: Term, variable: str) -> str:
        if isinstance(term, Constant):
            return self._constant(term.value, variable)
        assert isinstance(term, Call)
        template = term.operator.query
        assert isinstance(template, str)
        arguments = dict(zip(term.operator.parameters, term.arguments, strict=True))
        suffix = next(self._numbers)

        def rename(name: str) -> str:
            return variable if name == "?x" else f"{name}{suffix}"

        def fill(hole: re.Match[str]) -> str:
            if not hole["parameter"]:
                return rename(hole[0])
            variables = [*map(rename, hole["variables"].split())]
            argument = arguments[hole["parameter"]]
            if hole["parameter"] == "limit":
                measure = arguments.get("measure")
                return self._limit(argument, measure.value if measure else None, *variables)
            if isinstance(argument, Constant) and isinstance(argument.value, Relation):
                return self._edge(argument.value, variables)
            return self.members(argument, *variables)

        body = _HOLE.sub(fill, template)
        if len(body) > MAX_QUERY_LENGTH:  # an operator that reads its argument twice doubles the query
            raise InputError("program: too involved to write as SPARQL")
        if template.startswith("SELECT"):
            return f"{{ {body} }}"
        return f"{{ SELECT DISTINCT {variable} WHERE {{ {body} }} }}"

    def _constant(self, things: Things, variable: str) -> str:
        store = self.graph.store
        if isinstance(things, Class):
            return self._class(things, variable)
        if isinstance(things, Role):
            edge = self._edge(things.relation, [f"?holder{next(self._numbers)}", variable])
            return f"{{ SELECT DISTINCT {variable} WHERE {{ {edge} }} }}"
        terms = sorted(map(store.term, things.nodes))
        listed = f"VALUES {variable} {{ {' '.join(term for term in terms if not term.startswith('_:'))} }}"
        if not any(term.startswith("_:") for term in terms):
            return listed
        # A query can point at a blank node only through its label.
        label, name = f"?label{next(self._numbers)}", Literal(self.graph.name(next(iter(things.nodes))))
        naming = "|".join(f"<{iri}>" for iri in self.graph.labelling)
        blank = f"{variable} {naming} {label} FILTER(isBlank({variable}) && STR({label}) = {name})"
        return f"{{ {listed} }} UNION {{ {blank} }}"

    def _class(self, kind: Class, variable: str) -> str:
        is_a, family = f"<{self.graph.typing.predicate}>", sorted(map(self.graph.store.term, kind.family))
        if len(family) == 1:
            return f"{variable} {is_a} <{kind.iri}> ."
        if any(term.startswith("_:") for term in family):
            return f"{variable} {is_a}/<{vocabulary.SUBCLASS}>* <{kind.iri}> ."
        # Subclasses are listed where they can be, since Virtuoso loses rows on a path with `*`.
        own = f"?class{next(self._numbers)}"
        return f"{variable} {is_a} {own} FILTER({own} IN ({', '.join(family)}))"

    def _edge(self, relation: Relation, variables: Sequence[str]) -> str:
        start, end, *size = variables
        if len(relation.path) == 1:
            edge = triple(start, relation.path[0], end)
        else:
            via, (first, second) = f"?via{next(self._numbers)}", relation.path
            edge = f"{triple(start, first, via)} {triple(via, second, end)} FILTER(!sameTerm({start}, {end}))"
        if not size:
            return edge

        def is_plain(pattern: str) -> str:
            return f'DATATYPE({end}) = xsd:string && REGEX(STR({end}), "{pattern}")'

        if relation.kind is Kind.NUMBER:
            is_number = f"isNumeric({end}) || {is_plain(vocabulary.PLAIN_NUMBER)}"
            return f"{edge} FILTER({is_number}) BIND(xsd:double({end}) AS {size[0]})"
        types = ", ".join(f"<{iri}>" for iri in vocabulary.DATE_TYPES)
        iso = f'REPLACE(STR({end}), "^({vocabulary.ISO_DATE[1:]}).*$", "$1")'
        digits = f'SUBSTR(CONCAT(REPLACE({iso}, "[^0-9]", ""), "0000000000"), 1, 14)'
        is_date = f'DATATYPE({end}) IN ({types}) && REGEX(STR({end}), "^[0-9]{{4}}")'
        is_date += f" || {is_plain(vocabulary.PLAIN_DATE)}"
        return f"{edge} FILTER({is_date}) BIND(xsd:double({digits}) AS {size[0]})"

    def _limit(self, limit: Term, measure: Relation | None, low: str, high: str) -> str:
        if isinstance(limit, Constant) and isinstance(limit.value, Limit):
            span = limit.value.span(measure.kind if measure else Kind.NUMBER)
            assert span is not None
            return f"BIND({_double(span[0])} AS {low}) BIND({_double(span[1])} AS {high})"
        assert measure is not None
        suffix = next(self._numbers)
        other, value, size = f"?other{suffix}", f"?value{suffix}", f"?size{suffix}"
        pattern = f"{self.members(limit, other)} {self._edge(measure, [other, value, size])}"
        return f"{{ SELECT (MIN({size}) AS {low}) (MAX({size}) AS {high}) WHERE {{ {pattern} }} }}"


def _double(number: float) -> str:
    text = repr(number)
    return text if "e" in text else f"{text.removesuffix('.0')}e0"
