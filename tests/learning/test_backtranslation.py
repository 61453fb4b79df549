import copy
import json
import subprocess
import sys

import numpy as np
import pytest
import torch
from learning.tiny import NARROW, manifest, table_examples
from learning.toy import every_path, example, toy

import denota
from denota.language.programs import parse
from denota.learning.actor import Experience
from denota.learning.backtranslation.consensus import consensus
from denota.learning.backtranslation.reranker import Reranker
from denota.learning.backtranslation.reward import Resemblance, corpus_bleu
from denota.learning.backtranslation.subwords import Pair, Subwords, spell
from denota.learning.backtranslation.translator import BackTranslator
from denota.learning.learner import Learner
from denota.learning.settings import Settings
from denota.programmer.policy import Policy
from denota.programmer.trees import grow_tree

WORDINGS = {"Area": "how large is {}?", "Population": "how many people live in {}?"}
TOWNS = b"City,Area,Population\nZarvik,1,2\nMolteno,3,4\n"


def lookup(city, column):
    return f"where all rows | {city} | City ; select v0 | {column}"


@pytest.fixture(scope="module")
def pretrained():
    """It has learned from made-up names, none of which is in `TOWNS`."""
    random = np.random.default_rng(0)
    names = ["".join(random.choice(list("abeiklmnortvz"), 6)) for _ in range(160)]
    pairs = [Pair(lookup(name, key), text.format(name)) for name in names for key, text in WORDINGS.items()]
    return BackTranslator.pretrained(pairs, Settings(back_translator_epochs=10), {})


def test_pretraining_learns_to_word_programs_and_to_copy_new_names(pretrained):
    translator, quality = pretrained
    assert quality.bleu > 0.85
    assert quality.greedy_bleu > 0.85
    programs = [lookup("Zarvik", "Population"), lookup("Molteno", "Area"), lookup("Zarvik", "Population")]
    questions = ["how many people live in zarvik ?", "how large is molteno ?"]
    assert translator.generate(programs) == translator.write(programs, seed=0) == [*questions, questions[0]]


def test_consensus_is_the_sample_most_like_the_others_and_not_the_commonest():
    samples = [
        "who won ?",
        "who won ?",
        "who won the race ?",
        "who won the last race ?",
        "name the last race",
    ]
    assert consensus(["", "the the the the the the", *samples]) == "who won the last race ?"
    assert consensus(["", ""]) == ""


def test_an_update_follows_the_weights(pretrained):
    translator = copy.deepcopy(pretrained[0])
    pairs = [Pair(lookup("Zarvik", "Area"), text) for text in ("size of Zarvik", "Zarvik covers what?")]
    before = translator.log_probabilities(pairs)
    translator.learn(pairs, np.zeros(2))
    assert translator.log_probabilities(pairs) == before
    translator.learn(pairs, np.array([0.0, 1.0]))
    unweighted, weighted = np.subtract(translator.log_probabilities(pairs), before)
    assert weighted > max(unweighted, 0)


def test_the_export_agrees_with_torch_and_prefers_the_program_that_was_meant(pretrained):
    translator, world, question = pretrained[0], denota.read(TOWNS), "How large is Molteno?"
    texts = [
        '(where all "Molteno" [City]) (select v0 [Area])',
        '(where all "Molteno" [City]) (select v0 [Population])',
        '(where all "Zarvik" [City]) (select v0 [Area])',
        "(select all [Area])",
    ]
    programs = [parse(text, world.language, world.bind) for text in texts]
    assert spell(programs[0]) == lookup("Molteno", "Area")
    reranker = Reranker(translator.export())
    scores = reranker.log_probabilities(question, programs)
    in_torch = translator.log_probabilities([Pair(spell(program), question) for program in programs])
    assert scores == pytest.approx(in_torch, abs=1e-3)
    assert scores[0] > max(scores[1:]) + 2
    assert reranker.log_probabilities(question, programs[3:]) == pytest.approx(scores[3:], abs=1e-3)


def test_subwords_lose_no_character():
    subwords = Subwords.learned_from(["plain words"])
    assert subwords.normalised("Ёж, 東 Straße?") == "еж , 東 straße ?"


def test_the_reward_has_three_parts():
    real = "how large is oslo ?"
    same, near, paraphrase, unrelated, empty = Resemblance()(
        [real, "how big is oslo ?", "area of norway's capital", "seven purple spoons", ""], [real] * 5
    )
    bleu = (4 / 5 * 2 / 4) ** 0.5
    assert corpus_bleu(["how big is oslo ?"], [real]) == pytest.approx(bleu)
    assert same == pytest.approx(1 + 0.1 + 0.01, abs=1e-4)
    assert bleu + 0.08 < near < bleu + 0.11
    assert 0.1 > paraphrase > unrelated + 0.01
    assert unrelated > 0.01 / 3
    assert empty == 0


@pytest.mark.parametrize("objective", ["mapo", "mapo-bt"])
def test_a_wrong_program_with_a_good_reconstruction_moves_both_models(pretrained, objective):
    actor, network = toy(objective=objective, warm_start=False)
    lesson = actor.prepare(example("join 2 and 3", 99))
    problem = actor.problem(lesson.example)
    wrong = every_path(problem)[0]
    tree = grow_tree(problem.computer, [wrong.actions])
    pair = Pair(lookup("Zarvik", "Area"), "how big is Zarvik?")
    actor.act = lambda *_: [Experience(lesson, [wrong], 0, tree, [(0, pair)])]
    learner = Learner(actor, network, [lesson], [1.0], 1, 0.001)
    translator = copy.deepcopy(pretrained[0])
    learner.back_translator = translator if objective == "mapo-bt" else None

    @torch.no_grad()
    def scores():
        parser = Policy(network, actor.featurizer, [lesson.inputs]).of_programs([tree]).item()
        return np.array([parser, *translator.log_probabilities([pair])])

    before = scores()
    list(learner.learn())
    assert wrong.reward == 0
    assert list(scores() - before > 0.01) == [objective == "mapo-bt"] * 2


def test_actors_offer_each_whole_sample_and_one_buffered_program_for_back_translation():
    actor, network = toy(objective="mapo-bt", samples=20)
    question = example("join 2 and 3", 5)
    problem = actor.problem(question)
    buffer = tuple(path for path in every_path(problem) if path.reward)
    (experience,) = actor.act(network, [actor.prepare(question, buffer)], 0, [0])
    written = [problem.computer.program_of(program.actions) for program in experience.programs]
    inside, *outside = (place for place, _ in experience.pairs)
    assert inside < len(buffer)
    assert outside == [place for place in range(len(buffer), len(written)) if written[place]]
    assert all(pair == (spell(written[place]), question.question) for place, pair in experience.pairs)


ASK = """
import json, sys
from datetime import date
import denota
from denota.answering.signs import signs

answerer = denota.load(sys.argv[1]).answerer("table")
candidates = answerer.candidates(denota.read(sys.argv[2]), "How large is Nice?", date.today(), True)
print(json.dumps([[row["reconstruction_gap"] for row in signs(candidates)[:-1]], "torch" in sys.modules]))
"""


def test_a_reranker_is_stored_used_without_torch_and_kept_by_later_runs(tmp_path):
    examples = table_examples(tmp_path)
    denota.train(
        examples,
        tmp_path / "first",
        epochs=12,
        learning_rate=0.01,
        reranker=True,
        back_translator_epochs=5,
        **NARROW,
    )
    command = [sys.executable, "-c", ASK, tmp_path / "first", tmp_path / "cities.csv"]
    gaps, needed_torch = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert min(gaps) == 0 < max(gaps)
    assert not needed_torch

    denota.train(examples, tmp_path / "kept", init=tmp_path / "first", epochs=0)
    assert manifest(tmp_path / "kept") == manifest(tmp_path / "first")
    denota.train(
        examples,
        tmp_path / "tuned",
        init=tmp_path / "first",
        epochs=0,
        reranker=True,
        back_translator_epochs=1,
    )
    first, tuned = (manifest(tmp_path / name)["graphs"]["crc32"] for name in ("first", "tuned"))
    assert [name for name in first if first[name] != tuned[name]] == ["back-translator.onnx"]
