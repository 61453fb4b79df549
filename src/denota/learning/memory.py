"""What is remembered of one example: its buffer of rewarded programs, and its explored prefixes."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from denota.language.computer import Actions, Computer


class Program(NamedTuple):
    actions: Actions
    reward: float
    prior: float
    text: str = ""
    """A rewarded program's. Its actions number the linker's items, which a release may change."""


Buffer = tuple[Program, ...]
Explored = frozenset[Actions]
"""Prefixes, each ending in a choice, below which every program has been visited. None extends another."""


def remember(buffer: Buffer, found: Iterable[Program], size: int) -> Buffer:
    """The programs with the highest reward so far: best first by the prior, and so shortest among equals."""
    programs = {program.actions: program for program in (*buffer, *found) if program.reward > 0}.values()
    highest = max((program.reward for program in programs), default=0.0)
    best = [program for program in programs if program.reward == highest]
    return tuple(sorted(best, key=lambda program: (-program.prior, len(program.actions)))[:size])


def visit(explored: Explored, computer: Computer, actions: Actions) -> Explored:
    """Close the path to a program or a dead end, and then each prefix that has no open choice left."""
    state, length = computer.start(), 0
    path = []
    while state.options:
        path.append((length, state.options))
        state = computer.advance(state, actions[length])
        length += len(state.taken)
    closed = set(explored)
    for length, options in reversed(path):
        closed.add(actions[: length + 1])
        siblings = {(*actions[:length], option) for option in options}
        if not length or not siblings <= closed:
            break
        closed -= siblings
    return frozenset(closed)


def unexplored(explored: Explored) -> Mapping[Actions, Mapping[int, float]]:
    """For `decoding.sample`, which then never enters an explored prefix."""
    shares: dict[Actions, dict[int, float]] = {}
    for prefix in explored:
        shares.setdefault(prefix[:-1], {})[prefix[-1]] = 0.0
    return shares
