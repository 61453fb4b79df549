"""A graph on a real Virtuoso server, from Debian's `virtuoso-opensource-7`."""

import subprocess
from itertools import count

import pytest
from graphs.cases import ANSWERS, HOSTILE, SHOP_ANSWERS, authors_of, graph_with
from graphs.random_programs import ASKED_OF_ENDPOINTS, drawn
from graphs.servers import free_port, running
from graphs.small_graphs import (
    LIBRARY,
    PREFIXES,
    SHOP,
    alike,
    answer_of,
    context_of,
    offered,
    program_of,
    store_of,
)
from pyoxigraph import DefaultGraph, RdfFormat

from denota.graphs import read_graph
from denota.graphs.endpoint import Endpoint
from denota.graphs.store import Incomplete
from denota.language.programs import show

pytestmark = pytest.mark.virtuoso

MAX_ROWS = 1234
SETTINGS = """\
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
DirsAllowed = .
CaseMode = 2
[HTTPServer]
ServerPort = 127.0.0.1:{http}
[SPARQL]
ResultSetMaxRows = {rows}
"""


@pytest.fixture(scope="module")
def virtuoso(tmp_path_factory):
    """Loads a graph of its own name, and returns the URL that queries it alone."""
    folder, sql, http, numbers = tmp_path_factory.mktemp("virtuoso"), free_port(), free_port(), count()
    (folder / "virtuoso.ini").write_text(SETTINGS.format(sql=sql, http=http, rows=MAX_ROWS))

    def serve(turtle):
        name = f"urn:graph:{next(numbers)}"
        store_of(turtle).dump(folder / "graph.nt", RdfFormat.N_TRIPLES, from_graph=DefaultGraph())
        load = f"exec=DB.DBA.TTLP(file_to_string_output('graph.nt'), '', '{name}');"
        done = subprocess.run(
            ["isql-vt", f"127.0.0.1:{sql}", "dba", "dba", load], capture_output=True, check=True
        )
        assert b"Error" not in done.stderr, done.stderr
        return f"http://127.0.0.1:{http}/sparql?default-graph-uri={name}"

    with running(["virtuoso-t", "+foreground"], f"http://127.0.0.1:{http}/sparql", folder):
        yield serve


@pytest.fixture(scope="module")
def library(virtuoso):
    return virtuoso(LIBRARY)


@pytest.mark.parametrize("text", ANSWERS)
def test_every_operator_and_its_sparql(library, text):
    world = read_graph(library)
    program = program_of(world, text)
    assert world.answer(program) == ANSWERS[text]
    rows = Endpoint(library).select(world.details(program).query)
    assert alike(value.value for (value,) in rows) == alike(ANSWERS[text])


def test_plain_values_decades_and_roles(virtuoso):
    url = virtuoso(SHOP)
    world = read_graph(url)
    for text, answer in SHOP_ANSWERS.items():
        program = program_of(world, text)
        rows = Endpoint(url).select(world.details(program).query)
        assert alike(value.value for (value,) in rows) == alike(world.answer(program)) == alike(answer), text


def test_linking(library):
    world = read_graph(library)
    assert offered(world, "who wrote salt road?", "entity") == ['"Salt Road"']
    assert offered(world, "Where was Cyrille Noël born?", "entity") == ['"Cyrille Noël"']
    assert "[honour]/[prize]" in offered(world, "Which prize did Tides win?", "relation")


@pytest.mark.parametrize("seed", range(3))
def test_random_programs(virtuoso, seed):
    turtle, _, programs = drawn(seed, 40, ASKED_OF_ENDPOINTS)
    world = read_graph(virtuoso(turtle))
    for program, answer in programs:
        assert alike(answer_of(world, show(program))) == alike(answer), show(program)


@pytest.mark.parametrize("label", HOSTILE)
def test_hostile_names(virtuoso, label):
    world = read_graph(virtuoso(graph_with(label)))
    assert answer_of(world, authors_of(label)) == ["ann"]
    assert '"Diary"' not in [item.text for item in context_of(world, f"Who wrote {label} today?").items]


def test_a_result_cut_at_the_servers_cap_is_refused(virtuoso):
    items = ", ".join(f":item{number}" for number in range(MAX_ROWS + 50))
    world = read_graph(virtuoso(f'{PREFIXES} :hub rdfs:label "Hub" ; :has {items} .'))
    with pytest.raises(Incomplete, match="cut a result short"):
        answer_of(world, '(count (hop "Hub" [has]))')
