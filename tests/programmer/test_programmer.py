import json
from dataclasses import replace
from itertools import permutations
from random import Random

import numpy as np
import pytest
import torch
from learning.tiny import NARROW, graph_examples, table_examples
from learning.toy import every_path, example, toy

import denota
from denota.datasets.examples import read_examples
from denota.learning.bundled import bundled_encoder
from denota.learning.learner import Learner
from denota.learning.problems import Problem
from denota.learning.settings import Settings
from denota.programmer import folder
from denota.programmer.decoding import beam_search, sample
from denota.programmer.encoder import PIECES, TOKENIZER, WORDS, Encoder, unit
from denota.programmer.export import export, load_weights
from denota.programmer.network import Network
from denota.programmer.policy import Policy
from denota.programmer.pretrained import stored_pieces, with_words
from denota.programmer.runtime import Programmer
from denota.programmer.sessions import Session
from denota.programmer.trees import graft, grow_tree
from denota.sources import Worlds
from denota.training.start import start

EXAMPLES = {"table": table_examples, "graph": graph_examples}


def untrained(kind, tmp_path, **settings):
    """A featurizer, a network in which no weight is zero, and computers for questions of two lengths."""
    featurizer, network, *_ = start(kind, None, Settings(**NARROW | settings))
    with torch.no_grad():
        for weights in network.parameters():
            weights += 0.05 * torch.randn_like(weights)
    first, second = read_examples(EXAMPLES[kind](tmp_path))[:2]
    examples = [first, replace(second, question=f"Please tell me, for 2 or 3 reasons: {second.question}")]
    return (
        featurizer,
        network.eval(),
        [Problem(own, Worlds()(own), featurizer.blueprint).computer for own in examples],
    )


@pytest.mark.parametrize(("kind", "encoder"), [("table", "default"), ("table", "gru"), ("graph", "lstm")])
@torch.no_grad()
def test_the_export_agrees_with_torch_and_holds_every_weight(tmp_path, kind, encoder):
    featurizer, network, computers = untrained(kind, tmp_path, encoder=encoder, max_expressions=2)
    blueprint = featurizer.blueprint
    graphs = export(network, blueprint)
    programmer = Programmer(folder.Stored(blueprint, graphs, featurizer.encoder.files, {}))
    policy = Policy(network, featurizer, [featurizer.inputs(computer) for computer in computers])
    for computer, expected in zip(computers, beam_search(policy, computers, 40), strict=True):
        beam = programmer.write(computer, 40, 0.0)
        assert len(beam) > 1
        assert [draft.actions for draft in beam] == [draft.actions for draft in expected]
        scores = [draft.log_probability for draft in expected]
        assert [draft.log_probability for draft in beam] == pytest.approx(scores, abs=1e-3)
    copy = Network(blueprint)
    load_weights(copy, graphs)
    assert all(map(torch.equal, copy.parameters(), network.parameters()))


@pytest.mark.parametrize("kind", EXAMPLES)
@torch.no_grad()
def test_decoding_a_tree_and_a_grafted_tree_give_a_program_one_probability(tmp_path, kind):
    featurizer, network, computers = untrained(kind, tmp_path)
    policy = Policy(network, featurizer, [featurizer.inputs(computer) for computer in computers])
    sampled = sample(policy, computers, [[{}] * 12] * 2, np.random.default_rng(0))
    expected = [draft.log_probability for drafts in sampled for draft in drafts]
    programs = [
        (own, [draft.actions for draft in drafts]) for own, drafts in zip(computers, sampled, strict=True)
    ]
    for cut in (0, 5, 12):
        trees = [graft(grow_tree(own, paths[:cut]), grow_tree(own, paths[cut:])) for own, paths in programs]
        assert policy.of_programs(trees).tolist() == pytest.approx(expected, abs=1e-3)


@torch.no_grad()
def test_a_wide_beam_is_every_program_in_order():
    actor, network = toy()
    question = example("join 2 and 3", 5)
    problem = actor.problem(question)
    policy = Policy(network, actor.featurizer, [actor.featurizer.inputs(problem.computer)])
    programs = [path.actions for path in every_path(problem) if problem.computer.program_of(path.actions)]
    scores = policy.of_programs([grow_tree(problem.computer, programs)])
    (beam,) = beam_search(policy, [problem.computer], 1000)
    assert [draft.actions for draft in beam] == [programs[place] for place in scores.argsort(descending=True)]


def test_variables_are_told_apart_by_their_keys(monkeypatch):
    """Both numbers are loaded in the question's order, and its wording says which to subtract."""
    actor, network = toy(("load", "subtract"), 3, objective="mml")

    def lesson(question):
        problem = actor.problem(question)
        first = problem.computer.first_item
        paths = [path for path in every_path(problem) if path.reward and len(path.actions) == 8]
        return actor.prepare(question, tuple(path for path in paths if path.actions[1] == first))

    def lessons(numbers):
        return [
            lesson(own)
            for a, b in permutations(numbers, 2)
            for own in (example(f"lower {a} by {b}", a - b), example(f"take {a} from {b}", b - a))
        ]

    training, unseen = lessons([2, 7, 19]), lessons([3, 11, 40, 65])
    learner = Learner(actor, network, training, [1.0] * len(training), 100, 0.01)
    list(learner.learn())
    assert learner.score(unseen) == 1

    step, random = Policy.step, np.random.default_rng(0)

    def step_with_shuffled_keys(policy, arguments):
        keys = arguments["variables"].copy()
        keys[..., :2] = random.permuted(keys[..., :2], axis=-1)
        return step(policy, {**arguments, "variables": keys})

    monkeypatch.setattr(Policy, "step", step_with_shuffled_keys)
    assert learner.score(unseen) < 0.75


@pytest.mark.parametrize(("kind", "name"), [("table", "population"), ("graph", "directed by")])
@pytest.mark.parametrize("name_embeddings", [True, False])
def test_a_name_has_its_meaning_or_else_a_fixed_random_vector(tmp_path, kind, name, name_embeddings):
    featurizer, _, computers = untrained(kind, tmp_path, name_embeddings=name_embeddings)
    vectors = []
    for computer in computers:
        batch = featurizer.batch([featurizer.inputs(computer)])
        place = [item.phrase.lower() for item in computer.context.items].index(name)
        vectors.append(batch["vectors"][batch["phrases"][0, place]])
    assert vectors[0] @ vectors[1] == pytest.approx(1)
    assert vectors[0] @ featurizer.encoder.embed(name) == pytest.approx(int(name_embeddings), abs=0.2)


def test_names_by_word_cost_no_run_of_the_transformer(tmp_path, monkeypatch):
    featurizer, _, computers = untrained("graph", tmp_path, encoder="default", names_by_word=True)
    inputs = featurizer.inputs(computers[0])
    expected = unit(featurizer.encoder.embed("release") + featurizer.encoder.embed("year"))
    monkeypatch.setattr(Session, "__call__", lambda *_: pytest.fail("the transformer ran"))
    batch = featurizer.batch([inputs._replace(phrases=["whose release year is", *inputs.phrases[1:]])])
    assert batch["vectors"][batch["phrases"][0, 0]] == pytest.approx(expected, abs=1e-6)


def test_anonymising_hides_which_entity_is_asked_about(tmp_path):
    featurizer, _, computers = untrained("graph", tmp_path, anonymise=True)
    assert featurizer.inputs(computers[0]).words == ["who", "directed", "entity", "?"]


def test_a_damaged_model_folder_is_refused(tmp_path):
    featurizer, *_ = untrained("table", tmp_path)
    stored = folder.Stored(featurizer.blueprint, {"reader.onnx": b"graph"}, {"pieces.npz": b"pieces"}, {})
    folder.save(stored, tmp_path / "model")
    assert folder.load(tmp_path / "model").graphs == stored.graphs
    (tmp_path / "model" / "reader.onnx").write_bytes(b"grape")
    with pytest.raises(denota.InputError, match=r"reader\.onnx: damaged model"):
        denota.load(tmp_path / "model")


def test_a_ready_word_has_the_vector_that_the_transformer_gives_it():
    files = bundled_encoder(contextual=True)
    ready = Encoder(files)
    computed = Encoder({name: data for name, data in files.items() if name != WORDS})
    words = Random(0).sample(sorted(json.loads(files[TOKENIZER])["model"]["vocab"]), 60)
    for text in [*words, "?", "1998", "Paris", "zyxwv", "home team", "[CLS]"]:
        assert ready.embed(text) @ computed.embed(text) > 0.99, text  # int8 rounds apart across processors
    assert not ready.embed("").any()


def test_ready_words_are_looked_up_whatever_the_other_files_say():
    files = bundled_encoder(contextual=False)
    prepared = with_words(files)
    assert Encoder(prepared).embed("river") @ Encoder(files).embed("river") > 0.9999
    noise = stored_pieces(np.random.default_rng(0).normal(size=(30_522, 384)))
    assert Encoder(prepared | {PIECES: noise}).embed("river") @ Encoder(files).embed("river") > 0.9999
