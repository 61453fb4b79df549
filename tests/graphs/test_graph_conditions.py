"""The words that a program may not leave out."""

import pytest
from graphs.small_graphs import context_of, world_of

TYPED = world_of()
UNTYPED = world_of("Moth|written_by|Bo Lindqvist\nMoth|genre|Fantasy\nTides|genre|Travel\n", "books.txt")


def conditions_of(world, question):
    context = context_of(world, question)
    return {context.question.quote(words) for words in context.conditions}


@pytest.mark.parametrize(
    ("world", "question", "expected"),
    [
        (TYPED, "Which upland towns are there?", {"upland"}),
        (TYPED, "who wrote golden quill books", {"golden quill"}),
        (TYPED, "Which illustrated books did Bo Lindqvist write?", {"illustrated", "Bo Lindqvist"}),
        (TYPED, "how many good rare books are there", {"good", "rare"}),
        (TYPED, "what is the largest coastal town", {"coastal"}),
        (TYPED, "list the prize-winning books", {"winning"}),
        (TYPED, "which coastal villages are in upland", {"coastal", "upland"}),
        (UNTYPED, "which fantasy books did bo lindqvist write", {"fantasy"}),
        (UNTYPED, "which rare books were written by bo lindqvist", {"rare", "bo lindqvist"}),
        (UNTYPED, "list the rare books by bo lindqvist", {"rare", "bo lindqvist"}),
        (UNTYPED, "list fantasy books", {"fantasy"}),
    ],
)
def test_a_modifier_is_a_condition(world, question, expected):
    assert conditions_of(world, question) == expected


@pytest.mark.parametrize(
    ("world", "question"),
    [
        (TYPED, "how many different books are there"),
        (TYPED, "which other towns does upland have"),
        (TYPED, "what is the longest book"),
        (TYPED, "what is the most crowded town"),
        (TYPED, "list the long books"),
        (TYPED, "find books about bo lindqvist"),
        (TYPED, "who penned books"),
        (TYPED, "which regions contain towns"),
        (TYPED, "which person penned books"),
        (UNTYPED, "which book belongs among fantasy"),
        (UNTYPED, "what are the travel genres of moth"),
    ],
)
def test_verbs_cues_and_idle_words_are_not(world, question):
    assert conditions_of(world, question) == set()


@pytest.mark.parametrize("question", ["zq", "Ж", "tell me a joke", "what is it"])
def test_a_question_that_links_nothing_is_one_condition(question):
    assert conditions_of(TYPED, question) == {question}
