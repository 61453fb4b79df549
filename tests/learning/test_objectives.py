import numpy as np
import pytest

from denota.learning.objectives import ANNEALING_UPDATES, Programs, objective_of
from denota.learning.settings import Settings

IN, OUT = True, False
CASES = {  # objective, settings, probabilities, rewards, buffered, weights worked out by hand
    "reinforce leaves a sample out of its own baseline": (
        "reinforce", {}, [0.1, 0.2, 0.3], [1, 0, 0], [OUT] * 3, [1 / 3, -1 / 6, -1 / 6]),
    "one sample has no baseline": ("reinforce", {}, [0.1], [1], [OUT], [1]),
    "over a beam, the baseline is its expected reward": (
        "reinforce", {"reinforce_over": "beam"}, [0.1, 0.3], [1, 0], [OUT] * 2, [0.1875, -0.1875]),
    "mml normalises over the buffer": (
        "mml", {}, [0.03, 0.01, 0.5], [1, 1, 1], [IN, IN, OUT], [0.75, 0.25, 0]),
    "mml with an empty buffer": ("mml", {}, [0.5], [1], [OUT], [0]),
    "hard-em takes the buffer's likeliest": (
        "hard-em", {}, [0.01, 0.03, 0.5], [1, 1, 1], [IN, IN, OUT], [0, 1, 0]),
    "hard-em with an empty buffer": ("hard-em", {}, [0.5], [1], [OUT], [0]),
    "iml is even": ("iml", {}, [0.01, 0.03, 0.5], [1, 1, 1], [IN, IN, OUT], [0.5, 0.5, 0]),
    "iml keeps the best, by its reward": (
        "iml", {"iml_keeps": "best"}, [0.01, 0.03], [0.5, 0.5], [IN, IN], [0.5, 0]),
    "the best so far joins the beam at a tenth": (  # shares .1, .3 and .6, so a baseline of .25
        "augmented-reinforce", {}, [1e-6, 0.4, 0.1, 0.2], [1, 1, 0.5, 0], [IN, IN, OUT, OUT],
        [0.075, 0, 0.075, -0.15]),
    "with no best so far, only the beam": (
        "augmented-reinforce", {}, [0.1, 0.3], [1, 0], [OUT] * 2, [0.1875, -0.1875]),
    "mapo's buffer keeps its mass": ("mapo", {}, [0.3, 0.1, 0.2], [1, 1, 1], [IN, IN, OUT], [0.3, 0.1, 0.6]),
    "a faint buffer is lifted": (
        "mapo", {}, [0.003, 0.001, 0.5], [1, 1, 1], [IN, IN, OUT], [0.075, 0.025, 0.9]),
    "unless clipping is off": ("mapo", {"clip": 0.0}, [0.001, 0.5], [1, 1], [IN, OUT], [0.001, 0.999]),
    "an empty buffer is reinforce": ("mapo", {}, [0.2, 0.4], [1, 0], [OUT, OUT], [0.5, 0]),
}  # fmt: skip


def weights_of(objective, settings, probabilities, rewards, buffered, prior=None, **rest):
    settings = Settings(objective=objective, **settings)
    prior = np.zeros(len(rewards)) if prior is None else prior
    programs = Programs(np.log(probabilities), np.array(rewards, float), np.array(buffered), prior, **rest)
    return objective_of(settings).weights(programs, settings)


@pytest.mark.parametrize("case", CASES)
def test_weights(case):
    *given, expected = CASES[case]
    assert weights_of(*given) == pytest.approx(expected)


def test_mapo_bt_rewards_a_wrong_program_for_its_reconstruction():
    # The buffer weighs 0.4, and its second program was drawn to stand for it in R_b.
    weights = weights_of(
        "mapo-bt", {}, [0.3, 0.1, 0.2], [1, 1, 0], [IN, IN, OUT], reconstruction=np.array([0, 0.5, 0.8])
    )
    assert weights == pytest.approx([0.99 * 0.3, 0.99 * 0.1 + 0.01 * 0.4 * 0.5, 0.01 * 0.6 * 0.8])


def test_mml_prior_passes_from_the_prior_to_the_network():
    given = ("mml-prior", {}, [0.1, 0.4], [1, 1], [IN, IN], np.log([4, 1]))
    discount = 0.5**0.35
    assert weights_of(*given, update=0) == pytest.approx([discount * 8 / 9, discount / 9])
    assert weights_of(*given, update=ANNEALING_UPDATES) == pytest.approx([discount / 3, discount * 2 / 3])
