"""Fits the judge on examples that the network has not learned from."""

from collections.abc import Sequence

from denota.answering.answerer import Answerer
from denota.answering.judge import Judge, fit, signs
from denota.datasets.examples import Example
from denota.learning.problems import OpenWorld, Problem
from denota.options import read_date
from denota.progress import track


def calibrate(answerer: Answerer, examples: Sequence[Example], open_world: OpenWorld) -> Judge:
    cases = []
    for example in track(examples, "Calibrating", len(examples)):
        world = open_world(example)
        target = Problem(example, world, answerer.programmer.blueprint).target
        if candidates := answerer.candidates(world, example.question, read_date(example.today), False):
            cases.append((signs(candidates), [own.gives(target) for own in candidates]))
    return fit(cases, answerer.judge) if cases else answerer.judge
