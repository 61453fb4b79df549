"""Numbers in other units, times since a date, and conditions that no value can express."""

import pytest
from tables.small_tables import link, world_of

from denota.language.operators import UNKNOWN
from denota.language.question import Question
from denota.tables.literals import CONDITION

SALES = "Day,Shop,amt_usd\n2021-01-04,Hull,10\n2021-03-10,York,2500\n2021-04-14,York,30\n"
STAFF = "Name,Joined,OT Hrs\nAnn,2010-05-01,4\nBo,2019-07-23,7\n"


def values_for(table, header, question):
    return {
        item.text
        for item in link(world_of(table), question).items
        if item.explains and any(field.name == header for field in getattr(item.value, "suits", None) or ())
    }


def unknown(table, question):
    return {item.text.strip('"') for item in link(world_of(table), question).items if UNKNOWN in item.types}


def unmet(table, question):
    """The conditions that no item accounts for, so that every program drops them."""
    context = link(world_of(table), question)
    explained = {word for item in context.items if UNKNOWN not in item.types for word in item.explains}
    return {context.question.quote(words) for words in context.conditions if explained.isdisjoint(words)}


@pytest.mark.parametrize(
    ("header", "words", "value"),
    [
        ("Grams", "3 kg", "3000"),
        ("Grams", "half a kilo", "500"),
        ("Shelf Life (d)", "12 weeks", "84"),
        ("Shelf Life (d)", "2 months", "60"),
        ("Notice (wks)", "28 days", "4"),
        ("Notice (wks)", "a fortnight", "2"),
        ("Nights", "a week", "7"),
        ("Sq Ft", "1 square metre", "10.7639104167"),
        ("t_air_c", "77°F", "25"),
        ("Pay", "six figures", "100000"),
        ("Att %", "perfect", "100"),
        ("pH", "30 minutes", "30"),
        ("Group D", "2 weeks", "2"),
    ],
)
def test_a_limit_is_in_the_columns_unit(header, words, value):
    assert values_for(f"Item,{header}\nTea,2\nJam,90\n", header, f"Which are over {words}?") == {value}


def test_a_column_in_the_unit_said_keeps_the_number():
    table = "Asleep (h),REM (min)\n5,69\n8,120\n"
    assert values_for(table, "REM (min)", "When was I asleep with over 100 minutes of REM?") == {"100"}


def test_a_number_stays_on_offer_where_a_cell_spells_it():
    assert values_for("Film,Stars\nTop Five,4\nUp,5\n", "Stars", "Which have 5 stars?") == {"5"}


@pytest.mark.parametrize(
    ("header", "cells", "words", "value"),
    [
        ("Form", "10A|10B", "10A", '"10A"'),
        ("pt_id", "P007|P009", "patient 9", '"P009"'),
        ("Sprint", "Sprint 1|Sprint 2|Sprint 3", "sprints 1 and 2", '{"Sprint 1" "Sprint 2"}'),
        ("Version", "1.2.0|2.0.0", "v2.0.0", '"2.0.0"'),
        ("Item", "Red T-Shirt|Blue T-Shirt|Dress Shirt", "t-shirts", '~"t shirt"'),
    ],
)
def test_a_code_is_its_cell(header, cells, words, value):
    table = f"Units,{header}\n" + "".join(f"1,{cell}\n" for cell in cells.split("|"))
    assert value in values_for(table, header, f"Units for {words}?")


def test_a_t_shirt_negates_nothing():
    assert "t" not in Question("How many t-shirts?").cues
    assert "t" in Question("How many aren't shirts?").cues


def test_a_header_accounts_for_its_own_number():
    context = link(world_of("Fund,5Y Ret\nA,1\nB,2\n"), "Best 5 year return?")
    assert 1 in next(item for item in context.items if item.text == "[5Y Ret]").explains


@pytest.mark.parametrize(
    ("words", "dates"),
    [
        ("have been here for more than 5 years", "1900-01-01..2016-04-14"),
        ("have 5+ years of service", "1900-01-01..2016-04-15"),
        ("has been a member less than a year", "2020-04-16..2021-04-15"),
        ("have worked here between 2 and 5 years", "2016-04-15..2019-04-15"),
    ],
)
def test_time_since_a_date_is_a_whole_condition(words, dates):
    items = link(world_of(STAFF), f"Who {words}?").items
    assert [item.text for item in items if CONDITION in item.types] == [dates]
    assert not values_for(STAFF, "OT Hrs", f"Who {words}?")


def test_a_column_of_years_served_is_preferred_to_dates():
    table, question = STAFF.replace("OT Hrs", "Tenure"), "Who has been here more than 5 years?"
    assert values_for(table, "Tenure", question) == {"5"}
    assert not values_for(table, "Joined", question)


@pytest.mark.parametrize(
    ("words", "condition", "quoted"),
    [
        ("in mid March", "mid", "mid March"),
        ("in early 2021", "early", "early 2021"),
        ("at the end of March", "end", "end of March"),
        ("last night", "night", "last night"),
        ("over €2,000", "€", "€"),
        ("over 20 euros", "euros", "euros"),
    ],
)
def test_what_no_value_expresses_can_only_be_declined(words, condition, quoted):
    assert unmet(SALES, f"How many {words}?") == {condition}
    assert quoted in unknown(SALES, f"How many {words}?")


@pytest.mark.parametrize(
    "question",
    [
        "How many over $2,000?",
        "How many were late last month?",
        "How many by the end of March?",
        "How many since the start of March?",
        "What was the amt at the end of March?",
    ],
)
def test_the_same_words_in_other_senses_are_met(question):
    assert not unmet(SALES, question)


def test_a_range_may_run_to_the_end_of_a_month():
    assert "2..4" in values_for(SALES, "Day (month)", "How many from February until the end of April?")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("How many gluten-free?", {"gluten-free"}),
        ("How many shop-soiled, part-time?", {"shop-soiled", "part-time"}),
        ("How many are York-based?", {"based"}),
        ("How many for zed@acme.com?", {"zed@acme.com"}),
        ("How many aren't in York?", set()),
    ],
)
def test_an_unknown_is_quoted_whole(question, words):
    assert unknown(SALES, question) == words


@pytest.mark.parametrize(
    ("word", "with_a_meaning"),
    [
        ("won", "Name,Votes\nAnn,3\nBo,4\n"),
        ("longest", "Name,Length\nAnn,3\nBo,4\n"),
        ("newest", SALES),
        ("popular", SALES),
    ],
)
def test_a_word_is_unknown_only_where_nothing_can_mean_it(word, with_a_meaning):
    assert unknown("Name,Pay\nAnn,3\nBo,4\n", f"Which {word}?") == {word}
    assert not unknown(with_a_meaning, f"Which {word}?")
