"""Workbooks, JSON, Parquet and data frames."""

import datetime as dt
import io
import zipfile

import openpyxl
import pyarrow as pa
import pytest
from pyarrow import parquet

from denota.errors import InputError
from denota.options import ReadOptions
from denota.tables.reading import limits, read_table

STOCK = [["Item", "Qty"], ["Nut", 4], ["Bolt", 7]]


def cells(table):
    return {column.name: column.cells.to_pylist() for column in table.columns}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def read_book(book, **options):
    book.save(saved := io.BytesIO())
    return read_table(saved.getvalue(), ReadOptions(**options), name="b.xlsx")


def test_excel_values_are_read_as_they_are_shown():
    row = [dt.date(2024, 3, 5), dt.datetime(2024, 3, 5, 9, 30), 0.125, 501, True, 0.1 + 0.2, 1.234, "#N/A"]
    book = workbook(Data=[list("ABCDEFGH"), row])
    book["Data"]["C2"].number_format = "0.0%"
    book["Data"]["D2"].number_format = "00000"
    book["Data"]["G2"].number_format = '0.000"%"'
    table = read_book(book)
    expected = ["2024-03-05", "2024-03-05 09:30:00", "12.5%", "00501", "true", "0.3", "1.234", None]
    assert [texts[0] for texts in cells(table).values()] == expected
    assert (table.columns[2].numbers[0], table.columns[6].numbers[0], table.doubts) == (12.5, 1.234, ())


def test_formats_that_tell_a_columns_cells_apart_are_their_units():
    book = workbook(
        Data=[["Paid", "Mass", "Fee", "Card"], [5, 500, 1, 1234567890123456], [6, 2, 2, 1234567890123457]]
    )
    formats = {"A2": '"$"0', "A3": "[$€-407]0.00", "B2": '0 "g"', "B3": '0 "kg"', "C2": '"$"0', "C3": '"$"0'}
    for address, code in formats.items():
        book["Data"][address].number_format = code
    paid, mass, fee, card = read_book(book).columns
    assert (paid.mixed_units, mass.numbers.tolist(), fee.cells.to_pylist()) == (
        ("$", "€"),
        [0.5, 2],
        ["1", "2"],
    )
    assert card.cells.to_pylist() == ["1234567890123456", "1234567890123457"]


def test_a_merged_label_fills_its_rows_and_a_merged_amount_counts_once():
    book = workbook(
        Data=[["Rooms"], ["Wing", "Room", "Rent"], ["East", "A", 900], [None, "B"], ["West", "C", 70]]
    )
    for area in ("A1:C1", "A3:A4", "C3:C4"):
        book["Data"].merge_cells(area)
    expected = {"Wing": ["East", "East", "West"], "Room": ["A", "B", "C"], "Rent": ["900", None, "70"]}
    assert cells(read_book(book)) == expected


def test_empty_hidden_and_notes_sheets_are_passed_over():
    book = workbook(Empty=[], Notes=[["About"], ["Counted in May"]], Old=STOCK[:2], Stock=STOCK)
    book["Old"].sheet_state = "hidden"
    table = read_book(book)
    assert (len(table), table.doubts) == (2, ())


def test_a_choice_of_sheet_is_a_doubt_that_the_option_settles():
    book = workbook(May=STOCK, June=STOCK[:2])
    (doubt,) = read_book(book).doubts
    assert (doubt.columns, "--sheet" in doubt.reason, len(doubt.other_readings()[0])) == (None, True, 1)
    chosen = read_book(book, sheet="june")
    assert (len(chosen), chosen.doubts) == (1, ())
    with pytest.raises(InputError, match='no sheet "July", only "May", "June"'):
        read_book(book, sheet="July")


@pytest.mark.parametrize("source", [b"Item,Qty\nNut,4\n", b'[{"Item": "Nut"}]', pa.table({"Qty": [4]})])
def test_a_sheet_of_a_source_that_has_none_is_refused(source):
    with pytest.raises(InputError, match='stock: it has no sheets, so there is no "May"'):
        read_table(source, ReadOptions(sheet="May"), name="stock")


def test_a_formula_without_a_saved_value_is_refused():
    with pytest.raises(InputError, match=r'b.xlsx: sheet "Data", cell B4: the formula has no saved value'):
        read_book(workbook(Data=[*STOCK, ["Screw", "=B2*2"]]))


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_laid_out():
    book = workbook(Data=STOCK)
    book["Data"]["XFD1048576"] = "x"
    with pytest.raises(InputError, match="cells in a sheet"):
        read_book(book)


def test_open_document_percentages_and_merges():
    def cell(text, attributes='office:value-type="string"'):
        return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"

    share = cell("25%", 'office:value-type="percentage" office:value="0.25"')
    merged = cell("East", 'office:value-type="string" table:number-rows-spanned="2"')
    rows = [cell("Wing") + cell("Share"), merged + share, "<table:covered-table-cell/>" + share]
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert cells(read_table(saved.getvalue())) == {"Wing": ["East", "East"], "Share": ["25%", "25%"]}


JSON = {
    "records": '[{"Item": "Nut", "Qty": 4}, {"Qty": 7, "Item": "Bolt"}]',
    "lines": '{"Item": "Nut", "Qty": 4}\n\n{"Item": "Bolt", "Qty": 7}\n',
    "wrapped": '{"count": 2, "result": {"rows": [{"Item": "Nut", "Qty": 4}, {"Item": "Bolt", "Qty": 7}]}}',
    "rows": '[["Item", "Qty"], ["Nut", 4], ["Bolt", 7]]',
    "columns": '{"Item": ["Nut", "Bolt"], "Qty": [4, 7]}',
    "numbered columns": '{"Item": {"0": "Nut", "1": "Bolt"}, "Qty": {"0": 4, "1": 7}}',
    "split": '{"columns": ["Item", "Qty"], "data": [["Nut", 4], ["Bolt", 7]]}',
}


@pytest.mark.parametrize("case", JSON)
def test_json_layouts(case):
    assert cells(read_table(JSON[case].encode())) == {"Item": ["Nut", "Bolt"], "Qty": ["4", "7"]}


def test_json_values():
    data = b'[{"id": 7340019285561047211, "to": {"town": "Ely"}, "tags": ["a", "b"]}, {"paid": false}]'
    assert cells(read_table(data)) == {
        "id": ["7340019285561047211", None],
        "to.town": ["Ely", None],
        "tags": ["a, b", None],
        "paid": [None, "false"],
    }


def test_json_keys_and_nesting_may_first_appear_far_down():
    lines = ['{"price": 1.50}'] * 1200 + ['{"to": {"town": "Ely"}, "price": true, "price": 2e3}']
    assert cells(read_table("\n".join(lines).encode())) == {
        "price": ["1.50"] * 1200 + ["2e3"],
        "to.town": [None] * 1200 + ["Ely"],
    }


BROKEN = {
    "t.jsonl": (b'{"a": 1}\n{"a": }', "line 2, column 7"),
    "mixed.json": (b'[{"a": 1}, 2]', "record 2 is not an object"),
    "empty.json": (b"[]", "nothing in it"),
    "deep.json": (b"[" * 100_000, "nested too deeply"),
    "t.xlsx": (b"PK\x03\x04 cut short", "not a readable workbook"),
    "t.xls": (b"\xd0\xcf\x11\xe0 cut short", "not a readable workbook"),
    "t.parquet": (b"PAR1\0 cut short", "not a readable Parquet file"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_broken_files(name):
    data, cause = BROKEN[name]
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        read_table(data, name=name)


def as_parquet(table, **options):
    parquet.write_table(table, saved := io.BytesIO(), **options)
    return saved.getvalue()


@pytest.mark.parametrize("convert", [lambda table: table, as_parquet])
def test_typed_columns(convert):
    noon = dt.datetime(2024, 3, 5, 12, tzinfo=dt.UTC)
    columns = {
        "day": (pa.array([dt.datetime(2024, 3, 5), None]), ["2024-03-05", None]),
        "local": (pa.array([noon, None], pa.timestamp("ns", "+02:00")), ["2024-03-05 14:00:00", None]),
        "rate": (pa.array([1.234, float("nan")]), ["1.234", None]),
        "id": (pa.array([12345678901.0, None]), ["12345678901", None]),
        "paid": (pa.array([True, False]), ["true", "false"]),
        "kind": (pa.array(["a", None]).dictionary_encode(), ["a", None]),
        "wait": (pa.array([dt.timedelta(minutes=90), None]), ["1:30:00", None]),
        "tags": (pa.array([["a", "b"], []]), ["a, b", None]),
    }
    table = read_table(convert(pa.table({name: values for name, (values, _) in columns.items()})))
    assert cells(table) == {name: texts for name, (_, texts) in columns.items()}
    assert [column.kind for column in table.columns[:4]] == ["date", "date", "number", "number"]


def test_text_left_under_an_arrow_null_is_not_read():
    _, *buffers = pa.array(["1", "25", "3"]).buffers()
    masked = pa.Array.from_buffers(pa.string(), 3, [pa.py_buffer(bytes([0b101])), *buffers])
    column = read_table(pa.table({"Qty": masked, "Item": ["a", "b", "c"]})).columns[0]
    assert column.numbers == pytest.approx([1, float("nan"), 3], nan_ok=True)


def test_every_row_of_a_long_column_is_converted():
    amounts = [100_000 + 7 * row for row in range(70_000)]
    days = [dt.date(1970, 1, 1) + dt.timedelta(row) for row in range(70_000)]
    amount, day = read_table(pa.table({"Amount": amounts, "Due": days})).columns
    assert (amount.numbers.tolist(), day.dates.tolist()) == (amounts, [86400 * row for row in range(70_000)])


@pytest.mark.parametrize("encoding", ["PLAIN", "DELTA_LENGTH_BYTE_ARRAY"])
def test_parquet_text_without_a_dictionary(encoding):
    texts = {"Item": ["Nut", None, "Écrou"]}
    saved = as_parquet(pa.table(texts | {"Bin": [*"abc"]}), use_dictionary=False, column_encoding=encoding)
    assert cells(read_table(saved))["Item"] == texts["Item"]


def test_repeated_text_in_parquet_counts_at_its_full_size(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", limits.Limit(100_000, "bytes once unpacked"))
    with pytest.raises(InputError, match="once unpacked"):
        read_table(as_parquet(pa.table({"text": ["x" * 1000] * 1000})))


def test_pandas_keeps_a_meaningful_index():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"Item": ["Nut", "Bolt"], 2024: [4, "many"]})
    expected = {"Item": ["Nut", "Bolt"], "2024": ["4", "many"]}
    assert cells(read_table(frame)) == cells(read_table(frame.set_index("Item"))) == expected
    assert list(cells(read_table(frame[1:]))) == ["Item", "2024"]


def test_polars():
    polars = pytest.importorskip("polars")
    frame = polars.DataFrame({"Item": ["Nut", "Bolt"], "Qty": [4, 7]})
    for source in (frame, frame.cast({"Item": polars.Categorical})):
        assert cells(read_table(source)) == {"Item": ["Nut", "Bolt"], "Qty": ["4", "7"]}
