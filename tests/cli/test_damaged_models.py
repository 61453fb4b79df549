"""However a model folder is damaged, it is refused in one line when it is loaded."""

import json
import shutil
import zlib
from pathlib import Path

import pytest

import denota
from denota.programmer.folder import BUNDLED

EDITS = {  # a place in the manifest, its new value, and what the complaint must say
    "width as text": (("blueprint", "width"), "192", "blueprint.width"),
    "operators as text": (("blueprint", "operators"), "hop", "blueprint.operators"),
    "nested features": (("blueprint", "features"), [["a"]], "blueprint.features"),
    "no steps": (("blueprint", "max_expressions"), -1, "max_expressions"),
    "unknown field": (("blueprint", "depth"), 3, "depth"),
    "another network's links": (("blueprint", "links"), ["a"], "links have size"),
    "threshold as text": (("judge", "threshold"), "high", "threshold"),
    "weights as a number": (("judge", "weights"), 3, "weights"),
    "weight that is no number": (("judge", "weights"), {"none": float("nan")}, "model.json"),
    "unknown setting of the judge": (("judge", "mood"), 1, "mood"),
    "half a term": (("vocabulary",), [["a"]], "vocabulary"),
    "folder outside": (("encoder", "folder"), str(BUNDLED / "encoder"), "encoder.folder"),
    "file outside": (("graphs", "crc32"), {"../medals.csv": 0}, "graphs.crc32"),
    "no graphs": (("graphs", "crc32"), {}, "lacks"),
}


@pytest.fixture
def manifest():
    """That of a copy, in `mine`, of the smaller bundled part."""
    shutil.copytree(BUNDLED / "graph", "mine")
    Path("encoder").symlink_to(BUNDLED / "encoder")
    return json.loads(Path("mine/model.json").read_text())


def complaint(command):
    status, out, err = command("ask", "films.txt", "Who directed Alien?", "--model", "mine")
    assert (status, out, err.count("\n")) == (2, "", 1), err
    assert "mine" in err
    assert "damaged model" in err
    return err


@pytest.mark.parametrize("case", EDITS)
def test_an_edited_manifest(command, manifest, case):
    (*parents, key), value, cause = EDITS[case]
    (manifest[parents[0]] if parents else manifest)[key] = value
    Path("mine/model.json").write_text(json.dumps(manifest))
    assert cause in complaint(command)


@pytest.mark.parametrize("name", ["model.json", "writer.onnx"])
def test_a_file_cut_short(command, manifest, name):
    Path("mine", name).write_bytes(Path("mine", name).read_bytes()[:100])
    assert name in complaint(command)


def test_a_graph_cut_short_before_it_was_saved(command, manifest):
    data = Path("mine/reader.onnx").read_bytes()[:5000]
    Path("mine/reader.onnx").write_bytes(data)
    manifest["graphs"]["crc32"]["reader.onnx"] = zlib.crc32(data)
    Path("mine/model.json").write_text(json.dumps(manifest))
    complaint(command)
    with pytest.raises(denota.InputError, match="damaged model"):
        denota.train("examples.jsonl", "more", init="mine")


def test_answers_may_be_written_beside_a_model_but_not_over_it(command, manifest):
    Path("asked.jsonl").write_text('{"question": "Who directed Alien?", "graph": "films.txt"}')
    Path("mine/answers.jsonl").touch()
    model = denota.load("mine")
    assert denota.predict("asked.jsonl", "mine/answers.jsonl", model=model) == []
    with pytest.raises(denota.InputError, match="also an input"):
        denota.predict("asked.jsonl", "mine/model.json", model=model)
