"""Every format gives the same graph, and a bad file names its line."""

import gzip
import io
import sys

import pyoxigraph
import pytest
from graphs.cases import ANSWERS
from graphs.small_graphs import LIBRARY, PREFIXES, answer_of, store_of, world_of
from pyoxigraph import RdfFormat

from denota.errors import InputError
from denota.graphs import indexing, opening, parsing, read_graph
from denota.graphs.formats import is_graph

FORMATS = {
    "ttl": RdfFormat.TURTLE,
    "nt": RdfFormat.N_TRIPLES,
    "rdf": RdfFormat.RDF_XML,
    "nq": RdfFormat.N_QUADS,
    "trig": RdfFormat.TRIG,
}


def written_as(extension):
    return pyoxigraph.serialize(pyoxigraph.parse(LIBRARY, RdfFormat.TURTLE), format=FORMATS[extension])


def assert_is_the_library(world):
    assert {text: answer_of(world, text) for text in ANSWERS} == ANSWERS


@pytest.mark.parametrize("is_gzipped", [False, True])
@pytest.mark.parametrize("extension", FORMATS)
def test_rdf_files(tmp_path, extension, is_gzipped):
    path = tmp_path / f"library.{extension}{'.gz' * is_gzipped}"
    path.write_bytes(gzip.compress(written_as(extension)) if is_gzipped else written_as(extension))
    assert_is_the_library(read_graph(path))


@pytest.mark.parametrize("extension", ["ttl", "nt", "rdf"])
def test_standard_input_is_known_by_its_content(monkeypatch, extension):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(written_as(extension))))
    assert_is_the_library(read_graph("-"))


def test_an_open_file_with_a_byte_order_mark():
    assert_is_the_library(read_graph(io.BytesIO(LIBRARY.encode("utf-8-sig")), name="library.ttl"))


@pytest.mark.parametrize("is_large", [False, True])
def test_a_store_folder_with_a_named_graph(tmp_path, monkeypatch, is_large):
    store = pyoxigraph.Store(tmp_path / "store")
    store.load(LIBRARY, RdfFormat.TURTLE, to_graph=pyoxigraph.NamedNode("http://example.org/graph"))
    del store
    if is_large:
        monkeypatch.setattr(opening, "INDEXED_FOLDER_BYTES", 0)
    world = read_graph(tmp_path / "store")
    assert ("queried in place" in world.describe()) == is_large
    assert_is_the_library(world)


def test_a_changed_store_folder_is_read_again(tmp_path):
    for name in ("Ann", "Bo"):
        store_of(f"{PREFIXES} :moth :author :{name} .", tmp_path / "store").flush()
        assert name in answer_of(read_graph(tmp_path / "store"), '(hop "moth" [author])')


PIPES = """\
Moth|written_by|Annabel Marsh
Moth|pages|120
Moth|is a|Book
1984 | written_by | Bo Lindqvist\r
1984|pages|95
1984|code|007
1984|published|2001-05-04
Moth|published|2010-01-20

Moth|sequel_to|1984
"""


@pytest.mark.parametrize("header", ["", "subject|relation|object\n"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_pipe_text_has_numbers_dates_and_classes(header, pack):
    world = read_graph(pack((header + PIPES).encode()), name="kb.txt")
    assert answer_of(world, "(sum (holders [pages]) [pages])") == ["215"]
    assert answer_of(world, "(argmin (holders [pages]) [published])") == ["1984"]
    assert answer_of(world, "(members class:[Book])") == ["Moth"]
    assert answer_of(world, '(hop (hop "Moth" [sequel_to]) [written_by])') == ["Bo Lindqvist"]
    assert answer_of(world, '(hop "1984" [code])') == ["007"]


SNIFFED = {
    "films.ttl.gz": (b"", True),
    "kb.txt": (b"Moth|written_by|Ann\nTides|written_by|Bo\n", True),
    "dump": (b"<http://a/b> <http://a/c> <http://a/d> .\n", True),
    "https://example.org/sparql": (b"", True),
    "people.txt": (b"Name|City|Age\nAnn|York|30\nBo|Leeds|41\n", False),
    "triples.csv": (b"Moth|written_by|Ann\nTides|written_by|Bo\n", False),
}


@pytest.mark.parametrize("name", SNIFFED)
def test_a_graph_is_told_from_a_table(name):
    head, expected = SNIFFED[name]
    assert is_graph(name, head) == expected


XML = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="http://e/">\n'
NODE = '<rdf:Description rdf:about="http://e/a"><e:p>x</e:p></rdf:Description>\n'
MALFORMED = {
    "stray.ttl": (f"{PREFIXES}:a :b :c .\n:a :b ; .\n", "line 6: not valid RDF"),
    "prefix.ttl": (f"{PREFIXES}\n\nnone:a :b :c .\n", "line 7: not valid RDF"),
    "short.nt": ("<a:a> <a:b> <a:c> .\n<a:a> <a:b> .\n<a:a> <a:b> <a:d> .\n", "line 2: not valid RDF"),
    "unmatched.rdf": (f"{XML}{NODE}<e:a></e:b>\n{NODE}</rdf:RDF>", "line 3: not valid RDF"),
    "cut.rdf": (f"{XML}{NODE}{NODE}", "line 4: not valid RDF"),
    "bomb.rdf": (
        f'<!DOCTYPE r [\n<!ENTITY a "x">\n<!ENTITY b "&a;&a;">]>\n{XML}</rdf:RDF>',
        "line 3: an XML",
    ),
    "fields.txt": ("a|is_in|b\nb|is_in|c\nc|is_in\n", "line 3: expected subject|relation|object"),
    "latin.txt": (b"a|is_in|b\nZo\xeb|is_in|b\n", "line 2: not UTF-8"),
    "latin.ttl": (PREFIXES.encode() + b':a :b "Zo\xeb" .\n', "line 5: not valid RDF"),
    "cut.ttl.gz": (gzip.compress(LIBRARY.encode())[:-30], "cannot read"),
    "empty.ttl": (PREFIXES, "it has no triples"),
}


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_file_names_its_place(tmp_path, name):
    content, expected = MALFORMED[name]
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(InputError) as raised:
        read_graph(tmp_path / name)
    message = str(raised.value)
    assert message.startswith(str(tmp_path / name))
    assert expected in message
    assert "\n" not in message


def test_xml_does_not_read_other_files(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    doctype = f'<!DOCTYPE r [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>\n'
    with pytest.raises(InputError, match="not valid RDF"):
        world_of(f"{doctype}{XML}{NODE.replace('>x<', '>&x;<')}</rdf:RDF>", "outside.rdf")


def test_what_is_not_a_graph(tmp_path):
    with pytest.raises(InputError, match=r"gone\.ttl: cannot read: No such file"):
        read_graph(tmp_path / "gone.ttl")
    with pytest.raises(InputError, match="not an Oxigraph store"):
        read_graph(tmp_path)
    (tmp_path / "CURRENT").write_text("nonsense")
    with pytest.raises(InputError, match="cannot read"):
        read_graph(tmp_path)


def test_a_graph_past_a_limit_is_refused(monkeypatch):
    monkeypatch.setattr(parsing, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="over 1,000 bytes once unpacked"):
        read_graph(gzip.compress(LIBRARY.encode()), name="library.ttl.gz")
    monkeypatch.setattr(indexing, "MAX_TRIPLES", 10)
    with pytest.raises(InputError, match="over 10 triples; load it into a SPARQL server"):
        world_of()


def test_names_come_from_labels_and_else_from_iris():
    world = world_of(
        f"""{PREFIXES}
        :hub :to :a, :b, :c, :Plain_name, <http://example.org/Caf%C3%A9>, "text" .
        :a rdfs:label "Aa"@de, "Zz"@en-GB . :b :name "Bee" . :c rdfs:label "Cé"@fr ."""
    )
    assert answer_of(world, '(hop "hub" [to])') == ["Bee", "Caf%C3%A9", "Cé", "Plain name", "Zz", "text"]


def test_statements_about_statements_do_not_disturb_the_facts():
    world = world_of(f"{PREFIXES} :moth :author :ann {{| :source :catalogue |}} .")
    assert answer_of(world, '(hop "moth" [author])') == ["ann"]
    assert [relation["name"] for relation in world.describe()["relations"]] == ["[author]", "[source]"]


def test_describe_shows_relations_and_classes():
    described = world_of().describe()
    assert described["triples"] == len(store_of(LIBRARY))
    assert described["classes"] == ["Book", "Novel", "Prize", "Region", "Town", "Writer"]
    assert {"name": "[pages]", "type": "number", "examples": ["120", "300", "80"]} in described["relations"]
    types = {relation["name"]: relation["type"] for relation in described["relations"]}
    assert (types["[published]"], types["[honour]"], types["[author]"]) == ("date", "nameless", "named")
