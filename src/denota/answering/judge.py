"""Weighs whole programs with their results, which the network never sees, and so calibrates confidence.

It is one linear softmax over the beam and a last option: that no program in the beam is right.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec import Struct, field
from numpy.typing import NDArray

from denota.answering.candidates import Candidate
from denota.answering.signs import Signs, signs

Floats = NDArray[np.float64]
Case = tuple[Sequence[Signs], Sequence[bool]]
"""A question's signs, and which of its candidates are right."""

UNFITTED = {
    "log_probability": 1.0,
    "none": -3.0,
    "none_missing_mass": 3.0,
    "dropped": -1.0,
    "objected": -3.0,
    "reconstruction_gap": -0.5,
}
"""With nothing to fit on, confidence is nearly the network's own probability."""
SHRINKAGE = 2.0
NEWTON_STEPS = 40


class Judge(Struct, frozen=True, forbid_unknown_fields=True):
    weights: Mapping[str, float] = field(default_factory=lambda: UNFITTED)
    threshold: float = 0.6
    """The least confidence at which a question is answered."""
    insisting: Mapping[str, float] | None = None
    """The weights for a question that is known to have an answer, if they differ."""

    def chances(self, candidates: Sequence[Candidate], always_answer: bool = False) -> list[float]:
        """That each candidate is the right one."""
        weights = self.insisting if always_answer and self.insisting else self.weights
        scores = np.array(
            [sum(weights.get(name, 0.0) * size for name, size in own.items()) for own in signs(candidates)]
        )
        return list(np.exp(scores - np.logaddexp.reduce(scores))[:-1].tolist())


def fit(cases: Sequence[Case], start: Mapping[str, float]) -> Mapping[str, float]:
    """The weights that maximise the chance of the right candidates, shrunk toward `start`."""
    if not cases:
        return start
    names = sorted({name for rows, _ in cases for row in rows for name in row} | set(start))
    sizes = np.array([[row.get(name, 0.0) for name in names] for rows, _ in cases for row in rows], float)
    is_right = np.concatenate([[*right, not any(right)] for _, right in cases])
    lengths = [len(rows) for rows, _ in cases]
    starts, owners = np.cumsum([0, *lengths[:-1]]), np.repeat(np.arange(len(cases)), lengths)

    def shares(scores: Floats) -> Floats:
        normalised: Floats = np.exp(scores - np.logaddexp.reduceat(scores, starts)[owners])
        return normalised

    weights = centre = np.array([start.get(name, 0.0) for name in names])
    for _ in range(NEWTON_STEPS):
        chances, wanted = shares(sizes @ weights), shares(np.where(is_right, sizes @ weights, -np.inf))
        gradient = sizes.T @ (wanted - chances) - SHRINKAGE * (weights - centre)
        centred = sizes - np.add.reduceat(sizes * chances[:, None], starts)[owners]
        curvature = (centred.T * chances) @ centred + SHRINKAGE * np.eye(len(names))
        step = np.linalg.solve(curvature, gradient)
        weights = weights + step / max(2.0, np.abs(step).max())  # whole steps can overshoot
    return dict(zip(names, weights.round(4).tolist(), strict=True))
