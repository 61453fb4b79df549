"""The learning methods. Each gives the weight of every program's ∇ log q(z), for one question.

The learner minimises `-(weights * log q).sum()` with the weights held constant. A question none of whose
programs earns anything is skipped.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from denota.errors import InputError
from denota.learning.settings import Settings

Floats = NDArray[np.float64]
Draws = Literal["nothing", "samples", "outside", "beam"]

ANNEALING_UPDATES = 400


class Programs(NamedTuple):
    """One question's buffer, best first, and then the programs that an actor drew."""

    log_probability: Floats
    reward: Floats
    buffered: NDArray[np.bool_]
    prior: Floats
    """See `search.prior`."""
    update: int = 0
    """How many updates the network has had."""
    reconstruction: Floats | float = 0.0
    """R_b for each sample from outside the buffer and for one drawn from inside it; 0 for the rest."""


Weights = Callable[[Programs, Settings], Floats]


@dataclass(frozen=True)
class Objective:
    weights: Weights
    draws: Draws = "nothing"
    """What actors decode: `outside` is samples from outside the buffer. Rewarded programs join the buffer."""
    uses_buffer: bool = True
    back_translates: bool = False


OBJECTIVES: dict[str, Callable[[Settings], Objective]] = {
    "reinforce": lambda settings: Objective(reinforce, settings.reinforce_over, uses_buffer=False),
    "mml": lambda settings: Objective(mml, _when_cold(settings)),
    "hard-em": lambda settings: Objective(hard_em, _when_cold(settings)),
    "iml": lambda settings: Objective(iml, "beam" if settings.iml_keeps == "best" else _when_cold(settings)),
    "augmented-reinforce": lambda _: Objective(augmented_reinforce, "beam"),
    "mapo": lambda _: Objective(mapo, "outside"),
    "mapo-bt": lambda _: Objective(mapo_bt, "outside", back_translates=True),
    "mml-prior": lambda settings: Objective(mml_prior, _when_cold(settings)),
}


def objective_of(settings: Settings) -> Objective:
    if settings.objective not in OBJECTIVES:
        raise InputError(f"unknown objective {settings.objective!r}: choose from {', '.join(OBJECTIVES)}")
    objective = OBJECTIVES[settings.objective](settings)
    if settings.reranker and not objective.uses_buffer:
        raise InputError(f"a reranker learns from the buffers, and {settings.objective} keeps none")
    return objective


def _when_cold(settings: Settings) -> Draws:
    """With no warm start, only decoding can fill the buffer."""
    return "nothing" if settings.warm_start else "beam"


def reinforce(programs: Programs, settings: Settings) -> Floats:
    reward = programs.reward
    if settings.reinforce_over == "beam":
        return _advantages(softmax(programs.log_probability), reward)
    # A baseline that included a sample's own reward would bias its gradient.
    others: Floats = (reward.sum() - reward) / max(len(reward) - 1, 1)
    return (reward - others) / len(reward)


def mml(programs: Programs, settings: Settings) -> Floats:
    return softmax(programs.log_probability, programs.buffered) * programs.reward


def hard_em(programs: Programs, settings: Settings) -> Floats:
    likeliest = np.where(programs.buffered, programs.log_probability, -np.inf).argmax()
    weights: Floats = _only(int(likeliest), programs) * programs.reward
    return weights


def iml(programs: Programs, settings: Settings) -> Floats:
    kept = _only(0, programs) if settings.iml_keeps == "best" else programs.buffered
    weights: Floats = kept * programs.reward / max(kept.sum(), 1)
    return weights


def augmented_reinforce(programs: Programs, settings: Settings) -> Floats:
    """Liang et al. 2017, algorithm 1: REINFORCE over the beam and the best program so far."""
    best = settings.best_probability * _only(0, programs)
    beam = (1 - best.sum()) * softmax(programs.log_probability, ~programs.buffered)
    return _advantages(beam + best, programs.reward)


def mapo(programs: Programs, settings: Settings) -> Floats:
    """Liang et al. 2018: w E_inside[R ∇ log q] + (1 - w) E_outside[R ∇ log q], with w = max(q(B), clip)."""
    w, outside = _strata(programs, settings)
    weights: Floats = (w * softmax(programs.log_probability, programs.buffered) + outside) * programs.reward
    return weights


def mapo_bt(programs: Programs, settings: Settings) -> Floats:
    """MAPO with the reward (1 - α) R_f + α R_b. R_f is summed over the buffer, and R_b is sampled from it."""
    alpha = settings.back_translation_weight
    return (1 - alpha) * mapo(programs, settings) + alpha * back_translation(programs, settings)


def back_translation(programs: Programs, settings: Settings) -> Floats:
    """w R_b, which is also the weight of the back-translator's ∇ log q′(x | z)."""
    w, outside = _strata(programs, settings)
    weights: Floats = (w * programs.buffered + outside) * programs.reconstruction
    return weights


def _strata(programs: Programs, settings: Settings) -> tuple[float, Floats]:
    """The weight of the whole buffer, and that of each sample from outside it."""
    inside, outside = programs.buffered, ~programs.buffered
    w = max(np.exp(programs.log_probability[inside]).sum(), settings.clip) if inside.any() else 0.0
    return w, (1 - w) * outside / max(outside.sum(), 1)


def mml_prior(programs: Programs, settings: Settings) -> Floats:
    """MML that trusts the search's prior until the network knows better, and discounts a buffer that the
    network finds unlikely, since its programs are probably all right by luck."""
    trust = min(programs.update / ANNEALING_UPDATES, 1.0)
    shares = softmax(trust * programs.log_probability + (1.5 - trust) * programs.prior, programs.buffered)
    mass = np.exp(programs.log_probability[programs.buffered]).sum()
    weights: Floats = max(mass, 0.1) ** 0.35 * shares * programs.reward
    return weights


def softmax(scores: Floats, among: NDArray[np.bool_] | None = None) -> Floats:
    among = np.ones(len(scores), bool) if among is None else among
    shares = np.zeros(len(scores))
    shares[among] = np.exp(scores[among] - np.logaddexp.reduce(scores[among]))
    return shares


def _only(place: int, programs: Programs) -> NDArray[np.bool_]:
    only: NDArray[np.bool_] = programs.buffered & (np.arange(len(programs.reward)) == place)
    return only


def _advantages(probability: Floats, reward: Floats) -> Floats:
    advantages: Floats = probability * (reward - probability @ reward)
    return advantages
