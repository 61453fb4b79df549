"""Weighs whole programs with their results, which the network never sees, and so calibrates confidence.

It is one linear softmax over the beam and a last option: that no program in the beam is right.
"""

import math
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from denota.answering.candidates import Candidate
from denota.language.operators import ABSENT, UNKNOWN
from denota.language.question import fold

Signs = dict[str, float]
Floats = NDArray[np.float64]

UNFITTED = {
    "log_probability": 1.0,
    "none": -3.0,
    "none_missing_mass": 3.0,
    "dropped": -1.0,
    "reconstruction_gap": -0.5,
}
"""With nothing to fit on, confidence is nearly the network's own probability."""
SHRINKAGE = 2.0
NEWTON_STEPS = 40


@dataclass(frozen=True)
class Judge:
    weights: Mapping[str, float] = field(default_factory=lambda: UNFITTED)
    threshold: float = 0.5
    """The least confidence at which a question is answered."""

    def chances(self, candidates: Sequence[Candidate]) -> list[float]:
        """That each candidate is the right one."""
        scores = np.array(
            [
                sum(self.weights.get(name, 0.0) * size for name, size in own.items())
                for own in signs(candidates)
            ]
        )
        return list(np.exp(scores - np.logaddexp.reduce(scores))[:-1].tolist())


def signs(candidates: Sequence[Candidate]) -> list[Signs]:
    """Each candidate's, and then those of the last option."""
    context = candidates[0].context
    question = context.question
    content = {word for word in range(len(question)) if question.is_content(word)}
    unknown = {word for item in context.items if UNKNOWN in item.types for word in item.explains}
    linked = {
        word
        for item in context.items
        if UNKNOWN not in item.types
        for word, strength in item.explains.items()
        if strength >= 0.5 and word in content
    }
    rows = [_program_signs(own, content, linked, unknown) | _result_signs(own) for own in candidates]
    if scores := [own.reconstruction for own in candidates if own.reconstruction is not None]:
        for row, score in zip(rows, scores, strict=True):
            row["reconstruction_gap"] = math.log1p(max(scores) - score)  # a name left out costs tens of nats
    mass = sum(math.exp(own.log_probability) for own in candidates)
    none = {
        "none": 1.0,
        "none_missing_mass": 1 - mass,
        "none_best": candidates[0].log_probability,
        "none_length": math.log(len(question)),
        "none_alone": len(candidates) == 1,
    }
    return [*rows, none]


def _program_signs(candidate: Candidate, content: set[int], linked: set[int], unknown: set[int]) -> Signs:
    question, steps = candidate.context.question, candidate.program.steps()
    if candidate.program.operator is ABSENT:
        is_name = any(map(question.is_capitalised, candidate.explained))
        return {"log_probability": candidate.log_probability, "absent": 1.0, "absent_name": is_name}
    cued = [step.operator.cues.intersection(question.cues) for step in steps]
    left = content - candidate.explained - {question.cues[cue] for cues in cued for cue in cues}
    return {
        "log_probability": candidate.log_probability,
        "sureness": -math.log(1.001 - math.exp(candidate.log_probability)),
        "steps": len(steps),
        "uncued_steps": sum(
            bool(step.operator.cues) and not cues for step, cues in zip(steps, cued, strict=True)
        ),
        "unlinked_items": sum(
            not item.explains and bool(item.phrase or item.parent) for item in candidate.items
        ),
        "dropped": min(len(candidate.dropped), 2),
        "words_left": math.log1p(len(left)),
        "linked_words_left": math.log1p(len(left & linked)),
        "unknown_words_left": math.log1p(len(left & unknown)),
        "unknown_name_left": any(map(question.is_capitalised, left & unknown)),
        "number_left": any(question.words[word][0].isdigit() for word in left),
    }


def _result_signs(candidate: Candidate) -> Signs:
    answer, question = candidate.answer, candidate.context.question
    if answer is None:
        return {"undefined": candidate.program.operator is not ABSENT}
    narrowings = [
        (len(step.arguments[0].value), len(step.value))
        for step in candidate.program.steps()
        if isinstance(step.value, Sized) and type(step.value) is type(step.arguments[0].value)
    ]
    is_said = len(answer) == 1 and f" {fold(answer[0])} " in f" {' '.join(question.words)} "
    return {
        "empty_answer": not any(answer),
        "zero_answer": answer == ("0",),
        "one_answer": answer == ("1",),
        "several_values": len(answer) > 1,
        "many_values": len(answer) > 4,
        "empty_step": any(after == 0 for _, after in narrowings),
        "idle_step": any(before == after for before, after in narrowings),
        "answer_offered" if "or" in question.words else "answer_said": is_said,
    }


def fit(cases: Sequence[tuple[Sequence[Signs], Sequence[bool]]], start: Judge) -> Judge:
    """Each case is a question's `signs`, and which of its candidates are right. The weights maximise the
    chance of the right ones, shrunk toward those of `start`."""
    names = sorted({name for rows, _ in cases for row in rows for name in row} | set(start.weights))
    sizes = np.array([[row.get(name, 0.0) for name in names] for rows, _ in cases for row in rows], float)
    is_right = np.concatenate([[*right, not any(right)] for _, right in cases])
    lengths = [len(rows) for rows, _ in cases]
    starts, owners = np.cumsum([0, *lengths[:-1]]), np.repeat(np.arange(len(cases)), lengths)

    def shares(scores: Floats) -> Floats:
        normalised: Floats = np.exp(scores - np.logaddexp.reduceat(scores, starts)[owners])
        return normalised

    weights = centre = np.array([start.weights.get(name, 0.0) for name in names])
    for _ in range(NEWTON_STEPS):
        chances, wanted = shares(sizes @ weights), shares(np.where(is_right, sizes @ weights, -np.inf))
        gradient = sizes.T @ (wanted - chances) - SHRINKAGE * (weights - centre)
        centred = sizes - np.add.reduceat(sizes * chances[:, None], starts)[owners]
        curvature = (centred.T * chances) @ centred + SHRINKAGE * np.eye(len(names))
        step = np.linalg.solve(curvature, gradient)
        weights = weights + step / max(2.0, np.abs(step).max())  # whole steps can overshoot
    return Judge(dict(zip(names, weights.round(4).tolist(), strict=True)), start.threshold)
