"""Files of many examples: how often a source is read, the order of answers, and the file that holds them."""

import gzip
import json
import multiprocessing
from pathlib import Path

import pytest

import denota
from denota import batches
from denota.tables import reading

QUESTIONS = ["How many rows are there?", "Which country won the most gold?", "What is the total of sales?"]


def write(*examples):
    Path("many.jsonl").write_text("".join(json.dumps(example) + "\n" for example in examples))


def lines_of(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(("window", "times"), [(100, 1), (6, 2)])
def test_sources_that_alternate_are_read_once_a_window_even_if_unreadable(monkeypatch, window, times):
    tables = ["medals.csv", "gone.csv", "sales.csv"]
    write(*({"id": n, "question": QUESTIONS[0], "table": tables[n % 3]} for n in range(12)))
    opened, read_table = [], reading.read_table
    monkeypatch.setattr(batches, "WINDOW", window)
    monkeypatch.setattr(
        reading, "read_table", lambda path, *rest: opened.append(Path(path).name) or read_table(path, *rest)
    )
    errors = denota.predict("many.jsonl", "out.jsonl")
    assert opened == tables * times
    assert [error.partition(": ")[0] for error in errors] == [f"many.jsonl:{n}" for n in (2, 5, 8, 11)]
    assert [(line["id"], line.get("answer")) for line in lines_of("out.jsonl")] == [
        (n, [["4"], None, ["5"]][n % 3]) for n in range(12)
    ]


def test_several_processes_write_the_same_file_as_one(monkeypatch):
    tables = ["medals.csv", "sales.csv", "gone.csv", "x" * 300]
    write(*({"question": QUESTIONS[n % 3], "table": tables[n % 4]} for n in range(24)), {"id": "bad"})
    errors = denota.predict("many.jsonl", "one.jsonl")
    monkeypatch.setattr(batches, "EXAMPLES_PER_JOB", 1)
    monkeypatch.setattr(batches, "CHUNK", 5)
    monkeypatch.setattr(reading, "read_table", None)  # so that only another process can answer
    Path("two.jsonl").touch()
    assert denota.predict("many.jsonl", "two.jsonl", jobs=2) == errors
    assert Path("two.jsonl").read_bytes() == Path("one.jsonl").read_bytes()
    assert (len(errors), multiprocessing.active_children()) == (13, [])


def test_answers_are_gzipped_by_name_and_each_stays_on_one_line():
    Path("t.csv").write_text("Country,Gold\nNor\u2028way,14\nJapan,12\n", encoding="utf-8")
    write({"id": "a\x85b", "question": QUESTIONS[1], "table": "t.csv"})
    denota.predict("many.jsonl", "out.jsonl.gz")
    (line,) = gzip.decompress(Path("out.jsonl.gz").read_bytes()).decode().splitlines()
    assert json.loads(line)["id"] == "a\x85b"


def test_search_keeps_the_order_and_the_ids():
    tables = [("medals.csv", 4), ("sales.csv", 5), ("medals.csv", 4)]
    write(*({"id": n, "question": QUESTIONS[0], "table": t, "answer": a} for n, (t, a) in enumerate(tables)))
    assert denota.search("many.jsonl", "out.jsonl").with_program == 3
    assert [(own["id"], own["table"]) for own in lines_of("out.jsonl")] == [
        (n, table) for n, (table, _) in enumerate(tables)
    ]
