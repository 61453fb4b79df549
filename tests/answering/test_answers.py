"""The bundled model, through the public API. The questions are plain, so any good model answers them."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest

import denota

EXAMPLES = Path(__file__).parents[2] / "examples"
STAFF = """Name,Team,Salary,Hired
Ana,Sales,50000,2021-03-01
Ben,Sales,62000,2023-07-15
Cleo,Legal,71000,2019-11-30
Dev,Support,,2024-05-20
Eli,Support,41000,2024-05-02
Fay,Sales,48000,2020-01-10
"""
ANSWERS = {
    "Who has the highest salary?": ["Cleo"],
    "How many people are in Sales?": ["3"],
    "What is the total salary of the Sales team?": ["160000"],
    "Who was hired first?": ["Cleo"],
    "How many people are not in Sales?": ["3"],
    "How many people in Legal have a salary below 45000?": ["0"],
    "Does anyone in Support have a salary above 60000?": ["no"],
    "How many people were hired last month?": ["2"],
}


@pytest.fixture
def staff(tmp_path):
    (tmp_path / "staff.csv").write_text(STAFF)
    return tmp_path / "staff.csv"


@pytest.mark.parametrize("question", ANSWERS)
def test_an_answer_agrees_with_its_program(staff, question):
    answer = denota.ask(staff, question, today="2024-06-10")
    assert (answer.answer, answer.declined) == (ANSWERS[question], None)
    assert 0.6 <= answer.confidence <= 1
    again = denota.run(staff, answer.program)
    assert (again.answer, again.reading, again.query) == (answer.answer, answer.reading, answer.query)


def test_a_breakdown_has_its_table_notes_and_sql(staff, tmp_path):
    answer = denota.ask(staff, "Total salary by team")
    assert answer.table["rows"] == [["Sales", 160000], ["Legal", 71000], ["Support", 41000]]
    assert answer.answer == ["Sales", "Legal", "Support"]
    assert "Skipped 1 blank cell of Salary." in answer.notes
    denota.inspect(staff, export=tmp_path / "t.parquet")
    database = duckdb.connect()
    database.read_parquet(str(tmp_path / "t.parquet")).create_view("t")
    assert [list(row) for row in database.sql(answer.query).fetchall()] == answer.table["rows"]


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("How many people are in Marketing?", 'No "Marketing" in this table'),
        ("What is the average salary in Bangkok?", 'No "Bangkok" in this table'),
        ("What is the average height?", 'No "height" in this table'),
        ("How many people were hired in 1999?", "2019"),
    ],
)
def test_what_is_not_there_is_declined_by_name(staff, question, reason):
    answer = denota.ask(staff, question)
    assert answer.answer == []
    assert reason in answer.declined
    assert denota.ask(staff, question, always_answer=True).declined is None


def test_an_open_date_order_is_declined_until_it_is_settled(tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text("Date,Amount\n03/04/2024,10\n04/03/2024,20\n04/04/2024,40\n")
    assert "--dates" in denota.ask(path, "What is the total amount in April 2024?").declined
    assert denota.ask(path, "What is the total amount in April 2024?", dates="dmy").answer == ["50"]


def test_a_changed_file_is_read_again(staff):
    assert denota.ask(staff, "Who has the highest salary?").answer == ["Cleo"]
    staff.write_text(STAFF.replace("50000", "90000"))
    assert denota.ask(staff, "Who has the highest salary?").answer == ["Ana"]


def test_threads_and_batches_give_the_same_answers(staff, tmp_path):
    def ask(question):
        return denota.ask(table, question, today="2024-06-10").to_dict()

    table = denota.read(staff)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(ask, [*ANSWERS] * 3))
    assert together == [ask(question) for question in ANSWERS] * 3
    lines = [{"question": question, "table": "staff.csv", "today": "2024-06-10"} for question in ANSWERS]
    (tmp_path / "asked.jsonl").write_text("\n".join(map(json.dumps, lines)))
    assert denota.predict(tmp_path / "asked.jsonl", tmp_path / "answers.jsonl") == []
    predicted = map(json.loads, (tmp_path / "answers.jsonl").read_text().splitlines())
    assert [{key: own[key] for key in together[0]} for own in predicted] == together[: len(ANSWERS)]


def test_scores_tell_right_wrong_and_declined_apart(staff, tmp_path):
    lines = [
        {"question": "Who has the highest salary?", "answer": ["Cleo"]},
        {"question": "Who has the lowest salary?", "answer": ["somebody else"]},
        {"question": "How many people are in Marketing?", "decline": True},
        {"question": "How many people are in Finance?", "answer": ["7"]},
    ]
    (tmp_path / "scored.jsonl").write_text(
        "\n".join(json.dumps(own | {"table": "staff.csv"}) for own in lines)
    )
    scores = denota.evaluate(tmp_path / "scored.jsonl")
    assert (scores["accuracy"], scores["wrong"], scores["declined"]) == (0.5, 0.25, 0.5)


def test_a_graph_goes_to_the_graph_model():
    answer = denota.ask(EXAMPLES / "films.ttl", "Who directed Alien?")
    assert answer.answer == ["Ridley Scott"]
    assert "SELECT" in answer.query
    assert denota.ask(EXAMPLES / "films.ttl", "Who directed Zardoz?").declined.startswith('No "Zardoz"')


def test_taught_words_carry_over_to_new_questions_and_only_to_their_table(staff, tmp_path):
    taught = {
        "What is the total doubloon of the Sales team?": ["160000"],
        "What is the average doubloon?": ["54400"],
        "What is the doubloon of Ben?": ["62000"],
        "How many people are otters?": ["3"],
        "What is the highest salary of the otters?": ["62000"],
        "What is the total salary of the otters?": ["160000"],
    }
    lines = [{"question": question, "table": "staff.csv", "answer": own} for question, own in taught.items()]
    (tmp_path / "taught.jsonl").write_text("\n".join(map(json.dumps, lines)))
    denota.train(tmp_path / "taught.jsonl", tmp_path / "run", init="default", epochs=1)
    model = denota.load(shutil.move(tmp_path / "run", tmp_path / "moved"))
    answer = model.ask(staff, "What is the lowest salary of the otters?")
    assert answer.answer == ["48000"]
    assert 'Read "otters" as "Sales", as taught.' in answer.notes
    assert model.ask(EXAMPLES / "medals.csv", "How many gold medals did the Otters win?").declined


def test_a_graph_of_one_relation_is_asked_about_both_ways():
    graph = denota.read(
        b"Alien|directed_by|Ridley Scott\nJaws|directed_by|Steven Spielberg\n", name="films.txt"
    )
    assert denota.ask(graph, "Who directed Jaws?").answer == ["Steven Spielberg"]
    assert denota.ask(graph, "What did Ridley Scott direct?").answer == ["Alien"]
