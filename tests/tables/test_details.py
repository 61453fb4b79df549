"""What goes with an answer: evidence, notes, tables, and the doubts that decline it."""

import duckdb
import pytest
from tables.small_tables import ORDERS, answer_of, details_of, link, world_of

from denota.language.terms import Undefined
from denota.language.world import MAX_EVIDENCE

WORLD = world_of(ORDERS)
AMBIGUOUS = "Day,Item,Units\n01/02/2020,Tea,1\n02/01/2020,Cocoa,2\n03/04/2021,Juice,4\n"


def places(details):
    return [(cell["row"], cell["column"]) for cell in details.evidence]


def test_evidence_is_the_matching_rows_in_the_columns_used():
    details = details_of(WORLD, '(sum (where all "East" [Region]) [Sales])')
    assert places(details) == [(3, "Region"), (3, "Sales"), (5, "Region"), (5, "Sales")]
    assert details.evidence[1] == {"row": 3, "source_row": 4, "column": "Sales", "value": "$30.30"}
    assert (details.evidence_count, details.unit) == (4, "$")


def test_evidence_is_capped_but_counted_in_full():
    details = details_of(world_of("Item,Units\n" + "Tea,1\n" * 500), "(sum all [Units])")
    assert (len(details.evidence), details.evidence_count) == (MAX_EVIDENCE, 500)


def test_skipped_blanks_are_noted():
    assert details_of(WORLD, "(mean all [Sales])").notes == ["Skipped 1 blank cell of Sales."]
    assert details_of(WORLD, '(mean (where all "East" [Region]) [Sales])').notes == []


def test_an_empty_stretch_of_time_notes_the_dates_that_there_are():
    assert details_of(WORLD, "(count (above all 2030-01-01 [Date]))").notes == [
        "Date covers 2020-01-31 to 2021-03-15."
    ]


def test_a_total_row_is_noted_with_every_answer():
    world = world_of("Item,Units\nTea,1\nCocoa,2\nJuice,4\nTotal,7\n")
    assert any("Total" in note for note in details_of(world, "(count all)").notes)


def test_a_breakdown_is_a_table_that_adds_up():
    assert details_of(WORLD, "(show (sum_by all [Region] [Units]))").table == {
        "columns": ["Region", "total Units"],
        "rows": [["East", 8], ["West", 3], ["(blank)", 3], ["North", 0]],
        "units": [None, ""],
    }


def test_whole_rows_have_numbers_as_numbers():
    table = details_of(WORLD, '(show (where all "Cy" [Customer]))').table
    assert table["rows"] == [[9, "Cy", None, "Tea", "2020-01-31", None, 3, None, 0.1, "No"]]


@pytest.mark.parametrize(
    "program",
    ["(sum all [Units])", "(sum (where all 2020 [Day].year) [Units])", "(select (last all [Day]) [Item])"],
)
def test_an_open_date_order_does_not_matter_where_the_answer_is_the_same(program):
    assert details_of(world_of(AMBIGUOUS), program).query


@pytest.mark.parametrize(
    "program", ["(select (first all [Day]) [Item])", "(sum (where all 1 [Day].month_name) [Units])"]
)
def test_an_open_date_order_declines_an_answer_that_it_would_change(program):
    with pytest.raises(Undefined, match="--dates"):
        details_of(world_of(AMBIGUOUS), program)
    assert details_of(world_of(AMBIGUOUS, dates="dmy"), program).query


def test_mixed_currencies_are_listed_but_not_added():
    world = world_of("Item,Price\nTea,$1\nCocoa,€2\nJuice,$3\n")
    assert details_of(world, "(select all [Price])").evidence_count == 3
    [price] = [
        constant.text
        for constant in world.schema.constants.values()
        if "quantity column" in constant.types and "Price" in constant.text
    ]
    with pytest.raises(Undefined, match="mixes units"):
        details_of(world, f"(sum all {price})")


@pytest.mark.parametrize(
    ("question", "words", "reason"),
    [
        ("Sales in the South region?", "South", 'No "South" in this table. Region has West, East and North.'),
        ("Sales of Toffee?", "Toffee", 'No "Toffee" in this table. The nearest in Product: Coffee.'),
        ("Total profit?", "profit", 'No "profit" in this table. Its columns are Order ID, Customer,'),
        ("Why did sales fall?", "Why", "A table holds what was recorded."),
    ],
)
def test_an_absence_names_what_is_there(question, words, reason):
    assert WORLD.explain_absence(words, link(WORLD, question)).startswith(reason)


PAYMENTS = """\
Shop,Amount,Amount USD,Items,Currency,Till
Ely,100,100,1,usd,a
Ely,50,50,2,usd,b
Nara,2000,14,3,jpy,a
"""


@pytest.mark.parametrize(
    "program",
    ["(sum all [Amount])", "(mean all (times [Amount] [Items]))", "(show (sum_by all [Till] [Amount]))"],
)
def test_amounts_in_each_rows_own_currency_are_not_combined(program):
    with pytest.raises(Undefined, match="is in usd or jpy, as Currency says"):
        details_of(world_of(PAYMENTS), program)


@pytest.mark.parametrize(
    "program",
    [
        '(sum (where all "usd" [Currency]) [Amount])',
        "(show (sum_by all [Currency] [Amount]))",
        "(show (sum_by all [Shop] [Amount]))",
        "(sum all [Amount USD])",
        "(sum all [Items])",
    ],
)
def test_amounts_in_one_currency_are(program):
    assert details_of(world_of(PAYMENTS), program).notes == []


def test_comparing_amounts_in_several_currencies_is_noted():
    (note,) = details_of(world_of(PAYMENTS), "(select (argmax all [Amount]) [Shop])").notes
    assert "without converting" in note


def test_columns_in_different_units_are_not_added():
    with pytest.raises(Undefined, match=r"Net \(kg\) is in kg, but Box \(g\) is in g"):
        details_of(world_of("Item,Net (kg),Box (g)\nTea,2,300\n"), "(sum all (plus [Net (kg)] [Box (g)]))")


@pytest.mark.parametrize(("step", "result"), [("times", "25"), ("divide", "1600")])
def test_a_percentage_multiplies_as_a_fraction_here_and_in_sql(step, result):
    world, program = world_of("Item,Sales,Fee\nTea,200,12.5%\n"), f"(sum all ({step} [Sales] [Fee]))"
    connection = duckdb.connect(config={"autoinstall_known_extensions": False})
    connection.register("t", world.export())
    assert answer_of(world, program) == [result]
    assert connection.execute(details_of(world, program).query).fetchall() == [(float(result),)]
