import numpy as np
import pytest

from denota.answering.judge import fit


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
