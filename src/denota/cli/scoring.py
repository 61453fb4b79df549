"""The commands that answer a file of examples: `predict` and `eval`."""

from typing import Annotated, Literal

from typer import Option

import denota
from denota.cli import parameters as shared
from denota.cli.output import Status, complain, emit, emit_json
from denota.display.layout import counted
from denota.display.reports import scores_text


def predict(
    examples: shared.Examples,
    out: shared.OutFile,
    model: shared.ModelFolder = None,
    always_answer: shared.AlwaysAnswer = False,
) -> Status:
    """Answer every example, and write a line of JSON for each."""
    errors = denota.predict(examples, out, model=model, always_answer=always_answer)
    if not errors:
        return Status.DONE
    complain(f'{errors[0]} ({counted(len(errors), "line")} of {out} with an "error")')
    return Status.BAD_INPUT


def evaluate(
    examples: shared.Examples,
    model: shared.ModelFolder = None,
    always_answer: shared.AlwaysAnswer = False,
    metric: Annotated[
        Literal["values", "wtq", "f1"] | None,
        Option(metavar="values|wtq|f1", help="How answers are compared. By default, as each example says."),
    ] = None,
    as_json: shared.AsJson = False,
) -> None:
    """Score a model's answers against the examples' own."""
    scores = denota.evaluate(examples, model=model, always_answer=always_answer, metric=metric)
    if as_json:
        emit_json(scores)
    else:
        emit(scores_text(scores))
