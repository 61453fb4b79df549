"""A graph on a real Oxigraph server, reached directly and through a relay that misbehaves."""

import base64
import json
import threading
from itertools import repeat

import pytest
from graphs.cases import ANSWERS
from graphs.servers import Relay, free_port
from graphs.small_graphs import LIBRARY, PREFIXES, alike, answer_of, offered, program_of, rows_of, store_of

from denota.errors import InputError
from denota.graphs import endpoint, queried, read_graph
from denota.graphs import world as graph_world
from denota.graphs.store import Incomplete

AUTHORS = '(hop "Moth" [author])'


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(endpoint, "RETRY_WAITS", (0, 0))


@pytest.fixture
def relay(oxigraph):
    with Relay(oxigraph(LIBRARY)) as server:
        yield server


def test_every_operator_gives_the_same_answer_and_sparql(oxigraph):
    world, store = read_graph(oxigraph(LIBRARY)), store_of(LIBRARY)
    for text, answer in ANSWERS.items():
        program = program_of(world, text)
        assert world.answer(program) == answer, text
        assert alike(rows_of(store, world.details(program).query)) == alike(answer), text


def test_linking_by_label_and_alias(oxigraph):
    world = read_graph(oxigraph(LIBRARY))
    assert offered(world, "who wrote salt road?", "entity") == ['"Salt Road"']
    assert offered(world, "What did Nan Fenwick write?", "entity") == ['"Annabel Marsh"']
    assert "[honour]/[prize]" in offered(world, "Which prize did Tides win?", "relation")


def test_a_relation_outside_the_surveyed_triples_can_be_written_and_run(oxigraph, monkeypatch):
    monkeypatch.setattr(queried, "SURVEYED_TRIPLES", 1)
    relations = " ; ".join(f"<http://example.org/{number}/near> :b{number}" for number in range(3))
    world = read_graph(oxigraph(f'{PREFIXES} :a rdfs:label "Orva" ; {relations} .'))
    near = [text for text in offered(world, "What is near Orva?", "relation") if not text.startswith("^")]
    assert sorted(answer_of(world, f'(hop "Orva" {text})') for text in near) == [["b0"], ["b1"], ["b2"]]


def test_a_change_on_the_server_is_seen_once_memory_expires(oxigraph, monkeypatch):
    world = read_graph(oxigraph(LIBRARY))
    assert len(answer_of(world, AUTHORS)) == 2
    oxigraph(f"{LIBRARY} :moth :author :cy .")
    monkeypatch.setattr(graph_world, "LIVE_SECONDS", 0.0)
    assert len(answer_of(world, AUTHORS)) == 3


def test_the_schema_is_not_surveyed_again_when_memory_expires(relay, monkeypatch):
    monkeypatch.setattr(graph_world, "LIVE_SECONDS", 0.0)
    world, costs = read_graph(relay.url), []
    for _ in range(2):
        relay.requests.clear()
        assert "[author]" in offered(world, "Who wrote Moth?", "relation")
        costs.append(len(relay.requests))
    assert costs[1] < costs[0] / 2


def test_an_empty_endpoint(oxigraph):
    with pytest.raises(InputError, match="no triples in its default graph"):
        read_graph(oxigraph(PREFIXES))


def test_an_unreachable_endpoint_names_the_cause_and_no_secret():
    port = free_port()
    with pytest.raises(InputError, match=r"after 3 tries: .*refused") as raised:
        read_graph(f"http://ann:secret@127.0.0.1:{port}/query?key=secret")
    assert str(raised.value).startswith(f"http://127.0.0.1:{port}/query: ")
    assert "secret" not in str(raised.value)


def test_the_password_and_parameters_of_the_url_are_sent(relay):
    read_graph(relay.url.replace("//", "//ann:secret@") + "?default-graph-uri=urn:books")
    path, headers = relay.requests[0]
    assert path == "/query?default-graph-uri=urn:books"
    assert headers["Authorization"] == f"Basic {base64.b64encode(b'ann:secret').decode()}"


def status(code, **headers):
    return lambda handler, body: handler.reply(b"\x1b[31mno", code, headers)


def hang_up(handler, body):
    handler.reply(body[:20], headers={"Content-Length": len(body)})


def stall(handler, body):
    threading.Event().wait(5)


def trickle(handler, body):
    handler.reply(b"", headers={"Content-Length": 10**6})
    while not threading.Event().wait(0.05):
        handler.wfile.write(b" ")


@pytest.mark.parametrize("fault", [status(503), status(429), hang_up])
def test_passing_trouble_is_retried(relay, fault):
    world = read_graph(relay.url)
    relay.faults = iter([fault, fault])
    assert answer_of(world, AUTHORS) == ANSWERS[AUTHORS]


def test_a_time_out_is_retried(relay, monkeypatch):
    monkeypatch.setenv("DENOTA_SPARQL_TIMEOUT", "1")
    relay.faults = iter([stall])
    assert answer_of(read_graph(relay.url), AUTHORS) == ANSWERS[AUTHORS]


@pytest.mark.parametrize("fault", [stall, trickle])
def test_a_server_that_never_finishes_is_given_up(relay, monkeypatch, fault):
    monkeypatch.setenv("DENOTA_SPARQL_TIMEOUT", "0.2")
    relay.faults = repeat(fault)
    with pytest.raises(InputError, match=r"after 3 tries: no answer within 0\.2 seconds"):
        read_graph(relay.url)


@pytest.mark.parametrize("seconds", ["soon", "0", "-1", "nan", "inf"])
def test_a_bad_time_out_is_refused(relay, monkeypatch, seconds):
    monkeypatch.setenv("DENOTA_SPARQL_TIMEOUT", seconds)
    with pytest.raises(InputError, match="DENOTA_SPARQL_TIMEOUT must be"):
        read_graph(relay.url)


LASTING = {
    "answered HTTP 401 Unauthorized": status(401),
    "answered HTTP 302 Found": status(302, Location="/elsewhere"),
    "not a whole, valid SPARQL result": lambda handler, body: handler.reply(body[:-5]),
}


@pytest.mark.parametrize("cause", LASTING)
def test_lasting_trouble_is_reported_at_once(relay, cause):
    relay.faults = repeat(LASTING[cause])
    with pytest.raises(InputError, match=cause) as raised:
        read_graph(relay.url)
    assert len(relay.requests) == 1
    assert str(raised.value).isprintable()


@pytest.mark.parametrize(
    ("code", "headers"),
    [
        (206, {}),
        (200, {"X-SPARQL-MaxRows": "1"}),
        (200, {"X-SQL-State": "S1TAT"}),
        (200, {"X-SPARQL-Anytime": "1"}),
    ],
)
def test_a_result_that_the_server_says_it_cut_short_is_refused(relay, code, headers):
    world = read_graph(relay.url)
    program = program_of(world, AUTHORS)
    relay.faults = repeat(lambda handler, body: handler.reply(body, code, headers))
    with pytest.raises(Incomplete, match="cut a result short"):
        world.answer(program)
    relay.faults = iter(())
    assert world.answer(program) == ANSWERS[AUTHORS]


def star(size):
    return f'{PREFIXES} :hub rdfs:label "Hub" ; :has {", ".join(f":item{n}" for n in range(size))} .'


def test_a_result_cut_in_silence_at_a_round_number_is_refused(oxigraph):
    def cap(handler, body):
        result = json.loads(body)
        del result["results"]["bindings"][100:]
        handler.reply(json.dumps(result).encode())

    with Relay(oxigraph(star(150))) as relay:
        relay.faults = repeat(cap)
        with pytest.raises(Incomplete, match="cut a result short"):
            answer_of(read_graph(relay.url), '(count (hop "Hub" [has]))')


def test_a_result_past_the_limit_on_rows_is_refused(oxigraph, monkeypatch):
    url = oxigraph(star(1200))
    assert answer_of(read_graph(url), '(count (having (hop "Hub" [has]) ^[has]))') == ["1200"]
    monkeypatch.setattr(queried, "MAX_ROWS", 1000)
    with pytest.raises(Incomplete, match="over 1,000 results"):
        answer_of(read_graph(url), '(count (hop "Hub" [has]))')


def test_a_blank_node_is_not_asked_about_again(oxigraph):
    with pytest.raises(Incomplete, match="blank node"):
        answer_of(read_graph(oxigraph(LIBRARY)), '(hop (hop "Tides" [honour]) [prize])')
