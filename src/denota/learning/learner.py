"""The learner: it owns the weights and what is remembered of each example, and makes the updates."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor

from denota.learning.actor import Actor, Experience, Lesson
from denota.learning.crew import Crew, Order
from denota.learning.objectives import ANNEALING_UPDATES, Floats, Programs, back_translation
from denota.learning.optimiser import Optimiser, seed_torch
from denota.learning.schedule import epoch_batches, rate_factor
from denota.programmer.network import Network
from denota.programmer.policy import Policy

if TYPE_CHECKING:
    from denota.learning.backtranslation.translator import BackTranslator, Quality

SCORING_BATCH = 64


class Learner:
    def __init__(
        self,
        actor: Actor,
        network: Network,
        lessons: Sequence[Lesson],
        shares: Sequence[float],
        epochs: int,
        rate: float,
        is_trained: bool = False,
        crew: Crew | None = None,
        graphs: Mapping[str, bytes] | None = None,
    ) -> None:
        """`is_trained` says that the network needs no prior to start from. `graphs` are those of the model
        that it comes from, which may hold a back-translator."""
        self.actor = actor
        self.network = network
        self.lessons = list(lessons)
        self.update = 0
        self.back_translator: BackTranslator | None = None
        self.back_translation_quality: Quality | None = None
        self._settings = settings = actor.settings
        self._crew = crew or Crew(actor)
        self._graphs = graphs or {}
        self._rate = rate
        self._head_start = ANNEALING_UPDATES * is_trained
        self._optimiser = Optimiser(network, with_muon=settings.optimiser == "muon")
        self._epochs = epochs
        # With nothing drawn, buffers never change, and an empty one teaches nothing.
        is_fixed = actor.objective.draws == "nothing"
        self._shares = [
            share * (not is_fixed or bool(own.buffer)) for share, own in zip(shares, lessons, strict=True)
        ]
        self._make_plan(
            [(len(own.inputs.phrases), 2 * len(own.inputs.words), len(own.tree.parents)) for own in lessons]
        )
        start = settings.back_translation_start
        self._joint_from = len(self.plan) * ((0.0 if is_trained else 0.5) if start is None else start)

    def _make_plan(self, sizes: Sequence[Sequence[int]]) -> None:
        """Buffers grow, so a checkpoint keeps the first `sizes`, or a resumed run would make another plan."""
        self._sizes, settings = sizes, self._settings
        self.plan = [
            (epoch, batch)
            for epoch in range(self._epochs)
            for batch in epoch_batches(self._shares, sizes, settings.batch_size, settings.seed, epoch)
        ]

    def learn(self) -> Iterator[float]:
        """Make the updates that are left. After each, yield the mean probability of a rewarded program."""
        orders: deque[Order] = deque()
        while self.update < len(self.plan):
            is_joint = self.actor.objective.back_translates and self.update >= self._joint_from
            if is_joint and not self.back_translator:
                self.back_translator = self.pretrained_back_translator()
            while self._may_order(self.update + len(orders)):
                orders.append(self._order(self.update + len(orders)))
            experiences = orders.popleft()()
            for place, experience in zip(self.plan[self.update][1], experiences, strict=True):
                self.lessons[place] = experience.lesson
            mass = self._learn_from(experiences)
            self.update += 1
            yield mass

    def _may_order(self, update: int) -> bool:
        """An example is in one order at a time, or the later result would undo what the earlier found."""
        if update >= min(len(self.plan), self.update + self._crew.lookahead):
            return False
        return all(
            set(self.plan[update][1]).isdisjoint(batch) for _, batch in self.plan[self.update : update]
        )

    def _order(self, update: int) -> Order:
        epoch, batch = self.plan[update]
        lessons = [self.lessons[place] for place in batch]
        return self._crew.order(self.network, lessons, epoch, (self._settings.seed, 2, update))

    def _learn_from(self, batch: Sequence[Experience]) -> float:
        seed_torch(self._settings.seed, 3, self.update)
        experiences = [
            own
            for own in batch
            if any(program.reward for program in own.programs) or (self.back_translator and own.pairs)
        ]
        if not experiences:
            return 0.0
        log_probability, questions = self.weigh(experiences)
        weights = np.concatenate([self.actor.objective.weights(own, self._settings) for own in questions])
        loss = -(log_probability.new_tensor(weights) * log_probability).sum() / len(batch)
        self._optimiser.step(loss, self._rate * rate_factor(self.update, len(self.plan)))

        pairs = [pair for own in experiences for _, pair in own.pairs]
        if self.back_translator and pairs:
            shares = [
                back_translation(programs, self._settings)[[place for place, _ in own.pairs]]
                for own, programs in zip(experiences, questions, strict=True)
            ]
            self.back_translator.learn(pairs, np.concatenate(shares) / len(batch))
        return sum(map(_rewarded_mass, experiences, questions)) / len(batch)

    def weigh(self, experiences: Sequence[Experience]) -> tuple[Tensor, list[Programs]]:
        """log q of every program, to differentiate, and each question's programs for the objective."""
        inputs = [own.lesson.inputs for own in experiences]
        policy = Policy(self.network.train(), self.actor.featurizer, inputs)
        log_probability = policy.of_programs([own.tree for own in experiences])
        scores = log_probability.detach().double().cpu().split([len(own.programs) for own in experiences])
        return log_probability, [
            Programs(
                own_scores.numpy(),
                np.array([program.reward for program in own.programs]),
                np.arange(len(own.programs)) < own.buffered,
                np.array([program.prior for program in own.programs]),
                self._head_start + self.update,
                reconstruction,
            )
            for own, own_scores, reconstruction in zip(
                experiences, scores, self._reconstructions(experiences), strict=True
            )
        ]

    def _reconstructions(self, experiences: Sequence[Experience]) -> list[Floats]:
        results = [np.zeros(len(own.programs)) for own in experiences]
        found = [
            (result, *pair) for result, own in zip(results, experiences, strict=True) for pair in own.pairs
        ]
        if self.back_translator and found:
            rewards = self.back_translator.rewards([pair for _, _, pair in found])
            for (result, place, _), reward in zip(found, rewards, strict=True):
                result[place] = reward
        return results

    def pretrained_back_translator(self) -> "BackTranslator | None":
        """One that has learned from the network's programs with reward 1, or None if there are none."""
        from denota.learning.backtranslation.translator import BackTranslator  # slow to load

        settings = self._settings
        shares = np.array(self._shares) * [any(z.reward == 1 for z in own.buffer) for own in self.lessons]
        if not shares.any():
            return None
        shares = np.minimum(shares * min(settings.back_translator_pairs / shares.sum(), 1), 1)
        pairs = [
            pair
            for batch in epoch_batches(shares.tolist(), self._sizes, SCORING_BATCH, settings.seed, 0)
            for pair in self.actor.pairs(self.network, [self.lessons[place] for place in batch])
        ]
        if not pairs:
            return None
        translator, self.back_translation_quality = BackTranslator.pretrained(pairs, settings, self._graphs)
        return translator

    def score(self, lessons: Sequence[Lesson]) -> float:
        """The mean reward of the likeliest program: accuracy for tables, F1 for graphs."""
        batches = (lessons[start : start + SCORING_BATCH] for start in range(0, len(lessons), SCORING_BATCH))
        return float(
            np.mean([reward for batch in batches for reward in self.actor.rewards(self.network, batch)])
        )

    def tensors(self) -> dict[str, dict[str, Tensor]]:
        """For a checkpoint."""
        own = {"network": self.network.state_dict(), "optimiser": self._optimiser.moments()}
        own["plan"] = {"sizes": torch.tensor(self._sizes)}
        return own | (self.back_translator.tensors() if self.back_translator else {})

    def restore(self, update: int, tensors: Mapping[str, Mapping[str, Tensor]]) -> None:
        self._optimiser.restore(tensors.get("optimiser", {}))
        self.network.load_state_dict(tensors["network"])
        self.update = update
        if "plan" in tensors:
            self._make_plan(tensors["plan"]["sizes"].tolist())
        if self.actor.objective.back_translates:
            from denota.learning.backtranslation.translator import BackTranslator

            self.back_translator = BackTranslator.restored(tensors, self._settings.device)


def _rewarded_mass(experience: Experience, programs: Programs) -> float:
    """A program may be there twice, from the buffer and from a beam."""
    scores = zip(experience.programs, programs.log_probability, strict=True)
    return float(np.exp(list({own.actions: score for own, score in scores if own.reward}.values())).sum())
