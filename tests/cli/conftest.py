import io
import json
from pathlib import Path
from typing import NamedTuple

import pytest

from denota.cli.app import execute

MEDALS = "Country,Gold,Silver\nNorway,14,9\nJapan,12,13\nCanada,10,8\nChile,0,1\n"
SALES = "Region,Sales\nWest,$1200.50\nEast,$300.00\nWest,$99.25\nEast,\nWest,$10.00\n"
FILMS = "Alien|directed_by|Ridley Scott\nAlien|release_year|1979\nJaws|directed_by|Steven Spielberg\n"
EXAMPLES = [
    {"id": "a", "question": "Which country won the most gold?", "table": "medals.csv", "answer": ["Norway"]},
    {"id": "b", "question": "How many silver did Japan win?", "table": "medals.csv", "answer": ["13"]},
]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def small_files(tmp_path, monkeypatch):
    """Every test runs in a folder of its own, which holds these."""
    monkeypatch.chdir(tmp_path)
    Path("medals.csv").write_text(MEDALS)
    Path("sales.csv").write_text(SALES)
    Path("films.txt").write_text(FILMS)
    Path("examples.jsonl").write_text("".join(json.dumps(example) + "\n" for example in EXAMPLES))


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs `denota` in this process."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = execute(arguments)
        return Outcome(status, *capsys.readouterr())

    return run
