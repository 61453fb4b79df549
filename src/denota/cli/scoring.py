"""The commands that answer a file of examples: `predict` and `eval`."""

import os

from click import Choice, IntRange, command, option

import denota
from denota.cli import parameters as shared
from denota.cli.output import Status, complain, emit, emit_json
from denota.display.layout import counted
from denota.display.reports import scores_text

MOST_JOBS = 4

jobs = option(
    "--jobs",
    metavar="N",
    type=IntRange(min=1),
    help=f"The most processes. By default one for each core, up to {MOST_JOBS}.",
)


@command
@shared.examples
@shared.out_file
@shared.model
@shared.always_answer
@jobs
def predict(examples: str, out: str, model: str | None, always_answer: bool, jobs: int | None) -> Status:
    """Answer every example, and write a line of JSON for each."""
    errors = denota.predict(examples, out, model=model, always_answer=always_answer, jobs=jobs or _cores())
    if not errors:
        return Status.DONE
    complain(f'{errors[0]} ({counted(len(errors), "line")} of {out} with an "error")')
    return Status.BAD_INPUT


@command("eval")
@shared.examples
@shared.model
@shared.always_answer
@option(
    "--metric",
    type=Choice(["values", "wtq", "f1"]),
    help="How answers are compared. By default, as each example says.",
)
@shared.as_json
@jobs
def evaluate(
    examples: str, model: str | None, always_answer: bool, metric: str | None, as_json: bool, jobs: int | None
) -> None:
    """Score a model's answers against the examples' own."""
    scores = denota.evaluate(
        examples, model=model, always_answer=always_answer, metric=metric, jobs=jobs or _cores()
    )
    if as_json:
        emit_json(scores)
    else:
        emit(scores_text(scores))


def _cores() -> int:
    """Only some systems can tell which cores this process may use."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, MOST_JOBS)
