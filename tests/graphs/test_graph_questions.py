"""Everyday questions about a shop's graph: what is offered for them, and which readings are refused."""

import pytest
from graphs.cases import SHOP_ANSWERS
from graphs.small_graphs import (
    SHOP,
    alike,
    answer_of,
    context_of,
    offered,
    program_of,
    rows_of,
    store_of,
    world_of,
)

import denota
from denota.answering.answerer import present
from denota.language.computer import Computer

WORLD = world_of(SHOP)


@pytest.mark.parametrize("text", SHOP_ANSWERS)
def test_plain_values_decades_and_roles_agree_with_sparql(text, oxigraph):
    details = WORLD.details(program_of(WORLD, text))
    assert answer_of(WORLD, text) == answer_of(denota.read(oxigraph(SHOP)), text) == SHOP_ANSWERS[text]
    assert alike(rows_of(store_of(SHOP), details.query)) == alike(SHOP_ANSWERS[text])
    assert details.evidence


def test_codes_stay_text():
    types = {relation["name"]: relation["type"] for relation in WORLD.describe()["relations"]}
    assert [types[f"[{name}]"] for name in ("price", "released", "shelf", "barcode")] == [
        "number",
        "date",
        "text",
        "text",
    ]
    assert offered(WORLD, "what is on shelf 101", "entity") == ['"101"']
    assert offered(WORLD, "what costs 9", "entity") == []


def test_plain_digits_under_the_name_of_a_code_stay_text():
    world = world_of(
        """@prefix : <http://example.org/> .
        :Acme a :Shop; :postcode "90210"; :phoneNumber "5551234"; :version "1.10"; :numberOfStaff "4" .
        :Bolt a :Shop; :postcode "10001"; :phoneNumber "5559876"; :version "1.1"; :numberOfStaff "7" ."""
    )
    numbers = [relation["name"] for relation in world.describe()["relations"] if relation["type"] == "number"]
    assert numbers == ["[numberOfStaff]"]
    assert denota.ask(world, "Which shop has version 1.10?").answer == ["Acme"]


STAFF = """@prefix : <http://example.org/> .
:Ann a :Engineer; :salary 50 . :Bob a :Engineer; :salary 60 .
:Cat a :Manager; :salary 90 . :Dan a :Manager; :salary 20 ."""


def test_an_extreme_is_not_narrowed_to_a_class_that_the_question_does_not_mention():
    world, engineers = world_of(STAFF), "(hop (argmax class:[Engineer] [salary]) [salary])"
    assert "engineer" not in context_of(world, "What is the highest salary?").question.words
    anyones = present(world, written_for("What is the highest salary?", engineers, world), 1)
    assert 'only at class "engineer"' in anyones.declined
    theirs = present(world, written_for("What is the highest salary of an engineer?", engineers, world), 1)
    assert theirs.answer == ["60"]


ANSWERS = {
    "List all movies": ["Dune", "Moth", "Tide"],
    "How many people are there?": ["3"],
    "How many distributors are there?": ["2"],
    "Who is the youngest director?": ["Bo"],
    "Which films were released in the 80s?": ["Dune", "Moth"],
    "Which films came out after 1989?": ["Tide"],
    "What is the highest price?": ["20.00"],
    "Which film has the highest price?": ["Tide"],
    "How much does Moth cost?": ["9"],
    "Which films are on shelf B12?": ["Moth"],
}


@pytest.mark.parametrize("question", ANSWERS)
def test_the_bundled_model_answers(question):
    assert denota.ask(WORLD, question).answer == ANSWERS[question]


def test_a_synonym_is_noted_and_gives_way_to_the_graphs_own_word():
    assert 'Read "movies" as "Film".' in denota.ask(WORLD, "List all movies").notes
    items = context_of(world_of(f"{SHOP} :Reel a :Movie ."), "List all movies").items
    assert [item.text for item in items if "class" in item.types and item.explains] == ["class:[Movie]"]


@pytest.mark.parametrize(
    ("relation", "is_role"),
    [("manager", True), ("managed by", True), ("manages", False), ("manager of", False)],
)
def test_a_role_is_at_the_far_end_of_its_relation(relation, is_role):
    world = world_of(f"subject|relation|object\nAna|{relation}|Bo\n", "staff.txt")
    assert bool(offered(world, "how many managers are there", "class")) == is_role


CONDITIONS = {
    "Which films by Ana are in drama?": {"Ana", "drama"},
    "Who directed Moth?": {"Moth", "directed"},
    "How long is Moth?": {"Moth", "long"},
    "which directors were born after 1955": {"directors", "1955"},
    "what is the second longest film": {"second"},
    "what are the two cheapest films": {"two"},
    "which films have the code Z99": {"Z99"},
}


@pytest.mark.parametrize("question", CONDITIONS)
def test_conditions(question):
    context = context_of(WORLD, question)
    assert {context.question.quote(words) for words in context.conditions} == CONDITIONS[question]


def test_a_rank_is_no_limit():
    assert offered(WORLD, "top 2 films with a runtime over 100", "number or date") == ["100"]


def written_for(question, text, world=WORLD):
    """The program over the question's own items, or None if code assistance does not offer it."""
    computer = Computer(context_of(world, question), tuple(world.language.operators.values()))
    rewritten = computer.rewrite(program_of(world, text))
    return rewritten and rewritten.program


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        (
            "films from before 1985",
            "(below class:[Film] [released] 1985)",
            "(below class:[Film] [runtime] 1985)",
        ),
        (
            "people born in 1950",
            "(equal class:[Person] [birthYear] 1950)",
            "(more_than class:[Film] [genre] 1950)",
        ),
        (
            "Which Orbit films are not by Ana?",
            '(filter_not (hop "Orbit" ^[distributor]) [director] "Ana")',
            '(filter_not (hop "Ana" ^[director]) [distributor] "Orbit")',
        ),
    ],
)
def test_assistance_keeps_each_word_to_its_use(question, right, wrong):
    assert written_for(question, right)
    assert not written_for(question, wrong)


@pytest.mark.parametrize("question", ["List the non-drama films", "Apart from drama films, what is there?"])
def test_a_negation_before_a_modifier_may_rule_it_out(question):
    assert written_for(question, '(filter_not class:[Film] [genre] "Drama")')


MISLEADING = {
    "Which films last over 2 hours?": ("(above class:[Film] [runtime] 2)", "does not seem to be in hours"),
    "What is longer than Moth?": ('(hop "Moth" [runtime])', "leaves out the comparison with Moth"),
    "Who directed the most films?": ("(most class:[Film] [director])", 'more than one "director"'),
    "How many genres do the films have?": (
        "(count (filter class:[Film] [genre] class:^[genre]))",
        "no genre",
    ),
}


@pytest.mark.parametrize("question", MISLEADING)
def test_a_misleading_reading_is_declined_but_runs_as_a_saved_program(question):
    text, reason = MISLEADING[question]
    assert reason in present(WORLD, written_for(question, text), 1).declined
    assert present(WORLD, program_of(WORLD, text), 1).answer


def test_a_plausible_unit_is_noted():
    answer = present(WORLD, written_for("films over 120 minutes", "(above class:[Film] [runtime] 120)"), 1)
    assert (answer.answer, answer.notes) == (["Dune"], ['Took "runtime" to be in minutes.'])
