import gzip
import json
from dataclasses import replace

import pytest

from denota.datasets.examples import BadExample, Example, read_examples, scan_examples, write_examples
from denota.errors import InputError
from denota.options import ReadOptions, read_options

GOOD = {"question": "Who won?", "table": "t.csv", "answer": ["Ada"]}


def line(**changes):
    return json.dumps(GOOD | changes)


def saved(folder, *lines, name="e.jsonl"):
    (folder / name).write_bytes("\n".join(lines).encode(errors="surrogateescape"))
    return folder / name


def test_defaults(tmp_path):
    path = saved(tmp_path, "\ufeff" + line(id=7), "", line(table=None, graph="https://example.org/sparql"))
    table, graph = read_examples(path)
    assert table == Example("7", "Who won?", str(tmp_path / "t.csv"), False, ("Ada",))
    assert graph == Example("3", "Who won?", "https://example.org/sparql", True, ("Ada",))
    assert graph.place == f"{path}:3"
    assert (table.scoring, graph.scoring, replace(graph, metric="wtq").scoring) == ("values", "f1", "wtq")


@pytest.mark.parametrize(
    ("written", "answer"),
    [
        ('"a|b"', ("a|b",)),
        ("12", ("12",)),
        ("[2.50, 7340019285561047213]", ("2.50", "7340019285561047213")),
        ("false", ("no",)),
        ("[]", ()),
    ],
)
def test_answers_become_text(tmp_path, written, answer):
    path = saved(tmp_path, f'{{"question": "q", "table": "t.csv", "answer": {written}}}')
    assert read_examples(path)[0].answer == answer


def test_when_no_answer_is_needed(tmp_path):
    path = saved(tmp_path, line(answer=None, programs=["p"]), line(answer=None, decline=True))
    assert [(e.programs, e.decline) for e in read_examples(path)] == [(("p",), False), (None, True)]
    assert read_examples(saved(tmp_path, line(answer=None)), need_answer=False)[0].answer is None


BAD_LINES = {
    '{"question": ': "not valid JSON",
    "[1]": "expected a JSON object",
    "[" * 5000: "nested too deeply",
    line(question=" "): 'no "question"',
    line(question=3): '"question" must be text',
    '{"question": "caf\udce9", "table": "t.csv", "answer": 1}': "not valid UTF-8",
    line(table=None): 'no "table" or "graph"',
    line(graph="g.ttl"): "not both",
    line(table="a\0/b"): "not a path",
    line(answer=None): 'no "answer"',
    line(answer=None, programs=[]): 'no "answer"',
    line(answer=[["a"]]): '"answer" must be text',
    line(answer=[float("nan")]): '"answer" must be text',
    line(decline="false"): "true or false",
    line(decline=True): 'there is an "answer"',
    line(metric="exact"): "unknown metric",
    line(canonical=["1", "2"]): "one value for each",
    line(read="dmy"): "must be an object",
    line(read={"date": "dmy"}): "unknown reading option 'date'",
    line(read={"dates": "ymd"}): "'dmy' or 'mdy'",
    line(read={"aliases": "gone.toml"}): "gone.toml: cannot read",
}


@pytest.mark.parametrize(("bad", "cause"), BAD_LINES.items(), ids=BAD_LINES.values())
def test_a_bad_line_is_named_and_can_be_passed(tmp_path, bad, cause):
    path = saved(tmp_path, line(), bad, line())
    with pytest.raises(InputError, match=f"e.jsonl:2: .*{cause}") as raised:
        read_examples(path)
    first, second, third = scan_examples(path)
    assert (first.id, second, third.id) == ("1", BadExample("2", str(raised.value)), "3")


def test_a_bad_example_keeps_its_id(tmp_path):
    (bad,) = scan_examples(saved(tmp_path, line(id="q9", question="")))
    assert (type(bad), bad.id) == (BadExample, "q9")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("e.jsonl", None, "cannot read: No such file"),
        ("e.jsonl", b"\n", "no examples"),
        ("e.jsonl.gz", b"plain", "cannot read"),
        ("e.jsonl.gz", gzip.compress(line().encode())[:-12], "cannot read"),
        ("e.csv", b"city,size\nOslo,3\n", ':1: the header has no "question"'),
        ("e.csv", b"question,table,answer,answer\n", '"answer" more than once'),
        ("e.csv", b'question,table,answer\nq,t.csv,"open\nq,t.csv,a\n', ":2: not valid CSV"),
        ("e.csv", b"question,table,answer\nq,t.csv,1,200\n", ":2: 4 cells under 3 headers"),
    ],
)
def test_bad_files(tmp_path, name, content, cause):
    if content:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_examples(tmp_path / name)


def test_csv(tmp_path):
    path = saved(
        tmp_path,
        "Question,table,answer,decline,read,Note\r",
        '"Who,\nthen?",t.csv,Ada | Bo,,"{""header-row"": 2}",n\r',
        ",,,,,\r",
        "Why?,t.csv,,TRUE",
        name="e.csv",
    )
    first, second = read_examples(path)
    assert (first.id, first.question, first.answer) == ("2", "Who,\nthen?", ("Ada", "Bo"))
    assert (first.read.header_row, first.extra) == (2, {"Note": "n"})
    assert (second.id, second.answer, second.decline) == ("5", None, True)


@pytest.mark.parametrize("name", ["out.jsonl", "out.jsonl.gz"])
def test_rewriting_elsewhere_loses_nothing(tmp_path, name):
    (tmp_path / "a.toml").write_text('takings = "Sales"')
    examples = read_examples(
        saved(
            tmp_path,
            line(
                read={"aliases": "a.toml", "sheet": "Q1"}, programs=[], kind={"weight": 0.5, "odd": "\ud800"}
            ),
            line(question="Où\u2028?", metric="wtq", canonical=["1.0"], programs=["p", "q"]),
            line(table=None, graph="http://example.org/q", answer=[], decline=True),
        )
    )
    assert examples[0].read == ReadOptions(sheet="Q1", aliases={"takings": "Sales"})
    write_examples(tmp_path / "runs" / name, examples)
    again = read_examples(tmp_path / "runs" / name)
    assert again == examples
    assert set(again) == set(examples)


def test_sources_are_relative_to_where_a_linked_folder_really_is(tmp_path):
    (tmp_path / "far" / "away").mkdir(parents=True)
    (tmp_path / "link").symlink_to(tmp_path / "far" / "away")
    examples = read_examples(saved(tmp_path, line()))
    write_examples(tmp_path / "link" / "out.jsonl", examples)
    assert json.loads((tmp_path / "link" / "out.jsonl").read_text())["table"] == "../../t.csv"
    assert read_examples(tmp_path / "link" / "out.jsonl") == examples


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = saved(tmp_path, line())

    def failing():
        yield from read_examples(path)
        raise InputError("stopped")

    with pytest.raises(InputError, match="stopped"):
        write_examples(path, failing())
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], line())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"sheet": 2}, "sheet must be a name"),
        ({"header_row": -1}, "whole number from 1"),
        ({"header_row": True}, "whole number from 1"),
        ({"decimal": ";"}, "decimal must be"),
        ({"aliases": ["a"]}, "expected terms"),
        ({"aliases": {"a": 1}}, "must have the form"),
        ({"aliases": {" ": "Sales"}}, "must have the form"),
    ],
)
def test_bad_reading_options(options, cause):
    with pytest.raises(InputError, match=cause):
        read_options(**options)


def test_bad_aliases_file(tmp_path):
    with pytest.raises(InputError, match=r"a\.toml: not valid TOML.*line 1"):
        read_options(aliases=saved(tmp_path, "takings = Sales", name="a.toml"))
