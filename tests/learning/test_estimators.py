"""Actors and objectives, against exact results on a space of programs that is small enough to list."""

from collections import Counter
from functools import cache
from itertools import permutations

import numpy as np
import pytest
import torch
from learning.toy import every_path, example, toy

from denota.learning.drawing import Space, draw
from denota.learning.learner import Learner
from denota.learning.memory import Program, remember, visit
from denota.programmer.policy import Policy
from denota.programmer.trees import grow_tree

QUESTION = example("join 2 and 3", 5)
BATCHES, BATCH = 20, 150


class Known:
    """The toy's question with every path listed, and one of its rewarded programs outside the buffer."""

    def __init__(self, **settings):
        self.actor, self.network = toy(**settings)
        self.problem = self.actor.problem(QUESTION)
        self.paths = every_path(self.problem)
        self.rewarded = sorted(
            (path for path in self.paths if path.reward), key=lambda path: len(path.actions)
        )
        buffer = tuple(self.rewarded[1:]) if self.actor.objective.uses_buffer else ()
        self.lesson = self.actor.prepare(QUESTION, buffer)
        # Until the rewarded programs are likely, a mistake in the weight of either part would hardly show.
        optimiser = torch.optim.SGD(self.network.parameters(), 0.01)
        while (chances := self.chances()[[self.paths.index(own) for own in self.rewarded[:2]]]).min() < 0.2:
            optimiser.zero_grad()
            (-chances.log().sum()).backward()
            optimiser.step()

    def policy(self, count=1):
        return Policy(self.network, self.actor.featurizer, [self.lesson.inputs] * count)

    def chances(self):
        tree = grow_tree(self.problem.computer, [path.actions for path in self.paths])
        return self.policy().of_programs([tree]).exp()

    def gradient(self, of):
        parts = torch.autograd.grad(of, list(self.network.parameters()), materialize_grads=True)
        return torch.cat([part.flatten() for part in parts]).double().numpy()


@cache
def estimate(objective, samples, clip=0.0):
    """The squared error of the mean gradient, and the variance of that mean, as shares of the exact one."""
    known = Known(objective=objective, samples=samples, clip=clip, exploration=False)
    exact = known.gradient(known.chances() @ torch.tensor([path.reward for path in known.paths]))
    actor = known.actor
    learner = Learner(actor, known.network, [known.lesson], [1.0], 1, 0.0)
    gradients = []
    for seed in range(BATCHES):
        log_probability, questions = learner.weigh(
            actor.act(known.network, [known.lesson] * BATCH, 0, [seed])
        )
        weights = np.concatenate([actor.objective.weights(own, actor.settings) for own in questions])
        gradients.append(known.gradient(log_probability @ torch.tensor(weights).float() / BATCH))
    error, variance = np.mean(gradients, 0) - exact, np.var(gradients, 0, ddof=1).sum() / BATCHES
    return error @ error / (exact @ exact), variance / (exact @ exact)


def test_the_space_has_dead_ends_and_its_chances_add_up():
    known = Known()
    assert any(known.problem.computer.program_of(path.actions) is None for path in known.paths)
    assert known.chances().sum().item() == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("objective", ["reinforce", "mapo"])
def test_the_mean_gradient_is_the_exact_gradient_of_expected_reward(objective):
    error, variance = estimate(objective, 2)
    assert error < 5 * variance < 0.15**2


def test_that_check_notices_the_bias_of_clipping():
    error, variance = estimate("mapo", 2, clip=0.5)
    assert error > 20 * variance


def test_mapo_varies_less_than_reinforce_with_as_many_samples():
    assert estimate("mapo", 2)[1] < 0.8 * estimate("reinforce", 2)[1]


def test_samples_follow_the_policy_outside_the_buffer_and_inside_it():
    known, count = Known(objective="mapo", samples=4), 1500
    buffer = tuple(known.paths[::3])
    lesson = known.actor.prepare(QUESTION, buffer)
    spaces = [Space(known.problem.computer, buffer, lesson.tree, None)] * count
    with torch.no_grad():
        drawn = draw("outside", known.policy(count), spaces, known.actor.settings, np.random.default_rng(0))
        chances = known.chances().numpy()
    is_inside = np.array([path in buffer for path in known.paths])
    for among, seen in (
        (~is_inside, Counter(draft.actions for own in drawn for draft in own.drafts)),
        (is_inside, Counter(buffer[own.inside].actions for own in drawn)),
    ):
        expected = chances * among / chances[among].sum() * seen.total()
        counts = np.array([seen[path.actions] for path in known.paths])
        assert not counts[~among].any()
        assert (abs(counts - expected) <= 4 * np.sqrt(expected) + 1).all()


def test_exploration_visits_every_path_exactly_once():
    known, visited, explored = Known(objective="mapo"), [], frozenset()
    computer, random = known.problem.computer, np.random.default_rng(0)
    for _ in range(len(known.paths) + 2):
        space = Space(computer, known.lesson.buffer, known.lesson.tree, explored)
        with torch.no_grad():
            (drawn,) = draw("outside", known.policy(), [space], known.actor.settings, random)
        if drawn.scout:
            visited.append(drawn.scout.actions)
            explored = visit(explored, computer, drawn.scout.actions)
    assert sorted(visited) == sorted(path.actions for path in known.paths)
    assert explored == {(option,) for option in computer.start().options}


@pytest.mark.parametrize("exploration", [True, False])
def test_only_exploration_finds_every_rewarded_program(exploration):
    actor, network = toy(objective="mapo", warm_start=False, exploration=exploration)
    question = example("join 2 and 3", 7)
    paths = every_path(actor.problem(question))
    learner = Learner(actor, network, [actor.prepare(question)], [1.0], len(paths), 0.03)
    list(learner.learn())
    found = {program.actions for program in learner.lessons[0].buffer}
    assert (found == {path.actions for path in paths if path.reward}) == exploration


@pytest.mark.parametrize(
    ("objective", "settings"),
    [
        ("reinforce", {}),
        ("reinforce", {"reinforce_over": "beam"}),
        ("mml", {}),
        ("hard-em", {}),
        ("iml", {}),
        ("iml", {"iml_keeps": "best"}),
        ("augmented-reinforce", {}),
        ("mapo", {}),
        ("mml-prior", {}),
    ],
)
def test_a_task_is_learned_from_a_cold_start(objective, settings):
    actor, network = toy(expressions=1, objective=objective, warm_start=False, **settings)

    def lessons(numbers):
        return [
            actor.prepare(own)
            for a, b in permutations(numbers, 2)
            for own in (example(f"sum {a} with {b}", a + b), example(f"double {a} not {b}", 2 * a))
        ]

    training, unseen = lessons([2, 6, 14]), lessons([10, 36, 58])
    assert not any(lesson.buffer for lesson in training)
    learner = Learner(actor, network, training, [1.0] * len(training), 60, 0.005)
    assert learner.score(unseen) < 0.6
    list(learner.learn())
    assert learner.score(unseen) > 0.9


def test_a_buffer_keeps_the_highest_reward_best_first_and_within_its_size():
    half, long, short, likely = (
        Program((1,), 0.5, 9.0),
        Program((2, 2), 1.0, 0.0),
        Program((3,), 1.0, 0.0),
        Program((4, 4, 4), 1.0, 1.0),
    )
    assert remember((), [Program((5,), 0.0, 0.0), half], 2) == (half,)
    assert remember((half, long), [long, short, likely], 2) == (likely, short)
