"""The numbers, dates and names that a column offers besides its cells."""

import pytest
from tables.small_tables import answer_of, details_of, world_of

from denota.errors import InputError

WORLD = world_of(
    """\
Team,Result,Time,Term,Opened,Place,Kickoff,Played
Ajax,W 21–14,1:02:03,1990–95,Opened May 2005,"Lyon, France",3:45 pm,2020-12-31 23:30
Bern,L 7–10 (OT),59:10,1999–02,Opened 3 June 2020,"Rome, Lazio, Italy",10:00 am,2021-01-04 08:00
Cork,Bye,DNF,2020,Closed,Cork,12:15 pm,
"""
)


@pytest.mark.parametrize(
    ("view", "values"),
    [
        ("[Result].number", "21|7"),
        ("[Result].number2", "14|10"),
        ("[Result].margin", "7|3"),
        ("[Result].total", "35|17"),
        ("[Time].duration", "3723|3550"),
        ("[Kickoff].hour", "15|10|12"),
        ("[Term].year", "1990|1999|2020"),
        ("[Term].last_year", "1995|2002|2020"),
        ("[Term].span", "5|3|0"),
        ("[Opened].date", "2005-05-01|2020-06-03"),
        ("[Opened].month_name", "May|June"),
        ("[Place].head", "Lyon|Rome|Cork"),
        ("[Place].tail", "France|Italy"),
        ("[Place].parts", "2|3|1"),
        ("[Played].year", "2020|2021"),
        ("[Played].quarter", "2020-Q4|2021-Q1"),
        ("[Played].quarter_name", "Q4|Q1"),
        ("[Played].month", "2020-12|2021-01"),
        ("[Played].weekday", "Thursday|Monday"),
        ("[Played].day", "2020-12-31|2021-01-04"),
        ("[Played].hour", "23|8"),
    ],
)
def test_view(view, values):
    assert "|".join(answer_of(WORLD, f"(select all {view})")) == values


def test_a_day_holds_every_time_in_it():
    assert answer_of(WORLD, "(select (where all 2020-12-31 [Played]) [Team])") == ["Ajax"]
    assert answer_of(WORLD, "(select (above all 2020-12-31 [Played]) [Team])") == ["Bern"]


def test_a_loose_date_has_no_weekday():
    with pytest.raises(InputError, match="no view weekday; it has date, year, month_name"):
        WORLD.bind("[Opened].weekday")


def test_odd_cells_among_numbers_are_read_as_far_as_they_go_and_noted():
    world = world_of("Item,Mass\n" + "a,1\n" * 18 + "b,12 (est.)\nc,pending\n")
    assert answer_of(world, "(sum all [Mass].number)") == ["30"]
    notes = details_of(world, "(sum all [Mass].number)").notes
    assert 'In Mass, cells like "12 (est.)" were read as 12.' in notes
    assert 'Skipped 1 cell of Mass that had no number: "pending".' in notes


@pytest.mark.parametrize(
    ("usual", "odd", "total"),
    [
        ("1 kg", "500 g approx", "4.5"),
        ("1 hour", "2 hours 30 minutes", "6.5"),
        ("$1", "€9 (est.)", "4"),
        ("£1", "50p", "4"),
        ("1.00", "1.234,50", "4"),
        ("1", "2024-01-05", "4"),
        ("1", "1.2K or so", "4"),
    ],
)
def test_an_odd_cell_is_converted_or_skipped_but_never_misread(usual, odd, total):
    world = world_of("Item,Size\n" + f"a,{usual}\n" * 4 + f'b,"{odd}"\n')
    assert answer_of(world, "(sum all [Size].number)") == [total]
    assert any(odd in note for note in details_of(world, "(sum all [Size].number)").notes)


@pytest.mark.parametrize(
    ("cells", "view", "values"),
    [
        ("1h 30m|45m|2h|1h 5m", "duration", "5400|2700|7200|3900"),
        ("0 days 01:30:00|2 days 00:10:00|-0:45:00", "duration", "5400|173400|-2700"),
        ("PT1H30M|PT45S", "duration", "5400|45"),
        ("$50k-$60k|$1.2M+", "number", "50000|1200000"),
    ],
)
def test_numbers_in_text_keep_their_scale_and_one_is_shown(cells, view, values):
    world = world_of("Item,Size\n" + "".join(f"a,{cell}\n" for cell in cells.split("|")))
    assert "|".join(answer_of(world, f"(select all [Size].{view})")) == values
    example = f'In Size, cells like "{cells.split("|")[0]}" were read as {values.split("|")[0]}.'
    assert example in details_of(world, f"(sum all [Size].{view})").notes


def test_a_number_somewhere_in_a_paragraph_is_not_the_paragraphs_number():
    rows = "".join(f"{name},It cost {price} pounds. {'Very good. ' * 30}\n" for name, price in ("a3", "b5"))
    with pytest.raises(InputError, match="number"):
        answer_of(world_of("Item,Review\n" + rows), "(sum all [Review].number)")


def test_the_calendar_holds_before_1970_and_beside_blanks():
    world = world_of("Item,At\na,1969-12-31 23:30:00\nb,\nc,1900-03-01 05:00:00\n")
    views = {
        "year": "1969 1900",
        "weekday": "Wednesday Thursday",
        "hour": "23 5",
        "day": "1969-12-31 1900-03-01",
    }
    assert {view: " ".join(answer_of(world, f"(select all [At].{view})")) for view in views} == views


def test_an_impossible_date_is_not_taken_for_new_years_day():
    world = world_of("Day\n2024-03-05\n2024-03-06\n2024-03-07\n2024-25-03\n")
    assert answer_of(world, "(select (first all [Day].date) [Day])") == ["2024-03-05"]


def test_the_export_has_every_view_and_keeps_a_header_that_a_view_would_take():
    exported = world_of("Day,Day (year),_row\n2020-01-05,x,7\n2021-02-06,y,8\n").export().to_pydict()
    assert exported["Day (year)"] == ["x", "y"]
    assert exported["Day (year)_"] == [2020, 2021]
    assert (exported["_row_"], exported["_row"]) == ([7, 8], [1, 2])
