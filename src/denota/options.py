"""The reading options, which settle what a file leaves open."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class ReadOptions:
    sheet: str | None = None
    header_row: int | None = None
    """Counted from 1, as a spreadsheet shows it."""
    dates: Literal["dmy", "mdy"] | None = None
    decimal: Literal[".", ","] | None = None
    aliases: Mapping[str, str] = field(default_factory=dict)
    """The user's own terms, each with the column or value that it stands for."""
