"""Fits the judge on examples that the network has not learned from."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from denota.answering.answerer import Answerer
from denota.answering.judge import UNFITTED, Case, Judge, fit
from denota.answering.signs import signs
from denota.datasets.examples import Example
from denota.language.terms import Undefined
from denota.learning.problems import OpenWorld, Problem
from denota.progress import track


def calibrate(answerer: Answerer, examples: Sequence[Example], open_world: OpenWorld) -> Judge:
    """Every question of a benchmark has an answer, and seldom an empty one. A judge fitted there would
    distrust a true zero, so declining is fitted only on files that have questions to decline, if any do."""
    realistic = {_file(example) for example in examples if example.decline}
    # Insisting is for benchmarks, so other questions are thinned until they do not outnumber theirs.
    benchmarks = sum(_file(example) not in realistic for example in examples)
    stride = math.ceil(len(examples) / benchmarks) - 1 if 0 < benchmarks < len(examples) else 1
    declining: list[Case] = []
    insisting: list[Case] = []
    for place, example in enumerate(track(examples, "Calibrating", len(examples))):
        problem = Problem(example, open_world(example), answerer.programmer.blueprint)
        if not realistic or _file(example) in realistic:
            declining += _cases(answerer, problem, always_answer=False)
        if not example.decline and (_file(example) not in realistic or place % stride == 0):
            insisting += _cases(answerer, problem, always_answer=True)
    weights = fit(declining, {**UNFITTED, **answerer.judge.weights})
    return replace(answerer.judge, weights=weights, insisting=fit(insisting, weights))


def _cases(answerer: Answerer, problem: Problem, always_answer: bool) -> Iterator[Case]:
    """One, or none if no program can be written."""
    if candidates := answerer.candidates_in(problem.world, problem.context, always_answer):
        target, figures = problem.target, _known_figures(problem)
        yield signs(candidates), [own.gives(target) and own.agrees_with(figures) for own in candidates]


def _known_figures(problem: Problem) -> bytes | None:
    """An answer holds only a breakdown's first column, but a program that came with it has the rest."""
    try:
        return problem.world.figures(problem.known[0]) if problem.known else None
    except Undefined:
        return None


def _file(example: Example) -> str:
    return example.place.rpartition(":")[0]
