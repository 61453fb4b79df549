import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from server.served import BOOKS, BY_REGION, SHOPS, refusal, upload

import denota
from denota import teaching
from denota.datasets.examples import read_examples
from denota.sources import Worlds

QUESTION = "What is the zorp of Bath?"


def teach(client, source, question=QUESTION, **lesson):
    call = json.dumps({"source": source, "question": question, **lesson})
    return client.post("/api/teach", content=call, headers={"Content-Type": "application/json"})


def test_a_typed_answer_is_saved_with_its_table_in_a_folder_that_can_move(client, tmp_path):
    source = upload(client, aliases='crew = "Staff"', decimal=".")
    lesson = teach(client, source, answer=["300"], today="2024-05-06").json()
    assert (lesson["examples"], lesson["reachable"]) == (1, True)
    assert [reading["answer"] for reading in lesson["readings"]][:1] == [["300"]]
    assert Path(lesson["file"]) == tmp_path / "taught" / "tables.jsonl"

    (example,) = read_examples((tmp_path / "taught").rename(tmp_path / "moved") / "tables.jsonl")
    assert (example.question, example.answer, example.programs) == (QUESTION, ("300",), None)
    assert (example.read.aliases, example.read.decimal) == ({"crew": "Staff"}, ".")
    assert example.today.isoformat() == "2024-05-06"
    assert Path(example.source).read_bytes() == SHOPS


def test_a_table_without_a_header_is_taught_as_one(client):
    lesson = teach(client, upload(client, b"a,b\nc,d\n", header_row="0"), program="(count all)").json()
    (example,) = read_examples(lesson["file"])
    assert denota.run(Worlds()(example), "(count all)").answer == ["2"]


def test_it_says_when_no_program_reaches_the_answer(client):
    lesson = teach(client, upload(client), answer=["Atlantis"]).json()
    assert (lesson["reachable"], lesson["readings"]) == (False, [])


def test_part_of_a_graphs_answer_is_not_reaching_it(client):
    source = upload(client, BOOKS, "books.ttl")
    assert not teach(client, source, "Who wrote Moth?", answer=["Ada", "Zed"]).json()["reachable"]
    lesson = teach(client, source, "Who wrote Moth?", answer=["Ada"]).json()
    assert (lesson["reachable"], Path(lesson["file"]).name) == (True, "graphs.jsonl")
    (example,) = read_examples(lesson["file"])
    assert denota.run(Worlds()(example), lesson["readings"][0]["program"]).answer == ["Ada"]


def test_teaching_a_question_again_replaces_it(client):
    teach(client, upload(client), "Why?", decline=True)
    teach(client, upload(client), answer=["300"])
    lesson = teach(client, upload(client), QUESTION.upper(), program=BY_REGION).json()
    declined, picked = read_examples(lesson["file"])
    assert declined.decline
    assert (picked.programs, picked.answer) == ((BY_REGION,), ("South", "North", "East"))


def test_lines_that_a_person_edited_are_kept(client):
    file = Path(teach(client, upload(client), decline=True).json()["file"])
    edited = file.read_bytes() + b'{"question": "half \xff a line'
    file.write_bytes(edited)
    teach(client, upload(client), "Why?", decline=True)
    assert file.read_bytes().startswith(edited + b"\n{")


@pytest.mark.parametrize("name", ["../../escape.csv", "..", "a\\b:c?.csv", "é" * 300 + ".csv"])
def test_a_copy_stays_in_the_folder_whatever_its_name(client, tmp_path, name):
    (example,) = read_examples(teach(client, upload(client, name=name), decline=True).json()["file"])
    assert Path(example.source).parents[1] == tmp_path / "taught" / "sources"
    assert Path(example.source).read_bytes() == SHOPS


REFUSED = {
    "give exactly one": {"answer": ["300"], "decline": True},
    "one of its values is blank": {"answer": [" "]},
    "not valid UTF-8": {"answer": ["\ud800"]},
    "no column [Cost]": {"program": "(sum all [Cost])"},
    "gives no answer": {"program": "(mean (above all 999 [Sales]) [Sales])"},
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_lesson_saves_nothing(client, tmp_path, cause):
    assert cause in refusal(teach(client, upload(client), **REFUSED[cause]))
    assert not (tmp_path / "taught").exists()


def test_the_folder_is_bounded(client, monkeypatch):
    monkeypatch.setattr(teaching, "MAX_FOLDER_BYTES", len(SHOPS) + 5)
    assert teach(client, upload(client), decline=True).status_code == 200
    assert "over the limit" in refusal(teach(client, upload(client, BOOKS, "books.ttl"), decline=True))


WRITER = """
import os, sys
import denota
from denota.options import ReadOptions
from denota.teaching import Lessons, Original

table = b"Pet\\ncat\\ndog\\n"
world, original = denota.read(table), Original(table, ReadOptions())
for number in range(11):
    if number == 10:
        os.fsync = lambda _: os._exit(9)  # dies in the middle of a write, holding the lock
    Lessons(sys.argv[1]).teach(world, original, f"Pet {number}?", decline=True)
    print(flush=True)
"""


def test_examples_survive_other_writers_and_a_crash(client, tmp_path):
    source = upload(client)
    command = [sys.executable, "-c", WRITER, tmp_path / "taught"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as other, ThreadPoolExecutor(8) as threads:
        other.stdout.readline()
        list(threads.map(lambda number: teach(client, source, f"Shop {number}?", decline=True), range(20)))
        assert other.wait() == 9
    file = Path(teach(client, source, "After?", decline=True).json()["file"])
    questions = sorted(json.loads(line)["question"] for line in file.read_text().splitlines())
    assert questions == sorted(
        ["After?", *(f"Pet {n}?" for n in range(10)), *(f"Shop {n}?" for n in range(20))]
    )
