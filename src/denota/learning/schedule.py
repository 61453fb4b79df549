"""Which examples each update learns from."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

POOL = 128
"""Batches are cut from pools of this many, by their examples' sizes, so that little of a batch is padding."""


def epoch_batches(
    shares: Sequence[float], sizes: Sequence[Sequence[float]], batch_size: int, seed: int, epoch: int
) -> list[list[int]]:
    """Each example comes `share` times an epoch, as evenly as whole numbers allow."""
    phases = np.random.default_rng([seed, 0]).random(len(shares))
    times = np.floor(phases + np.multiply(shares, epoch + 1)) - np.floor(phases + np.multiply(shares, epoch))
    random = np.random.default_rng([seed, 1, epoch])
    order = random.permutation(np.repeat(np.arange(len(shares)), times.astype(int)))
    noisy = np.asarray(sizes, float) * random.lognormal(0, 0.05, np.shape(sizes))
    batches = [
        batch.tolist()
        for start in range(0, len(order), POOL * batch_size)
        for batch in _alike(order[start : start + POOL * batch_size], noisy, batch_size)
    ]
    return [batches[place] for place in random.permutation(len(batches))]


def _alike(
    places: NDArray[np.int64], sizes: NDArray[np.float64], batch_size: int
) -> Iterator[NDArray[np.int64]]:
    """Halve the examples by whichever of their sizes varies most, until each part is a batch."""
    if len(places) <= batch_size:
        yield places
        return
    own = sizes[places]
    ranked = places[np.argsort(own[:, np.ptp(own, axis=0).argmax()], kind="stable")]
    for half in np.split(ranked, [math.ceil(len(places) / batch_size) // 2 * batch_size]):
        yield from _alike(half, sizes, batch_size)


def rate_factor(update: int, total: int) -> float:
    """A short warm-up, then a linear decay."""
    return min((update + 1) / min(100, 1 + total // 10), 1.0) * (1 - update / total)
