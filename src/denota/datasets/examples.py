"""Files of examples: each line a question, its source and what is known of its answer."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from datetime import date
from pathlib import Path
from typing import Any

from denota.datasets.lines import write_lines
from denota.datasets.metrics import METRICS, Target
from denota.datasets.records import KEYS, as_text, as_texts, numbered_entries, record_of
from denota.errors import InputError
from denota.files import PathLike
from denota.options import ReadOptions, read_date, read_options

_READ_KEYS = [option.name for option in fields(ReadOptions)]
_URL = re.compile("https?://", re.IGNORECASE)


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

    def target(self) -> Target | None:
        """None if no answer is known, or there is none."""
        if self.decline or self.answer is None:
            return None
        return Target(self.answer, self.scoring, self.canonical)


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
    locator = _Locator(path.parent)
    number = 0
    for number, entry in numbered_entries(path):
        name, place = str(number), f"{path}:{number}"
        try:
            record = record_of(entry)
            if record.get("id") is not None:
                name = _WholeId(record["id"]) if type(record["id"]) is int else as_text(record["id"], "id")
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
    return record | {key: value for key, value in example.extra.items() if key not in KEYS}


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
    given = {key: value for key, value in record.items() if key in KEYS and value is not None}
    kinds = given.keys() & {"table", "graph"}
    if len(kinds) != 1:
        raise InputError('give "table" or "graph", not both' if kinds else 'no "table" or "graph"')
    (kind,) = kinds
    for key in ("question", kind):
        if not as_text(given.get(key, ""), key).strip():
            raise InputError(f'no "{key}"')
    source = locate(as_text(given[kind], kind))
    answer, programs, canonical = (
        as_texts(given.get(key), key) for key in ("answer", "programs", "canonical")
    )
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
        question=as_text(given["question"], "question"),
        source=source,
        is_graph=kind == "graph",
        answer=answer,
        programs=programs,
        decline=decline,
        read=_read_options(given.get("read", {}), locate),
        metric=metric,
        canonical=canonical,
        today=read_date(as_text(given["today"], "today")) if "today" in given else None,
        place=place,
        extra={key: value for key, value in record.items() if key not in KEYS},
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
