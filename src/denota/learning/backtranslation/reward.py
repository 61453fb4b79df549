"""R_b: how near a generated question is to the real one."""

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
        self._sentences = Encoder(bundled_encoder(contextual=True), remember=100_000)
        self._words = Encoder(bundled_encoder(contextual=False))

    def __call__(self, generated: Sequence[str], real: Sequence[str]) -> Floats:
        return np.array([self._reward(*pair) for pair in zip(generated, real, strict=True)])

    def _reward(self, generated: str, real: str) -> float:
        if not (generated.split() and real.split()):
            return 0.0
        bleu = _BIGRAM_BLEU.sentence_score(generated, [real]).score / 100
        similarity = max(float(self._sentences.embed(generated) @ self._sentences.embed(real)), 0.0)
        distance = self._word_movers_distance(generated, real)
        return BLEU_WEIGHT * bleu + SENTENCE_WEIGHT * similarity + MOVER_WEIGHT / (1 + distance)

    def _word_movers_distance(self, *texts: str) -> float:
        own, other = (np.array([self._words.embed(word) for word in text.split()], float) for text in texts)
        costs = np.sqrt((2 - 2 * own @ other.T).clip(min=0))  # between unit vectors
        return float(emd2([], [], costs))  # with no masses given, words weigh the same
