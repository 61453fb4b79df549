"""Answers whole files of examples, and scores the answers."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from statistics import fmean
from typing import Any

from denota.answering.answer import Evidence
from denota.batches import Outcome, Result, answer_all
from denota.datasets.examples import BadExample, Example, json_id, read_examples, scan_examples
from denota.datasets.lines import write_lines
from denota.errors import InputError
from denota.files import PathLike, refuse_overwriting
from denota.model import Model, load
from denota.programmer import folder

CALIBRATION_BINS = 10


def predict(
    examples: PathLike,
    out: PathLike,
    *,
    model: Model | PathLike | None = None,
    always_answer: bool = False,
    jobs: int = 1,
) -> list[str]:
    """Write a line of JSON for each example. Return the errors of those that could not be read.

    A large file is shared among up to `jobs` processes, which import the calling script.
    """
    named: set[str] = set()
    scanned = list(scan_examples(examples, need_answer=False, named=named))
    loaded = _loaded(model)
    refuse_overwriting(out, [examples, *named, *(folder.paths(loaded.path) if loaded.path else ())])
    errors: list[str] = []

    def lines(results: Iterator[Result]) -> Iterator[dict[str, Any]]:
        for example in scanned:
            result = InputError(example.error) if isinstance(example, BadExample) else next(results)
            if isinstance(result, InputError):
                errors.append(str(result))
                yield {"id": json_id(example), "error": str(result)}
            else:
                yield {"id": json_id(example), **result.answer.to_dict()}

    readable = [own for own in scanned if isinstance(own, Example)]
    with closing(answer_all(loaded, readable, always_answer, jobs)) as results:
        write_lines(out, lines(results))
    return errors


def evaluate(
    examples: PathLike,
    *,
    model: Model | PathLike | None = None,
    always_answer: bool = False,
    metric: str | None = None,
    jobs: int = 1,
) -> dict[str, Any]:
    """Scores from 0 to 1, by `metric` or else each example's own. `docs/examples.md` defines them."""
    given = [replace(own, metric=metric or own.metric) for own in read_examples(examples)]
    if unscored := next((own for own in given if own.target() is None and not own.decline), None):
        raise InputError(f'{unscored.place}: no "answer"')
    results = outcomes(_loaded(model), given, always_answer, jobs)
    # Evidence is most of an answer's size, and no score needs it.
    return scores([own._replace(answer=replace(own.answer, cells=Evidence())) for own in results])


def outcomes(
    model: Model, examples: Sequence[Example], always_answer: bool, jobs: int = 1
) -> Iterator[Outcome]:
    with closing(answer_all(model, examples, always_answer, jobs)) as results:
        for result in results:
            if isinstance(result, InputError):
                raise result
            yield result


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
