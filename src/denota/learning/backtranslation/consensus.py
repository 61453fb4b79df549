"""Minimum Bayes risk decoding: of many sampled questions, the one that is most like the rest."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from denota.learning.objectives import Floats

STRETCH = 1.3
"""Real questions are about this much longer than samples, which avoid unlikely words."""


def consensus(samples: Sequence[str]) -> str:
    """The sample with the highest BLEU, if the others stand for what the real question may be."""
    texts = [sample.split() for sample in samples]
    lengths = np.array([max(len(words), 1) for words in texts])
    brevity = np.exp(np.minimum(1 - STRETCH * lengths.mean() / lengths, 0))
    return samples[int((brevity * np.sqrt(_precisions(texts, 1) * _precisions(texts, 2))).argmax())]


def _precisions(texts: Sequence[list[str]], order: int) -> Floats:
    """How many other texts have each of a text's n-grams, on average."""
    # An n-gram's second use in a text matches only a second use in another.
    grams = [
        [
            (gram, use)
            for gram, uses in Counter(zip(*(words[start:] for start in range(order)), strict=False)).items()
            for use in range(uses)
        ]
        for words in texts
    ]
    holders = Counter(gram for own in grams for gram in own)
    return np.array([sum(holders[gram] - 1 for gram in own) / max(len(own), 1) for own in grams])
