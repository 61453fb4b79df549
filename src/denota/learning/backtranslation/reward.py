"""R_b: how near a generated question is to the real one."""

import math
from collections.abc import Sequence

import numpy as np
from ot import emd2
from sacrebleu import BLEU

from denota.learning.bundled import bundled_encoder
from denota.learning.objectives import Floats
from denota.programmer.encoder import Encoder

BLEU_WEIGHT, SENTENCE_WEIGHT, MOVER_WEIGHT = 1.0, 0.1, 0.01

_BIGRAM_BLEU = BLEU(max_ngram_order=2, effective_order=True, tokenize="none", force=True)


def corpus_bleu(generated: Sequence[str], real: Sequence[str]) -> float:
    """From 0 to 1, with unigrams and bigrams weighted equally."""
    return float(_BIGRAM_BLEU.corpus_score(generated, [real]).score) / 100


class Resemblance:
    """Compares texts that have a space between each word or mark and the next."""

    def __init__(self) -> None:
        # Running the transformer would take longer than all the rest of back-translation.
        self._encoder = Encoder(bundled_encoder(contextual=False))

    def __call__(self, generated: Sequence[str], real: Sequence[str]) -> Floats:
        bleu = np.array(list(map(_sentence_bleu, generated, real)))
        cosines = (self._vectors(generated) * self._vectors(real)).sum(1)
        distances = np.array(self._word_movers_distances(generated, real))
        rewards: Floats = (
            BLEU_WEIGHT * bleu + SENTENCE_WEIGHT * cosines.clip(min=0) + MOVER_WEIGHT / (1 + distances)
        )
        return rewards

    def _vectors(self, texts: Sequence[str]) -> Floats:
        return np.array(list(map(self._encoder.embed, texts)), float).reshape(len(texts), self._encoder.size)

    def _word_movers_distances(self, generated: Sequence[str], real: Sequence[str]) -> list[float]:
        words = list(dict.fromkeys(word for text in (*generated, *real) for word in text.split()))
        vectors, rows = self._vectors(words), {word: row for row, word in enumerate(words)}
        bags = [vectors[[rows[word] for word in text.split()]] for text in (*generated, *real)]
        return list(map(_movers_distance, bags, bags[len(generated) :]))


def _sentence_bleu(generated: str, real: str) -> float:
    return float(_BIGRAM_BLEU.sentence_score(generated, [real]).score) / 100


def _movers_distance(own: Floats, other: Floats) -> float:
    """Between two sets of unit vectors, which weigh the same within each."""
    if not (len(own) and len(other)):
        return math.inf
    costs = np.sqrt(np.maximum(2 - 2 * own @ other.T, 0))
    masses = (np.full(count, 1 / count) for count in costs.shape)
    return float(emd2(*masses, costs, center_dual=False, check_marginals=False))
