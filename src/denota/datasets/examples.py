"""Files of examples: each line a question, its source and what is known of its answer."""

import csv
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from datetime import date
from pathlib import Path
from typing import Any, Self

from denota.datasets.lines import numbered_lines, write_lines
from denota.datasets.metrics import METRICS, Target
from denota.errors import InputError
from denota.files import PathLike
from denota.options import ReadOptions, read_date, read_options

_KEYS = {
    "id",
    "question",
    "table",
    "graph",
    "answer",
    "programs",
    "decline",
    "read",
    "metric",
    "canonical",
    "today",
}
_READ_KEYS = [option.name for option in fields(ReadOptions)]
_URL = re.compile("https?://", re.IGNORECASE)
_CSV_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Example:
    id: str
    question: str
    source: str
    """An absolute path or a URL."""
    is_graph: bool
    answer: tuple[str, ...] | None
    programs: tuple[str, ...] | None = None
    """Known programs, best first. Empty where a search found none."""
    decline: bool = False
    read: ReadOptions = field(default_factory=ReadOptions)
    metric: str | None = None
    canonical: tuple[str, ...] | None = None
    """For the `wtq` metric, the number or date that each value of the answer stands for."""
    today: date | None = None
    """The day from which "last month" counts, if not the clock's."""
    place: str = field(default="", compare=False)
    """`file:line`, for messages."""
    extra: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The line's other keys, kept when it is written again."""

    @property
    def scoring(self) -> str:
        """The metric in force: the example's own, or the default for its kind of source."""
        return self.metric or ("f1" if self.is_graph else "values")

    @contextmanager
    def placing_errors(self) -> Iterator[None]:
        """Begin the message of any `InputError` with this example's file and line."""
        try:
            yield
        except InputError as error:
            raise InputError(f"{self.place}: {error}") from error

    def target(self, metric: str | None = None) -> Target | None:
        """None if no answer is known, or there is none."""
        if self.decline or self.answer is None:
            return None
        return Target(self.answer, metric or self.scoring, self.canonical)


@dataclass(frozen=True)
class BadExample:
    id: str
    error: str
    """One line that names the file, the line and the cause."""


class _WholeId(str):
    """An id that was written as a number."""


def json_id(example: Example | BadExample) -> str | int:
    """The id as its line had it."""
    return int(example.id) if isinstance(example.id, _WholeId) else example.id


def read_examples(path: PathLike, need_answer: bool = True, named: set[str] | None = None) -> list[Example]:
    """Every example in a JSON Lines or CSV file, gzipped or not. The first bad line raises."""
    examples = []
    for example in scan_examples(path, need_answer, named):
        if isinstance(example, BadExample):
            raise InputError(example.error)
        examples.append(example)
    return examples


def scan_examples(
    path: PathLike, need_answer: bool = True, named: set[str] | None = None
) -> Iterator[Example | BadExample]:
    """Yield each example, or what is wrong with it. Only a fault of the whole file raises.

    In the end, `named` gains every source and file of aliases that was met.
    """
    path = Path(path)
    is_csv = path.name.lower().removesuffix(".gz").endswith(".csv")
    locator = _Locator(path.parent)
    lines = numbered_lines(path)
    number = 0
    for number, entry in _csv_rows(path, lines) if is_csv else (line for line in lines if line[1].strip()):
        name, place = str(number), f"{path}:{number}"
        try:
            record = _json_object(entry) if isinstance(entry, str) else _csv_record(*entry)
            if record.get("id") is not None:
                name = _WholeId(record["id"]) if type(record["id"]) is int else _text(record["id"], "id")
            yield _example(record, name, place, locator, need_answer)
        except InputError as error:
            yield BadExample(name, f"{place}: {error}")
    if not number:
        raise InputError(f"{path}: no examples")
    if named is not None:
        named.update(locator.known.values())


def write_examples(path: PathLike, examples: Iterable[Example]) -> None:
    """Write JSON Lines, gzipped if the name ends in `.gz`, with sources relative to the new file."""
    folder = Path(path).parent.resolve()
    write_lines(path, (_record(example, folder) for example in examples))


def example_record(example: Example, folder: PathLike) -> dict[str, Any]:
    """The example as a line of a file in `folder` holds it."""
    return _record(example, Path(folder).resolve())


def _record(example: Example, folder: Path) -> dict[str, Any]:
    source = example.source
    if not _URL.match(source) and Path(source).drive == folder.drive:
        source = Path(os.path.relpath(source, folder)).as_posix()
    known = {
        "id": json_id(example),
        "question": example.question,
        "graph" if example.is_graph else "table": source,
        "answer": example.answer,
        "programs": example.programs,
        "decline": example.decline or None,
        "read": {key: value for key, value in vars(example.read).items() if value or value == 0} or None,
        "metric": example.metric,
        "canonical": example.canonical,
        "today": example.today and example.today.isoformat(),
    }
    record = {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in known.items()
        if value is not None
    }
    return record | {key: value for key, value in example.extra.items() if key not in _KEYS}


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


def _csv_rows(
    path: Path, lines: Iterable[tuple[int, str]]
) -> Iterator[tuple[int, tuple[list[str], list[str]]]]:
    """Each row's first line number, with the header and the row's cells."""
    rows = csv.reader((line for _, line in lines), strict=True)
    header: list[str] = []
    number = 1
    try:
        for cells in rows:
            if any(cells) and header:
                yield number, (header, cells)
            elif any(cells):
                header = [name.strip().lower() if name.strip().lower() in _KEYS else name for name in cells]
                if "question" not in header:
                    raise InputError(f'{path}:{number}: the header has no "question" column')
                if repeated := sorted(key for key in _KEYS if header.count(key) > 1):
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


class _Locator:
    """Turns the paths in one file into absolute ones, each only once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.known: dict[str, str] = {}

    def __call__(self, name: str) -> str:
        if "\0" in name:
            raise InputError(f"{name!r} is not a path")
        if name not in self.known:
            path = self.folder / name
            # A linked file keeps its own name, because the suffix tells its format.
            self.known[name] = (
                name if _URL.match(name) else str(Path(os.path.realpath(path.parent), path.name))
            )
        return self.known[name]


def _example(record: dict[str, Any], name: str, place: str, locate: _Locator, need_answer: bool) -> Example:
    given = {key: value for key, value in record.items() if key in _KEYS and value is not None}
    kinds = given.keys() & {"table", "graph"}
    if len(kinds) != 1:
        raise InputError('give "table" or "graph", not both' if kinds else 'no "table" or "graph"')
    (kind,) = kinds
    for key in ("question", kind):
        if not _text(given.get(key, ""), key).strip():
            raise InputError(f'no "{key}"')
    source = locate(_text(given[kind], kind))
    answer, programs, canonical = (_texts(given.get(key), key) for key in ("answer", "programs", "canonical"))
    decline, metric = given.get("decline", False), given.get("metric")
    if not isinstance(decline, bool):
        raise InputError('"decline" must be true or false')
    if decline and answer:
        raise InputError('"decline" is true, but there is an "answer"')
    if need_answer and answer is None and not programs and not decline:
        raise InputError('no "answer"')
    if metric not in (None, *METRICS):
        raise InputError(f"unknown metric {metric!r}: choose from {', '.join(METRICS)}")
    if canonical is not None and len(canonical) != len(answer or ()):
        raise InputError('"canonical" needs one value for each value of "answer"')
    return Example(
        id=name,
        question=_text(given["question"], "question"),
        source=source,
        is_graph=kind == "graph",
        answer=answer,
        programs=programs,
        decline=decline,
        read=_read_options(given.get("read", {}), locate),
        metric=metric,
        canonical=canonical,
        today=read_date(_text(given["today"], "today")) if "today" in given else None,
        place=place,
        extra={key: value for key, value in record.items() if key not in _KEYS},
    )


def _read_options(given: object, locate: _Locator) -> ReadOptions:
    if not isinstance(given, dict):
        raise InputError('"read" must be an object of reading options')
    options = {key.replace("-", "_"): value for key, value in given.items()}
    if unknown := sorted(options.keys() - _READ_KEYS):
        raise InputError(f"unknown reading option {unknown[0]!r}: choose from {', '.join(_READ_KEYS)}")
    if isinstance(options.get("aliases"), str):
        options["aliases"] = locate(options["aliases"])
    return read_options(**options)


def _texts(given: object, key: str) -> tuple[str, ...] | None:
    if given is None:
        return None
    return tuple(_text(value, key) for value in (given if isinstance(given, list) else [given]))


def _text(value: object, key: str) -> str:
    if isinstance(value, str):
        if not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise InputError(f'"{key}" is not valid UTF-8')
        return value
    if key == "answer" and isinstance(value, bool):
        return "yes" if value else "no"
    if key in ("id", "answer", "canonical") and type(value) in (int, _Spelled):
        return value.digits if isinstance(value, _Spelled) else str(value)
    raise InputError(f'"{key}" must be text, not {json.dumps(value)[:40]}')
