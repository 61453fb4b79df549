"""What a user gets back."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Alternative:
    """Another likely reading of the question."""

    answer: list[str]
    confidence: float
    reading: str
    program: str


@dataclass(frozen=True)
class Evidence:
    count: int = 0
    """How many cells or triples the answer rests on."""
    items: list[dict[str, Any]] = field(default_factory=list)
    """The first of them."""


@dataclass(frozen=True)
class Answer:
    answer: list[str] = field(default_factory=list)
    """Never cut short. Empty when declined, or when no row matches."""
    table: dict[str, Any] | None = None
    """`columns` and `rows`, where the result is a breakdown or whole rows."""
    unit: str = ""
    """Of a computed number, for display."""
    notes: list[str] = field(default_factory=list)
    declined: str | None = None
    confidence: float = 0.0
    """The chance that the answer is right."""
    reading: str = ""
    program: str = ""
    query: str = ""
    cells: Evidence = field(default_factory=Evidence)
    alternatives: list[Alternative] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        """JSON values. Long lists are shared with the answer, not copied."""
        alternatives = [vars(alternative) for alternative in self.alternatives]
        return vars(self) | {"cells": vars(self.cells), "alternatives": alternatives}

    def _repr_html_(self) -> str:
        from denota.display import to_html

        return to_html(self)
