import csv
import io
import json
import unicodedata
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import denota
from denota.answering.answer import Alternative, Answer, Evidence
from denota.display import display_number, display_rows, display_values, printable, to_csv, to_text

quick = settings(deadline=None, derandomize=True, max_examples=60)

NUMBERS = {
    ("97219.374", "$"): "$97,219.37",
    ("-1200.5", "€"): "-€1,200.50",
    ("1200", "$"): "$1,200",
    ("2.675", ""): "2.68",
    ("12.5", "kg"): "12.5 kg",
    ("33.3333333333", "%"): "33.33%",
    ("0.000123456", ""): "0.000123",
    ("0", ""): "0",
    ("2019", ""): "2019",
    ("1234567", ""): "1,234,567",
    (1e30, ""): "1" + ",000" * 10,
}


@pytest.mark.parametrize(("number", "unit"), NUMBERS)
def test_numbers(number, unit):
    assert display_number(number, unit) == NUMBERS[number, unit]


@quick
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_a_displayed_number_is_within_half_a_percent(number):
    assert float(display_number(number).replace(",", "")) == pytest.approx(number, rel=0.005, abs=1e-320)


def test_only_computed_numbers_are_rounded():
    table = b"Shop,Zip,Rate\nA,90210,1.23456\nB,10001,2\n"
    shown = {
        '(select (where all "A" [Shop]) [Zip])': ["90210"],
        '(select (where all "A" [Shop]) [Rate])': ["1.23456"],
        "(sum all [Rate])": ["3.23"],
    }
    assert {program: display_values(denota.run(table, program)) for program in shown} == shown


def test_the_numbers_of_a_column_line_up():
    rows = [[2019, 1000.5, 1 / 3], ["(blank)", 2.125, None], [2020, 3, 2000]]
    answer = Answer(["2019", "(blank)", "2020"], {"columns": ["Year", "Price", "Mean"], "rows": rows})
    assert display_rows(answer) == [
        ["2019", "1,000.500", "0.333"],
        ["(blank)", "2.125", ""],
        ["2020", "3.000", "2,000.000"],
    ]


def test_amounts_get_separators_and_units_and_codes_do_not():
    table = b"""Order ID,Year,Town,People,Sales,Rate
100001,2019,Ely,356785,$13614.50,5%
100002,2020,Rye,900,-$20.00,12.5%
"""
    assert display_rows(denota.run(table, "(show all)")) == [
        ["100001", "2019", "Ely", "356,785", "$13,614.50", "5.0%"],
        ["100002", "2020", "Rye", "900", "-$20.00", "12.5%"],
    ]
    by_year = denota.run(table, "(show (sum_by all [Year] [Sales]))")
    assert display_rows(by_year) == [["2019", "$13,614.50"], ["2020", "-$20.00"]]
    assert "2020      -$20.00" in to_text(by_year)
    assert display_rows(denota.run(table, "(show (sum_by all [People] [People]))"))[0][0].isdigit()


def test_text():
    answer = Answer(
        ["東京", "Oslo"],
        {"columns": ["City", "count"], "rows": [["東京", 12], ["Oslo", 3]]},
        notes=["One.", "Two."],
        confidence=0.9971,
        reading="The count for each City",
        program="(count_by all [City]) (show v0)",
        cells=Evidence(15, [{"row": 1, "source_row": 2, "column": "City", "value": "Oslo"}]),
        alternatives=[Alternative(["a", "b", "c", "d", "e"], 0.29, "Something else", "")],
    )
    assert to_text(answer).splitlines() == [
        "City  count",
        "----  -----",
        "東京     12",
        "Oslo      3",
        "",
        "Reading       The count for each City",
        "Notes         One.",
        "              Two.",
        "Confidence    99%",
        "Evidence      15 cells, starting with",
        "              row  City",
        "              ---  ----",
        "                2  Oslo",
        "Program       (count_by all [City]) (show v0)",
        "Alternatives  a, b, c, and 2 more (29%): Something else",
    ]


def test_no_rows_is_not_a_refusal():
    assert to_text(Answer()) == "Nothing matches."
    assert to_text(Answer(declined="No such city.")) == "Declined. No such city."


def everywhere(text):
    return Answer(
        [text],
        {"columns": [text], "rows": [[text]]},
        notes=[text],
        reading=text,
        program=text,
        cells=Evidence(1, [{"subject": text, "relation": text, "object": text}]),
        alternatives=[Alternative([text], 0.1, text, text)],
    )


@quick
@given(st.text(st.characters(categories=["Cc", "Cs", "Zl", "Zp", "Ll"]), min_size=1))
def test_no_text_can_steer_a_terminal_or_add_a_line(text):
    shown = to_text(everywhere(text))
    assert len(shown.splitlines()) == len(to_text(everywhere("x")).splitlines())
    assert {unicodedata.category(own) for own in shown.replace("\n", "")}.isdisjoint({"Cc", "Cs"})
    as_json = json.dumps(text, ensure_ascii=False)
    assert json.dumps(json.loads(printable(as_json))) == json.dumps(text)


def test_markup_and_escapes_in_a_file_stay_text(command):
    Path("t.csv").write_text("Name,n\n[/bold] :smile: \x1b]0;x\x07 \u202eabc,1\nb,2\n", encoding="utf-8")
    out = command("run", "t.csv", "(select all [Name])").out
    assert out.startswith(r"[/bold] :smile: \u001b]0;x\u0007 \u202eabc" + "\nb\n")
    assert "\x1b" not in out + command("inspect", "t.csv").out


def test_notebook_html_holds_users_text_as_text():
    text = '<script>alert("x")</script> & <b>'
    page = ElementTree.fromstring(everywhere(text)._repr_html_())
    assert {node.tag for node in page.iter()} == {"div", "table", "thead", "tbody", "tr", "th", "td"}
    assert page.find(".//td").text == text


def test_a_long_list_is_whole_in_text_and_cut_with_a_count_in_a_notebook():
    answer = Answer([f"v{number}" for number in range(1050)])
    assert to_text(answer).splitlines() == answer.answer
    assert "<div>v49</div><div>and 1,000 more</div>" in answer._repr_html_()


CELLS = {
    "=1+1": "'=1+1",
    "@SUM(A1)": "'@SUM(A1)",
    "-2+3": "'-2+3",
    "+cmd": "'+cmd",
    " =1": "' =1",
    "\t1": "'\t1",
    "-12.5": "-12.5",
    "-$1,200": "-$1,200",
    'a,"b"\nc': 'a,"b"\nc',
    "": "",
}


@pytest.mark.parametrize("cell", CELLS)
def test_csv_holds_no_formula(cell):
    def read(answer):
        return list(csv.reader(io.StringIO(to_csv(answer), newline="")))

    assert read(everywhere(cell)) == [[CELLS[cell]], [CELLS[cell]]]
    assert read(Answer([cell])) == [["answer"], [CELLS[cell]]]
