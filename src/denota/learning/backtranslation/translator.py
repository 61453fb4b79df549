"""The back-translator in training: pre-training, its part in an update, checkpoints and export."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

import numpy as np
import torch
from torch import Tensor, nn

from denota.learning.backtranslation.consensus import consensus
from denota.learning.backtranslation.network import WIDTH, Translator, sampled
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

BATCH, SCORING_BATCH, WRITING_BATCH = 64, 128, 16
EPOCHS, LEAST_UPDATES = 4, 200
RATE, JOINT_RATE = 2.5e-2, 1e-4
RATE_FROM_A_MODEL = 2e-3
SAMPLES, JOINT_DRAWS = 24, 32
HELD_OUT_PART = 5
MAX_GENERATED = 40

Each = TypeVar("Each")


class Quality(NamedTuple):
    """On the fifth of the pairs that pre-training held out."""

    bleu: float
    """Of the questions that `write` gives."""
    greedy_bleu: float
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
        training, held_out = shuffled[cut:], shuffled[:cut] or shuffled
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
        score = translator._fit(training, sorted(held_out, key=translator._size), settings, rate)
        programs, real = [pair.program for pair in held_out], translator._questions(held_out)
        texts = translator.write(programs, settings.seed), translator.generate(programs)
        quality = Quality(corpus_bleu(texts[0], real), corpus_bleu(texts[1], real), score)
        report(
            f"The back-translator learned from {len(training):,} pairs: "
            f"BLEU {quality.bleu:.4f}, or {quality.greedy_bleu:.4f} by greedy decoding."
        )
        return translator, quality

    @torch.inference_mode()
    def generate(self, programs: Sequence[str]) -> list[str]:
        """A question for each program, by the likeliest piece at every step."""
        self.network.eval()
        questions = {
            program: self._subwords.text(pieces)
            for batch in _by_length(programs, SCORING_BATCH)
            for program, pieces in zip(
                batch, self.network.generate(self._source(batch), MAX_GENERATED), strict=True
            )
        }
        return [questions[program] for program in programs]

    @torch.inference_mode()
    def write(self, programs: Sequence[str], seed: int) -> list[str]:
        """Better questions than `generate` gives, and slower: each is the consensus of many samples."""
        self.network.eval()
        seed_torch(seed, 7)
        questions: dict[str, str] = {}
        for batch in _by_length(programs, WRITING_BATCH):
            samples = self.network.generate(self._source(batch), MAX_GENERATED, sampled, SAMPLES)
            texts = _batches(list(map(self._subwords.text, samples)), SAMPLES)
            questions.update(zip(batch, map(consensus, texts), strict=True))
        return [questions[program] for program in programs]

    def rewards(self, pairs: Sequence[Pair]) -> Floats:
        """R_b for each pair."""
        return self._resemblance(self.generate([pair.program for pair in pairs]), self._questions(pairs))

    def learn(self, pairs: Sequence[Pair], weights: Floats) -> None:
        """One step along the weighted ∇ log q′(question | program), estimated from pairs drawn by weight."""
        if not weights.any():
            return
        drawn = torch.multinomial(torch.as_tensor(weights), JOINT_DRAWS, replacement=True)
        places, counts = np.unique(drawn.numpy(), return_counts=True)
        self.network.train()
        scores = self._scores([pairs[place] for place in places])
        self._optimiser.step(-scores.new_tensor(counts * weights.sum() / JOINT_DRAWS) @ scores, JOINT_RATE)

    @torch.no_grad()
    def log_probabilities(self, pairs: Sequence[Pair]) -> list[float]:
        self.network.eval()
        return [score for batch in _batches(pairs, SCORING_BATCH) for score in self._scores(batch).tolist()]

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
        translator._optimiser.restore(tensors.get("translator's optimiser", {}))
        return translator

    @cached_property
    def _resemblance(self) -> Resemblance:
        return Resemblance()

    def _questions(self, pairs: Sequence[Pair]) -> list[str]:
        return [self._subwords.normalised(pair.question) for pair in pairs]

    def _size(self, pair: Pair) -> tuple[int, int]:
        """A piece of a question costs about twice as much as one of a program."""
        return 2 * self._subwords.length(pair.question), self._subwords.length(pair.program)

    def _source(self, programs: Sequence[str]) -> Tensor:
        return torch.as_tensor(self._subwords.programs(programs), device=self._device)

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
        sizes = np.array(list(map(self._size, training)))
        optimiser = Optimiser(self.network, with_muon=True)
        best, best_score = copy_of_weights(self.network), -math.inf
        for epoch in track(range(epochs), "Back-translating", epochs):
            # Batches of exactly one size would each be of one kind of question.
            rough = sizes * np.random.default_rng([settings.seed, 6, epoch]).lognormal(
                0, 0.2, (len(sizes), 1)
            )
            plan = epoch_batches([1.0] * len(training), rough.tolist(), BATCH, settings.seed, epoch)
            self.network.train()
            for update, batch in enumerate(plan, epoch * len(plan)):
                loss = -self._scores([training[place] for place in batch]).mean()
                optimiser.step(loss, rate * rate_factor(update, epochs * len(plan)))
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


def _batches(items: Sequence[Each], size: int) -> Iterator[Sequence[Each]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def _by_length(programs: Sequence[str], size: int) -> Iterator[Sequence[str]]:
    """Batches in which each distinct program comes once."""
    return _batches(sorted(dict.fromkeys(programs), key=len), size)
