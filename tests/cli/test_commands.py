import json
from pathlib import Path

import duckdb
import openpyxl
import pytest

import denota
import denota.server

MOST_GOLD = "Which country won the most gold?"
NO_MEAN = "(mean (above all 99 [Gold]) [Gold])"


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def test_ask_shows_the_answer_and_how_to_check_it(command):
    status, out, err = command("ask", "medals.csv", MOST_GOLD)
    assert (status, err) == (0, "")
    assert out.startswith("Norway\n\nReading ")
    assert all(f"\n{label} " in out for label in ("Confidence", "Evidence", "Program"))


def test_json_is_the_library_answer_and_its_program_runs(command):
    answer = json.loads(command("ask", "medals.csv", MOST_GOLD, "--json").out)
    assert answer == denota.ask("medals.csv", MOST_GOLD).to_dict()
    assert json.loads(command("run", "medals.csv", answer["program"], "--json").out)["answer"] == ["Norway"]


def test_ask_a_graph(command):
    assert command("ask", "films.txt", "Who directed Alien?").out.startswith("Ridley Scott\n")


def test_a_declined_question_has_status_1_unless_an_answer_is_required(command):
    question = "How many gold medals did Atlantis win?"
    status, out, _ = command("ask", "medals.csv", question)
    assert status == 1
    assert out.startswith("Declined. ")
    assert command("ask", "medals.csv", question, "--always-answer").status == 0


def test_today_moves_relative_dates(command):
    Path("log.csv").write_text("Date,Sales\n2024-01-10,5\n2024-02-10,7\n2024-02-20,11\n2024-03-05,2\n")
    for today, period in (("2024-02-15", "2024-01-01..2024-01-31"), ("2024-03-15", "2024-02-01..2024-02-29")):
        out = command(
            "ask", "log.csv", "What were the total sales last month?", "--today", today, "--json"
        ).out
        assert period in json.loads(out)["program"]


def test_ask_without_a_question_reads_many_and_outlasts_a_bad_one(command):
    questions = f"{MOST_GOLD}\n\n{'very ' * 300}\nHow many silver did Japan win?\n"
    status, out, err = command("ask", "medals.csv", "--json", stdin=questions)
    assert [json.loads(line)["answer"] for line in out.splitlines()] == [["Norway"], ["13"]]
    assert (status, err.count("\n")) == (2, 1)
    assert command("ask", "medals.csv", stdin=MOST_GOLD).status == 0


def test_a_source_may_come_from_standard_input(command):
    assert command("run", "-", "(sum all [n])", stdin="name,n\na,2\nb,3\n").out.startswith("5\n")


def test_csv_keeps_notes_and_refusals_off_standard_output(command):
    status, out, err = command("run", "sales.csv", "(show (sum_by all [Region] [Sales]))", "--csv")
    assert (status, out) == (0, "Region,total Sales\r\nWest,1309.75\r\nEast,300\r\n")
    assert "1 blank cell" in err
    status, out, err = command("run", "medals.csv", NO_MEAN, "--csv")
    assert (status, out) == (1, "")
    assert err.startswith("Declined. ")


READING = {  # file, program, options, answer
    "dates": (
        "d,n\n03/04/2024,1\n",
        "(select (count_by all [d].month) [d].month)",
        ["--dates", "dmy"],
        "2024-04",
    ),
    "decimal": ('k,n\na,"1,250"\nb,"2,500"\n', "(sum all [n])", ["--decimal", ","], "3.75"),
    "header row": ("a,b\nk,n\nx,4\ny,5\n", "(sum all [n])", ["--header-row", "2"], "9"),
}


@pytest.mark.parametrize("case", READING)
def test_reading_options(command, case):
    text, program, options, expected = READING[case]
    Path("t.csv").write_text(text)
    assert json.loads(command("run", "t.csv", program, "--json", *options).out)["answer"] == [expected]


def test_sheet_option(command):
    book = openpyxl.Workbook()
    for name, number in (("Old", 1), ("New", 2)):
        sheet = book.create_sheet(name)
        for row in (["k", "n"], ["a", number], ["b", number]):
            sheet.append(row)
    book.save("book.xlsx")
    assert command("run", "book.xlsx", "(sum all [n])", "--sheet", "New").out.startswith("4\n")


def test_aliases_option(command):
    Path("terms.toml").write_text('Nippon = "Japan"\n')
    out = command("ask", "medals.csv", "How many silver did Nippon win?", "--aliases", "terms.toml").out
    assert out.startswith("13\n")


def test_inspect(command):
    assert json.loads(command("inspect", "sales.csv", "--json").out) == denota.inspect("sales.csv")
    assert "Sales   number ($)       1  $1200.50, $300.00" in command("inspect", "sales.csv").out
    assert "[release_year]  number  1979" in command("inspect", "films.txt").out


def test_an_answers_sql_runs_on_the_export(command):
    assert command("inspect", "sales.csv", "--export", "clean.parquet").status == 0
    query = json.loads(command("run", "sales.csv", "(sum all [Sales])", "--json").out)["query"]
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        database.read_parquet("clean.parquet").create_view("t")
        assert database.sql(query).fetchall() == [(pytest.approx(1609.75),)]


def test_predict_answers_the_rest_when_one_line_is_bad(command):
    assert command("predict", "examples.jsonl", "--out", "out.jsonl") == (0, "", "")
    good = lines_of("out.jsonl")
    assert [(line["id"], line["answer"]) for line in good] == [("a", ["Norway"]), ("b", ["13"])]

    Path("mixed.jsonl").write_text("{oops\n" + Path("examples.jsonl").read_text())
    status, _, err = command("predict", "mixed.jsonl", "--out", "out.jsonl")
    assert (status, err.count("\n")) == (2, 1)
    bad, *rest = lines_of("out.jsonl")
    assert "mixed.jsonl:1" in bad["error"]
    assert bad["error"] in err
    assert rest == good


def test_eval(command):
    Path("half.jsonl").write_text(Path("examples.jsonl").read_text().replace('"13"', '"99"'))
    assert json.loads(command("eval", "half.jsonl", "--always-answer", "--json").out)["accuracy"] == 0.5
    assert "Accuracy           50.0%" in command("eval", "half.jsonl").out


def test_eval_by_f1_reports_the_first_and_the_best_of_the_beam(command):
    Path("half.jsonl").write_text(Path("examples.jsonl").read_text().replace('"13"', '"13", "99"'))
    rows = [line.split() for line in command("eval", "half.jsonl", "--metric", "f1").out.splitlines()]
    assert ["precision", "recall", "F1", "accuracy"] in rows
    assert ["@1", "100.0%", "75.0%", "83.3%", "50.0%"] in rows
    assert rows[-1][0] == "@best"


def test_search_writes_programs_that_give_the_answers(command):
    status, out, _ = command("search", "examples.jsonl", "--out", "found.jsonl")
    assert (status, out) == (0, "Found a program for 2 of 2 examples (100.0%).\n")
    for line in lines_of("found.jsonl"):
        assert denota.run("medals.csv", line["programs"][0]).answer == line["answer"]


def test_import(command):
    Path("metaqa/1-hop/vanilla").mkdir(parents=True)
    Path("films.txt").rename("metaqa/kb.txt")
    Path("metaqa/1-hop/vanilla/qa_train.txt").write_text("who directed [Alien]\tRidley Scott\n")
    Path("metaqa/1-hop/vanilla/qa_dev.txt").write_text("who directed [Jaws]\tSteven Spielberg\n")
    status, out, _ = command("import", "metaqa", "metaqa", "--out", "data")
    assert (status, out) == (0, "train.jsonl: 1 example\ndev.jsonl: 1 example\n")
    assert lines_of("data/dev.jsonl")[0]["answer"] == ["Steven Spielberg"]


def test_train_writes_a_model_that_answers_and_is_never_overwritten(command):
    arguments = ("train", "examples.jsonl", "--out", "mine", "--init", "default", "--epochs", "1")
    status, out, err = command(*arguments)
    assert (status, out) == (0, "The model is in mine\n")
    assert "2 of 2" in err
    assert command("ask", "medals.csv", MOST_GOLD, "--model", "mine").out.startswith("Norway\n")
    manifest = Path("mine/model.json").read_bytes()
    assert command(*arguments).status == 2
    assert Path("mine/model.json").read_bytes() == manifest


PASSED_ON = {
    "train a b --out m --seed 0 --actors 2": (
        (["a", "b"], "m"),
        {"resume": False, "seed": 0, "actors": 2},
    ),
    "train a --out m --dev d --config c --resume --objective mapo --scheduler tcp://127.0.0.1:1": (
        (["a"], "m"),
        {"dev": "d", "config": "c", "resume": True, "objective": "mapo"} | {"scheduler": "tcp://127.0.0.1:1"},
    ),
    "serve": (([],), {"host": "127.0.0.1", "port": 8000}),
    "serve a b --port 0 --teach t --dates mdy": (
        (["a", "b"],),
        {"host": "127.0.0.1", "port": 0, "teach": "t", "dates": "mdy"},
    ),
}


@pytest.mark.parametrize("line", PASSED_ON)
def test_long_running_commands_pass_on_just_what_was_given(command, monkeypatch, line):
    calls = []
    for module, name in ((denota, "train"), (denota.server, "serve")):
        monkeypatch.setattr(module, name, lambda *arguments, **options: calls.append((arguments, options)))
    assert command(*line.split()).status == 0
    assert calls == [PASSED_ON[line]]


def test_a_question_may_begin_with_a_dash_after_two(command):
    outcome = command("ask", "medals.csv", "--csv", "--", "- Which country won the most gold?")
    assert (outcome.status, outcome.out.split()[-1]) == (0, "Norway")


def test_help_and_version(command):
    assert command().out == command("--help").out
    assert "Usage: denota ask" in command("ask", "-h").out
    assert command("--version").out.startswith("denota 0.")
