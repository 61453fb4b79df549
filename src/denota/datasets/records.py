"""A line of JSON or a row of CSV, as the keys and values of an example."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Self

from denota.datasets.lines import is_csv, numbered_lines
from denota.errors import InputError

KEYS = {
    "id", "question", "table", "graph", "answer", "programs", "decline", "read", "metric", "canonical",
    "today",
}  # fmt: skip
_CSV_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}

Entry = str | tuple[list[str], list[str]]
"""A line of JSON, or the header of a CSV file with one row's cells."""


def numbered_entries(path: Path) -> Iterator[tuple[int, Entry]]:
    """Each with its first line's number. They are not yet parsed, so that a bad one stops no other."""
    lines = numbered_lines(path)
    return _csv_rows(path, lines) if is_csv(path) else (line for line in lines if line[1].strip())


def record_of(entry: Entry) -> dict[str, Any]:
    return _json_object(entry) if isinstance(entry, str) else _csv_record(*entry)


def as_texts(given: object, key: str) -> tuple[str, ...] | None:
    if given is None:
        return None
    return tuple(as_text(value, key) for value in (given if isinstance(given, list) else [given]))


def as_text(value: object, key: str) -> str:
    if isinstance(value, str):
        if not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise InputError(f'"{key}" is not valid UTF-8')
        return value
    if key == "answer" and isinstance(value, bool):
        return "yes" if value else "no"
    if key in ("id", "answer", "canonical") and type(value) in (int, _Spelled):
        return value.digits if isinstance(value, _Spelled) else str(value)
    raise InputError(f'"{key}" must be text, not {json.dumps(value)[:40]}')


class _Spelled(float):
    """A JSON number that remembers its digits: an expected 2.50 is more exact than 2.5."""

    digits: str

    def __new__(cls, digits: str) -> Self:
        number = super().__new__(cls, digits)
        number.digits = str(digits)
        return number


def _json_object(text: str) -> dict[str, Any]:
    try:
        record = json.loads(text, parse_float=_Spelled)
    except json.JSONDecodeError as error:
        raise InputError(
            f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.pos + 1}"
        ) from error
    except (ValueError, RecursionError) as error:
        raise InputError("the JSON is nested too deeply or has too long a number") from error
    if not isinstance(record, dict):
        raise InputError("expected a JSON object")
    return record


def _csv_rows(path: Path, lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Entry]]:
    rows = csv.reader((line for _, line in lines), strict=True)
    header: list[str] = []
    number = 1
    try:
        for cells in rows:
            if any(cells) and header:
                yield number, (header, cells)
            elif any(cells):
                header = [name.strip().lower() if name.strip().lower() in KEYS else name for name in cells]
                if "question" not in header:
                    raise InputError(f'{path}:{number}: the header has no "question" column')
                if repeated := sorted(key for key in KEYS if header.count(key) > 1):
                    raise InputError(f'{path}:{number}: the header has "{repeated[0]}" more than once')
            number = rows.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}:{number}: not valid CSV: {error}") from error


def _csv_record(header: list[str], cells: list[str]) -> dict[str, Any]:
    if len(cells) > len(header):
        raise InputError(f"{len(cells)} cells under {len(header)} headers: quote any text with a comma")
    record: dict[str, Any] = {
        key: cell.strip() for key, cell in zip(header, cells, strict=False) if cell.strip()
    }
    for key in record.keys() & {"answer", "canonical"}:
        record[key] = [value.strip() for value in record[key].split("|")]
    if "decline" in record:
        record["decline"] = _CSV_TRUTHS.get(record["decline"].lower(), record["decline"])
    if "read" in record:
        record["read"] = _json_object(record["read"])
    return record
