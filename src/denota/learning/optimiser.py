"""The optimiser of the parser and of the back-translator."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from denota.learning.muon import Muon, hidden_matrices

MAX_GRADIENT = 2.0
WEIGHT_DECAY = 0.05


class Optimiser:
    """AdamW, or Muon for the hidden matrices, with a limit on the gradient's length."""

    def __init__(self, network: nn.Module, with_muon: bool = False) -> None:
        self._network = network
        hidden = hidden_matrices(network) if with_muon else []
        self._muon = Muon(hidden, WEIGHT_DECAY)
        taken = set(map(id, hidden))
        matrices = [own for own in network.parameters() if own.dim() == 2 and id(own) not in taken]
        others = [weights for weights in network.parameters() if weights.dim() != 2]
        groups: list[dict[str, Any]] = [{"params": matrices}, {"params": others, "weight_decay": 0.0}]
        self._adam = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True)

    def step(self, loss: Tensor, rate: float) -> None:
        self._network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self._network.parameters(), MAX_GRADIENT, foreach=True)
        for group in self._adam.param_groups:
            group["lr"] = rate
        self._adam.step()
        self._muon.step(rate)

    def moments(self) -> dict[str, Tensor]:
        state = self._adam.state_dict()["state"]
        adam = {f"{place}/{name}": tensor for place, own in state.items() for name, tensor in own.items()}
        return adam | {f"{place}/velocity": own for place, own in enumerate(self._muon.velocities)}

    def restore(self, moments: Mapping[str, Tensor]) -> None:
        state: dict[int, dict[str, Tensor]] = {}
        for key, tensor in moments.items():
            place, name = key.split("/")
            if name == "velocity":
                self._muon.velocities[int(place)].copy_(tensor)
            else:
                state.setdefault(int(place), {})[name] = tensor
        self._adam.load_state_dict(self._adam.state_dict() | {"state": state})


def seed_torch(*numbers: int) -> None:
    """Seeding each update by its number means that a checkpoint needs no other random state."""
    torch.manual_seed(int(np.random.default_rng(numbers).integers(2**62)))


def copy_of_weights(network: nn.Module) -> dict[str, Tensor]:
    return {name: weights.clone() for name, weights in network.state_dict().items()}
