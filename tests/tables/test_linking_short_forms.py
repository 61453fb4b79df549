"""Headers and cells that a question spells out, shortens or runs together."""

import pytest
from tables.small_tables import link, world_of

from denota.language.operators import UNKNOWN
from denota.tables.linking.signals import Feature


def numbers_under(headers):
    return world_of(
        f"Name,{headers}\n" + "".join(f"{name}{',3' * (headers.count(',') + 1)}\n" for name in "XY")
    )


def columns_of(**cells):
    rows = zip(*(column.split("|") * 2 for column in cells.values()), strict=True)
    return world_of("\n".join([",".join(cells), *map(",".join, rows)]))


def named(world, question, feature=Feature.BEST_HEADER):
    return {item.text for item in link(world, question).items if feature in item.features}


def values(world, question):
    items = link(world, question).items
    return {(item.text, item.parent.text) for item in items if item.explains and item.text[0] == '"'}


@pytest.mark.parametrize(
    ("headers", "words", "header"),
    [
        ("PM2.5 (ppm),PM10 (ppm)", "pm10", "PM10 (ppm)"),
        ("PM2.5 (ppm),PM10 (ppm)", "PM2.5", "PM2.5 (ppm)"),
        ("PM2.5 (ppm),PM10 (ppm)", "pm25", "PM2.5 (ppm)"),
        ("NO2,SO2", "no2", "NO2"),
        ("Head Count,Budget", "headcount", "Head Count"),
        ("Subtotal,Tax", "sub total", "Subtotal"),
        ("cpu,ram", "CPUs", "cpu"),
        ("Num_Born,Num_Lost", "born", "Num_Born"),
        ("Fibre_g,Salt_g", "fibre", "Fibre_g"),
        ("Paid In,Paid Out", "paid out", "Paid Out"),
        ("DE_Units,FR_Units", "units in Germany", "DE_Units"),
        ("SA_Units,EU_Units", "units in South America", "SA_Units"),
        ("Male Pupils,Female Pupils", "women pupils", "Female Pupils"),
    ],
)
def test_a_header_is_said_in_full(headers, words, header):
    world, question = numbers_under(headers), f"highest {words}?"
    assert named(world, question) == {f"[{header}]"}
    assert f"[{header}]" in named(world, question, Feature.WHOLE_HEADER_SAID)


@pytest.mark.parametrize(
    ("headers", "words", "linked"),
    [
        ("Area (ha),Cost", "hectares", {"[Area (ha)]"}),
        ("yld_t,Cost", "tonnes", {"[yld_t]"}),
        ("FloorSqFt,Cost", "square feet", {"[FloorSqFt]"}),
        ("amt_usd,Units", "dollars", {"[amt_usd]"}),
        ("pH,Cost", "hours", set()),
        ("Fat_g,Cost", "gluten", set()),
        ("no2_ppb,Cost", "noise", set()),
        ("iso3,Cost", "top 3", set()),
        ("PM,Cost", "parks 3 March", set()),
        ("GA,Pts", "Georgia", set()),
    ],
)
def test_units_link_and_stray_letters_do_not(headers, words, linked):
    assert named(numbers_under(headers), f"show {words}") == linked


def test_a_preposition_that_leads_on_is_not_the_headers():
    assert named(numbers_under("Paid In,Paid Out"), "paid in cash") == {"[Paid In]", "[Paid Out]"}


@pytest.mark.parametrize(
    ("cells", "words", "value"),
    [
        ("General Motors|Ford", "GM", "General Motors"),
        ("Bank of America|Chase", "BOA", "Bank of America"),
        ("GM|Ford", "General Motors", "GM"),
        ("SO|DD", "standing orders", "SO"),
        ("Facebook|Email", "FB", "Facebook"),
        ("J Moss|K Friend", "Jon Moss", "J Moss"),
        ("Jon Moss|Kim Friend", "J. Moss", "Jon Moss"),
        ("P1|P2", "Priority 2", "P2"),
        ("GPU|RAM", "gpus", "GPU"),
        ("TV|Radio", "TVs", "TV"),
        ("E017|E107", "E17", "E017"),
        ("To Do|Done", "todo", "To Do"),
        ("Jon Moss|Kim Friend", "Jim Moss", None),
        ("General Motors|General Mills", "GM", None),
        ("Hana Reed|Ann Lee", "HR", None),
        ("M|F", "flu", None),
    ],
)
def test_short_forms_of_cells(cells, words, value):
    expected = {(f'"{value}"', "[Kind]")} if value else set()
    assert values(columns_of(Kind=cells), f"count for {words}?") == expected


def test_a_code_that_is_a_common_word_may_open_the_question():
    world = columns_of(Team="IT|Ops")
    assert values(world, "IT budget") == {('"IT"', "[Team]")}
    assert not values(world, "It has what budget?")


def test_a_value_is_offered_for_the_column_meant_though_only_its_sibling_has_it():
    world = columns_of(Origin="Oslo|Rome|Bern", Destination="Rome|Bern|Rome", Driver="Al|Bo|Cy")
    assert ('"Oslo"', "[Destination]") in values(world, "trips to Oslo")
    assert values(world, "trips from Oslo") == {('"Oslo"', "[Origin]")}
    assert values(world, "driver Oslo") == {('"Oslo"', "[Origin]")}


def test_a_percentage_is_not_offered_for_amounts():
    world = world_of("Gap,Gap %,Cost,Score\n-4000,4%,$3,12\n90,31%,$50,40\n")
    (limit,) = (item for item in link(world, "gap over 20%").items if item.text == "20")
    assert {field.name for field in limit.value.suits if field.sources} == {"Gap %", "Score"}


@pytest.mark.parametrize(
    ("question", "is_a_month"),
    [("fuel may", True), ("fuel may by van", True), ("which vans may fail", False)],
)
def test_may_is_a_month_where_it_is_no_verb(question, is_a_month):
    world = world_of("When,Fuel\n2021-05-04,1\n2021-06-01,2\n")
    assert ("5" in {item.text for item in link(world, question).items}) == is_a_month


def test_the_column_named_places_a_day_without_a_year():
    world = world_of("Joined,Renewal\n2018-01-04,2021-05-01\n2020-12-01,2022-02-01\n")
    assert "2021-10-01" in {item.text for item in link(world, "renewals after 1 October").items}


@pytest.mark.parametrize("words", ["standard deviation", "P/E", "moving average"])
def test_a_term_that_is_missing_is_one_item(words):
    items = link(numbers_under("Cost"), f"the {words} of cost").items
    assert [item.text for item in items if UNKNOWN in item.types] == [f'"{words}"']


@pytest.mark.parametrize(
    ("question", "value", "is_offered"),
    [
        ("Which is due next?", "2021-04-15", True),
        ("Which is due next after Al?", "2021-04-15", False),
        ("Which is due next week?", "2021-04-15", False),
        ("Which were due before March?", "2021-03-01..2021-03-31", True),
        ("How many miles?", '"Milos"', False),
    ],
)
def test_what_is_on_offer_over_a_turn_of_the_year(question, value, is_offered):
    world = world_of("Who,Due\nAl,2020-11-04\nMilos,2021-06-01\n")
    assert (value in {item.text for item in link(world, question).items}) == is_offered


def test_a_common_word_with_a_capital_may_be_a_first_name():
    world = columns_of(Rep="Will Hart|Ann Lee", Film="All Good Things|Heat")
    assert values(world, "What did Will's team sell?") == {('"Will Hart"', "[Rep]")}
    assert not values(world, "What will sell in All?")


@pytest.mark.parametrize(
    ("cells", "words", "value"),
    [("95|130", "2 hours", "120"), ("45|90", "an hour", "60"), ("1|3", "2 hours", "2")],
)
def test_a_time_without_a_unit_is_in_the_one_that_fits(cells, words, value):
    items = link(columns_of(Runtime=cells), f"longer than {words}").items
    suited = [item for item in items if Feature.NUMERAL in item.features]
    assert [item.text for item in suited if any(field.sources for field in item.value.suits)] == [value]
