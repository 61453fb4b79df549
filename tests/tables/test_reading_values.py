"""What a column's cells mean: numbers, units, dates, missing values and identifiers."""

import csv
import io
from math import nan

import pytest

from denota.options import ReadOptions
from denota.tables.reading import read_table


def table_of(cells, header="Value", separator=",", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["Row", header], *(["r", cell] for cell in cells)])
    return read_table(text.getvalue().encode(), ReadOptions(**options))


def column_of(cells, header="Value", **options):
    return table_of(cells, header, **options).columns[1]


def iso(column):
    return [text.removesuffix("T00:00:00") for text in column.dates.astype("datetime64[s]").astype(str)]


NUMBERS = [  # cells, values, unit
    (["1", "-2.5", "+3", ".5", "1e3", "−4"], [1, -2.5, 3, 0.5, 1000, -4], ""),
    (["1,234", "12"], [1234, 12], ""),
    (["1.234", "2.500"], [1.234, 2.5], ""),
    (["1.234", "1.234.567"], [1234, 1234567], ""),
    (["1,234", "0,125"], [1.234, 0.125], ""),
    (["1.284,50 €", "12,- €"], [1284.5, 12], "€"),
    (["1 234,5", "1'000"], [1234.5, 1000], ""),
    (["₹1,23,456.50"], [123456.5], "₹"),
    (["($3,215.50)", "$ (4)", "-$5", "$-6", "7-", "$ -"], [-3215.5, -4, -5, -6, -7, nan], "$"),
    (["USD 5", "$6"], [5, 6], "$"),
    (["$1.2M", "$300k", "$2 billion"], [1.2e6, 3e5, 2e9], "$"),
    (["12.5%", "(3%)", "4 %", "0"], [12.5, -3, 4, 0], "%"),
    (["2.5 kg", "250 g", "1 lb"], [2.5, 0.25, 0.45359237], "kg"),
    (["1 night", "3 nights"], [1, 3], "night"),
    (["１２．５", "3"], [12.5, 3], ""),
    (["900m", "1.2bn"], [9e8, 1.2e9], ""),
    (["$4 Mn", "$2 bln", "$1.1T"], [4e6, 2e9, 1.1e12], "$"),
    (["1,5 Mio €", "300 Tsd. €"], [1.5e6, 3e5], "€"),
    (["Rp 1.500.000", "Rp 5.000"], [1.5e6, 5000], "Rp"),
    (["R 1 200,50", "R 30,00"], [1200.5, 30], "R"),
    (["▲ 5.2%", "▼ 3.1%"], [5.2, -3.1], "%"),
    (["‐2", "—3", "'-4", '="5"'], [-2, -3, -4, 5], ""),
    (["£ (  200.00)", "£   300.00", "£    -"], [-200, 300, nan], "£"),
    (["$12/hr", "$15 per hour"], [12, 15], "$/h"),
    (["1999", "2004"], [1999, 2004], ""),
    (["1", "n/a", "None", "-", "#DIV/0!", ""], [1, nan, nan, nan, nan, nan], ""),
]


@pytest.mark.parametrize(("cells", "values", "unit"), NUMBERS)
def test_numbers(cells, values, unit):
    table = table_of(cells)
    column = table.columns[1]
    assert (column.kind, column.unit, table.doubts) == ("number", unit, ())
    assert column.numbers.tolist() == pytest.approx(values, nan_ok=True, rel=1e-12)


@pytest.mark.parametrize(
    "cells",
    [
        ["$5", "€6"],
        ["2 kg", "3 l"],
        ["12%", "0.15"],
        ["5 °C", "41 °F"],
        ["$12/hr", "$40,000/yr"],
        ["9.00 CR", "5.00 DR"],
        ["9.00", "5.00 Cr"],
    ],
)
def test_units_that_do_not_convert_are_marked(cells):
    assert len(column_of(cells).mixed_units) == 2


def test_the_header_gives_the_unit():
    column = column_of(["500", "2 kg"], "Weight (g)")
    assert (column.numbers.tolist(), column.unit) == ([500, 2000], "g")
    assert (column_of(["26.1"], "Tax 5%").unit, column_of(["26.1"], "Tax %").unit) == ("", "%")


def test_a_unit_taken_from_other_cells_is_noted():
    assert column_of(["500", "2 kg"]).notes == ("Value: values without a unit were read as kg.",)


def test_zeros_pad_an_amount_but_belong_to_a_code():
    assert column_of(["0004500", "0000099"], "Amount").numbers.tolist() == [4500, 99]
    assert column_of(['="0042"', '="0107"']).cells.to_pylist() == ["0042", "0107"]


def test_ids_that_a_spreadsheet_has_rounded_are_noted():
    assert "lost digits" in table_of(["1.23457E+18", "1.23457E+18"], "Order ID").notes[0]


def test_three_decimals_of_a_euro_are_a_doubt_and_of_a_dollar_a_price():
    table = table_of(["€1.200", "€15"])
    assert (table.columns[1].numbers[0], "--decimal" in table.doubts[0].reason) == (1200, True)
    assert not table_of(["$3.459", "$3.499"]).doubts


DATES = {
    "2024-03-05": [
        "2024-03-05",
        "2024/3/5",
        "5 March 2024",
        "Mar. 5th, 2024",
        "05-MAR-24",
        "Tue, 5 Mar 2024",
        "5. März 2024",
        "5 de marzo de 2024",
        "2024年3月5日",
    ],
    "2024-03-25": ["25/03/2024", "3/25/24", "25.03.2024", "25-03-24"],
    "2024-03-01": ["2024-03", "Mar 2024", "Mar-24", "03/2024"],
    "2024-03-05T14:07:09": [
        "2024-03-05T14:07:09.250Z",
        "2024-03-05 14:07:09+01:00",
        "Mar 5, 2024 2:07:09 PM",
        "05-MAR-24 02.07.09.000000 PM",
        "05MAR2024:14:07:09",
        "2024-03-05 14:07:09 AEST",
        "2024-03-05 14:07:09 America/New_York",
        "Tue Mar 05 2024 14:07:09 GMT+0100 (Central European Standard Time)",
    ],
    "2024-03-05T00:30:00": ["5 Mar 2024 12:30 am", "00:30 5 Mar 2024"],
    "2049-12-31": ["31/12/49"],
    "1950-12-31": ["31/12/50"],
}


@pytest.mark.parametrize(("cell", "expected"), [(cell, day) for day in DATES for cell in DATES[day]])
def test_dates(cell, expected):
    column = column_of([cell])
    assert (column.kind, iso(column)) == ("date", [expected])


def test_eight_digits_are_a_date_only_under_such_a_header():
    assert iso(column_of(["20240305"], "Order date")) == ["2024-03-05"]
    assert column_of(["20240305"], "Revenue").kind == "number"


def test_a_spreadsheet_day_number_is_a_date_only_under_such_a_header():
    assert iso(column_of(["45376"], "Due date")) == ["2024-03-25"]
    assert column_of(["45376"], "Sales to date").kind == "number"


@pytest.mark.parametrize("cell", ["1711324800", "1711324800000", "20240325T000000Z", "3-25-24"])
def test_other_digits_are_a_date_only_under_such_a_header(cell):
    assert iso(column_of([cell], "Timestamp")) == ["2024-03-25"]
    assert column_of([cell], "Record").dates is None


def test_the_pivot_does_not_cut_a_run_of_years():
    column = column_of(["6/17/47", "6/19/50", "6/20/75", "6/21/05"])
    assert [day[:4] for day in iso(column)] == ["1947", "1950", "1975", "2005"]
    assert "1947 to 2046" in column.notes[0]
    assert iso(column_of(["6/17/30", "6/20/75"]))[0] == "2030-06-17"


def test_a_short_year_that_may_come_first_is_a_doubt():
    days = ["24-03-05", "24-03-25", "24-04-30"]
    (doubt,) = table_of(days).doubts
    assert iso(doubt.other_readings()[0].columns[1]) == ["2024-03-05", "2024-03-25", "2024-04-30"]
    assert not table_of(days, dates="dmy").doubts
    assert not table_of(["05-03-24", "25-03-24", "30-04-23"]).doubts


def test_dates_that_a_spreadsheet_converted_in_part_are_noted():
    left = ["25/04/2024", "26/04/2024", "13/05/2024"]
    assert "swapped" in column_of([*left, "2024-03-04", "2024-05-04", "2024-01-05"]).notes[0]
    assert not column_of([*left, "2024-03-04", "2024-05-04", "2024-01-15"]).notes


def test_a_date_with_a_footnote_mark_keeps_both():
    column = column_of(["11/09/2013*", "11/17/2013"])
    assert (column.kind, iso(column)) == ("text", ["2013-11-09", "2013-11-17"])


def test_different_offsets_are_put_in_order():
    column = column_of(["2024-03-05 10:00+02:00", "2024-03-05 09:00Z"])
    assert iso(column) == ["2024-03-05T08:00:00", "2024-03-05T09:00:00"]


TEXTS = [
    *(["W 21-14"], ["4th"], ["September 5"], ["1:23.4"], ["14:30"], ["2004-05", "2005-06"], ["1990s"]),
    *(["1.2.10"], ["40-47-84"], ["12B", "3B"], ["3 lions", "2 tigers"], ["May 2005", "unsure"], ["1,23,4"]),
]


@pytest.mark.parametrize("cells", TEXTS)
def test_other_things_with_digits_stay_text(cells):
    column = column_of(cells)
    assert (column.kind, column.numbers, column.dates) == ("text", None, None)
    assert column.cells.to_pylist() == cells


def test_one_late_cell_decides_for_a_long_column():
    assert column_of(["1.250"] * 3000 + ["1.250,5"]).numbers[0] == 1250
    assert iso(column_of(["03/04/2024"] * 3000 + ["13/04/2024"]))[0] == "2024-04-03"
    assert column_of(["12"] * 3000 + ["007"]).is_identifier
    spoilt = column_of(["12"] * 3000 + ["about 9"])
    assert (spoilt.kind, spoilt.numbers[-2:].tolist()) == ("text", pytest.approx([12, nan], nan_ok=True))


def test_an_impossible_date_is_not_rolled_over():
    column = column_of(["2023-02-27", "2023-02-28", "2023-03-01", "2023-02-29"])
    assert (column.kind, iso(column)[-1]) == ("text", "NaT")


def test_an_open_date_order_is_a_doubt_that_the_option_settles():
    table = table_of(["03/04/2024", "05/06/2024"])
    (doubt,) = table.doubts
    assert (doubt.columns, "--dates" in doubt.reason) == ({"Value"}, True)
    assert iso(table.columns[1])[0] == "2024-03-04"
    assert iso(doubt.other_readings()[0].columns[1])[0] == "2024-04-03"
    assert not table_of(["03/04/2024"], dates="dmy").doubts
    assert table_of(["13/04/2024", "04/14/2024", "03/04/2024"]).doubts


def test_an_open_decimal_mark_is_a_doubt_that_the_option_settles():
    table = table_of(["1.234", "2.500"], separator=";")
    (doubt,) = table.doubts
    assert table.columns[1].numbers.tolist() == [1234, 2500]
    assert doubt.other_readings()[0].columns[1].numbers.tolist() == [1.234, 2.5]
    assert not table_of(["1.234"], separator=";", decimal=".").doubts


def test_years_of_first_days_settle_the_order():
    table = table_of([f"1/{month}/{year}" for year in range(2020, 2023) for month in range(1, 13)])
    assert (iso(table.columns[1])[1], table.doubts) == ("2020-02-01", ())


def test_one_column_settles_another():
    table = read_table(b"From;To;Price;Sold\n03/04/2024;25/04/2024;1,5;1.200")
    assert (iso(table.columns[0]), table.columns[3].numbers[0], table.doubts) == (["2024-04-03"], 1200, ())


MARKERS = [  # header, cells, whether the last is missing
    ("Country", ["KE", "ZM", "NA"], False),
    ("Region", ["EMEA", "APAC", "NA"], False),
    ("Sex", ["MALE", "FEMALE", "NA"], True),
    ("Discount", ["High", "Low", "None"], False),
    ("Owner", ["Al", "Bo", "NULL"], True),
    ("Owner", ["Al", "Bo", "Nan"], False),
    ("Strand", ["+", "-"], False),
]


@pytest.mark.parametrize(("header", "cells", "is_missing"), MARKERS)
def test_markers_among_words(header, cells, is_missing):
    assert column_of(cells, header).cells[-1].as_py() == (None if is_missing else cells[-1])


IDENTIFIERS = [  # header, cells, kind, whether they are identifiers
    ("Bin", ["00417", "10236"], "text", True),
    ("Parcel", ["7340019285561047211", "7340019285561047212"], "text", True),
    ("Order", ["INV-001", "INV-002", "INV-003"], "text", True),
    ("customerID", ["17", "18"], "number", True),
    ("Zip code", ["90210", "10001"], "number", True),
    ("Invoice No.", ["5", "6"], "number", True),
    ("Number of orders", ["5", "6"], "number", False),
    ("Paid", ["5", "6"], "number", False),
]


@pytest.mark.parametrize(("header", "cells", "kind", "is_identifier"), IDENTIFIERS)
def test_identifiers(header, cells, kind, is_identifier):
    column = column_of(cells, header)
    assert (column.kind, column.is_identifier, column.cells.to_pylist()) == (kind, is_identifier, cells)
    assert (column.numbers is None) == (kind == "text")
