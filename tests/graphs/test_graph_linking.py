"""Which entities, relations and limits a question is offered, and what the search makes of them."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from graphs.small_graphs import PREFIXES, context_of, offered, program_of, world_of

from denota.datasets.metrics import Target
from denota.graphs import read_graph
from denota.graphs.operators import GRAPH
from denota.language.computer import Computer
from denota.language.programs import show
from denota.learning.search import search

WORLD = world_of()
NAMES = [
    "J. R. Okafor", "Brill & Sons", "Tarn Ltd", "Samuel Vance", "Sweden", "Tamil language", "Apollo 11",
    "Valley Rail Authority (VRA)", "It", "Who Goes There",
]  # fmt: skip
NAMED = world_of("".join(f"{name}|listed_in|Index\n" for name in NAMES), "names.txt")

FIRST_ENTITY = [
    (WORLD, "who wrote salt road", '"Salt Road"'),
    (WORLD, "What did Nan Fenwick write?", '"Annabel Marsh"'),
    (WORLD, "Where was cyrille noel born?", '"Cyrille Noël"'),
    (WORLD, "Where was Lindqvist born?", '"Bo Lindqvist"'),
    (WORLD, "Where was Anabel Marsh born?", '"Annabel Marsh"'),
    (WORLD, "What is Salt Road's length?", '"Salt Road"'),
    (WORLD, "Is Field Notes a book?", '"Field Notes"'),
    (NAMED, "where is jr okafor listed", '"J. R. Okafor"'),
    (NAMED, "where is brill and sons listed", '"Brill & Sons"'),
    (NAMED, "where is tarn listed", '"Tarn Ltd"'),
    (NAMED, "Where is Sam Vance listed?", '"Samuel Vance"'),
    (NAMED, "what is swedish", '"Sweden"'),
    (NAMED, "who speaks tamil", '"Tamil language"'),
    (NAMED, "where is the vra listed", '"Valley Rail Authority (VRA)"'),
    (NAMED, "Where is It listed?", '"It"'),
    (NAMED, "Where is Who Goes There listed?", '"Who Goes There"'),
]


@pytest.mark.parametrize(("world", "question", "entity"), FIRST_ENTITY)
def test_the_entity_that_is_meant_comes_first(world, question, entity):
    assert offered(world, question, "entity")[0] == entity


def test_a_name_read_as_another_is_noted():
    (item,) = (i for i in context_of(WORLD, "Where was Anabel Marsh born?").items if "entity" in i.types)
    assert item.note == 'Read "Anabel Marsh" as "Annabel Marsh".'


@pytest.mark.parametrize("question", ["Where is Apollo 12 listed?", "Where is Samuel Hart listed?"])
def test_a_stranger_is_not_taken_for_a_near_name(question):
    context = context_of(NAMED, question)
    last = len(context.question) - 3
    assert not any(last in item.explains for item in context.items if "entity" in item.types)
    assert any(last in condition for condition in context.conditions)


def test_namesakes_are_offered_together_and_apart():
    assert set(offered(WORLD, "Where is Keld?", "entity")) == {
        '"Keld"',
        "<http://example.org/keldNorth>",
        "<http://example.org/keldSouth>",
    }


@pytest.mark.parametrize(
    ("question", "feature", "entity"),
    [
        ("How big is Keld, Fenmark?", "qualified", "<http://example.org/keldSouth>"),
        ("how big is keld upland", "qualified", "<http://example.org/keldNorth>"),
        ("Who wrote the book Orva?", "class_beside", "<http://example.org/orvaBook>"),
        ("Who is from the town of Orva?", "class_beside", "<http://example.org/orva>"),
    ],
)
def test_the_words_beside_a_name_pick_a_namesake(question, feature, entity):
    assert [item.text for item in context_of(WORLD, question).items if feature in item.features] == [entity]


def test_an_entity_that_the_graph_lacks_is_declined_by_name():
    context = context_of(WORLD, "Who wrote Salt Mine?")
    found = search(WORLD, context, None, steps=100, keep=8).programs
    assert '(absent unknown:"Salt Mine")' in [show(program) for program, _ in found]
    assert WORLD.explain_absence("Bangkok", context) == 'No "Bangkok" in this graph.'
    assert WORLD.explain_absence("Salt Reed", context).endswith("The nearest names: Salt Road.")
    assert "Its relations include" in WORLD.explain_absence("price", context)


def test_aliases():
    world = world_of(aliases={"the boss": "Bo Lindqvist", "heft": "pages"})
    context = context_of(world, "What is the heft of books by the boss?")
    assert {"[pages]", '"Bo Lindqvist"'} <= {item.text for item in context.items if item.explains}
    assert 'Read "the boss" as "Bo Lindqvist", by your aliases.' in context.notes


LIMITS = {
    "books over 1,200 pages": ["1200"],
    "books with at least two authors": ["2"],
    "books published after 4 May 2001": ["2001-05-04"],
    "books published before March 2010": ["2010-03"],
    "books published last year": ["2020"],
}


@pytest.mark.parametrize("question", LIMITS)
def test_numbers_and_dates(question):
    assert offered(WORLD, question, "number or date") == LIMITS[question]


def test_code_assistance_offers_only_the_relations_that_a_variable_has():
    computer = Computer(context_of(WORLD, "Tell me about Bo Lindqvist"), tuple(GRAPH.operators.values()))
    writable = [
        relation
        for relation in offered(WORLD, "Tell me about Bo Lindqvist", "relation")
        if computer.rewrite(program_of(WORLD, f'(hop "Bo Lindqvist" {relation})'))
    ]
    assert sorted(writable) == ["[bornIn]", "^[author]"]


def test_a_large_schema_is_narrowed_to_what_is_near_or_named():
    facts = "".join(f":thing{n} :property{n} :value{n} ." for n in range(500))
    world = world_of(f'{PREFIXES} {facts} :a rdfs:label "Moth" ; :author :b . :c :price 3 .')
    assert {text.lstrip("^") for text in offered(world, "What price is Moth?", "relation")} == {
        "[author]",
        "[price]",
    }


FILMS = read_graph(Path(__file__).parents[2] / "examples" / "films.ttl")
SEARCHED = {
    "Who directed Alien?": (["Ridley Scott"], '(hop "Alien" [director])'),
    "Which film is the longest?": (["Titanic"], "(argmax class:[Film] [runtime])"),
    "How many films were released after 2010?": (["3"], "(above class:[Film] [releaseYear] 2010) (count v0)"),
    "What else has the same director as Lady Bird?": (["Little Women"], '(peers "Lady Bird" [director])'),
    "Where was the director of Jaws born?": (["United States"], '(hop "Jaws" [director]) (hop v0 [bornIn])'),
}


@pytest.mark.parametrize("question", SEARCHED)
def test_the_search_puts_the_meant_program_first(question):
    answer, expected = SEARCHED[question]
    context = context_of(FILMS, question)
    program, reward = search(FILMS, context, Target(answer, "f1"), steps=4000, keep=8).programs[0]
    assert (show(program), reward) == (expected, 1)
    assert Computer(context, tuple(GRAPH.operators.values())).rewrite(program) is not None


def test_threads_share_a_graph():
    def items(world, question):
        return [(item.text, item.features, item.links) for item in context_of(world, question).items]

    questions = [question for world, question, _ in FIRST_ENTITY if world is WORLD] * 4
    shared = world_of()
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(items, [shared] * len(questions), questions))
    assert together == [items(world_of(), question) for question in questions]
