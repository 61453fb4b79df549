"""Bad input gets status 2 and one line that names the place and the cause."""

import shlex
from pathlib import Path

import pytest

import denota

CASES = {  # the command line, and what its complaint must say
    "missing file": ("ask gone.csv 'How many?'", "gone.csv"),
    "empty file": ("ask empty.csv 'How many?'", "empty.csv", "empty"),
    "binary file": ("inspect noise.csv", "noise.csv"),
    "folder": ("inspect folder", "folder"),
    "name too long": (f"predict examples.jsonl --out {'x' * 300}", "too long"),
    "escape sequence in a name": ("inspect 'a\x1b[2J\nb.csv'", r"a\u001b[2J\nb.csv"),
    "empty question": ("ask medals.csv ''", "question", "no words"),
    "long question": (f"ask medals.csv {'x' * 1001}", "question", "1,000"),
    "no question for standard input": ("ask -", "standard input"),
    "ill-typed program": ("run medals.csv '(sum all [Country])'", "sum", "[Country]"),
    "unfinished program": ("run medals.csv '(sum all'", "program"),
    "unknown column": ("run medals.csv '(sum all [Gld])'", "[Gld]", "[Gold]"),
    "malformed line in eval": ("eval broken.jsonl", "broken.jsonl:2"),
    "malformed line in search": ("search broken.jsonl --out o.jsonl", "broken.jsonl:2"),
    "malformed line in train": ("train broken.jsonl --out m", "broken.jsonl:2"),
    "no examples to score": ("eval empty.csv", "empty.csv"),
    "no examples to search": ("search empty.csv --out o.jsonl", "empty.csv"),
    "missing examples": ("predict gone.jsonl --out o.jsonl", "gone.jsonl"),
    "not a model": ("ask medals.csv 'How many?' --model folder", "folder", "not a model"),
    "not a model in predict": ("predict examples.jsonl --out o.jsonl --model folder", "not a model"),
    "predict over its examples": ("predict examples.jsonl --out ./examples.jsonl", "also an input"),
    "predict over a table": ("predict examples.jsonl --out medals.csv", "also an input"),
    "search over its examples": ("search examples.jsonl --out examples.jsonl", "also an input"),
    "predict over the aliases": ("predict aliased.jsonl --out a.toml", "also an input"),
    "search over the aliases": ("search aliased.jsonl --out a.toml", "also an input"),
    "predict into a folder": ("predict examples.jsonl --out folder", "folder", "cannot write"),
    "answers named as CSV": ("predict examples.jsonl --out o.csv", "o.csv", "JSON Lines"),
    "no processes": ("eval examples.jsonl --jobs 0", "--jobs"),
    "a table's option for a graph": ("inspect films.txt --dates dmy", "films.txt", "--dates"),
    "aliases nested too deeply": ("inspect medals.csv --aliases deep.toml", "deep.toml"),
    "export over its source": ("inspect medals.csv --export medals.csv", "also an input"),
    "export over the aliases": ("inspect medals.csv --aliases a.toml --export a.toml", "also an input"),
    "export over a folder": ("inspect medals.csv --export folder", "folder", "cannot write"),
    "export without a name": ("inspect medals.csv --export .", "cannot write"),
    "export of a graph": ("inspect films.txt --export o.parquet", "only a table"),
    "missing benchmark": ("import wtq gone --out o", "gone"),
    "bad date": ("ask medals.csv 'How many?' --today yesterday", "today", "yesterday"),
    "bad header row": ("inspect medals.csv --header-row -1", "header row"),
    "missing aliases": ("inspect medals.csv --aliases gone.toml", "gone.toml"),
    "unknown objective": ("train examples.jsonl --out m --objective magic", "magic"),
    "two formats": ("run medals.csv '(count all)' --json --csv", "--json", "--csv"),
    "two kinds of workers": ("train examples.jsonl --out m --actors 2 --scheduler x", "--actors"),
    "missing source to serve": ("serve gone.csv --port 0", "gone.csv"),
    "unknown command": ("tell", "tell", "denota --help"),
    "unknown option": ("ask medals.csv --jsn", "--jsn", "denota ask --help"),
    "missing argument": ("run medals.csv", "PROGRAM"),
    "missing option": ("predict examples.jsonl", "--out"),
    "option without its value": ("ask medals.csv --model", "--model"),
    "unquoted question": ("ask medals.csv who won", "(won). See"),
    "question with a dash first": ("ask medals.csv '-how many?'", "Put -- before"),
    "not a choice": ("eval examples.jsonl --metric bleu", "--metric", "wtq"),
    "not a number": ("train examples.jsonl --out m --epochs many", "--epochs"),
}


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(outcome, *words):
    assert (outcome.status, outcome.out) == (2, ""), outcome.err
    assert outcome.err.startswith("denota: ")
    assert outcome.err.count("\n") == 1
    assert all(word in outcome.err for word in words), outcome.err


@pytest.mark.parametrize("case", CASES)
def test_refused_in_one_line_and_nothing_is_written(command, case):
    Path("folder").mkdir()
    Path("empty.csv").touch()
    Path("a.toml").write_text('Nippon = "Japan"\n')
    Path("noise.csv").write_bytes(bytes(range(256)) * 8)
    Path("broken.jsonl").write_text(Path("examples.jsonl").read_text().replace('"b"', "b"))
    Path("deep.toml").write_text("a = " + "[" * 5000)
    Path("aliased.jsonl").write_text(
        Path("examples.jsonl").read_text().replace('"id"', '"read": {"aliases": "a.toml"}, "id"')
    )
    before = files()
    line, *words = CASES[case]
    assert_refused(command(*shlex.split(line)), *words)
    assert files() == before


CALLS = {
    "program": lambda: denota.run("medals.csv", None),
    "too long": lambda: denota.load("x" * 300),
    "null byte": lambda: denota.predict("a\0", "o.jsonl"),
    "not a path": lambda: denota.predict("examples.jsonl", "a\0"),
    "jobs": lambda: denota.evaluate("examples.jsonl", jobs=0),
}


@pytest.mark.parametrize("cause", CALLS)
def test_the_library_raises_its_own_error(cause):
    with pytest.raises(denota.InputError, match=cause):
        CALLS[cause]()


def test_a_fault_is_not_mistaken_for_a_declined_question(command, monkeypatch):
    monkeypatch.setattr(denota, "run", lambda *_, **__: 1 / 0)
    status, _, err = command("run", "medals.csv", "(count all)")
    assert status == 70
    assert "ZeroDivisionError" in err
