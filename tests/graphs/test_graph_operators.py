"""What each operator answers, says and shows as evidence."""

import re

import pytest
from graphs.cases import ANSWERS, BOOKS, BY_ANN
from graphs.small_graphs import LIBRARY, PREFIXES, alike, answer_of, program_of, rows_of, store_of, world_of

from denota.errors import InputError
from denota.graphs.operators import GRAPH
from denota.language.programs import reading
from denota.language.terms import Undefined

WORLD, STORE = world_of(), store_of(LIBRARY)


@pytest.mark.parametrize("text", ANSWERS)
def test_a_program_and_its_sparql_give_the_answer(text):
    program = program_of(WORLD, text)
    assert WORLD.answer(program) == ANSWERS[text]
    assert alike(rows_of(STORE, WORLD.details(program).query)) == alike(ANSWERS[text])


def test_every_operator_has_a_case():
    assert {name for text in ANSWERS for name in re.findall(r"\((\w+)", text)} == {*GRAPH.operators} - {
        "absent"
    }


UNDEFINED = {
    '(argmax (hop "Field Notes" [author]) [pages])': 'has a "pages"',
    "(mean class:[Writer] [pages])": 'has a "pages"',
    f'(above {BOOKS} [pages] "Field Notes")': 'has a "pages"',
    "(most class:[Prize] [author])": 'any "author" to count',
    '(hop "Salt Road" [honour])': "has no name",
}


@pytest.mark.parametrize("text", UNDEFINED)
def test_a_program_without_a_result_says_why(text):
    with pytest.raises(Undefined, match=UNDEFINED[text]):
        answer_of(WORLD, text)


REFUSED = {
    '(hop "Nobody" [author])': 'nothing in the graph is named "Nobody"',
    '(hop "Moth" [editor])': r"no relation \[editor\]",
    "(members class:[Poem])": r"no class \[Poem\]",
    "(hop <http://example.org/nobody> [author])": "no node <http://example.org/nobody>",
    f"(sum {BOOKS} [published])": "needs measure of type quantity",
    f"(argmax {BOOKS} [author])": "needs measure of type measure",
    f"(above {BOOKS} [published] 2020-13)": "2020-13 is not a date",
    f"(above {BOOKS} [pages] 2020-12)": "suits the other arguments",
    "(hop Moth [author])": 'Moth is not a "name"',
}


@pytest.mark.parametrize("text", REFUSED)
def test_a_bad_program_is_refused_with_its_place(text):
    with pytest.raises(InputError, match=rf"program, character \d+: .*{REFUSED[text]}"):
        program_of(WORLD, text)


def test_relations_that_end_alike_are_written_in_full():
    world = world_of(f"{PREFIXES} :a :near :b ; <http://example.com/near> :c .")
    with pytest.raises(InputError, match="could be <http"):
        program_of(world, '(hop "a" [near])')
    assert answer_of(world, '(hop "a" <http://example.com/near>)') == ["c"]


READINGS = {
    '(hop "Moth" [author])': 'The "author" of Moth',
    f"(count {BY_ANN})": 'The count of (everything whose "author" is Annabel Marsh)',
    f"(argmax {BOOKS} [pages])": 'The one with the greatest "pages" among every book',
    '(filter_not class:[Town] [region] "Upland")': 'Every town whose "region" is not Upland',
}


@pytest.mark.parametrize("text", READINGS)
def test_readings(text):
    assert reading(program_of(WORLD, text)) == READINGS[text]


EVIDENCE = {
    '(hop "Salt Road" [author])': {"Salt Road|author|Annabel Marsh"},
    # Moth is not the longest, so the path through it is no part of the answer.
    f"(hop (argmax {BY_ANN} [pages]) [published])": {
        "Salt Road|published|2001-05-04",
        "Salt Road|pages|300",
        "Salt Road|author|Annabel Marsh",
    },
    '(peers "Salt Road" [author])': {"Moth|author|Annabel Marsh", "Salt Road|author|Annabel Marsh"},
    "(count class:[Novel])": {"Salt Road|type|Novel", "Moth|type|Novel"},
}


@pytest.mark.parametrize("text", EVIDENCE)
def test_evidence_is_the_triples_that_lead_to_the_answer(text):
    details = WORLD.details(program_of(WORLD, text))
    assert {"|".join(triple.values()) for triple in details.evidence} == EVIDENCE[text]
    assert details.evidence_count == len(EVIDENCE[text])


def test_things_without_the_measure_are_noted():
    details = WORLD.details(program_of(WORLD, f"(mean {BOOKS} [pages])"))
    assert details.notes == ['Skipped 1 of 5 things, which have no "pages".']
