"""Answers whole files of examples, and scores the answers."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any, NamedTuple

from denota.answering.answer import Answer
from denota.datasets.examples import BadExample, Example, read_examples, scan_examples
from denota.errors import InputError
from denota.files import PathLike, refuse_overwriting, replacing
from denota.model import Model, load
from denota.options import read_date
from denota.progress import track
from denota.sources import Worlds

CALIBRATION_BINS = 10


class Outcome(NamedTuple):
    example: Example
    answer: Answer
    beam: Sequence[tuple[str, ...]]
    """The answer of every program that was run."""


def predict(
    examples: PathLike, out: PathLike, *, model: Model | PathLike | None = None, always_answer: bool = False
) -> list[str]:
    """Write a line of JSON for each example. Return the errors of those that could not be read."""
    scanned = list(scan_examples(examples, need_answer=False))
    refuse_overwriting(out, [examples, *{own.source for own in scanned if isinstance(own, Example)}])
    loaded, worlds, errors = _loaded(model), Worlds(), []
    with replacing(out) as scratch, scratch.open("w", encoding="utf-8", errors="backslashreplace") as file:
        for example in track(scanned, "Answering", len(scanned)):
            try:
                if isinstance(example, BadExample):
                    raise InputError(example.error)
                line = _outcome(loaded, worlds, example, always_answer).answer.to_dict()
            except InputError as error:
                errors.append(str(error))
                line = {"error": str(error)}
            print(json.dumps({"id": example.id, **line}, ensure_ascii=False), file=file)
    return errors


def evaluate(
    examples: PathLike,
    *,
    model: Model | PathLike | None = None,
    always_answer: bool = False,
    metric: str | None = None,
) -> dict[str, Any]:
    """Scores from 0 to 1, by `metric` or else each example's own. `docs/examples.md` defines them."""
    given = [replace(own, metric=metric or own.metric) for own in read_examples(examples)]
    if unscored := next((own for own in given if own.target() is None and not own.decline), None):
        raise InputError(f'{unscored.place}: no "answer"')
    return scores(list(outcomes(_loaded(model), given, always_answer)))


def outcomes(model: Model, examples: Sequence[Example], always_answer: bool) -> Iterator[Outcome]:
    worlds = Worlds()
    return (
        _outcome(model, worlds, own, always_answer) for own in track(examples, "Answering", len(examples))
    )


def is_right(outcome: Outcome) -> bool:
    target, answer = outcome.example.target(), outcome.answer
    if target is None:
        return answer.declined is not None
    return answer.declined is None and target.reward(answer.answer) == 1


def scores(results: Sequence[Outcome]) -> dict[str, Any]:
    marks = [(own, is_right(own)) for own in results]
    answered = [(own.answer.confidence, right) for own, right in marks if own.answer.declined is None]
    summary: dict[str, Any] = {
        "examples": len(results),
        "accuracy": fmean(right for _, right in marks),
        "wrong": sum(not right for _, right in answered) / len(results),
        "declined": 1 - len(answered) / len(results),
        "calibration_error": _calibration_error(answered),
    }
    if graded := [own for own in results if own.example.scoring == "f1" and not own.example.decline]:
        for name, overlaps in zip(
            ("at_1", "at_best"), zip(*map(_overlaps, graded), strict=True), strict=True
        ):
            means = map(fmean, zip(*overlaps, strict=True))
            summary[name] = dict(zip(("f1", "precision", "recall", "accuracy"), means, strict=True))
    return summary


def _overlaps(outcome: Outcome) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """F1, precision, recall and accuracy: of the answer, and of the beam's best."""
    target = outcome.example.target()
    assert target is not None
    rated = [
        (f1 := target.reward(values), *target.precision_recall(values), float(f1 == 1))
        for values in (outcome.answer.answer, *outcome.beam)
    ]
    return rated[0], max(rated)


def _calibration_error(answered: Sequence[tuple[float, bool]]) -> float:
    gaps = [0.0] * CALIBRATION_BINS
    for confidence, right in answered:
        gaps[min(int(confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)] += confidence - right
    return sum(map(abs, gaps)) / max(len(answered), 1)


def _loaded(model: Model | PathLike | None) -> Model:
    return model if isinstance(model, Model) else load(model)


def _outcome(model: Model, worlds: Worlds, example: Example, always_answer: bool) -> Outcome:
    world = worlds(example)
    try:
        answerer = model.answerer(world.language.name)
        candidates = answerer.candidates(world, example.question, read_date(example.today), always_answer)
        answer = answerer.decide(world, candidates, always_answer)
    except InputError as error:
        raise InputError(f"{example.place}: {error}") from error
    return Outcome(example, answer, [own.answer for own in candidates if own.answer is not None])
