"""Programs as text, and the steps that code assistance offers."""

import re

import pytest
from tables.small_tables import ORDERS, answer_of, link, program_of, world_of

from denota.errors import InputError
from denota.language.computer import FIRST_OPERATOR, Computer
from denota.language.programs import reading, show

WORLD = world_of(ORDERS)
OPERATORS = tuple(WORLD.language.operators.values())


def test_a_nested_program_is_shown_flat_with_the_table_s_own_headers():
    program = program_of(WORLD, '(sum\n  (where all {"West", "East"} [region]) [SALES])')
    assert show(program) == '(where all {"East" "West"} [Region]) (sum v0 [Sales])'


def test_brackets_and_quotes_in_headers_and_values():
    world = world_of('Name,a]b\\ (c)\nAnn,"say ""hi"" (now)"\nBo,x\n')
    text = r'(where all "say \"hi\" (now)" [a\]b\\ (c)]) (select v0 [Name])'
    assert show(program_of(world, text)) == text
    assert answer_of(world, text) == ["Ann"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("count all", "character 1: expected ( but found count"),
        ("(count all", "character 1: this ( is never closed"),
        ('(count (where all "West [Region]))', 'character 19: this " is never closed'),
        ("(tally all)", "character 2: there is no operator tally for a table"),
        ("(sum all)", "column is missing from (sum rows column)"),
        ("(count all all)", "too many arguments for (count rows)"),
        ("(count v0)", "v0 is not defined yet"),
        ("(count all) (count all)", "the result v0 is never used"),
        ("(blank all [Region])", "it ends with blank, which gives no answer"),
        ("(sum all [Sale])", "has no column [Sale]; the nearest is [Sales]"),
        ("(sum all [Region])", "needs column of type quantity column"),
        ("(sum all [Order ID])", "needs column of type quantity column"),
        ("(sum all measure)", "that suits the other arguments"),
        ('(count (where all "West" [Sales]))', "that suits the other arguments"),
        ("(count (where all 2020-02-31 [Date]))", "2020-02-31 is not a valid value"),
        ("(count (where all West [Region]))", "West is not a variable"),
        ('(count (where all "" [Region]))', "it holds no text"),
        ('(count (where all "\\ud800" [Region]))', "is not a valid value"),
        ("(count (highest all 0 [Sales]))", "needs k of type whole number"),
        pytest.param("(count " + "(filled " * 100, "more than 40 expressions", id="deep"),
        pytest.param("(" * 30_000, "longer than 20,000 characters", id="long"),
    ],
)
def test_a_bad_program_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        program_of(WORLD, text)


def test_a_reading_that_doubles_at_every_step_is_refused():
    steps = " ".join(f"(above v{number} v{number} [Units])" for number in range(30))
    with pytest.raises(InputError, match="too involved"):
        reading(program_of(WORLD, f"(filled all [Units]) {steps} (count v30)"))


def test_a_rewritten_program_shares_a_step_that_it_says_twice():
    computer = Computer(link(WORLD, "What share of the West's sales is tea?"), OPERATORS)
    west = '(where all "West" [Region])'
    program = program_of(
        WORLD, f'(percentage (sum (where {west} "Tea" [Product]) [Sales]) (sum {west} [Sales]))'
    )
    written, actions = computer.rewrite(program)
    assert computer.program_of(actions) is written
    assert WORLD.answer(written) == WORLD.answer(program) == ["33.3333333333"]
    assert len(written.steps()) == len(program.steps()) - 1


def test_a_value_that_the_question_does_not_hold_cannot_be_written():
    computer = Computer(link(WORLD, "How many have over 3 units?"), OPERATORS)
    assert computer.rewrite(program_of(WORLD, "(count (above all 3 [Units]))"))
    assert computer.rewrite(program_of(WORLD, "(count (above all 4 [Units]))")) is None


def test_the_last_expression_must_give_an_answer():
    computer = Computer(link(WORLD, "How many?"), OPERATORS, max_expressions=1, without=frozenset({"median"}))
    offered = {OPERATORS[option - FIRST_OPERATOR].name for option in computer.start().options}
    assert "count" in offered
    assert offered.isdisjoint({"where", "sum_by", "median"})
