import json
import os
import re
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from learning.tiny import NARROW, graph_examples, manifest, table_examples, write_lines

import denota
from denota.learning import objectives
from denota.learning.learner import Learner
from denota.learning.runs import load_checkpoint
from denota.learning.settings import Settings
from denota.tables.world import TableWorld

DOCS = Path(__file__).parents[2] / "docs"
QUICK = NARROW | {"learning_rate": 0.01, "epochs": 40}


@pytest.fixture(scope="module")
def cities(tmp_path_factory):
    return table_examples(tmp_path_factory.mktemp("cities"))


@pytest.fixture(scope="module")
def trained(cities):
    """It has not seen Nice, which is in `dev`."""
    dev = cities.with_name("dev.jsonl")
    dev.write_text("".join(line for line in cities.read_text().splitlines(True) if "Nice" in line))
    return denota.train(cities, cities.with_name("model"), dev=dev, **QUICK)


def interrupt_at(monkeypatch, update):
    learn = Learner.learn

    def interrupted(learner):
        for mass in learn(learner):
            yield mass
            if learner.update == update:
                raise KeyboardInterrupt

    monkeypatch.setattr(Learner, "learn", interrupted)


def test_a_table_model_answers_a_question_that_it_has_not_seen(trained, cities):
    assert trained.ask(cities.with_name("cities.csv"), "How large is Nice?").answer == ["72"]


def test_a_run_keeps_its_settings_metrics_and_curve(trained):
    assert json.loads((trained.path / "settings.json").read_text())["width"] == 16
    rows = [json.loads(line) for line in (trained.path / "metrics.jsonl").read_text().splitlines()]
    assert (rows[-1]["epoch"], rows[-1]["score"]) == (40, 1)
    assert rows[0]["train"] < 0.1 < 0.9 < rows[-1]["train"]
    assert (trained.path / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_a_graph_model_is_learned_by_the_neural_symbolic_machine_s_recipe(tmp_path):
    config = tmp_path / "nsm.toml"
    config.write_text(
        'objective = "augmented-reinforce"\ncurriculum_epochs = 10\nanonymise = true\nepochs = 1'
    )
    settings = QUICK | {"encoder": "gru", "warm_start": False, "max_expressions": 3}
    model = denota.train(graph_examples(tmp_path), tmp_path / "model", config=config, **settings)
    (tmp_path / "new.txt").write_text("Thistle|directed_by|Eve Marr\nThistle|written_by|Jo Penn\n")
    assert model.ask(tmp_path / "new.txt", "Who wrote Thistle?", always_answer=True).answer == ["Jo Penn"]


def test_starting_from_a_model_with_no_updates_gives_that_model(trained, cities, tmp_path):
    again = denota.train(cities, tmp_path / "again", init=trained.path, epochs=0)
    assert manifest(again.path) == manifest(trained.path)
    table = cities.with_name("cities.csv")
    assert again.ask(table, "How large is Oslo?") == trained.ask(table, "How large is Oslo?")


def test_a_whole_blend_goes_back_to_the_starting_weights(trained, cities, tmp_path):
    def graphs(name, **settings):
        return manifest(denota.train(cities, tmp_path / name, init=trained.path, epochs=1, **settings).path)[
            "graphs"
        ]

    assert graphs("whole", blend=1.0) == manifest(trained.path)["graphs"] != graphs("half", blend=0.5)


def test_a_seed_decides_the_model(cities, tmp_path):
    settings = NARROW | {"objective": "mapo", "epochs": 2}
    first, again, other = (
        manifest(denota.train(cities, tmp_path / str(run), seed=seed, **settings).path)
        for run, seed in enumerate([1, 1, 2])
    )
    assert first == again != other


def test_extra_points_of_the_curve_leave_the_model_as_it_was(cities, tmp_path):
    settings = NARROW | {"objective": "mapo", "epochs": 2, "batch_size": 2}
    dev = cities.with_name("one.jsonl")
    dev.write_text(cities.read_text().splitlines()[0])
    plain = denota.train(cities, tmp_path / "plain", dev=dev, **settings).path
    traced = denota.train(cities, tmp_path / "traced", dev=dev, score_every=1, **settings).path
    updates = [json.loads(line)["update"] for line in (traced / "metrics.jsonl").read_text().splitlines()]
    assert updates == list(range(1, len(updates) + 1))
    assert len(updates) > 2
    assert manifest(plain) == manifest(traced)


def test_an_objective_can_be_added_from_outside_as_the_docs_show(cities, tmp_path, monkeypatch):
    monkeypatch.setattr(objectives, "OBJECTIVES", dict(objectives.OBJECTIVES))
    exec(re.search(r"```python fragment\n(.*?)```", (DOCS / "methods.md").read_text(), re.DOTALL)[1], {})
    model = denota.train(cities, tmp_path / "model", objective="tempered", **QUICK)
    assert model.ask(cities.with_name("cities.csv"), "How large is Nice?").answer == ["72"]


def test_every_setting_is_documented():
    page = (DOCS / "training.md").read_text()
    assert [name for name in Settings.model_fields if f"`{name}`" not in page] == []


def test_a_hugging_face_folder_can_be_the_encoder(cities, tmp_path):
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "population", "large", "country", "area", "city"]
    BertTokenizer(vocab={word: number for number, word in enumerate(words)}).save_pretrained(
        tmp_path / "bert"
    )
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(words), **sizes)).save_pretrained(tmp_path / "bert")
    model = denota.train(cities, tmp_path / "model", **QUICK | {"encoder": str(tmp_path / "bert")})
    assert manifest(model.path)["blueprint"]["embedding"] == 16
    assert model.ask(cities.with_name("cities.csv"), "How large is Nice?").answer == ["72"]


KILLED_RUN = """
import json, os, signal, sys
import denota
from denota.learning.learner import Learner

def learn_and_die(learner, learn=Learner.learn):
    for mass in learn(learner):
        if learner.update == 9:
            os.kill(os.getpid(), signal.SIGKILL)
        yield mass

Learner.learn = learn_and_die
denota.train(sys.argv[1], sys.argv[2], checkpoint_seconds=0, **json.loads(sys.argv[3]))
"""


def test_a_killed_run_resumes_to_the_same_model(cities, tmp_path):
    """`mapo-bt` has the most to save: buffers, explored prefixes, and two networks with their optimisers."""
    settings = NARROW | {"objective": "mapo-bt", "epochs": 4, "batch_size": 6, "back_translator_epochs": 20}
    settings["back_translation_weight"] = 0.5
    command = [sys.executable, "-c", KILLED_RUN, cities, tmp_path / "killed", json.dumps(settings)]
    assert subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "7"}).returncode == -signal.SIGKILL
    checkpoint = load_checkpoint(tmp_path / "killed")
    assert checkpoint.update == 8
    assert "translator" in checkpoint.tensors
    assert all(checkpoint.explored)
    half_written = tmp_path / "killed" / ".0123456789ab.checkpoint.safetensors"
    half_written.write_bytes(b"\0")

    denota.train(cities, tmp_path / "killed", resume=True, **settings)
    denota.train(cities, tmp_path / "unbroken", **settings)
    for name in ("killed", "unbroken"):
        assert load_checkpoint(tmp_path / name).update == 12
    assert manifest(tmp_path / "killed") == manifest(tmp_path / "unbroken")
    assert load_checkpoint(tmp_path / "killed").explored == load_checkpoint(tmp_path / "unbroken").explored
    assert not half_written.exists()


def test_buffers_keep_their_programs_when_the_linker_numbers_its_items_anew(cities, tmp_path, monkeypatch):
    settings = NARROW | {"epochs": 2}
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        interrupt_at(patch, 1)
        denota.train(cities, tmp_path, **settings)
    before = load_checkpoint(tmp_path).buffers
    link = TableWorld.link
    monkeypatch.setattr(
        TableWorld, "link", lambda *given: replace(context := link(*given), items=context.items[::-1])
    )
    denota.train(cities, tmp_path, resume=True, **settings)
    after = load_checkpoint(tmp_path).buffers
    assert after != before
    assert [[own.text for own in buffer] for buffer in after] == [
        [own.text for own in buffer] for buffer in before
    ]


def test_resuming_refuses_a_change_by_name(tmp_path, monkeypatch):
    examples, out, settings = table_examples(tmp_path), tmp_path / "run", NARROW | {"epochs": 3}
    interrupt_at(monkeypatch, 1)
    with pytest.raises(KeyboardInterrupt):
        denota.train(examples, out, **settings)
    before = {path: path.read_bytes() for path in out.iterdir()}

    with pytest.raises(denota.InputError, match="there is a run here already"):
        denota.train(examples, out, **settings)
    with pytest.raises(denota.InputError, match="seed changed from 0 to 5"):
        denota.train(examples, out, resume=True, seed=5, **settings)
    table = tmp_path / "cities.csv"
    table.write_text(table.read_text().replace("709", "710"))
    with pytest.raises(denota.InputError, match="examples changed"):
        denota.train(examples, out, resume=True, **settings)
    examples.write_text("".join(table_examples(tmp_path).read_text().splitlines(True)[1:]))
    with pytest.raises(denota.InputError, match=r"examples changed from 18 .* to 17"):
        denota.train(examples, out, resume=True, **settings)
    assert {path: path.read_bytes() for path in out.iterdir()} == before

    (out / "checkpoint.safetensors").write_bytes(before[out / "checkpoint.safetensors"][:-9])
    with pytest.raises(denota.InputError, match="damaged checkpoint"):
        denota.train(table_examples(tmp_path), out, resume=True, **settings)


@pytest.mark.parametrize("resume", [False, True])
def test_nothing_is_overwritten(trained, cities, tmp_path, resume):
    with pytest.raises(denota.InputError, match="finished model"):
        denota.train(cities, trained.path, resume=resume, **NARROW)
    theirs = tmp_path / "settings.json"
    theirs.write_text('{"theme": "dark"}')
    with pytest.raises(denota.InputError, match="not empty"):
        denota.train(cities, tmp_path, resume=resume, **NARROW)
    with pytest.raises(denota.InputError, match="cannot write"):
        denota.train(cities, theirs, resume=resume, **NARROW)
    assert list(tmp_path.iterdir()) == [theirs]
    assert theirs.read_text() == '{"theme": "dark"}'


def test_two_runs_cannot_share_a_folder(cities, tmp_path, monkeypatch):
    monkeypatch.setattr(Learner, "learn", lambda _: denota.train(cities, tmp_path, resume=True, **NARROW))
    with pytest.raises(denota.InputError, match="another run is using this folder"):
        denota.train(cities, tmp_path, **NARROW)


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("epoks = 3", r"run\.toml: epoks: there is no such setting"),
        ("epochs = -1", r"run\.toml: epochs: .*greater than or equal to 0"),
        ("epochs = ", "not valid TOML"),
        ('objective = "ppo"', "unknown objective 'ppo': choose from reinforce"),
        ('device = "abacus"', "device abacus"),
        ('actors = 2\nscheduler = "tcp://127.0.0.1:1"', "not both"),
        ("curriculum_epochs = 1", "is for graphs"),
        ('objective = "reinforce"\nreranker = true', "reinforce keeps none"),
        ('shares = { "other.jsonl" = 2 }', r"other\.jsonl, which is not among"),
        ('shares = { "cities.jsonl" = 0 }', "no examples left"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(cities, tmp_path, toml, message):
    (tmp_path / "run.toml").write_text(toml)
    with pytest.raises(denota.InputError, match=message):
        denota.train(cities, tmp_path / "run", config=tmp_path / "run.toml", **NARROW)
    assert not (tmp_path / "run").exists()


def test_examples_that_cannot_be_learned_from_are_refused(trained, cities, tmp_path):
    films = graph_examples(tmp_path)
    with pytest.raises(denota.InputError, match="both tables and graphs"):
        denota.train([cities, films], tmp_path / "run", **NARROW)
    with pytest.raises(denota.InputError, match="about a table, not a graph"):
        denota.train(films, tmp_path / "run", init=trained.path)
    hopeless = write_lines(films, [{"question": "Who wrote Ember?", "graph": "films.txt", "answer": ["Zed"]}])
    with pytest.raises(denota.InputError, match="nothing to learn from"):
        denota.train(hopeless, tmp_path / "run", **NARROW)
