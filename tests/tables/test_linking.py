"""What the linker offers for a question's words."""

import random

import pytest
from tables.small_tables import link, world_of

from denota.language.operators import UNKNOWN
from denota.tables.literals import LIMIT

SHOP = """\
OrderNo,custname,ShipState,Country,Category,Status,Qty,UnitPrice,Revenue ($k),\
DiscRate,Weight (kg),Paid,OrderDate
INV-0042,José O'Neil,CA,United States,Office Supplies,in_progress,3,$5.00,1200,0.1,2.5,Yes,2021-03-05 10:00
INV-0043,Mary Smith,IN,Germany,Home & Garden,OnHold,4,$15.00,2500,0.2,0.4,No,2020-03-15 17:30
INV-0044,Li Wei,OR,UK,T-Shirts,Cancelled,1,$2.50,300,0.05,12,Yes,2020-11-15 09:00
INV-0045,"Smith, John",NY,Australia,Tea,Shipped,12,$99.00,40,0,3,Yes,2021-04-01 12:00
INV-0046,Marco Bell,TX,France,Green Tea,Shipped,2,$1.00,41,0,3,No,2021-01-01 12:00
INV-0047,Marta Bell,TX,Canada,Batteries,Shipped,2,$1.00,41,0,3,Yes,2021-01-02 12:00
"""
WORLD = world_of(SHOP, {"turnover": "Revenue ($k)", "stationery": "Office Supplies"})


def spoken(question, world=WORLD):
    """The values that words of the question stand for, by their text."""
    items = link(world, question).items
    return {item.text: item for item in items if item.explains and not item.phrase and item.text != "all"}


def unknown(question):
    return [item.text for item in link(WORLD, question).items if UNKNOWN in item.types]


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("office supplies", '"Office Supplies"'),
        ("battery", '"Batteries"'),
        ("in progress", '"in_progress"'),
        ("jose o'neil", '"José O\'Neil"'),
        ("Wei", '"Li Wei"'),
        ("Bell", '~"bell"'),
        ("IN", '"IN"'),
        ("France, Germany or Canada", '{"Canada" "France" "Germany"}'),
        ("the UK and not Germany or France", '{"France" "Germany"}'),
        ("not France and not Germany", '{"France" "Germany"}'),
        ("names starting with J or Q", '"Q"'),
        ("03/2021", "2021-03-01..2021-03-31"),
        ("1.5k", "1500"),
        ("4000m", "4000"),
        ("2m", "2000000"),
        ("size 10s", "10"),
        ("the seventies", "1970..1979"),
        ("5 to 10 kg", "5..10"),
        ("garden, Tea or Batteries", '{"Batteries" "Tea"}'),
        ("$20m", "20000000"),
        ("a dozen", "12"),
        ("twenty-five", "25"),
        ("between 5 and 6 million", "5000000..6000000"),
        ("people in their forties", "40..49"),
        ("the over-50s", "50"),
        ("the 1990s", "1990..1999"),
        ("5 March 2021", "2021-03-05"),
        ("March 2020", "2020-03-01..2020-03-31"),
        ("Q1 '21", "2021-01-01..2021-03-31"),
        ("the second half of 2020", "2020-07-01..2020-12-31"),
        ("the last 3 months of 2020", "2020-10-01..2020-12-31"),
        ("March 1-15, 2021", "2021-03-01..2021-03-15"),
        ("between 1 and 15 March 2021", "2021-03-01..2021-03-15"),
        ("from March to June 2020", "2020-03-01..2020-06-30"),
        ("November to February", "{1..2 11..12}"),
        ("weekends", "6..7"),
        ("5pm", "17"),
    ],
)
def test_values_as_they_are_said(words, value):
    assert spoken(f"How many for {words}?")[value].note == ""


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("ofice suplies", '"Office Supplies"'),
        ("california", '"CA"'),
        ("Britain", '"UK"'),
        ("German", '"Germany"'),
        ("tshirts", '"T-Shirts"'),
        ("on hold", '"OnHold"'),
        ("home and garden", '"Home & Garden"'),
        ("John Smith", '"Smith, John"'),
        ("INV0042", '"INV-0042"'),
        ("10%", "0.1"),
        ("$2m", "2000"),
        ("500g", "0.5"),
        ("200 to 500 g", "0.2..0.5"),
        ("0 to 20%", "0..0.2"),
        ("50 cents", "0.5"),
        ("summer", "6..8"),
        ("3/5", "2021-03-05"),
        ("the last week of March 2021", "2021-03-25..2021-03-31"),
        # Today is Thursday 15 April 2021.
        ("yesterday", "2021-04-14"),
        ("last Friday", "2021-04-09"),
        ("last week", "2021-04-05..2021-04-11"),
        ("last month", "2021-03-01..2021-03-31"),
        ("last quarter", "2021-01-01..2021-03-31"),
        ("the last 30 days", "2021-03-17..2021-04-15"),
        ("year to date", "2021-01-01..2021-04-15"),
        ("so far this month", "2021-04-01..2021-04-15"),
        ("March last year", "2020-03-01..2020-03-31"),
        ("last November", "2020-11-01..2020-11-30"),
        ("2 months ago", "2021-02-01..2021-02-28"),
        ("more than 2 months ago", "2021-02-15"),
    ],
)
def test_a_value_that_is_not_as_said_carries_a_note(words, value):
    assert spoken(f"How many for {words}?")[value].note.startswith("Read ")


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("in or near town", '"IN"'),
        ("in or near town", '"OR"'),
        ("Austria", '"Australia"'),
        ("March", '"Marco Bell"'),
        ("Marca", '"Marco Bell"'),  # as near to Marta
        ("INV-0099", '~"inv"'),
        ("tea", '~"tea"'),
        ("2021-03-05", "5"),
        ("$2m", "2"),
        ("10 mg/kg", "0.00001"),
        ("New Mexico", '"NY"'),
        ("the last 3 months of 2020", "2021-01-16..2021-04-15"),
    ],
)
def test_what_is_not_meant_is_not_offered(words, value):
    assert value not in spoken(f"How many for {words}?")


def test_a_rescaled_number_suits_only_its_columns():
    values = spoken("discounts above 10%")
    rate, quantity = (WORLD.bind(column).value for column in ("[DiscRate]", "[Qty]"))
    assert values["0.1"].value.fits(rate) and not values["0.1"].value.fits(quantity)
    assert values["10"].value.fits(quantity) and not values["10"].value.fits(rate)


def test_a_percent_sign_in_a_header_may_stand_over_fractions():
    world = world_of("Player,FG%,Fee\nAnn,0.45,0.2%\nBo,0.52,0.9%\n")
    shots, fee = (world.bind(column).value for column in ("[FG%]", "[Fee]"))
    values = spoken("over 50%", world)
    assert values["0.5"].value.fits(shots) and not values["0.5"].value.fits(fee)


def test_a_comma_parts_values_that_together_are_a_cell():
    world = world_of("Region,Units\nNorth,1\nWest,2\nNorth West,3\n")
    assert {'"North"', '"West"'} <= spoken("Units in North, West?", world).keys()


def test_overdue_offers_today_but_does_not_require_it():
    assert spoken("Which are overdue?")["2021-04-15"].note
    assert spoken("Which are overdue?")["2021-04-15"].types == {LIMIT}
    assert not link(WORLD, "Which are overdue?").conditions


def test_amounts_that_look_like_years_are_amounts():
    world = world_of("Flat,Rent\nA,1800\nB,1950\n")
    assert spoken("rent above $1,850", world)["1850"].value.fits(world.bind("[Rent]").value)


def test_a_numeric_date_is_read_as_the_table_writes_its_own():
    for cells, day in (("25/03/2021", "2021-04-03"), ("03/25/2021", "2021-03-04")):
        world = world_of(f"When,Units\n{cells},1\n01/01/2021,2\n")
        assert day in spoken("units on 3/4/2021", world)


@pytest.mark.parametrize(
    ("word", "column"),
    [
        ("quantity", "[Qty]"),
        ("discount", "[DiscRate]"),
        ("prices", "[UnitPrice]"),
        ("name", "[custname]"),
        ("catagory", "[Category]"),
        ("unpaid", "[Paid]"),
        ("turnover", "[Revenue ($k)]"),
    ],
)
def test_headers_in_other_words(word, column):
    assert column in [item.text for item in link(WORLD, f"What is the {word}?").items if item.explains]


def test_an_alias_stands_for_its_value_and_is_noted():
    assert '"Office Supplies"' in spoken("How much stationery?")
    assert link(WORLD, "How much stationery?").notes == [
        'Read "stationery" as "Office Supplies", by your aliases.'
    ]


def test_flags_are_offered_unspoken():
    items = link(WORLD, "How many have settled up?").items
    assert {item.text for item in items if item.parent and item.parent.text == "[Paid]"} == {'"Yes"', '"No"'}


def test_file_order_is_offered_for_a_dated_table_only_when_asked_for():
    assert "position" not in [item.text for item in link(WORLD, "Who ordered first?").items]
    assert "position" in [item.text for item in link(WORLD, "Who is listed first?").items]


def test_words_that_match_nothing_are_offered_for_declining():
    assert unknown("Status in New Delhi?") == ['"New Delhi"']
    assert unknown("Status of INV-0099?") == ['"INV-0099"']
    assert unknown("Weight of the garden?") == ['"garden"']
    assert unknown("Weight of the Garden?") == []
    assert unknown("Why France?") == ['"Why"']


@pytest.mark.parametrize(
    ("question", "conditions"),
    [
        ("Total weight in germany over 5 kg last month", {"germany", "5", "last month"}),
        ("The three heaviest in March", {"three", "March"}),
        ("Which one has at least 1 on the last day?", set()),
        ("Which is the first of the two?", set()),
        ("Is Paid more often Yes or No?", set()),
    ],
)
def test_plainly_stated_conditions(question, conditions):
    context = link(WORLD, question)
    assert {context.question.quote(words) for words in context.conditions} == conditions


def test_any_question_links_and_every_value_can_be_written_and_read_back():
    rng = random.Random(0)
    pieces = """March May last next this year weeks ago between and to or - 0 1 31 99 0000 2020 9999 1e9 .5
    , $ % k million hundred Q4 H2 half quarter first '20 1990s their 12:99 5pm 31/2/2020 2020-13-45 " starts
    with İ ß ² ٣ France Bell INV-0042 the US since cents FY21 zero months of 999999999999999999999 trillion
    by end the week summer morning 1Q21 Mar-21 aged older °F hours kg out A+ unpaid order # Friday
    before किताब"""
    for _ in range(400):
        question = " ".join(rng.choices(pieces.split(), k=rng.randint(2, 9))) + " x"
        for item in link(WORLD, question).items:
            assert WORLD.bind(item.text).text == item.text, question
