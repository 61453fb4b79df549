import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest

from denota.datasets.examples import read_examples
from denota.datasets.importing import import_dataset
from denota.errors import InputError

HEADER = "id\tutterance\tcontext\ttargetValue\n"
WTQ = {
    "data/random-split-1-train.tsv": HEADER + 'nt-0\t"who" won?\tcsv/200-csv/0.csv\tA\\pB|C\n',
    "data/random-split-1-dev.tsv": HEADER + "nt-1\thow long?\tcsv/200-csv/1.csv\t10 years\n",
    "data/pristine-seen-tables.tsv": HEADER
    + "ns-0\twhen?\tcsv/200-csv/0.csv\tStage 3\nns-1\twhat?\tcsv/200-csv/1.csv\tx\n",
    "tagged/data/pristine-seen-tables.tagged": "id\ttargetCanon\nns-0\t3.0\nns-1\tx\n",
    "csv/200-csv/0.tsv": 'Name\tNote\nA\\pB\t"one",\\ntwo\nC:\\\\new\t\n',
    "csv/200-csv/1.tsv": "Span\n10 years\n",
}
METAQA = {
    "kb.txt": "Tides|directed_by|Ada\n",
    "1-hop/vanilla/qa_train.txt": "who directed [[Tides] 2]\tAda|Bo\n",
    "1-hop/vanilla/qa_dev.txt": "who wrote [Tides]\tBo\n",
    "2-hop/vanilla/qa_dev.txt.gz": "who worked with [Ada]\tBo\n",
}


def webqsp_file(count):
    answers = [
        {"AnswerArgument": "m.01", "EntityName": "Ada"},
        {"AnswerArgument": "1999", "EntityName": None},
    ]
    parses = [{"Answers": []}, {"Answers": answers}]
    questions = [{"QuestionId": f"q{n}", "RawQuestion": "who?", "Parses": parses} for n in range(count)]
    return json.dumps({"Questions": questions})


def published(tmp_path, files):
    for name, text in files.items():
        if text is not None:
            file = tmp_path / "published" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    return tmp_path / "published"


@pytest.mark.parametrize("archived", [False, True])
def test_wtq(tmp_path, archived):
    path = published(tmp_path, WTQ)
    if archived:
        path = shutil.make_archive(tmp_path / "wtq", "gztar", tmp_path, "published")
    assert import_dataset("wtq", path, tmp_path / "out") == {"train": 1, "dev": 1, "extra": 1}
    moved = (tmp_path / "out").rename(tmp_path / "moved")
    (train,), (extra,) = read_examples(moved / "train.jsonl"), read_examples(moved / "extra.jsonl")
    assert (train.question, train.answer, train.metric) == ('"who" won?', ("A|B", "C"), "wtq")
    assert (extra.id, extra.canonical, extra.source) == ("ns-0", ("3.0",), train.source)
    with Path(train.source).open(newline="") as table:
        assert list(csv.reader(table)) == [["Name", "Note"], ["A|B", '"one",\ntwo'], ["C:\\new", ""]]


def test_wtq_test_split(tmp_path):
    test = {
        "data/pristine-unseen-tables.tsv": HEADER + "nu-0\tq\tcsv/201-csv/0.csv\ta",
        "csv/201-csv/0.tsv": "A\na",
    }
    import_dataset("wtq", published(tmp_path, WTQ | test), tmp_path / "out")
    assert Path(read_examples(tmp_path / "out" / "test.jsonl")[0].source).read_text() == "A\na\n"


def test_webqsp(tmp_path):
    files = {
        "data/WebQSP.train.json": webqsp_file(10),
        "data/WebQSP.test.json": webqsp_file(3),
        "freebase.nt": "",
    }
    path = published(tmp_path, files)
    assert import_dataset("webqsp", path, tmp_path / "out") == {"train": 8, "dev": 2, "test": 3}
    first, second = read_examples(tmp_path / "out" / "dev.jsonl")
    assert (first.id, second.id, first.answer, first.metric) == ("q4", "q9", ("Ada", "1999"), "f1")
    assert (first.source, first.is_graph) == (str(path / "freebase.nt"), True)


def test_webqsp_says_where_the_graph_belongs(tmp_path, caplog):
    import_dataset("webqsp", published(tmp_path, {"WebQSP.train.json.gz": webqsp_file(5)}), tmp_path / "out")
    assert read_examples(tmp_path / "out" / "dev.jsonl")[0].source in caplog.text


def test_metaqa(tmp_path):
    assert import_dataset("metaqa", published(tmp_path, METAQA), tmp_path / "out") == {"train": 1, "dev": 2}
    (train,) = read_examples(tmp_path / "out" / "train.jsonl")
    assert (train.id, train.question, train.answer) == (
        "1hop-train-1",
        "who directed [Tides] 2",
        ("Ada", "Bo"),
    )
    assert Path(train.source).read_text() == METAQA["kb.txt"]


def test_metaqa_without_training_files_divides_dev_by_text(tmp_path, caplog):
    files = {
        "kb.txt": "",
        "1-hop/vanilla/qa_dev.txt": "".join(f"who made [{n % 50}]\tAda\n" for n in range(100)),
    }
    counts = import_dataset("metaqa", published(tmp_path, files), tmp_path / "out")
    train, dev = ({e.question for e in read_examples(tmp_path / "out" / f"{s}.jsonl")} for s in counts)
    assert sum(counts.values()) == 100
    assert train.isdisjoint(dev)
    assert "divide the published dev split" in caplog.text


@pytest.mark.parametrize(
    ("name", "files", "cause"),
    [
        ("squad", WTQ, "unknown data set"),
        ("wtq", {}, "no such file or folder"),
        ("wtq", METAQA, "no data/random-split-1-train.tsv"),
        ("wtq", WTQ | {"csv/200-csv/1.tsv": None}, "no csv/200-csv/1.tsv"),
        ("wtq", WTQ | {"data/random-split-1-dev.tsv": HEADER + "a\tb\n"}, "dev.tsv:2: 2 fields"),
        ("wtq", WTQ | {"data/random-split-1-dev.tsv": HEADER + "a\tb\t../c.csv\td"}, "does not name a table"),
        ("webqsp", WTQ, "WebQSP.train.json"),
        ("webqsp", {"WebQSP.train.json": "{\n,"}, "json:2: not valid JSON"),
        ("webqsp", {"WebQSP.train.json": "{}"}, "no 'Questions' key"),
        ("webqsp", {"WebQSP.train.json": "", "freebase.nt": "", "freebase.ttl": ""}, "could be the graph"),
        ("metaqa", WTQ, "kb.txt"),
        ("metaqa", {"kb.txt": ""}, "qa_dev.txt"),
        ("metaqa", METAQA | {"1-hop/vanilla/qa_dev.txt": "a\tb\nc\n"}, "qa_dev.txt:2: expected a question"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, name, files, cause):
    with pytest.raises(InputError, match=cause):
        import_dataset(name, published(tmp_path, files), tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_wrong_paths(tmp_path):
    path = published(tmp_path, METAQA)
    with pytest.raises(InputError, match="also an input"):
        import_dataset("metaqa", path, path)
    with pytest.raises(InputError, match="must be a folder"):
        import_dataset("metaqa", path, path / "kb.txt")
    with pytest.raises(InputError, match="readable tar archive"):
        import_dataset("wtq", path / "kb.txt", tmp_path / "out")
