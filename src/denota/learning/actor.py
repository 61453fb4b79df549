"""The actor: all the work on examples that needs their worlds. It keeps nothing but caches."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from denota.datasets.examples import Example
from denota.language.computer import Actions, Computer
from denota.learning.memory import Buffer, Explored, Program, remember, unexplored, visit
from denota.learning.objectives import objective_of
from denota.learning.problems import OpenWorld, Problem
from denota.learning.search import prior
from denota.learning.settings import Settings
from denota.programmer.decoding import Draft, beam_search, sample
from denota.programmer.features import Featurizer, Inputs
from denota.programmer.network import Network
from denota.programmer.policy import Policy
from denota.programmer.trees import Tree, grow_tree

Shares = Mapping[Actions, Mapping[int, float]]

SCORING_BEAM, SCORING_FLOOR = 3, 0.2


class Lesson(NamedTuple):
    """An example with what the learner remembers of it."""

    example: Example
    inputs: Inputs
    buffer: Buffer
    tree: Tree
    """The buffer's."""
    explored: Explored = frozenset()


class Experience(NamedTuple):
    """What one update learns from one example."""

    lesson: Lesson
    """With anything newly found or explored."""
    programs: Sequence[Program]
    """The buffer's programs and then the drawn ones."""
    buffered: int
    tree: Tree


class Actor:
    def __init__(self, settings: Settings, featurizer: Featurizer, open_world: OpenWorld) -> None:
        self.settings = settings
        self.objective = objective_of(settings)
        self.featurizer = featurizer
        self.open_world = open_world

    def problem(self, example: Example) -> Problem:
        return Problem(example, self.open_world(example), self.featurizer.blueprint)

    def prepare(self, example: Example, buffer: Buffer | None = None) -> Lesson:
        """Without a `buffer`, the warm start fills one."""
        settings, problem = self.settings, self.problem(example)
        if buffer is None:
            is_warm = settings.warm_start and self.objective.uses_buffer
            found = problem.warm_start(settings.search_steps, settings.buffer_size) if is_warm else []
            buffer = remember((), found, settings.buffer_size)
        return Lesson(
            example, self.featurizer.inputs(problem.computer), buffer, _tree(problem.computer, buffer)
        )

    @torch.no_grad()
    def act(
        self, network: Network, lessons: Sequence[Lesson], epoch: int, seed: Sequence[int]
    ) -> list[Experience]:
        """Decode as the objective asks, run the programs, and add the rewarded ones to the buffers."""
        is_early = epoch < self.settings.curriculum_epochs
        if self.objective.draws == "nothing" and not is_early:
            return [Experience(lesson, lesson.buffer, len(lesson.buffer), lesson.tree) for lesson in lessons]
        problems = [self.problem(lesson.example) for lesson in lessons]
        computers = [problem.first_lesson if is_early else problem.computer for problem in problems]
        policy = Policy(network.eval(), self.featurizer, [lesson.inputs for lesson in lessons])
        # In the curriculum's first stage the policy is another distribution, over fewer programs.
        buffers = [
            tuple(own for own in lesson.buffer if not is_early or computer.program_of(own.actions))
            for lesson, computer in zip(lessons, computers, strict=True)
        ]
        drawn, scouts = self._draw(policy, computers, lessons, buffers, is_early, np.random.default_rng(seed))

        experiences = []
        for lesson, problem, computer, buffer, drafts, scout in zip(
            lessons, problems, computers, buffers, drawn, scouts, strict=True
        ):
            programs = [*buffer, *(_scored(draft, problem) for draft in drafts)]
            if self.objective.uses_buffer:
                found = [*programs, *([_scored(scout, problem)] if scout else [])]
                lesson = self._remember(lesson, problem.computer, found)
            if scout:
                lesson = lesson._replace(explored=visit(lesson.explored, computer, scout.actions))
            experiences.append(Experience(lesson, programs, len(buffer), _tree(computer, programs)))
        return experiences

    @torch.no_grad()
    def rewards(self, network: Network, lessons: Sequence[Lesson]) -> list[float]:
        """What each example's likeliest program earns."""
        problems = [self.problem(lesson.example) for lesson in lessons]
        policy = Policy(network.eval(), self.featurizer, [lesson.inputs for lesson in lessons])
        beams = beam_search(policy, [problem.computer for problem in problems], SCORING_BEAM, SCORING_FLOOR)
        return [
            problem.reward(beam[0].state.program if beam else None)
            for problem, beam in zip(problems, beams, strict=True)
        ]

    def _draw(
        self,
        policy: Policy,
        computers: Sequence[Computer],
        lessons: Sequence[Lesson],
        buffers: Sequence[Buffer],
        is_early: bool,
        random: np.random.Generator,
    ) -> tuple[list[list[Draft]], list[Draft | None]]:
        """For each example, the programs to learn from, and one from systematic exploration."""
        settings, draws = self.settings, self.objective.draws
        no_scouts: list[Draft | None] = [None] * len(lessons)
        if draws == "nothing":
            return [[] for _ in lessons], no_scouts
        if draws == "beam":
            return beam_search(policy, computers, settings.beam_size), no_scouts
        count = settings.samples or (1 if draws == "outside" else 5)
        remaining: list[list[Shares]] = [[{}] * count for _ in lessons]
        if draws == "outside":
            trees = [lesson.tree for lesson in lessons]
            if is_early:
                trees = [_tree(*pair) for pair in zip(computers, buffers, strict=True)]
            scores = policy.of_actions(trees).double().cpu().numpy()
            remaining = [[_outside(*own)] * count for own in zip(buffers, trees, scores, strict=True)]
        explores = draws == "outside" and settings.exploration and not is_early
        if explores:
            remaining = [
                [*own, unexplored(lesson.explored)] for own, lesson in zip(remaining, lessons, strict=True)
            ]
        sampled = sample(policy, computers, remaining, random)
        drawn = [[draft for draft in own[:count] if draft] for own in sampled]
        return drawn, [own[count] for own in sampled] if explores else no_scouts

    def _remember(self, lesson: Lesson, computer: Computer, found: Sequence[Program]) -> Lesson:
        """A program of the curriculum's first stage has the same actions in the whole language."""
        buffer = remember(lesson.buffer, found, self.settings.buffer_size)
        return (
            lesson
            if buffer == lesson.buffer
            else lesson._replace(buffer=buffer, tree=_tree(computer, buffer))
        )


def _scored(draft: Draft, problem: Problem) -> Program:
    program = draft.state.program
    reward = problem.reward(program)
    return Program(draft.actions, reward, prior(program, problem.context) if program and reward else 0.0)


def _tree(computer: Computer, programs: Sequence[Program]) -> Tree:
    return grow_tree(computer, [program.actions for program in programs])


def _outside(buffer: Buffer, tree: Tree, scores: NDArray[np.float64]) -> Shares:
    """For each choice on the way to a buffered program, the share of the probability below it that lies
    outside the buffer. Sampling with these is exactly sampling from q(z | z not in the buffer)."""
    shares: dict[Actions, dict[int, float]] = {}
    edges = {(node, action): program for program, node, action in tree.choices.tolist()}
    children = {
        (parent, last): child
        for child, (parent, last) in enumerate(zip(tree.parents.tolist(), tree.last.tolist(), strict=True))
        if child
    }
    left = np.where(tree.allowed, np.exp(scores[: len(tree.parents), : tree.allowed.shape[1]]), 0.0)
    for (node, action), program in sorted(edges.items(), reverse=True):  # children before their parents
        share = left[children[node, action]].sum() if (node, action) in children else 0.0
        left[node, action] *= share
        shares.setdefault(buffer[program].actions[: tree.lengths[node]], {})[action] = share
    return shares
