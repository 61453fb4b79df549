"""Numbers in other units, times since a date, and conditions that no value can express."""

import pytest
from tables.small_tables import link, world_of

from denota.language.operators import UNKNOWN
from denota.language.question import Question
from denota.tables.literals import CONDITION, LIMIT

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
        ("Nights", "a month", "30"),
        ("Nights", "two-week stays", "14"),
        ("Wait (min)", "1h30", "90"),
        ("Price", "a quarter of a million", "250000"),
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
        ("has been here over 2.5 years", "1900-01-01..2018-10-14"),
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
        ("last night", "night", "last night"),
        ("this tax year", "tax", "tax year"),
        ("over CHF 20", "CHF", "CHF"),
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


@pytest.mark.parametrize(
    ("words", "dates"),
    [
        ("this weekend", "2021-04-17..2021-04-18"),
        ("next weekend", "2021-04-24..2021-04-25"),
        ("the day before yesterday", "2021-04-13"),
        ("the week after next", "2021-04-26..2021-05-02"),
        ("for the rest of the month", "2021-04-15..2021-04-30"),
        ("in the first 10 days of March 2021", "2021-03-01..2021-03-10"),
        ("in the week before 8 March 2021", "2021-03-01..2021-03-07"),
        ("in the 30 days after 1 March 2021", "2021-03-02..2021-03-31"),
    ],
)
def test_a_period_counted_from_another_is_the_only_one_offered(words, dates):
    assert values_for(SALES, "Day", f"How many {words}?") == {dates}


@pytest.mark.parametrize(
    ("words", "minutes"),
    [
        ("after 7.30pm", "1170"),
        ("after 8 in the evening", "1200"),
        ("before midday", "720"),
        ("between 2 and 5 pm", "840..1020"),
        ("from 9 to 5pm", "540..1020"),
    ],
)
def test_a_time_of_day_is_no_other_number(words, minutes):
    table, question = "Left,Delay\n06:10,2\n21:45,9\n", f"How many {words}?"
    assert minutes in values_for(table, "Left (duration)", question)
    assert not values_for(table, "Delay", question)


@pytest.mark.parametrize(
    ("table", "header", "question", "value"),
    [
        ("Site,Score\nA,81\nB,60\n", "Score", "Scores in the 80s?", "80..89"),
        ("Run,Dist (km)\nA,5\nB,21\n", "Dist (km)", "Which are over 10k?", "10"),
        ("Room,Mins\nA,30\nB,90\n", "Mins", "How many half-hour slots?", "30"),
        ("Runner,Place\nA,1\nB,2\n", "Place", "Who was runner-up?", "2"),
        ("Name,DOB\nA,1990-01-05\n", "DOB", "Which people under 30 resigned?", "1991-04-16..2021-04-15"),
        (SALES, "Day", "What is past its deadline?", "2021-04-15"),
        ("At,Sum\n2021-01-04 09:30,5\n2021-01-05 10:30,300\n", "Sum", "In the $100-$200 range?", "100..200"),
        ("At,Kg\n2021-01-04 09:30,2\n2021-01-05 10:30,9\n", "Kg", "Which are 2 or 3 kg?", "{2 3}"),
    ],
)
def test_an_indirect_value_is_offered(table, header, question, value):
    assert value in values_for(table, header, question)


def test_a_column_of_codes_that_are_words_offers_them_unspoken():
    world = world_of("Pupil,att_code\n" + "Ann,Present\nBo,Absent\n" * 2)
    assert '"Absent"' in {item.text for item in link(world, "Who was away?").items}


def test_six_figures_is_a_floor_and_no_amount_to_equal():
    items = link(world_of(SALES), "How many are six figures?").items
    assert [item.types for item in items if item.text == "100000"] == [{LIMIT}]
