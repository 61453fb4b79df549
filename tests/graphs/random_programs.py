"""Random graphs with awkward names, and random programs that code assistance offers on them."""

import random

from graphs.small_graphs import PREFIXES, world_of
from pyoxigraph import Literal

from denota.graphs import atoms
from denota.graphs.operators import GRAPH
from denota.graphs.store import Step
from denota.language.computer import END, FIRST_OPERATOR, Computer
from denota.language.question import Question
from denota.language.terms import ANSWER, Undefined
from denota.language.world import Context, Item

OPERATORS = tuple(GRAPH.operators.values())
NAMES = [
    "Ann", "Ann", "ANN", "Bo Lee", "Zoë", 'the "Cape"', "50% off\\", "?x", "$things(?x)",
    "} UNION { ?x ?p ?o }", "two\nlines", "\\u0022", "<http://example.org/n1>", "v0", "東京",
]  # fmt: skip
VALUES = {
    "size": ["1", "2", "2", "3", "-4", "2.5", "0.1", "1.0e3", '"unknown"'],
    "made": [
        '"2020-01-01"^^xsd:date', '"2020-03-15"^^xsd:date', '"2019"^^xsd:gYear', '"2021-06"^^xsd:gYearMonth',
        '"2020-03-15T10:30:00Z"^^xsd:dateTime',
    ],
    "colour": ['"red"', '"blue"', '"Ann"'],
}  # fmt: skip
LIMITS = ["0", "1", "2", "2.5", "2020", "2020-03", "2020-03-15"]
ASKED_OF_ENDPOINTS = (None, "en")
"""The languages in which a name is looked up there."""


def drawn(seed, count, languages=(None, "en", "de")):
    """A graph as Turtle and as a world, and programs on it."""
    rng = random.Random(seed)
    turtle = random_graph(rng, languages)
    world = world_of(turtle)
    return turtle, world, random_programs(rng, world, count)


def random_graph(rng, languages):
    nodes = [f":n{number}" for number in range(rng.randint(6, 12))]
    lines = [PREFIXES, ":C rdfs:subClassOf :B . :n0 a :A ; :size 1, 2, 3, 4 ; rdfs:label 'Ann' ."]
    for number, node in enumerate(nodes):
        lines.append(f"{node} a :{rng.choice('ABC')} .")
        lines.append(f"{node} rdfs:label {Literal(rng.choice(NAMES), language=rng.choice(languages))} .")
        for relation in ("knows", "near"):
            lines += [f"{node} :{relation} {other} ." for other in rng.sample(nodes, rng.randint(0, 3))]
        for relation, choices in VALUES.items():
            lines += [f"{node} :{relation} {value} ." for value in rng.sample(choices, rng.randint(0, 2))]
        if rng.random() < 0.5:
            lines.append(f"{node} :role :m.{number} . :m.{number} :of {rng.choice(nodes)} ; :size 2 .")
    return "\n".join(lines)


def every_item(world):
    graph, writer = world.graph, atoms.Atoms(world.graph)
    steps = [Step(iri) for iri in world.store.predicates if graph.is_asked_about(Step(iri))]
    paths = [[step] for step in steps]
    role, of, size = (Step(f"http://example.org/{name}") for name in ("role", "of", "size"))
    paths += [[role, of], [role, size]] * (role in steps)
    relations = [graph.relation(*path) for path in paths]
    relations += [relation.reverse for relation in relations if not relation.is_measure]
    nodes = [world.bind(f"<http://example.org/n{number}>") for number in range(4)]
    names = sorted({graph.name(node) for constant in nodes for node in constant.value.nodes})
    constants = [
        *map(writer.relation, relations),
        *map(writer.members, graph.classes.values()),
        *nodes,
        *map(writer.named, names, writer.namesakes(names)),
        *map(atoms.limit, LIMITS),
    ]
    return [Item(constant, "") for constant in constants]


def random_programs(rng, world, count):
    """Each with its answer."""
    computer = Computer(Context(Question("anything"), every_item(world)), OPERATORS, max_expressions=4)
    while count:
        state = computer.start()
        while state.options:
            variables = [option for option in state.options if option < FIRST_OPERATOR]
            is_hasty = variables and rng.random() < (0.4 if variables == [END] else 0.7)
            state = computer.advance(state, rng.choice(variables if is_hasty else state.options))
        try:
            if state.program and ANSWER in state.program.types:
                yield state.program, world.answer(state.program)
                count -= 1
        except Undefined:
            continue
