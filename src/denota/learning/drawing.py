"""Decodes what an objective learns from: a beam, samples, or samples from outside the buffer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from denota.language.computer import Actions, Computer
from denota.learning.memory import Buffer, Explored, unexplored
from denota.learning.objectives import Draws, Floats
from denota.learning.settings import Settings
from denota.programmer.decoding import Draft, beam_search, sample
from denota.programmer.policy import Policy
from denota.programmer.trees import Tree

Shares = Mapping[Actions, Mapping[int, float]]

SAMPLES, SAMPLES_OUTSIDE = 5, 1
DEAD_ENDS = 2
"""Left out of a beam, dead ends would cost nothing, and the policy could drift until it wrote little else."""


class Space(NamedTuple):
    """The programs that can be written for one question, and what is known of them."""

    computer: Computer
    buffer: Buffer
    tree: Tree
    """The buffer's."""
    explored: Explored | None
    """None if the space is not to be explored."""


class Drawn(NamedTuple):
    drafts: Sequence[Draft] = ()
    scout: Draft | None = None
    """From systematic exploration. It may join the buffer, but it is no sample of the policy."""
    inside: int | None = None
    """The place of a program drawn from the buffer, by q(z) / q(B)."""


def draw(
    draws: Draws, policy: Policy, spaces: Sequence[Space], settings: Settings, random: np.random.Generator
) -> list[Drawn]:
    computers = [space.computer for space in spaces]
    if draws == "beam":
        return [
            Drawn(beam) for beam in beam_search(policy, computers, settings.beam_size, dead_ends=DEAD_ENDS)
        ]
    if draws == "samples":
        everything: list[Shares] = [{}] * (settings.samples or SAMPLES)
        sampled = sample(policy, computers, [everything] * len(spaces), random)
        return [Drawn([draft for draft in own if draft]) for own in sampled]

    count = settings.samples or SAMPLES_OUTSIDE
    scores = policy.of_actions([space.tree for space in spaces]).double().cpu().numpy()
    remaining = [
        [_outside(space, own)] * count + ([] if space.explored is None else [unexplored(space.explored)])
        for space, own in zip(spaces, scores, strict=True)
    ]
    return [
        Drawn([draft for draft in drafts[:count] if draft], *drafts[count:])._replace(  # type: ignore[arg-type]
            inside=_inside(space.tree, own, random)
        )
        for space, own, drafts in zip(
            spaces, scores, sample(policy, computers, remaining, random), strict=True
        )
    ]


def _inside(tree: Tree, scores: Floats, random: np.random.Generator) -> int | None:
    if not tree.size:
        return None
    programs, nodes, actions = tree.choices.T
    return int((np.bincount(programs, scores[nodes, actions]) + random.gumbel(size=tree.size)).argmax())


def _outside(space: Space, scores: Floats) -> Shares:
    """For each choice on the way to a buffered program, the share of the probability below it that lies
    outside the buffer. Sampling with these is exactly sampling from q(z | z not in the buffer)."""
    tree = space.tree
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
        shares.setdefault(space.buffer[program].actions[: tree.lengths[node]], {})[action] = share
    return shares
