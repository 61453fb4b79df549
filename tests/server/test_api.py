import csv
import io
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from server.served import BOOKS, BY_REGION, EASY_ANSWER, EASY_QUESTION, SHOPS, refusal, run, send, upload

import denota
from denota.programmer.folder import BUNDLED
from denota.server import api, shelf


def test_an_upload_is_described_asked_and_freed(client):
    described = send(client).json()
    source = described.pop("id")
    assert described == denota.inspect(SHOPS, name="shops.csv")
    call = {"source": source, "question": EASY_QUESTION}
    answer = client.post("/api/ask", json=call).json()
    assert answer["answer"] == [EASY_ANSWER]
    assert answer == denota.ask(SHOPS, EASY_QUESTION).to_dict()
    assert client.delete(f"/api/sources/{source}").status_code == 204
    assert refusal(client.post("/api/ask", json=call)).startswith("404 source")


def test_a_declined_question_is_no_error(client):
    call = {"source": upload(client), "question": "What were the sales of Bangkok?"}
    response = client.post("/api/ask", json=call)
    assert (response.status_code, response.json()["answer"]) == (200, [])
    assert response.json()["declined"]


def test_only_the_given_sources_are_listed_and_they_stay(connect, tmp_path):
    (tmp_path / "days.csv").write_text("Day,Sales\n01/02/2024,5\n03/04/2024,7\n")
    client = connect(tmp_path / "days.csv", dates="dmy")
    upload(client)
    (listed,) = client.get("/api/sources").json()
    assert listed["name"] == "days.csv"
    assert refusal(client.delete(f"/api/sources/{listed['id']}")).startswith("403")
    assert run(client, listed["id"], "(sum (where all 2024-02-01 [Day]) [Sales])").json()["answer"] == ["5"]


def test_a_table_model_and_a_tables_options_leave_graphs_to_be_answered(connect, tmp_path):
    (tmp_path / "films.txt").write_text("Alien|directed_by|Ridley Scott\nJaws|directed_by|Steven Spielberg\n")
    model = denota.load(BUNDLED / "table")
    client = connect(tmp_path / "films.txt", model=model, dates="dmy")
    call = {"source": client.get("/api/sources").json()[0]["id"], "question": "Who directed Alien?"}
    assert client.post("/api/ask", json=call).json()["answer"] == ["Ridley Scott"]
    with pytest.raises(denota.InputError, match="about a table, not a graph"):
        model.ask(tmp_path / "films.txt", call["question"])


def test_uploads_take_reading_options(client):
    source = upload(client, b"a;1,5\nb;2,25\n", header_row="0", decimal=",")
    assert [row["cells"] for row in client.get(f"/api/sources/{source}/rows").json()] == [
        ["a", "1,5"],
        ["b", "2,25"],
    ]
    assert refusal(send(client, dates="ymd")) == "400 dates must be 'dmy' or 'mdy', not 'ymd'"


@pytest.mark.parametrize("as_file", [False, True])
def test_aliases_come_as_text_or_as_a_file(client, as_file):
    field = ("terms.toml" if as_file else None, 'zorp = "Sales"')
    source = client.post("/api/sources", files={"file": ("shops.csv", SHOPS), "aliases": field}).json()["id"]
    answer = client.post("/api/ask", json={"source": source, "question": "What is the total zorp?"})
    assert answer.json()["answer"] == [EASY_ANSWER]


def test_a_graph_is_served_too(client):
    source = upload(client, BOOKS, "books.ttl")
    answer = run(client, source, '(hop (hop "Moth" [author]) [birthplace])').json()
    assert answer["answer"] == ["Leeds"]
    assert {"subject": "Ada", "relation": "birthplace", "object": "Leeds"} in answer["cells"]["items"]
    assert refusal(client.get(f"/api/sources/{source}/rows")) == "400 books.ttl: a graph has no rows"


ROWS = {
    "start=5&count=9": [["Ely", "East", "60", "3"], ["Derby", "North", "10", "5"]],
    "row=3&row=1&row=0&row=7&column=3": [["300"], ["120.5"]],
    "start=99": [],
}


@pytest.mark.parametrize("query", ROWS)
def test_rows_come_in_pages(client, query):
    rows = client.get(f"/api/sources/{upload(client)}/rows?{query}").json()
    assert [row["cells"] for row in rows] == ROWS[query]


CHARTS = {
    BY_REGION: [("South", 345), ("North", 210.5), ("East", 60)],
    "(highest all 2 [Staff]) (select v0 [City])": [("Bath", 7), ("Derby", 5)],
    "(lowest all 2 [Sales]) (show v0)": [("Derby", 10), ("Hove", 45)],
    "(count_by all [Region]) (highest v0 2 measure) (select v1 [Region])": [("North", 3), ("South", 2)],
    "(select all (pair [City] [Staff]))": [],
    "(sum all [Sales])": [],
}


@pytest.mark.parametrize("program", CHARTS)
def test_breakdowns_and_rankings_get_a_chart(client, program):
    chart = run(client, upload(client), program, "/api/run?display=true").json()["chart"] or {"bars": []}
    assert [(bar["label"], bar["amount"]) for bar in chart["bars"]] == CHARTS[program]


def test_only_the_display_is_cut_short(client):
    source = upload(client, "Name\n" + "".join(f"name {n}\n" for n in range(500)))
    program = "(select all [Name])"
    shown = run(client, source, program, "/api/run?display=true").json()
    assert (len(shown["answer"]), shown["count"]) == (200, 500)
    assert len(run(client, source, program).json()["answer"]) == 500
    assert len(run(client, source, program, "/api/csv").text.splitlines()) == 501


def test_a_download_holds_no_formula(client):
    source = upload(client, "=Name,Change\n=1+1,-5\n@SUM(A1),2\nZoë,3\n")
    content = run(client, source, "(show all)", "/api/csv").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(content))) == [
        ["'=Name", "Change"],
        ["'=1+1", "-5"],
        ["'@SUM(A1)", "2"],
        ["Zoë", "3"],
    ]


@pytest.mark.parametrize("name", ["orders.csv", "medals.csv", "films.ttl"])
def test_an_example_opens_with_questions_that_are_answered(client, name):
    assert name in client.get("/api/examples").json()
    source = upload(client, client.get(f"/api/examples/{name}").content, name)
    response = client.get(f"/api/sources/{source}/suggestions")
    assert response.status_code == 200, response.text
    assert response.json()
    for question in response.json():
        assert client.post("/api/ask", json={"source": source, "question": question}).json()["answer"]


BAD_CALLS = {
    "422 question: field required": ("ask", {}),
    "422 question: input should be a valid string": ("ask", {"question": 5}),
    "422 path: extra inputs": ("ask", {"question": "How many?", "path": "shops.csv"}),
    "422 today: input should be a valid date": ("ask", {"question": "How many?", "today": "soon"}),
    "400 question: it has no words": ("ask", {"question": " ? "}),
    "400 question: 2,000 characters is over the limit": ("ask", {"question": "a" * 2000}),
    "400 program, character 10: shops.csv has no column [Cost]": ("run", {"program": "(sum all [Cost])"}),
    "400 program: it gives no answer": ("csv", {"program": "(mean (above all 999 [Sales]) [Sales])"}),
}


@pytest.mark.parametrize("cause", BAD_CALLS)
def test_bad_calls_name_their_cause(client, cause):
    path, fields = BAD_CALLS[cause]
    assert refusal(client.post(f"/api/{path}", json={"source": upload(client), **fields})).startswith(cause)


def test_bad_bodies_name_their_cause(client):
    assert "must be a JSON object" in refusal(client.post("/api/ask", content="{"))
    assert refusal(client.post("/api/sources", data={"file": "shops.csv"})).startswith("422 file")
    assert refusal(send(client, b"")) == "400 shops.csv: there is nothing in it"


@settings(
    max_examples=25,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    content=st.binary(max_size=60),
    start=st.sampled_from([b"", b"\x1f\x8b", b"PK\x03\x04", b"PAR1", b"a,b\n"]),
)
def test_no_file_is_a_server_error(client, content, start):
    response = send(client, start + content)
    assert response.status_code in (200, 400)
    if response.status_code == 200:
        assert client.get(f"/api/sources/{response.json()['id']}/suggestions").status_code == 200


def test_the_schema_describes_an_answer(client):
    schema = client.get("/openapi.json").json()
    assert {"/api/ask", "/api/run", "/api/sources", "/api/teach", "/healthz"} <= set(schema["paths"])
    answer = run(client, upload(client), BY_REGION).json()
    assert set(schema["components"]["schemas"]["Answer"]["properties"]) == set(answer)


def test_32_clients_get_the_librarys_answers_while_a_file_is_being_read(listen, monkeypatch):
    questions = [f"What is the {how} {what}?" for how in ("total", "average") for what in ("sales", "staff")]
    expected = [denota.ask(SHOPS, question).to_dict() for question in questions]
    reading, may_finish = threading.Event(), threading.Event()

    def read_slowly(*given, **options):
        reading.set()
        may_finish.wait(60)
        return denota.read(*given, **options)

    with httpx.Client(base_url=listen(), timeout=60) as client, ThreadPoolExecutor(33) as clients:
        source = upload(client)
        monkeypatch.setattr(shelf, "read", read_slowly)
        slow_upload = clients.submit(upload, client)
        assert reading.wait(60)
        calls = [{"source": source, "question": question} for question in questions * 8]
        answers = list(clients.map(lambda call: client.post("/api/ask", json=call).json(), calls))
        assert not slow_upload.done()
        may_finish.set()
        assert slow_upload.result() != source
    assert answers == expected * 8


def test_a_slow_program_does_not_hold_up_a_question(client, monkeypatch):
    running, may_finish = threading.Event(), threading.Event()

    def run_slowly(*given):
        running.set()
        may_finish.wait(60)
        return denota.run(*given)

    monkeypatch.setattr(api, "run", run_slowly)
    source = upload(client)
    with ThreadPoolExecutor(1) as other:
        slow = other.submit(run, client, source, BY_REGION)
        assert running.wait(60)
        answer = client.post("/api/ask", json={"source": source, "question": EASY_QUESTION}).json()
        assert (answer["answer"], slow.done()) == ([EASY_ANSWER], False)
        may_finish.set()
        assert slow.result().json()["answer"] == ["South", "North", "East"]


def test_serve_says_where_it_listens(tmp_path):
    (tmp_path / "shops.csv").write_bytes(SHOPS)
    command = [sys.executable, "-c", "from denota.server import serve; serve('shops.csv', port=0)"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            assert httpx.get(f"{address}/healthz", timeout=60).status_code == 200
            assert httpx.get(f"{address}/api/sources").json()[0]["rows"] == 6
        finally:
            server.terminate()
    assert [path.name for path in tmp_path.iterdir()] == ["shops.csv"]
