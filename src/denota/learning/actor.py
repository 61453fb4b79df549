"""The actor: all the work on examples that needs their worlds. It keeps nothing but caches."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from denota.datasets.examples import Example
from denota.language.computer import Computer
from denota.language.programs import show
from denota.language.world import Context
from denota.learning.backtranslation.subwords import Pair, spell
from denota.learning.drawing import Drawn, Space, draw
from denota.learning.memory import Buffer, Explored, Program, remember, visit
from denota.learning.objectives import Objective, objective_of
from denota.learning.problems import OpenWorld, Problem
from denota.learning.search import prior
from denota.learning.settings import Settings
from denota.programmer.decoding import Draft, beam_search
from denota.programmer.features import Featurizer, Inputs
from denota.programmer.network import Network
from denota.programmer.policy import Policy
from denota.programmer.trees import Tree, graft, grow_tree

SCORING_BEAM, SCORING_FLOOR = 3, 0.2
MAX_CONTEXTS = 15_000
"""Linking is about a fifth of decoding's time, so linked questions are kept, up to a bound on memory."""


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
    pairs: Sequence[tuple[int, Pair]] = ()
    """The programs to back-translate, each with its place."""


class Actor:
    def __init__(
        self,
        settings: Settings,
        featurizer: Featurizer,
        open_world: OpenWorld,
        objective: Objective | None = None,
    ) -> None:
        """`objective` is for a process in which the settings' one is not registered."""
        self.settings = settings
        self.objective = objective or objective_of(settings)
        self.featurizer = featurizer
        self.open_world = open_world
        self._contexts: dict[Example, Context] = {}

    def problem(self, example: Example) -> Problem:
        world, blueprint = self.open_world(example), self.featurizer.blueprint
        problem = Problem(example, world, blueprint, self._contexts.get(example))
        # The first are kept, not the latest: each epoch goes round them all.
        if self.objective.draws != "nothing" and len(self._contexts) < MAX_CONTEXTS:
            self._contexts[example] = problem.context
        return problem

    def prepare(self, example: Example, buffer: Buffer | None = None) -> Lesson:
        """Without a `buffer`, the warm start fills one."""
        settings, problem = self.settings, self.problem(example)
        if buffer is None:
            is_warm = settings.warm_start and self.objective.uses_buffer
            found = problem.warm_start(settings.search_steps, settings.buffer_size) if is_warm else []
            buffer = remember((), found, settings.buffer_size)
        else:
            buffer = problem.recalled(buffer)
        return Lesson(
            example, self.featurizer.inputs(problem.computer), buffer, _tree(problem.computer, buffer)
        )

    @torch.inference_mode()
    def act(
        self, network: Network, lessons: Sequence[Lesson], epoch: int, seed: Sequence[int]
    ) -> list[Experience]:
        """Decode as the objective asks, run the programs, and add the rewarded ones to the buffers."""
        is_early, draws = epoch < self.settings.curriculum_epochs, self.objective.draws
        if draws == "nothing" and not is_early:
            return [Experience(lesson, lesson.buffer, len(lesson.buffer), lesson.tree) for lesson in lessons]
        problems = [self.problem(lesson.example) for lesson in lessons]
        spaces = [self._space(*own, is_early) for own in zip(lessons, problems, strict=True)]
        drawn = [Drawn()] * len(lessons)
        if draws != "nothing":
            random = np.random.default_rng(seed)
            drawn = draw(draws, self._policy(network, lessons), spaces, self.settings, random)
        return [
            self._experience(*own, is_early) for own in zip(lessons, problems, spaces, drawn, strict=True)
        ]

    @torch.inference_mode()
    def rewards(self, network: Network, lessons: Sequence[Lesson]) -> list[float]:
        """What each example's likeliest program earns."""
        problems = [self.problem(lesson.example) for lesson in lessons]
        computers = [problem.computer for problem in problems]
        beams = beam_search(self._policy(network, lessons), computers, SCORING_BEAM, SCORING_FLOOR)
        return [
            problem.reward(beam[0].state.program if beam else None)
            for problem, beam in zip(problems, beams, strict=True)
        ]

    @torch.inference_mode()
    def pairs(self, network: Network, lessons: Sequence[Lesson]) -> list[Pair]:
        """Each question, with the program of its buffer that the network finds likeliest."""
        scores = self._policy(network, lessons).of_programs([lesson.tree for lesson in lessons])
        return [
            _pair(lesson, self.problem(lesson.example).computer, lesson.buffer[int(own.argmax())])
            for lesson, own in zip(lessons, scores.split([len(own.buffer) for own in lessons]), strict=True)
        ]

    def _policy(self, network: Network, lessons: Sequence[Lesson]) -> Policy:
        return Policy(network.eval(), self.featurizer, [lesson.inputs for lesson in lessons])

    def _space(self, lesson: Lesson, problem: Problem, is_early: bool) -> Space:
        if not is_early:
            explored = lesson.explored if self.settings.exploration else None
            return Space(problem.computer, lesson.buffer, lesson.tree, explored)
        # In the curriculum's first stage the policy is another distribution, over fewer programs.
        computer = problem.first_lesson
        buffer = tuple(own for own in lesson.buffer if computer.program_of(own.actions))
        return Space(computer, buffer, _tree(computer, buffer), None)

    def _experience(
        self, lesson: Lesson, problem: Problem, space: Space, drawn: Drawn, is_early: bool
    ) -> Experience:
        programs = found = [_scored(draft, problem) for draft in drawn.drafts]
        if drawn.scout:
            found = [*programs, _scored(drawn.scout, problem)]
            lesson = lesson._replace(explored=visit(lesson.explored, space.computer, drawn.scout.actions))
        buffer = remember(lesson.buffer, found, self.settings.buffer_size)
        if self.objective.uses_buffer and buffer != lesson.buffer:
            # A program of the curriculum's first stage has the same actions in the whole language.
            lesson = lesson._replace(buffer=buffer, tree=_tree(problem.computer, buffer))
            # A beam's finds count at once. Samples must stay outside the buffer that they were drawn around.
            if self.objective.draws == "beam":
                space = self._space(lesson, problem, is_early)
        tree = graft(space.tree, _tree(space.computer, programs))
        programs = [*space.buffer, *programs]
        whole = [place for place, own in enumerate(drawn.drafts, len(space.buffer)) if own.state.program]
        places = whole if drawn.inside is None else [drawn.inside, *whole]
        pairs = [
            (place, _pair(lesson, space.computer, programs[place]))
            for place in places
            if self.objective.back_translates
        ]
        return Experience(lesson, programs, len(space.buffer), tree, pairs)


def _pair(lesson: Lesson, computer: Computer, program: Program) -> Pair:
    written = computer.program_of(program.actions)
    assert written is not None
    return Pair(spell(written), lesson.example.question)


def _scored(draft: Draft, problem: Problem) -> Program:
    program = draft.state.program
    reward = problem.reward(program)
    if not (program and reward):
        return Program(draft.actions, 0.0, 0.0)
    return Program(draft.actions, reward, prior(program, problem.context), show(program))


def _tree(computer: Computer, programs: Sequence[Program]) -> Tree:
    return grow_tree(computer, [program.actions for program in programs])
