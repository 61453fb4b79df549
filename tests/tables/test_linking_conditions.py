"""Conditions that are kept or declined, and never misread: qualifiers, bands, signs and loose days."""

import pytest
from tables.small_tables import answer_of, link, world_of

PETS = "Name,Species,Weight\nRex,Dog,9\nTom,Cat,4\nAda,Cat,3\nBo,Dog,20\n"
GIFTS = "Amount,Age Band,Pay\n" + "".join(
    f"{amount},{age},{pay}\n"
    for amount, age, pay in [
        (10, "18-24", "Under $30k"),
        (30, "25-34", "$30k-$50k"),
        (50, "35-54", "Over $50k"),
        (90, "55+", "Over $50k"),
    ]
)
LEDGER = "Shop,Amount\nAldi,-20\nShell,-100\nAldi,-100.50\nWork,900\n"
LOG = "When,Units\n2020-01-15,15\n2020-02-15,2\n2020-02-16,3\n2021-03-01,4\n"


def conditions(table, question):
    context = link(world_of(table), question)
    return {context.question.quote(words) for words in context.conditions}


def values(table, question):
    items = link(world_of(table), question).items
    return {item.text: item for item in items if item.explains and not item.phrase and item.text != "all"}


def columns_for(item):
    return {column.name for field in item.value.suits for column in field.sources}


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("How many exotic dogs do we have?", {"exotic", "dogs"}),
        ("How many neutered cats are there?", {"neutered", "cats"}),
        ("How many long-haired pets?", {"long-haired"}),
        ("How many pets were treated remotely?", {"remotely"}),
        ("How many different pets are there?", set()),
        ("How many registered pets are there?", set()),
        ("How many pet names are there?", set()),
        ("How many wear collars?", set()),
        ("How many pets are listed currently?", set()),
    ],
)
def test_an_unknown_word_that_narrows_the_rows_is_a_condition(question, words):
    assert conditions(PETS, question) == words


@pytest.mark.parametrize(
    ("question", "cells"),
    [("Donors over 55", '"55+"'), ("Gifts with pay under $50k", '{"$30k-$50k" "Under $30k"}')],
)
def test_a_limit_at_the_edge_of_a_band_stands_for_cells(question, cells):
    assert values(GIFTS, question).keys() == {cells}
    assert values(GIFTS, question)[cells].note


def test_a_limit_that_is_about_bands_suits_no_other_column():
    assert columns_for(values(GIFTS, "Donors under 35")["35"]) == {"Age Band"}
    assert "Age Band" not in columns_for(values(GIFTS, "Amounts under 30")["30"])


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("How rare is Bo?", {"Bo"}),
        ("Is Bo rare?", {"Bo", "rare"}),
        ("What do we pay Bo an hour?", {"Bo"}),
        ("Who gets over an hour?", {"an hour"}),
    ],
)
def test_a_cell_or_a_unit_that_is_asked_about_is_no_condition(question, words):
    assert (
        conditions("Who,Skill,Rate,Mins\nAl,Rare,9,30\nBo,Common,8,90\nCy,Common,7,45\n", question) == words
    )


def test_a_limit_inside_a_band_cannot_be_met():
    assert conditions(GIFTS, "Donors under 30") == {"under 30"}
    assert not values(GIFTS, "Donors under 30")


@pytest.mark.parametrize(
    ("limit", "count"),
    [("over 100", "1"), ("of 100 or more", "2"), ("under 100", "1"), ("between 20 and 100", "2")],
)
def test_a_limit_on_spending_is_a_range_of_negative_amounts(limit, count):
    (value,) = values(LEDGER, f"How many purchases {limit}?")
    assert answer_of(world_of(LEDGER), f"(count (where all {value} [Amount]))") == [count]


def test_spending_is_not_the_sum_of_money_in_and_out():
    assert conditions(LEDGER, "How much did I spend?") == {"spend"}
    assert values(LEDGER, "How much did I spend?").keys() == {"0"}
    assert conditions(LEDGER, "How much did I spend at Aldi?") == {"Aldi"}
    assert not conditions(LEDGER.replace("-", ""), "How much did I spend?")


def test_a_day_without_a_month_is_placed_by_the_table_or_not_at_all():
    assert values("When,Units\n2020-02-01,15\n2020-02-20,2\n", "Units on the 15th").keys() == {"2020-02-15"}
    assert not values(LOG, "Rows on the 15th")
    assert conditions(LOG, "Rows on the 15th") == {"15th"}
    (each,) = values(LOG, "Rows on the 15th of each month")
    assert answer_of(world_of(LOG), f"(count (where all {each} [When]))") == ["2"]


def test_a_limit_without_a_year_is_the_latest_such_day():
    assert "2021-02-01" in values(LOG, "Units after 1 February")["2021-02-01"].note
    assert "1" not in values(LOG, "Units on 1 February")


@pytest.mark.parametrize("said", ["737-800", "737-800s"])
def test_a_cell_of_two_numbers_is_no_range(said):
    assert values("Model,Seats\n737-800,189\nA320,150\n787-9,290\n", f"Count {said}").keys() == {'"737-800"'}


def test_a_weight_is_not_compared_with_a_price():
    offered = values("Weight (kg),Cost\n2,400\n9,600\n", "Parcels under 500g")
    assert offered.keys() == {"0.5"}


def test_a_limit_is_not_compared_with_an_unnamed_identifier():
    table = "Order ID,Units\n50,1\n60,2\n70,3\n"
    assert "Order ID" not in columns_for(values(table, "How many are over 55?")["55"])
    assert "Order ID" in columns_for(values(table, "Order IDs over 55")["55"])
