"""The back-translator in training: pre-training, its part in an update, checkpoints and export."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn

from denota.learning.backtranslation.network import WIDTH, Translator
from denota.learning.backtranslation.reranker import GRAPH, SUBWORDS
from denota.learning.backtranslation.reward import Resemblance, corpus_bleu
from denota.learning.backtranslation.subwords import Pair, Subwords
from denota.learning.bundled import bundled_encoder
from denota.learning.objectives import Floats
from denota.learning.optimiser import Optimiser, copy_of_weights, seed_torch
from denota.learning.schedule import epoch_batches, rate_factor
from denota.learning.settings import Settings
from denota.programmer.encoder import Encoder
from denota.programmer.export import load_weights, to_onnx
from denota.progress import report, track

BATCH, SCORING_BATCH = 32, 128
EPOCHS, LEAST_UPDATES = 6, 200
RATE, JOINT_RATE = 4e-3, 1e-4
RATE_FROM_A_MODEL = 5e-4
HELD_OUT_PART = 5
MAX_GENERATED = 32


class Quality(NamedTuple):
    """On the fifth of the pairs that pre-training held out."""

    bleu: float
    log_probability: float


class BackTranslator:
    def __init__(self, subwords: Subwords, device: str) -> None:
        self._subwords = subwords
        self._device = device
        self.network = Translator(subwords.size).to(device)
        self._optimiser = Optimiser(self.network)

    @classmethod
    def pretrained(
        cls, pairs: Sequence[Pair], settings: Settings, graphs: Mapping[str, bytes]
    ) -> tuple[Self, Quality]:
        """Learn from four fifths of `pairs`, and keep the epoch that makes the other fifth likeliest.
        If a model's `graphs` hold a back-translator, that is where learning starts."""
        shuffled = [
            pairs[place] for place in np.random.default_rng([settings.seed, 4]).permutation(len(pairs))
        ]
        cut = len(pairs) // HELD_OUT_PART
        training, held_out = shuffled[cut:], sorted(shuffled[:cut] or shuffled, key=_size)
        seed_torch(settings.seed, 5)
        if GRAPH in graphs:
            translator = cls(Subwords(graphs[SUBWORDS]), settings.device)
            load_weights(_Named(translator.network), {GRAPH: graphs[GRAPH]})
        else:
            translator = cls(
                Subwords.learned_from(text for pair in training for text in pair), settings.device
            )
            translator._start_from_word_vectors()
        rate = RATE_FROM_A_MODEL if GRAPH in graphs else RATE
        score = translator._fit(training, held_out, settings, rate)
        generated = [text for batch in _batches(held_out) for text in translator.generate(batch)]
        quality = Quality(corpus_bleu(generated, translator._questions(held_out)), score)
        report(f"The back-translator learned from {len(training):,} pairs: BLEU {quality.bleu:.4f}.")
        return translator, quality

    @torch.no_grad()
    def generate(self, pairs: Sequence[Pair]) -> list[str]:
        """A question for each pair's program."""
        source = torch.as_tensor(self._subwords.programs(pair.program for pair in pairs), device=self._device)
        return [self._subwords.text(own) for own in self.network.eval().generate(source, MAX_GENERATED)]

    def rewards(self, pairs: Sequence[Pair]) -> Floats:
        """R_b for each pair."""
        return self._resemblance(self.generate(pairs), self._questions(pairs))

    def learn(self, pairs: Sequence[Pair], weights: Floats, rate: float = JOINT_RATE) -> None:
        """One step along the weighted ∇ log q′(question | program)."""
        self.network.train()
        scores = self._scores(pairs)
        self._optimiser.step(-(scores.new_tensor(weights) * scores).sum(), rate)

    @torch.no_grad()
    def log_probabilities(self, pairs: Sequence[Pair]) -> list[float]:
        self.network.eval()
        return [score for batch in _batches(pairs) for score in self._scores(batch).tolist()]

    def export(self) -> dict[str, bytes]:
        """What a `Reranker` needs, to add to a model's graphs."""
        network = Translator(self._subwords.size)
        network.load_state_dict(self.network.state_dict())
        batch = self._subwords.batch([Pair("any program", "a question"), Pair("another", "one more of them")])
        inputs = {name: torch.as_tensor(pieces) for name, pieces in batch.items()}
        varying = {name: [0, 1] for name in inputs} | {"log_probability": [0]}
        return {
            GRAPH: to_onnx(_Named(network), inputs, ["log_probability"], varying),
            SUBWORDS: self._subwords.stored,
        }

    def tensors(self) -> dict[str, dict[str, Tensor]]:
        """For a checkpoint."""
        return {
            "subwords": {"json": torch.frombuffer(bytearray(self._subwords.stored), dtype=torch.uint8)},
            "translator": self.network.state_dict(),
            "translator's optimiser": self._optimiser.moments(),
        }

    @classmethod
    def restored(cls, tensors: Mapping[str, Mapping[str, Tensor]], device: str) -> Self | None:
        """None if the checkpoint is from before pre-training."""
        if "translator" not in tensors:
            return None
        translator = cls(Subwords(tensors["subwords"]["json"].numpy().tobytes()), device)
        translator.network.load_state_dict(tensors["translator"])
        translator._optimiser.restore(tensors["translator's optimiser"])
        return translator

    @cached_property
    def _resemblance(self) -> Resemblance:
        return Resemblance()

    def _questions(self, pairs: Sequence[Pair]) -> list[str]:
        return [self._subwords.normalised(pair.question) for pair in pairs]

    def _scores(self, pairs: Sequence[Pair]) -> Tensor:
        batch = self._subwords.batch(pairs).values()
        scores: Tensor = self.network(*(torch.as_tensor(pieces, device=self._device) for pieces in batch))
        return scores

    @torch.no_grad()
    def _start_from_word_vectors(self) -> None:
        """A few thousand pairs are too few to learn which words are alike."""
        encoder = Encoder(bundled_encoder(contextual=False))
        texts = (self._subwords.text([piece]) for piece in range(self._subwords.size))
        vectors = torch.tensor(np.array([encoder.embed(text) for text in texts]))
        vectors -= vectors.mean(0)
        reduced = vectors @ torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -WIDTH:]
        # Some noise stays, to tell a word from the same letters inside another.
        self.network.pieces.weight.mul_(0.3).add_(0.7 * (reduced / reduced.std()).to(self._device))

    def _fit(
        self, training: Sequence[Pair], held_out: Sequence[Pair], settings: Settings, rate: float
    ) -> float:
        """Return the best mean log probability of the held-out pairs."""
        batches = math.ceil(len(training) / BATCH)
        epochs = settings.back_translator_epochs or max(EPOCHS, LEAST_UPDATES // batches)
        sizes = np.array(list(map(_size, training)))
        best, best_score = copy_of_weights(self.network), -math.inf
        for epoch in track(range(epochs), "Back-translating", epochs):
            # Batches of exactly one size would each be of one kind of question.
            rough = sizes * np.random.default_rng([settings.seed, 6, epoch]).lognormal(
                0, 0.3, (len(sizes), 1)
            )
            plan = epoch_batches([1.0] * len(training), rough.tolist(), BATCH, settings.seed, epoch)
            for update, batch in enumerate(plan, epoch * len(plan)):
                weights = np.full(len(batch), 1 / len(batch))
                factor = rate_factor(update, epochs * len(plan))
                self.learn([training[place] for place in batch], weights, rate * factor)
            if (score := float(np.mean(self.log_probabilities(held_out)))) > best_score:
                best, best_score = copy_of_weights(self.network), score
        self.network.load_state_dict(best)
        return best_score


class _Named(nn.Module):
    """Under a prefix, no weight can have the name of an input, or of one of the parser's weights."""

    def __init__(self, translator: Translator) -> None:
        super().__init__()
        self.translator = translator

    def forward(self, *tensors: Tensor) -> Tensor:
        scores: Tensor = self.translator(*tensors)
        return scores


def _size(pair: Pair) -> tuple[int, int]:
    return 3 * len(pair.question), len(pair.program)


def _batches(pairs: Sequence[Pair]) -> Iterator[Sequence[Pair]]:
    return (pairs[start : start + SCORING_BATCH] for start in range(0, len(pairs), SCORING_BATCH))
