"""The optimiser of the parser and of the back-translator."""

from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn

MAX_GRADIENT = 2.0
WEIGHT_DECAY = 0.05


class Optimiser:
    """AdamW, with a limit on the gradient's length."""

    def __init__(self, network: nn.Module) -> None:
        self._network = network
        matrices = [weights for weights in network.parameters() if weights.dim() == 2]
        others = [weights for weights in network.parameters() if weights.dim() != 2]
        self._adam = torch.optim.AdamW(
            [{"params": matrices}, {"params": others, "weight_decay": 0.0}],
            betas=(0.9, 0.98),
            weight_decay=WEIGHT_DECAY,
            fused=True,
        )

    def step(self, loss: Tensor, rate: float) -> None:
        self._adam.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self._network.parameters(), MAX_GRADIENT, foreach=True)
        for group in self._adam.param_groups:
            group["lr"] = rate
        self._adam.step()

    def moments(self) -> dict[str, Tensor]:
        state = self._adam.state_dict()["state"]
        return {f"{place}/{name}": tensor for place, own in state.items() for name, tensor in own.items()}

    def restore(self, moments: Mapping[str, Tensor]) -> None:
        state: dict[int, dict[str, Tensor]] = {}
        for key, tensor in moments.items():
            place, name = key.split("/")
            state.setdefault(int(place), {})[name] = tensor
        self._adam.load_state_dict(self._adam.state_dict() | {"state": state})


def seed_torch(*numbers: int) -> None:
    """Seeding each update by its number means that a checkpoint needs no other random state."""
    torch.manual_seed(int(np.random.default_rng(numbers).integers(2**62)))


def copy_of_weights(network: nn.Module) -> dict[str, Tensor]:
    return {name: weights.clone() for name, weights in network.state_dict().items()}
