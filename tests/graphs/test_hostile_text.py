"""Labels, questions and programs stay text: none of them can alter a query."""

import json

import pytest
from graphs.cases import HOSTILE, authors_of, graph_with
from graphs.servers import Relay
from graphs.small_graphs import answer_of, context_of, program_of, rows_of, store_of, world_of
from pyoxigraph import Quad, Store

from denota.errors import InputError
from denota.graphs import read_graph
from denota.graphs.parsing import read_triples


@pytest.mark.parametrize("node", [":moth", "[]"])
@pytest.mark.parametrize("label", HOSTILE)
def test_a_label_in_the_sparql_of_an_answer(label, node):
    world, store = world_of(graph_with(label, node)), store_of(graph_with(label, node))
    for text, answer in ((authors_of(label), ["ann"]), ('(hop "ann" ^[author])', [label])):
        program = program_of(world, text)
        assert world.answer(program) == rows_of(store, world.details(program).query) == answer


@pytest.mark.parametrize("label", [label for label in HOSTILE if "\n" not in label])
def test_a_name_and_a_relation_in_pipe_text(label):
    text = f"subject|relation|object\n{label}|{label}|Ann\nDiary|by|Private\n"
    world, store = world_of(text, "kb.txt"), Store()
    store.extend(Quad(*triple) for triple in read_triples(text.encode(), "kb.txt"))
    program = program_of(world, f"(hop {json.dumps(label)} {world.describe()['relations'][0]['name']})")
    assert world.answer(program) == rows_of(store, world.details(program).query) == ["Ann"]


@pytest.mark.parametrize("label", HOSTILE)
def test_a_label_and_a_question_sent_to_an_endpoint(oxigraph, label):
    world = read_graph(oxigraph(graph_with(label)))
    assert answer_of(world, authors_of(label)) == ["ann"]
    context = context_of(world, f"Who wrote {label} today?")
    assert {item.text for item in context.items if "entity" in item.types} <= {json.dumps(label)}
    assert answer_of(world, "(count (holders [author]))") == ["2"]


@pytest.mark.parametrize(
    "text", ["(hop {} [author])", '(hop "Diary" {})', '(hop "Diary" ^{})', "(count class:{})"]
)
@pytest.mark.parametrize("iri", ["<http://example.org/author\\u003E\\u0020?o.#>", '<http://example.org/"{}>'])
def test_a_malformed_iri_in_a_program_is_never_sent(oxigraph, text, iri):
    with pytest.raises(InputError, match="the graph has no"):
        program_of(read_graph(oxigraph(graph_with("Moth"))), text.format(iri))


def test_a_malformed_iri_from_a_server_is_refused(oxigraph):
    with Relay(oxigraph(graph_with("Moth"))) as relay:
        relay.faults = iter([lambda handler, body: handler.reply(body.replace(b"/author", b"/a> ?o } #"))])
        with pytest.raises(InputError, match="not a whole, valid SPARQL result"):
            read_graph(relay.url)
        assert len(relay.requests) == 1
