"""Which examples each update learns from."""

import math
from collections.abc import Sequence

import numpy as np

POOL = 40
"""Batches are cut from pools of this many, sorted by size, so that little of a batch is padding."""


def epoch_batches(
    shares: Sequence[float], sizes: Sequence[float], batch_size: int, seed: int, epoch: int
) -> list[list[int]]:
    """Each example comes `share` times an epoch, as evenly as whole numbers allow."""
    phases = np.random.default_rng([seed, 0]).random(len(shares))
    times = np.floor(phases + np.multiply(shares, epoch + 1)) - np.floor(phases + np.multiply(shares, epoch))
    random = np.random.default_rng([seed, 1, epoch])
    order = random.permutation(np.repeat(np.arange(len(shares)), times.astype(int)))
    # Noise keeps a batch from being all of one kind of question.
    noisy = np.log(np.asarray(sizes)[order]) + random.normal(0, 0.1, len(order))
    batches: list[list[int]] = []
    for start in range(0, len(order), POOL * batch_size):
        pool = slice(start, start + POOL * batch_size)
        ranked = order[pool][np.argsort(noisy[pool], kind="stable")]
        batches += [part.tolist() for part in np.array_split(ranked, math.ceil(len(ranked) / batch_size))]
    return [batches[place] for place in random.permutation(len(batches))]


def rate_factor(update: int, total: int) -> float:
    """A short warm-up, then a linear decay."""
    return min((update + 1) / min(100, 1 + total // 10), 1.0) * (1 - update / total)
