"""A clean table gives the same answers in whichever way it is saved."""

import csv
import gzip
import io
from datetime import date

import openpyxl
from hypothesis import given, settings
from hypothesis import strategies as st

import denota

HEADER = ["Café", "Day", "Amount", "Weight", "Share", "Country code", "Bin", "Parcel"]
PROGRAMS = [
    "(count all)",
    "(sum all [Amount])",
    "(show (sum_by all [Café] [Amount]))",
    "(show (count_by all [Day].month))",
    "(select (last all [Day]) [Parcel])",
    "(select (argmax all [Weight]) [Bin])",
    "(count (filled all [Share]))",
    "(sum all [Share])",
    '(count (where all "NA" [Country code]))',
]
AMOUNTS = [
    lambda x: f"{x:.2f}",
    lambda x: f"{x:,.2f}",
    lambda x: f"${x:,.2f}" if x >= 0 else f"(${-x:,.2f})",
    lambda x: f"{x:,.2f} €".translate(str.maketrans(",.", ".,")),
    lambda x: f"{x:,.2f}".translate(str.maketrans(",.", "\xa0,")),
]
WEIGHTS = [str, "{} g".format, lambda grams: f"{grams} g" if grams % 1000 else f"{grams // 1000} kg"]
DATES = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %B %Y", "%b %d, %Y", "%d-%b-%y"]
EXTRAS = ["title", "margin", "total", "subtotals", "footnote", "blank row", "header again", "odd headers"]
NAMESAKE = ("Total", date(2020, 6, 1), 4321.09, 125, None)
RECORDS = st.lists(
    st.tuples(
        st.sampled_from(["Zoë", "a, b", "x;y", 'the "Inn"', "two\nlines", "p|q", "None"]),
        st.dates().map(lambda day: day.replace(year=2020 + day.year % 2 * 4)),
        st.integers(1, 10**8).flatmap(lambda cents: st.sampled_from([cents / 100, -cents / 100])),
        st.integers(1, 12).map(lambda quarters: 250 * quarters),
        st.none() | st.integers(1, 99),
    ),
    min_size=3,
    max_size=8,
    unique_by=lambda record: abs(record[2]),
).map(
    # One day above 12 settles day and month.
    lambda records: [("Zoë", records[0][1].replace(day=25), *records[0][2:4], 7), *records[1:], NAMESAKE]
)


def clean_rows(records):
    return [
        [*record, ("KE", "NA", "ZM")[number % 3], f"{number:05}", str(7340019285561047211 + number)]
        for number, record in enumerate(records)
    ]


def answers(data):
    table = denota.read(data, name="t.csv")
    results = [denota.run(table, program) for program in PROGRAMS]
    return [(result.declined, result.table["rows"] if result.table else result.answer) for result in results]


def as_text(rows, separator=",", line_end="\n"):
    csv.writer(text := io.StringIO(), delimiter=separator, lineterminator="\r\n").writerows(rows)
    return text.getvalue().replace("\r\n", line_end)


def expected(records):
    rows = [HEADER, *clean_rows(records)]
    found = answers(as_text(rows).encode())
    assert found[0] == (None, [str(len(records))]) and not any(declined for declined, _ in found)
    return found


def dressed(rows, amounts, write, extras):
    """The rows with a header, and with what else a report has around them."""

    def total(label, part):
        return [[label, None, write(round(sum(part), 2))]]

    header = HEADER + ["Tag", "Tag", None] * ("odd headers" in extras)
    rows = [row + ["p", "q", "r"] * ("odd headers" in extras) for row in rows]
    middle = total("Subtotal", amounts[:2]) * ("subtotals" in extras)
    middle += [[]] * ("blank row" in extras) + [header] * ("header again" in extras)
    end = total("Subtotal", amounts[2:]) * ("subtotals" in extras)
    end += total("Total:", amounts) * ("total" in extras) + [[], ["Source: the tills"]] * (
        "footnote" in extras
    )
    lines = [*[["Takings"], []] * ("title" in extras), header, *rows[:2], *middle, *rows[2:], *end]
    return [[None] * ("margin" in extras) + line for line in lines]


@settings(deadline=None, derandomize=True, max_examples=60)
@given(
    records=RECORDS,
    styles=st.tuples(
        *map(st.sampled_from, [DATES, AMOUNTS, WEIGHTS, ["{}", "{}%"], ["", "n/a", "NULL", "-"]])
    ),
    dialect=st.tuples(st.sampled_from(",;\t|"), st.sampled_from(["\n", "\r\n", "\r"])),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    extras=st.sets(st.sampled_from([*EXTRAS, "gzip"])),
)
def test_as_text(records, styles, dialect, encoding, extras):
    spelling, amount, weight, share, missing = styles
    rows = [
        [
            name,
            day.strftime(spelling),
            amount(money),
            weight(grams),
            share.format(part) if part else missing,
            *codes,
        ]
        for name, day, money, grams, part, *codes in clean_rows(records)
    ]
    data = as_text(dressed(rows, [record[2] for record in records], amount, extras), *dialect).encode(
        encoding
    )
    assert answers(gzip.compress(data) if "gzip" in extras else data) == expected(records)


@settings(deadline=None, derandomize=True, max_examples=15)
@given(records=RECORDS, extras=st.sets(st.sampled_from([*EXTRAS, "empty sheet", "other sheet"])))
def test_as_a_workbook(records, extras):
    records[1] = (records[0][0], *records[1][1:])
    book = openpyxl.Workbook()
    sheet = book.create_sheet() if "empty sheet" in extras else book.active
    rows = [[*row[:4], row[4] and row[4] / 100, *row[5:]] for row in clean_rows(records)]
    for row in dressed(rows, [record[2] for record in records], float, extras):
        sheet.append(row)
    top, left = 2 + 2 * ("title" in extras), 1 + ("margin" in extras)
    sheet.merge_cells(start_row=top, end_row=top + 1, start_column=left, end_column=left)
    for (cell,) in sheet.iter_rows(min_col=left + 4, max_col=left + 4):
        cell.number_format = "0%"
    if "other sheet" in extras:
        book.create_sheet("About").append(["Counted in May"])
    book.save(saved := io.BytesIO())
    assert answers(saved.getvalue()) == expected(records)
