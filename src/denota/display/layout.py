"""What is shown of an answer, and in which order, whether in a terminal or a notebook."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from denota.answering.answer import Alternative, Answer, Evidence
from denota.display.numbers import display_chance, display_rows, display_values

EVIDENCE_ROWS = 5
ALTERNATIVE_VALUES = 3
NOTHING = "Nothing matches."


class Grid(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


Block = str | Grid


def result(answer: Answer, limit: int | None = None) -> Sequence[Block]:
    """The answer itself, in at most `limit` rows."""
    if answer.declined is not None:
        return [f"Declined. {answer.declined}"]
    if not answer.answer:
        return [NOTHING]
    rest = _more(len(answer.answer), limit)
    if answer.table:
        return [Grid(answer.table["columns"], display_rows(answer, limit)), *rest]
    return [*(value or "(blank)" for value in display_values(answer)[:limit]), *rest]


def details(answer: Answer) -> list[tuple[str, Sequence[Block]]]:
    """What lets a person check the answer, each part with its label."""
    is_a_guess = answer.declined is None and bool(answer.program) and answer.confidence < 1
    parts: dict[str, Sequence[Block]] = {
        "Reading": [answer.reading] * bool(answer.reading),
        "Notes": answer.notes,
        "Confidence": [display_chance(answer.confidence)] * is_a_guess,
        "Evidence": [*_evidence(answer.cells)],
        "Program": [answer.program] * bool(answer.program),
        "Alternatives": [_alternative(own) for own in answer.alternatives],
    }
    return [(label, blocks) for label, blocks in parts.items() if blocks]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _evidence(evidence: Evidence) -> Iterator[Block]:
    if not evidence.items:
        return
    are_triples = "subject" in evidence.items[0]
    rows = evidence.items if are_triples else _by_row(evidence.items)
    shown = rows[:EVIDENCE_ROWS]
    is_whole = len(shown) == len(rows) and evidence.count == len(evidence.items)
    yield counted(evidence.count, "triple" if are_triples else "cell") + (
        "" if is_whole else ", starting with"
    )
    keys = [*dict.fromkeys(key for row in shown for key in row)]
    yield Grid([key or "row" for key in keys], [[str(row.get(key, "")) for key in keys] for row in shown])


def _by_row(cells: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """The row's number is under the empty name, which no column has."""
    rows: dict[int, dict[str, Any]] = {}
    for cell in cells:
        rows.setdefault(cell["row"], {"": cell["source_row"]})[cell["column"]] = cell["value"]
    return [*rows.values()]


def _alternative(other: Alternative) -> str:
    values = [*other.answer[:ALTERNATIVE_VALUES], *_more(len(other.answer), ALTERNATIVE_VALUES)]
    return f"{', '.join(values) or 'nothing'} ({display_chance(other.confidence)}): {other.reading}"


def _more(count: int, limit: int | None) -> list[str]:
    return [f"and {count - limit:,} more"] if limit is not None and count > limit else []
