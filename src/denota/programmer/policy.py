"""The torch network at work: scoring trees of programs, and decoding."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from denota.programmer.decoding import Floats
from denota.programmer.features import Featurizer, Inputs
from denota.programmer.layers import MASKED
from denota.programmer.network import Network
from denota.programmer.trees import Tree


class Policy:
    """The network's distribution over programs for a batch of questions. It is a `Scorer`."""

    def __init__(self, network: Network, featurizer: Featurizer, questions: Sequence[Inputs]) -> None:
        self._writer = network.writer
        self._device = network.writer.slots.weight.device
        self._encoded = network.reader(**self._tensors(featurizer.batch(questions)))
        self.actions: int = self._encoded.families.size(1)

    @property
    def start(self) -> Floats:
        return _array(self._encoded.start)

    def step(self, arguments: Mapping[str, NDArray[Any]]) -> tuple[Floats, Floats]:
        hidden, logits = self._writer(self._encoded, **self._tensors(arguments))
        return _array(hidden), _array(logits)

    def of_programs(self, trees: Sequence[Tree]) -> Tensor:
        """The log probability of every program of every tree, in order."""
        sizes = [tree.size for tree in trees]
        questions = np.repeat(np.arange(len(trees)), [len(tree.choices) for tree in trees])
        programs, nodes, actions = np.concatenate([tree.choices for tree in trees]).astype(np.int64).T
        programs = programs + np.cumsum([0, *sizes])[questions]
        chosen = self.of_actions(trees)[questions, nodes, actions]
        return chosen.new_zeros(sum(sizes)).index_add(
            0, torch.as_tensor(programs, device=self._device), chosen
        )

    def of_actions(self, trees: Sequence[Tree]) -> Tensor:
        """The log probability of every action at every node: [questions, nodes, actions]."""
        size, nodes = len(trees), max(len(tree.parents) for tree in trees)
        arrays: dict[str, NDArray[Any]] = {
            "last": np.zeros((size, nodes), np.int64),
            "slots": np.zeros((size, nodes), np.int64),
            "variables": np.zeros((size, nodes, trees[0].variables.shape[1]), np.int64),
            "allowed": np.zeros((size, nodes, self.actions), bool),
            "used": np.zeros((size, nodes, self.actions), np.float32),
        }
        for name, padded in arrays.items():
            for row, tree in enumerate(trees):
                own = getattr(tree, name)
                padded[row][tuple(slice(length) for length in own.shape)] = own
        last, slots, variables, allowed, used = self._tensors(arrays).values()
        hidden = self._unroll(trees, self._writer.feed(self._encoded, last, slots))
        logits = self._writer.score(self._encoded, hidden, last, used, hidden, variables)
        return torch.where(allowed, logits, MASKED).log_softmax(-1)

    def _unroll(self, trees: Sequence[Tree], feeds: Tensor) -> Tensor:
        """Run the recurrent cell down all the trees at once, a depth at a time."""
        size, nodes, width = feeds.shape
        starts = np.repeat(np.arange(size) * nodes, [len(tree.parents) for tree in trees])
        places = starts + np.concatenate([np.arange(len(tree.parents)) for tree in trees])
        depths = np.concatenate([tree.depths for tree in trees])
        order = np.argsort(depths, kind="stable")
        counts = np.bincount(depths)
        rank_in_depth = np.zeros(size * nodes, np.int64)
        rank_in_depth[places[order]] = np.arange(len(order)) - (np.cumsum(counts) - counts)[depths[order]]
        parents = rank_in_depth[starts + np.concatenate([tree.parents for tree in trees])]
        sorted_places, sorted_parents = self._tensors(
            {"places": places[order], "parents": parents[order]}
        ).values()

        states = [self._encoded.start]
        sorted_feeds = feeds.flatten(0, 1).index_select(0, sorted_places)
        for feed, above in zip(
            sorted_feeds.split(counts.tolist()), sorted_parents.split(counts.tolist()), strict=True
        ):
            states.append(self._writer.cell(feed, states[-1].index_select(0, above)))
        hidden = feeds.new_zeros(size * nodes, width).index_copy(0, sorted_places, torch.cat(states[1:]))
        return hidden.view(size, nodes, width)

    def _tensors(self, arrays: Mapping[str, NDArray[Any]]) -> dict[str, Tensor]:
        return {name: torch.as_tensor(array, device=self._device) for name, array in arrays.items()}


def _array(tensor: Tensor) -> Floats:
    return tensor.detach().cpu().numpy()
