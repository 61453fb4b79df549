"""A world of small sums, with few enough programs to list them all."""

from functools import cache
from typing import Annotated

import torch

from denota.datasets.examples import Example
from denota.language.operators import Language
from denota.language.terms import ANSWER, Constant, Type
from denota.language.world import Context, Item
from denota.learning.actor import Actor
from denota.learning.bundled import bundled_encoder
from denota.learning.memory import Program
from denota.learning.settings import Settings
from denota.programmer.blueprint import Blueprint
from denota.programmer.encoder import Encoder
from denota.programmer.features import Featurizer
from denota.programmer.network import Network

TOY = Language("toy", ["number"], ["said"])

Numeral = Annotated[int, Type.of("numeral")]
Loaded = Annotated[int, Type.of("loaded")]
Number = Annotated[int, Type.of("numeral", "result")]
Even = Annotated[int, Type.of("numeral", "result", fits=lambda _, term: term.value % 2 == 0)]
Result = Annotated[int, Type.of("result", ANSWER)]
declare = TOY.operator(english="", query="")


@declare
def add(left: Number, right: Number) -> Result:
    return left + right


@declare
def halve(number: Even) -> Result:
    """After an odd result, it is a dead end."""
    return number // 2


@declare
def load(numeral: Numeral) -> Loaded:
    return numeral


@declare
def subtract(left: Loaded, right: Loaded) -> Result:
    return left - right


class Sums:
    language = TOY

    def link(self, question, today):
        items = []
        for place, word in enumerate(question.words):
            if word.isdigit():
                items.append(Item(Constant(int(word), frozenset({"numeral"}), word, word), "", ["number"]))
                items[-1].link([place], "said", 1.0)
        return Context(question, items)

    def answer(self, program):
        return [str(program.value)]


@cache
def encoder():
    return Encoder(bundled_encoder(contextual=False))


def example(question, answer):
    return Example("1", question, "sums", False, (str(answer),))


def toy(operators=("add", "halve"), expressions=2, **settings):
    """An actor, and an untrained network without dropout."""
    blueprint = Blueprint(
        "toy", operators, TOY.features, TOY.links, encoder().size, False, "lstm", 16, 1, expressions
    )
    torch.manual_seed(0)
    actor = Actor(Settings(**settings), Featurizer(blueprint, encoder()), lambda _: Sums())
    return actor, Network(blueprint)


def every_path(problem):
    """Every program and every dead end, with its reward."""

    def below(state, actions):
        if not state.options:
            yield Program(actions, problem.reward(state.program), 0.0)
        for option in state.options:
            after = problem.computer.advance(state, option)
            yield from below(after, actions + after.taken)

    return list(below(problem.computer.start(), ()))
