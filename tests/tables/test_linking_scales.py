"""Values that must be put in a column's own terms: lengths of time, scales, opposites and marked cells."""

import pytest
from tables.small_tables import link, world_of


def world_with(header, cells):
    return world_of(f"Name,{header}\n" + "".join(f"row,{cell}\n" for cell in cells.split("|")))


def offered(world, question, column):
    """The values that words of the question stand for in one column, with their notes."""
    field = world.bind(column).value
    items = (item for item in link(world, question).items if item.explains and hasattr(item.value, "fits"))
    return {item.text: item.note for item in items if item.value.suits and item.value.fits(field)}


@pytest.mark.parametrize(
    ("header", "cells", "words", "values"),
    [
        ("Length", "3:45|4:10|2:58", "over 4 minutes", {"240"}),
        ("Length", "3:45|4:10|2:58", "over four and a half minutes", {"270"}),
        ("Length", "3:45|4:10|2:58", "over 3 minutes and 30 seconds", {"210"}),
        ("Length", "3:45|4:10|2:58", "between 3 and 4 minutes", {"180", "240", "180..240", "{180 240}"}),
        (
            "Length",
            "3:45|4:10|2:58",
            "between 3 minutes and 200 seconds",
            {"180", "200", "180..200", "{180 200}"},
        ),
        ("Flight", "1:15|2:40|1:50", "under an hour and a half", {"90"}),
        ("Flight", "1:15|2:40|1:50", "over 100 minutes", {"100"}),
        ("Split", "58:10|65:30|61:02", "over an hour", {"3600"}),
        ("Time (h:mm)", "1:15|2:40|1:50", "over 2 minutes", {"2"}),
        ("Time", "1:15:00|0:40:10", "under half an hour", {"1800"}),
        ("Time", "1:15:00|0:40:10", "under 1h30m", {"5400"}),
        ("Time", "1h 15m|45m|2h 5m", "over 2 hours", {"7200"}),
    ],
)
def test_a_length_of_time_is_offered_in_the_views_unit_and_in_no_other(header, cells, words, values):
    found = offered(world_with(header, cells), f"Which are {words}?", f"[{header}].duration")
    assert found.keys() == values
    assert all(note.startswith("Read ") for note in found.values())


def test_a_length_of_time_in_parts_is_offered_for_a_column_of_minutes():
    found = offered(world_with("Wait (min)", "20|95"), "Over an hour and a half?", "[Wait (min)]")
    assert found == {"90": 'Read "an hour and a half" as 90 minutes.'}


def test_minutes_are_not_offered_as_an_hour_of_the_day():
    assert not offered(world_with("Length", "3:45|4:10"), "Over 4 minutes?", "[Length].hour")


def test_a_time_of_day_is_no_length_of_time():
    assert "120" not in offered(world_with("Start", "1:30 pm|9:00 am"), "After 2 hours?", "[Start].duration")


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("GDP (bln)", "2"),
        ("GDP_bn", "2"),
        ("GDP (US$bn)", "2"),
        ("SalesMn", "2000"),
        ("Sales (€m)", "2000"),
        ("Operating profit mn", "2000"),
        ("Sales (£'000)", "2000000"),
        ("Sales ($000)", "2000000"),
        ("Sales’000", "2000000"),
        ("Revenue (k$)", "2000000"),
        ("Revenue kEUR", "2000000"),
        ("Sales (000s)", "2000000"),
        ("Salary_k", "2000000"),
        ("Wages_m", "2000"),
        ("Pop 2020 (m)", "2000"),
        ("Sales USD MM", "2000"),
        ("Cases per million", "2000000000"),
        ("Column", "2000000000"),
        ("Loans over $1,000", "2000000000"),
    ],
)
def test_a_header_gives_the_scale(header, value):
    world = world_with(f'"{header}"', "3|40")
    assert offered(world, "Which are above 2 billion?", f"[{header}]").keys() == {value}


@pytest.mark.parametrize(
    ("header", "cells", "question", "pairs"),
    [
        ("Age", "30|41", "Is it older or younger?", ["older/younger"]),
        ("Born", "1980|1991", "Is it older or younger?", ["younger/older"]),
        ("Built", "1980|1991", "Is it older or newer?", ["newer/older"]),
        ("Age,Born", "30,1991|41,1980", "Is it older or younger?", []),
        ("Age,Born", "30,1991|41,1980", "By age, is it older or younger?", ["older/younger"]),
        ("Top speed", "200|180", "Is it faster or slower?", ["faster/slower"]),
        ("Lap", "1:31.2|1:29.8", "Is it faster or slower?", ["slower/faster"]),
        ("Points", "3|4", "Is it faster or slower?", []),
        ("Weight", "3|4", "Is it lighter or heavier?", ["heavier/lighter"]),
        ("Price", "3|4", "Is it cheaper or dearer?", ["dearer/cheaper"]),
        ("Price", "3|4", "Is it cheaper or more expensive?", ["expensive/cheaper"]),
    ],
)
def test_opposites_go_the_way_of_the_column(header, cells, question, pairs):
    items = link(world_with(header, cells), question).items
    assert [item.text for item in items if "opposites" in item.types] == pairs


@pytest.mark.parametrize(
    ("cells", "others"),
    [
        ("Boston|@ Boston|Miami", {'~"boston"'}),
        ("Boston|at Boston|vs. Boston", {'~"boston"'}),
        ("Boston|Boston*|Boston[a]", {'~"boston"'}),
        ("Boston|at Boston|Boston College", {'{"at Boston" "Boston"}'}),
        ("Boston|Boston College", set()),
    ],
)
def test_a_cell_is_also_offered_with_its_marked_forms(cells, others):
    found = offered(world_with("Opponent", cells), "How many games against Boston?", "[Opponent]")
    assert found.keys() == {'"Boston"', *others}


@pytest.mark.parametrize(
    ("header", "cells", "words", "value"),
    [
        ("Wages_m", "0.5|9", "$2m", "2"),
        ("Wages_m", "0.5|9", "1,500,000", "1.5"),
        ("Budget (k$)", "5|2500", "$3MM", "3000"),
        ("Budget (k$)", "5|2500", "one and a half million", "1500"),
        ("Budget (k$)", "5|2500", "5000 dollars", "5"),
        ("Budget (k$)", "5|2500", "1200", "1200"),
        ("Elevation (m)", "900|8800", "2k", "2000"),
        ("len_m", "0.5|3", "150 cm", "1.5"),
        ("first_resp_min", "5|400", "2 hours", "120"),
        ("Days absent", "0|12", "a week", "7"),
        ("temp_c", "-5|35", "77°F", "25"),
        ("Temperature (°F)", "20|95", "10 degrees Celsius", "50"),
        ("Balance", "-300|20", "£-200", "-200"),
        ("Score", "3|9", "7 out of 10", "7"),
    ],
)
def test_a_number_is_put_in_its_columns_terms(header, cells, words, value):
    found = offered(world_with(header, cells), f"Which score above {words}?", f"[{header}]")
    assert found.keys() == {value}


@pytest.mark.parametrize(
    ("question", "column", "values"),
    [
        ("Is the salary over 5k?", "[Bonus]", set()),
        ("Who earns over 100k?", "[Bonus]", set()),
        ("Who earns 50k to 200k?", "[Salary_k]", {"50", "200", "50..200"}),
        ("Whose bonus is over 100k?", "[Bonus]", {"100000"}),
        ("Who waited over 2 hours?", "[Stars]", set()),
        ("Who waited over 2 hours and gave 4 stars?", "[Stars]", {"4"}),
        ("Who stayed over 4 days?", "[Stars]", {"4"}),
    ],
)
def test_a_rescaled_number_is_kept_from_columns_that_it_is_not_about(question, column, values):
    world = world_of("Name,Salary_k,Bonus,wait_min,Stars\nAnn,40,900,20,1\nBo,120,7000,300,5\n")
    assert offered(world, question, column).keys() == values
