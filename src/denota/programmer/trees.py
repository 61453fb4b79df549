"""Several programs for one question, laid out so that a shared prefix is scored once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.language.computer import END, MAX_VARIABLES, Actions, Computer


class Tree(NamedTuple):
    """A node is a prefix at which there is a choice. The root is node 0, and parents come first."""

    parents: NDArray[np.int32]
    depths: NDArray[np.int32]
    lengths: NDArray[np.int32]
    """How many actions the prefix has."""
    last: NDArray[np.int32]
    """The choice that led to the node."""
    slots: NDArray[np.int32]
    variables: NDArray[np.int16]
    """For each variable, the node whose state is its key."""
    allowed: NDArray[np.bool_]
    used: NDArray[np.bool_]
    choices: NDArray[np.int32]
    """Rows of program, node and the action chosen there."""
    size: int
    """The number of programs."""


def grow_tree(computer: Computer, programs: Sequence[Actions]) -> Tree:
    """Every program must be one that `computer` can write."""
    states, prefixes = [computer.start()], [0]
    rows = [(0, 0, END, 0)]
    keys: list[tuple[int, ...]] = [()]
    used: list[Actions] = [()]
    children: dict[tuple[int, int], int | None] = {}
    choices = []
    for number, actions in enumerate(programs):
        node: int | None = 0
        while node is not None:
            action = actions[prefixes[node]]
            choices.append((number, node, action))
            if (node, action) not in children:
                state, child = computer.advance(states[node], action), len(states)
                children[node, action] = child if state.options else None
                if state.options:
                    states.append(state)
                    prefixes.append(prefixes[node] + len(state.taken))
                    rows.append((node, rows[node][1] + 1, action, state.slot))
                    keys.append(keys[node] + (child,) * (len(state.variables) - len(keys[node])))
                    used.append(actions[: prefixes[child]])
            node = children[node, action]
    width = computer.first_item + len(computer.context.items)
    parents, depths, last, slots = np.array(rows, np.int32).T
    return Tree(
        parents,
        depths,
        np.array(prefixes, np.int32),
        last,
        slots,
        np.array([own + (0,) * (MAX_VARIABLES - len(own)) for own in keys], np.int16),
        marks([state.options for state in states], width),
        marks(used, width),
        np.array(choices, np.int32).reshape(-1, 3),
        len(programs),
    )


def graft(tree: Tree, branch: Tree) -> Tree:
    """The programs of `tree` and then those of `branch`, which shares only its root."""
    shift = len(tree.parents) - 1
    moved = branch._replace(
        parents=branch.parents + shift * (branch.parents > 0),
        variables=branch.variables + shift * (branch.variables > 0),
    )
    choices = branch.choices + np.outer(branch.choices[:, 1] > 0, [0, shift, 0]) + [tree.size, 0, 0]
    nodes = {
        name: np.concatenate([getattr(tree, name), getattr(moved, name)[1:]], dtype=getattr(tree, name).dtype)
        for name in Tree._fields
        if name not in ("choices", "size")
    }
    choices = np.concatenate([tree.choices, choices], dtype=np.int32)
    return Tree(**nodes, choices=choices, size=tree.size + branch.size)


def marks(lists: Sequence[Sequence[int]], width: int) -> NDArray[np.bool_]:
    """A row for each list, true at the places that it holds."""
    marked = np.zeros(len(lists) * width, bool)
    marked[[row * width + place for row, places in enumerate(lists) for place in places]] = True
    return marked.reshape(-1, width)
