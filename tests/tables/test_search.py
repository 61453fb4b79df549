"""The exhaustive search finds the program that was meant from its answer alone."""

import pytest
from tables.small_tables import answer_of, link, program_of, world_of

from denota.datasets.metrics import Target
from denota.language.computer import Computer
from denota.language.programs import show
from denota.learning.search import search

WORLD = world_of(
    """\
Year,Team,City,Wins,Losses
2001,Ajax,Lyon,12,40
2002,Bern,Rome,31,17
2003,Cork,Lyon,25,9
2004,Derby,Oslo,47,22
2005,Essen,Rome,18,33
2006,Fulham,Lyon,29,14
"""
)
MEANT = {
    "Which team had the most wins?": "(select (argmax all [Wins]) [Team])",
    "What are the total wins in Lyon?": '(sum (where all "Lyon" [City]) [Wins])',
    "How many teams had more than 20 wins?": "(count (above all 20 [Wins]))",
    "Which teams are not from Lyon?": '(select (where_not all "Lyon" [City]) [Team])',
    "Which team is next after Cork?": '(select (next (where all "Cork" [Team]) [Year]) [Team])',
    "Which city is the most common?": "(most_common all [City])",
    "Which city has most total losses?": "(select (argmax (sum_by all [City] [Losses]) measure) [City])",
    "How many more wins did Derby have than Ajax?": (
        '(difference (value (where all "Derby" [Team]) [Wins]) (value (where all "Ajax" [Team]) [Wins]))'
    ),
    "Did Bern have more or less wins than Cork?": (
        '(which_way (value (where all "Bern" [Team]) [Wins])'
        ' (value (where all "Cork" [Team]) [Wins]) more/less)'
    ),
    "What percentage of teams are from Lyon?": '(share (where all "Lyon" [City]) all)',
}


@pytest.mark.parametrize("question", MEANT)
def test_the_meant_program_is_among_the_first_found(question):
    answer, context = answer_of(WORLD, MEANT[question]), link(WORLD, question)
    found = search(WORLD, context, Target(answer, "values"), steps=20_000, keep=5)
    assert show(program_of(WORLD, MEANT[question])) in [show(program) for program, _ in found.programs]
    computer = Computer(context, tuple(WORLD.language.operators.values()))
    for program, reward in found.programs:
        assert (reward, set(WORLD.answer(program))) == (1, set(answer))
        assert computer.rewrite(program) is not None


def test_a_small_budget_is_reported():
    context = link(WORLD, "What are the total wins in Lyon?")
    assert search(WORLD, context, Target(["66"], "values"), steps=2, keep=5).cut_short


def test_a_question_to_decline_finds_its_absent_words():
    found = search(WORLD, link(WORLD, "Wins in Bangkok?"), None, steps=100, keep=5)
    assert [show(program) for program, _ in found.programs] == ['(absent "Bangkok")']
