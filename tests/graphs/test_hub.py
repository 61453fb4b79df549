"""A node with 100,000 edges is followed as a whole: the work is counted, since clocks are unreliable."""

from collections import Counter

import pytest
from graphs.small_graphs import PREFIXES, context_of, program_of, world_of

from denota.datasets.metrics import Target
from denota.graphs.world import GraphWorld
from denota.language.programs import show
from denota.language.world import MAX_EVIDENCE
from denota.learning.search import search

SIZE = 100_000


class Counting:
    """A store that counts the calls to another."""

    def __init__(self, store):
        self._store, self.calls = store, Counter()

    def __getattr__(self, name):
        self.calls[name] += 1
        return getattr(self._store, name)


@pytest.fixture(scope="module")
def index():
    people = "".join(f":m.{n} :livesIn :hub ; :age {n % 97} ." for n in range(SIZE))
    return world_of(
        f'{PREFIXES} {people} :hub rdfs:label "Orva" ; :mayor :m.5 . :m.5 rdfs:label "Ann" .'
    ).store


@pytest.fixture
def world(index):
    return GraphWorld(Counting(index))


def test_a_question_beside_a_hub_does_not_read_its_edges(world):
    context = context_of(world, "Who is the mayor of Orva?")
    assert world.graph.remembered < 1000
    program, _ = search(world, context, Target(["Ann"], "f1"), steps=4000, keep=8).programs[0]
    assert show(program) == '(hop "Orva" [mayor])'
    assert world.store.calls.total() < 2000


@pytest.mark.parametrize(
    ("text", "answer", "evidence"),
    [
        ('(count (hop "Orva" ^[livesIn]))', str(SIZE), SIZE),
        ('(count (peers "Ann" [livesIn]))', str(SIZE - 1), SIZE),
        ('(count (above (hop "Orva" ^[livesIn]) [age] 95))', str(SIZE // 97), 2 * (SIZE // 97)),
    ],
)
def test_a_program_through_a_hub_takes_few_look_ups(world, text, answer, evidence):
    program = program_of(world, text)
    assert world.answer(program) == [answer]
    details = world.details(program)
    assert (len(details.evidence), details.evidence_count) == (MAX_EVIDENCE, evidence)
    assert world.store.calls.total() < 2000
