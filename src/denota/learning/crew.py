"""Who does the actor's work. This is the learner's own process; `training.cluster` has the other way."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from denota.datasets.examples import Example
from denota.learning.actor import Actor, Experience, Lesson
from denota.learning.memory import Buffer
from denota.programmer.network import Network

Order = Callable[[], list[Experience]]
"""Waits for a batch's experiences."""


class Crew:
    lookahead = 1
    """How many batches may be on order at once."""

    def __init__(self, actor: Actor) -> None:
        self.actor = actor

    def prepare(self, examples: Sequence[Example], buffers: Sequence[Buffer | None]) -> Iterator[Lesson]:
        return map(self.actor.prepare, examples, buffers)

    def order(self, network: Network, lessons: Sequence[Lesson], epoch: int, seed: Sequence[int]) -> Order:
        return partial(self.actor.act, network, lessons, epoch, seed)
