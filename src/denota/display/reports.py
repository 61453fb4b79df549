"""What `inspect` and `evaluate` return, as text."""

from collections.abc import Mapping
from typing import Any

from denota.display.layout import Grid, counted
from denota.display.terminal import labelled, lines, paragraphs

MAX_EXAMPLE_LENGTH = 24
_OVERLAPS = {"precision": "precision", "recall": "recall", "f1": "F1", "accuracy": "accuracy"}
_BEAM_PLACES = {"at_1": "@1", "at_best": "@best"}


def description_text(described: Mapping[str, Any]) -> str:
    if described["kind"] == "table":
        size = f"{counted(described['rows'], 'row')} and {counted(len(described['columns']), 'column')}"
        grid = Grid(
            ["column", "type", "blanks", "examples", "views"],
            [
                [own["name"], _type(own), f"{own['blanks']:,}", _examples(own), ", ".join(own["views"])]
                for own in described["columns"]
            ],
        )
    else:
        size = counted(described["triples"], "triple") if "triples" in described else "queried in place"
        grid = Grid(
            ["relation", "type", "examples"],
            [[own["name"], own["type"], _examples(own)] for own in described["relations"]],
        )
    classes = described.get("classes", [])
    rest = [("Classes", [", ".join(classes)] * bool(classes)), ("Notes", described["notes"])]
    return paragraphs(
        lines([f"{described['name']}: {size}"]), lines([grid]), labelled([own for own in rest if own[1]])
    )


def scores_text(scores: Mapping[str, Any]) -> str:
    shares = [
        (name.replace("_", " ").capitalize(), [f"{scores[name]:.1%}"])
        for name in ("accuracy", "wrong", "declined", "calibration_error")
    ]
    overlaps = [
        [label, *(f"{scores[place][name]:.1%}" for name in _OVERLAPS)]
        for place, label in _BEAM_PLACES.items()
        if place in scores
    ]
    return paragraphs(
        labelled([("Examples", [f"{scores['examples']:,}"]), *shares]),
        lines([Grid(["", *_OVERLAPS.values()], overlaps)] if overlaps else []),
    )


def _type(column: Mapping[str, Any]) -> str:
    remarks = ", ".join(filter(None, [column["unit"], "identifier" * column["identifier"]]))
    return f"{column['type']} ({remarks})" if remarks else f"{column['type']}"


def _examples(described: Mapping[str, Any]) -> str:
    return ", ".join(
        text if len(text) <= MAX_EXAMPLE_LENGTH else f"{text[: MAX_EXAMPLE_LENGTH - 1]}…"
        for text in described["examples"][:2]
    )
