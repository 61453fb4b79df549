"""The learner: it owns the weights and what is remembered of each example, and makes the updates."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from denota.learning.actor import Actor, Experience, Lesson
from denota.learning.objectives import ANNEALING_UPDATES, Programs
from denota.learning.schedule import epoch_batches, rate_factor
from denota.programmer.network import Network
from denota.programmer.policy import Policy

MAX_GRADIENT = 2.0
WEIGHT_DECAY = 0.05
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
    ) -> None:
        """`is_trained` says that the network needs no prior to start from."""
        self.actor = actor
        self.network = network
        self.lessons = list(lessons)
        self.update = 0
        self._settings = settings = actor.settings
        self._rate = rate
        self._head_start = ANNEALING_UPDATES * is_trained
        matrices = [weights for weights in network.parameters() if weights.dim() == 2]
        others = [weights for weights in network.parameters() if weights.dim() != 2]
        self.optimiser = torch.optim.AdamW(
            [{"params": matrices}, {"params": others, "weight_decay": 0.0}],
            betas=(0.9, 0.98),
            weight_decay=WEIGHT_DECAY,
            fused=True,
        )
        # With nothing drawn, buffers never change, and an empty one teaches nothing. Otherwise they do
        # change, and the plan must not depend on them, or a resumed run would make another.
        is_fixed = actor.objective.draws == "nothing"
        shares = [
            share * (not is_fixed or bool(own.buffer)) for share, own in zip(shares, lessons, strict=True)
        ]
        sizes = [
            len(own.inputs.phrases) + 2 * len(own.inputs.words) + is_fixed * len(own.tree.parents)
            for own in lessons
        ]
        self.plan = [
            (epoch, batch)
            for epoch in range(epochs)
            for batch in epoch_batches(shares, sizes, settings.batch_size, settings.seed, epoch)
        ]

    def learn(self) -> Iterator[float]:
        """Make the updates that are left. After each, yield the mean probability of a rewarded program."""
        while self.update < len(self.plan):
            epoch, batch = self.plan[self.update]
            seed = (self._settings.seed, 2, self.update)
            experiences = self.actor.act(self.network, [self.lessons[place] for place in batch], epoch, seed)
            for place, experience in zip(batch, experiences, strict=True):
                self.lessons[place] = experience.lesson
            mass = self._learn_from([own for own in experiences if own.programs], len(batch))
            self.update += 1
            yield mass

    def _learn_from(self, experiences: Sequence[Experience], batch_size: int) -> float:
        if not experiences:
            return 0.0
        # Dropout is seeded by the update, so a checkpoint needs no other random state.
        torch.manual_seed(int(np.random.default_rng([self._settings.seed, 3, self.update]).integers(2**62)))
        policy = Policy(
            self.network.train(), self.actor.featurizer, [own.lesson.inputs for own in experiences]
        )
        log_probability = policy.of_programs([own.tree for own in experiences])
        ends = np.cumsum([len(own.programs) for own in experiences])
        weights, mass = [], 0.0
        for own, scores in zip(
            experiences, np.split(log_probability.detach().double().cpu().numpy(), ends), strict=False
        ):
            _, reward, prior = map(
                np.array, zip(*(program._replace(actions=()) for program in own.programs), strict=True)
            )
            buffered = np.arange(len(scores)) < own.buffered
            programs = Programs(scores, reward, buffered, prior, self._head_start + self.update)
            weights.append(self.actor.objective.weights(programs, self._settings))
            rewarded = {
                program.actions: score
                for program, score in zip(own.programs, scores, strict=True)
                if program.reward
            }
            mass += float(np.exp(list(rewarded.values())).sum())
        loss = -(log_probability.new_tensor(np.concatenate(weights)) * log_probability).sum() / batch_size

        self.optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), MAX_GRADIENT, foreach=True)
        for group in self.optimiser.param_groups:
            group["lr"] = self._rate * rate_factor(self.update, len(self.plan))
        self.optimiser.step()
        return mass / batch_size

    def score(self, lessons: Sequence[Lesson]) -> float:
        """The mean reward of the likeliest program: accuracy for tables, F1 for graphs."""
        batches = (lessons[start : start + SCORING_BATCH] for start in range(0, len(lessons), SCORING_BATCH))
        return float(
            np.mean([reward for batch in batches for reward in self.actor.rewards(self.network, batch)])
        )

    def tensors(self) -> dict[str, dict[str, Tensor]]:
        """For a checkpoint."""
        state = self.optimiser.state_dict()["state"]
        moments = {f"{place}/{name}": tensor for place, own in state.items() for name, tensor in own.items()}
        return {"network": self.network.state_dict(), "optimiser": moments}

    def restore(self, update: int, tensors: Mapping[str, Mapping[str, Tensor]]) -> None:
        state: dict[int, dict[str, Tensor]] = {}
        for key, tensor in tensors.get("optimiser", {}).items():
            place, name = key.split("/")
            state.setdefault(int(place), {})[name] = tensor
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": state})
        self.network.load_state_dict(tensors["network"])
        self.update = update
