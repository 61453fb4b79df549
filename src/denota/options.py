"""The reading options, which settle what a file leaves open."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, Literal, cast

from denota.errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    sheet: str | None = None
    header_row: int | None = None
    """Counted from 1, as a spreadsheet shows it, or 0 if there is no header."""
    dates: Literal["dmy", "mdy"] | None = None
    decimal: Literal[".", ","] | None = None
    aliases: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The user's own terms, each with the column or value that it stands for."""


def read_options(
    sheet: str | None = None,
    header_row: int | None = None,
    dates: str | None = None,
    decimal: str | None = None,
    aliases: Mapping[str, str] | str | os.PathLike[str] | None = None,
) -> ReadOptions:
    """Check the options as a user gave them. `aliases` is a mapping, or the path of a TOML file of one."""
    if not (sheet is None or isinstance(sheet, str)):
        raise InputError(f"sheet must be a name, not {sheet!r}")
    if not (header_row is None or (type(header_row) is int and header_row >= 0)):
        raise InputError(f"header row must be a whole number from 1, or 0 for none, not {header_row!r}")
    if dates not in (None, "dmy", "mdy"):
        raise InputError(f"dates must be 'dmy' or 'mdy', not {dates!r}")
    if decimal not in (None, ".", ","):
        raise InputError(f"decimal must be '.' or ',', not {decimal!r}")
    return ReadOptions(
        sheet,
        header_row,
        cast(Literal["dmy", "mdy"] | None, dates),
        cast(Literal[".", ","] | None, decimal),
        _aliases(aliases),
    )


def read_date(today: date | str | None) -> date:
    """The day from which relative dates count: the clock's, unless one is given."""
    if isinstance(today, date):
        return date(today.year, today.month, today.day)
    try:
        return date.today() if today is None else date.fromisoformat(today)
    except (ValueError, TypeError):
        raise InputError(f"today must be a date such as 2025-06-15, not {today!r}") from None


def read_toml(path: str | os.PathLike[str]) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: cannot read: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML: {error}") from error


def _aliases(given: object) -> dict[str, str]:
    place = "aliases"
    if given is None:
        return {}
    if isinstance(given, str | os.PathLike):
        place, given = os.fspath(given), read_toml(given)
    if not isinstance(given, Mapping):
        raise InputError(f"{place}: expected terms with their meanings, or the path of a TOML file")
    for term, meaning in given.items():
        if not all(isinstance(text, str) and text.strip() for text in (term, meaning)):
            raise InputError(f'{place}: {term!r} must have the form term = "column or value"')
    return dict(given)
