"""Any program that code assistance offers runs, reads, round-trips and agrees with its SPARQL."""

import os

import pytest
from graphs.random_programs import ASKED_OF_ENDPOINTS, OPERATORS, drawn
from graphs.small_graphs import alike, answer_of, rows_of, store_of

from denota.graphs import read_graph
from denota.language.programs import reading, show

GRAPHS = int(os.environ.get("DENOTA_RANDOM_GRAPHS", "20"))


@pytest.mark.parametrize("seed", range(GRAPHS))
def test_sparql_gives_the_same_answer(seed):
    turtle, world, programs = drawn(seed, 40)
    store = store_of(turtle)
    for program, answer in programs:
        text, details = show(program), world.details(program)
        assert alike(rows_of(store, details.query)) == alike(answer), text
        assert answer_of(world, text) == answer, text
        assert reading(program), text


@pytest.mark.parametrize("seed", range(3))
def test_an_endpoint_gives_the_same_answer(oxigraph, seed):
    turtle, _, programs = drawn(seed, 40, ASKED_OF_ENDPOINTS)
    remote = read_graph(oxigraph(turtle))
    for program, answer in programs:
        assert alike(answer_of(remote, show(program))) == alike(answer), show(program)


def test_the_draws_reach_every_operator_and_mostly_have_answers():
    found = [pair for seed in range(10) for pair in drawn(seed, 40)[2]]
    used = {step.operator.name for program, _ in found for step in program.steps()}
    assert used == {operator.name for operator in OPERATORS} - {"absent"}
    assert sum(answer not in ([], ["0"]) for _, answer in found) > len(found) / 2
