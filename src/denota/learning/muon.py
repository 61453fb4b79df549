"""Muon (Jordan et al. 2024): momentum whose update to each matrix is made nearly orthogonal.

torch's own works in bfloat16, which many processors can only emulate.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

MOMENTUM = 0.9
NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)
STEPS = 5
LEAST_SIDE = 64
ADAM_SIZE = 0.2
"""The root mean square of a usual Adam update. Matching it lets the two share a learning rate."""


class Muon:
    def __init__(self, matrices: Sequence[Tensor], weight_decay: float) -> None:
        self._matrices = matrices
        self._weight_decay = weight_decay
        self.velocities = [torch.zeros_like(matrix) for matrix in matrices]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrix, velocity in zip(self._matrices, self.velocities, strict=True):
            if matrix.grad is not None:
                velocity.lerp_(matrix.grad, 1 - MOMENTUM)
                update = orthogonalised(matrix.grad.lerp(velocity, MOMENTUM))
                matrix.mul_(1 - rate * self._weight_decay)
                matrix.sub_(update, alpha=rate * ADAM_SIZE * max(matrix.shape) ** 0.5)


def hidden_matrices(network: nn.Module) -> list[Tensor]:
    """The weights that suit Muon: not embeddings, biases or narrow heads."""
    return [
        weights
        for layer in network.modules()
        if isinstance(layer, nn.Linear | nn.RNNBase | nn.RNNCellBase)
        for weights in layer.parameters()
        if weights.dim() == 2 and min(weights.shape) >= LEAST_SIDE
    ]


def orthogonalised(matrix: Tensor) -> Tensor:
    """The same singular vectors, with every singular value near 1."""
    if matrix.size(0) > matrix.size(1):
        return orthogonalised(matrix.T).T
    a, b, c = NEWTON_SCHULZ
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(STEPS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
