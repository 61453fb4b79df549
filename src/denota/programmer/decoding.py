"""Beam search and sampling, over a scorer that either torch or ONNX provides."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, pairwise
from operator import itemgetter
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from denota.language.computer import END, MAX_VARIABLES, Actions, Computer, State
from denota.programmer.trees import marks

Floats = NDArray[np.float32]


class Scorer(Protocol):
    """The decoder, for a batch of questions that have been encoded."""

    @property
    def start(self) -> Floats:
        """Each question's first state."""

    @property
    def actions(self) -> int:
        """The most actions that any of the questions has."""

    def step(self, arguments: Mapping[str, NDArray[Any]]) -> tuple[Floats, Floats]:
        """See `Writer.forward`."""


class Draft(NamedTuple):
    """A program, whole or in the writing."""

    state: State
    actions: Actions = ()
    log_probability: float = 0.0
    hidden: int = 0
    """Where in the memory the decoder's state before the last choice is."""
    keys: tuple[int, ...] = ()
    """Where in the memory each variable's key is."""
    origin: int = 0
    """Which of the question's first drafts this one grew from."""


_PADDING = Draft(State((), frozenset(), -1, (), ()))

Choice = tuple[Draft, int, float]
"""A draft, its next action, and the log probability of both together."""
Chooser = Callable[[int, Sequence[tuple[Draft, list[float]]], Sequence[Draft]], Iterable[Choice]]
"""Given a question's number, its open drafts with the log probabilities of their options, and its finished
drafts, says how to go on."""


def beam_search(
    scorer: Scorer, computers: Sequence[Computer], width: int, floor: float = 0.0, dead_ends: int = 0
) -> list[list[Draft]]:
    """Each question's likeliest programs, best first, down to `floor` times the best one's probability.
    After them come up to `dead_ends` of the likeliest drafts that could not be finished."""
    margin = -math.log(floor) if floor else math.inf

    def choose(_: int, drafts: Sequence[tuple[Draft, list[float]]], done: Sequence[Draft]) -> list[Choice]:
        whole = sorted((draft.log_probability for draft in done if draft.state.program), reverse=True)
        tops = [draft.log_probability + max(scores) for draft, scores in drafts]
        # Open drafts only get less likely, so they are given more room than finished ones.
        lowest = max(
            [max(tops) - 1.5 * margin, *(score - margin for score in whole[:1]), *whole[width - 1 : width]]
        )
        choices = [
            (draft, action, total)
            for draft, scores in drafts
            for action, score in zip(draft.state.options, scores, strict=True)
            if (total := draft.log_probability + score) >= lowest
        ]
        return sorted(choices, key=itemgetter(2), reverse=True)[:width]

    beams = []
    for drafts in _decode(scorer, computers, 1, choose):
        drafts.sort(key=lambda draft: -draft.log_probability)
        whole = [draft for draft in drafts if draft.state.program][:width]
        likely = [draft for draft in whole if draft.log_probability >= whole[0].log_probability - margin]
        beams.append(likely + [draft for draft in drafts if not draft.state.program][:dead_ends])
    return beams


def sample(
    scorer: Scorer,
    computers: Sequence[Computer],
    remaining: Sequence[Sequence[Mapping[Actions, Mapping[int, float]]]],
    random: "np.random.Generator",  # quoted, or answering would import it
) -> list[list[Draft | None]]:
    """One program for each mapping in `remaining`, which says, for a prefix, what share of an action's
    probability may still be drawn. A draft may stop at a dead end; None means that nothing was left."""

    def choose(
        number: int, drafts: Sequence[tuple[Draft, list[float]]], _: Sequence[Draft]
    ) -> Iterable[Choice]:
        for draft, scores in drafts:
            options = draft.state.options
            noisy = scores + random.gumbel(size=len(scores))
            if shares := remaining[number][draft.origin].get(draft.actions):
                with np.errstate(divide="ignore"):
                    noisy += np.log([shares.get(action, 1.0) for action in options])
            if noisy[best := int(noisy.argmax())] > -math.inf:
                yield draft, options[best], draft.log_probability + scores[best]

    count = len(remaining[0])
    decoded = [{draft.origin: draft for draft in own} for own in _decode(scorer, computers, count, choose)]
    return [[drafts.get(origin) for origin in range(count)] for drafts in decoded]


def _decode(scorer: Scorer, computers: Sequence[Computer], count: int, choose: Chooser) -> list[list[Draft]]:
    starts = [computer.start() for computer in computers]
    drafts = [[Draft(start, origin=number) for number in range(count) if start.options] for start in starts]
    finished: list[list[Draft]] = [[] for _ in computers]
    memory = scorer.start[:, None]
    while width := max(map(len, drafts)):
        hidden, logits = scorer.step(_arguments(drafts, width, memory, scorer.actions))
        scores = _log_probabilities(drafts, logits)
        for number, computer in enumerate(computers):
            scored = []
            for here, draft in enumerate(drafts[number], memory.shape[1]):
                keys = draft.keys + (here,) * (len(draft.state.variables) - len(draft.keys))
                scored.append((Draft(*draft[:3], here, keys, draft.origin), next(scores)))
            drafts[number] = []
            for draft, action, total in choose(number, scored, finished[number]) if scored else ():
                state = computer.advance(draft.state, action)
                longer = Draft(state, draft.actions + state.taken, total, *draft[3:])
                (drafts if state.options else finished)[number].append(longer)
        memory = np.concatenate([memory, hidden], 1)
    return finished


def _log_probabilities(drafts: Sequence[Sequence[Draft]], logits: Floats) -> Iterator[list[float]]:
    """Those of each draft's options, in order. Small arrays cost by the call, so all are done at once."""
    _, width, actions = logits.shape
    options = [draft.state.options for own in drafts for draft in own]
    rows = [
        (number * width + place) * actions for number, own in enumerate(drafts) for place in range(len(own))
    ]
    counts = [*map(len, options)]
    bounds = [0, *accumulate(counts)]
    scores = logits.take(np.fromiter(chain(*options), np.intp, bounds[-1]) + np.array(rows).repeat(counts))
    scores -= np.logaddexp.reduceat(scores, bounds[:-1]).repeat(counts)
    flat = scores.tolist()
    return (flat[start:end] for start, end in pairwise(bounds))


def _arguments(
    drafts: Sequence[Sequence[Draft]], width: int, memory: Floats, actions: int
) -> dict[str, NDArray[Any]]:
    flat = [draft for own in drafts for draft in (*own, *[_PADDING] * (width - len(own)))]
    rows = [
        (draft.hidden, draft.state.taken[0] if draft.actions else END, draft.state.slot, *draft.keys)
        + (0,) * (MAX_VARIABLES - len(draft.keys))
        for draft in flat
    ]
    numbers = np.array(rows, np.int64).reshape(len(drafts), width, -1)
    used = marks([draft.actions for draft in flat], actions).reshape(len(drafts), width, actions)
    return {
        "hidden": memory[np.arange(len(drafts))[:, None], numbers[..., 0]],
        "last": numbers[..., 1],
        "slots": numbers[..., 2],
        "used": used.astype(np.float32),
        "memory": memory,
        "variables": numbers[..., 3:],
    }
