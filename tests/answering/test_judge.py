from datetime import date

import numpy as np
import pytest

import denota
from denota.answering.candidates import run_candidate
from denota.answering.judge import fit
from denota.language.programs import parse
from denota.language.question import Question
from denota.tables.operators import TABLE


@pytest.mark.parametrize("seed", range(3))
def test_fitting_finds_the_weights_that_chose_the_right_candidates(seed):
    random = np.random.default_rng(seed)
    truth = {"good": 1.5, "bad": -1.0, "idle": 0.0, "none": 0.5}
    cases = []
    for _ in range(1500):
        rows = [dict(zip(truth, random.normal(size=3), strict=False)) for _ in range(random.integers(1, 5))]
        rows.append({"none": 1.0})
        scores = [sum(truth[name] * size for name, size in row.items()) for row in rows]
        chosen = np.argmax(scores + random.gumbel(size=len(rows)))
        cases.append((rows, [place == chosen for place in range(len(rows) - 1)]))
    assert fit(cases, {}) == pytest.approx(truth, abs=0.2)


def test_breakdowns_with_other_figures_do_not_pool_their_confidence():
    world = denota.read(b"Team,Pay,Bonus\nSales,5,1\nSales,6,2\nLegal,7,1\n")
    context = world.link(Question("Show it by team"), date(2024, 1, 1))

    def decide(*programs):
        beam = [run_candidate(parse(text, TABLE, world.bind), -0.7, world, context) for text in programs]
        return denota.load().answerer("table").decide(world, beam, always_answer=True)

    pay, bonus = (f"(show (sum_by all [Team] [{name}]))" for name in ("Pay", "Bonus"))
    assert decide(pay, bonus).confidence < 0.6 * decide(pay, pay).confidence
    assert len(decide(pay, bonus).alternatives) == 1
