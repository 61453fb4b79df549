"""Saves what a user teaches, as a file of examples that `denota train` reads."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from pathlib import Path

from filelock import FileLock

from denota.answering.answer import Answer
from denota.datasets.examples import Example, example_record
from denota.errors import InputError
from denota.files import PathLike, replacing
from denota.language.question import Question
from denota.language.world import World
from denota.model import run
from denota.options import ReadOptions, read_date
from denota.searching import search_example

DEFAULT_FOLDER = "denota-taught"
MAX_FOLDER_BYTES = 2_000_000_000
MAX_FILE_BYTES = 20_000_000
MAX_VALUES = 1000
"""A picked program with a longer answer is saved without it: training runs the program anyway."""
MAX_READINGS = 3


@dataclass(frozen=True)
class Original:
    """A source as it was given, so that training reads exactly what the user saw."""

    content: bytes | str
    """A file's bytes, or the address of what cannot be copied: an endpoint or a store folder."""
    options: ReadOptions

    @cached_property
    def digest(self) -> str:
        content = self.content if isinstance(self.content, bytes) else self.content.encode()
        return hashlib.sha256(content).hexdigest()[:16]


@dataclass(frozen=True)
class Lesson:
    """What came of teaching one example."""

    file: str
    examples: int
    """How many the file now holds."""
    reachable: bool
    """Whether some program gives the answer. If none does, training can learn nothing from it."""
    cut_short: bool
    """Whether the search ran out of steps."""
    readings: list[Answer]
    """The likeliest programs that give a typed answer."""


class Lessons:
    """A folder of examples and copies of their sources. Threads and processes may share one."""

    def __init__(self, folder: PathLike = DEFAULT_FOLDER) -> None:
        self.folder = Path(folder).resolve()

    def teach(
        self,
        world: World,
        original: Original,
        question: str,
        *,
        answer: Sequence[str] | None = None,
        program: str | None = None,
        decline: bool = False,
        today: date | str | None = None,
    ) -> Lesson:
        """Save the right `answer`, the right `program`, or that the question is one to `decline`.

        Teaching a question again on the same source replaces the earlier example.
        """
        if [answer is not None, program is not None, decline].count(True) != 1:
            raise InputError('give exactly one of "answer", "program" and "decline"')
        question = Question(question).text
        identity = json.dumps([original.digest, vars(original.options), question.lower()], sort_keys=True)
        copy = self.folder / "sources" / original.digest / _safe_name(world.name)
        example = Example(
            id=hashlib.sha256(identity.encode()).hexdigest()[:16],
            question=question,
            source=original.content if isinstance(original.content, str) else str(copy),
            is_graph=world.language.name == "graph",
            answer=None if answer is None else _typed(answer),
            decline=decline,
            read=original.options,
            today=read_date(today),
            place="question",
        )
        readings: list[Answer] = []
        cut_short = False
        if program is not None:
            example = _with_program(example, run(world, program))
        elif answer is not None:
            # What the search finds may be right by luck, so it is shown but not saved as known.
            readings, cut_short = _readings(example, world)
        file = self.folder / f"{world.language.name}s.jsonl"  # a model learns tables or graphs, not both
        count = self._save(example, file, original, copy)
        return Lesson(str(file), count, answer is None or bool(readings), cut_short, readings)

    def _save(self, example: Example, file: Path, original: Original, copy: Path) -> int:
        record = example_record(example, self.folder)
        line = json.dumps(record, ensure_ascii=False).encode(errors="backslashreplace")
        opening = json.dumps({"id": example.id}).removesuffix("}").encode()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / ".lock"):
                # Other lines are kept byte for byte, even ones that were edited into something unreadable.
                lines = file.read_bytes().splitlines() if file.exists() else []
                lines = [*(old for old in lines if old.strip() and not old.startswith(opening)), line]
                text = b"\n".join(lines) + b"\n"
                _check_room(len(text), MAX_FILE_BYTES, file)
                if isinstance(original.content, bytes) and not copy.exists():
                    self._copy(original.content, copy)  # first, so that no example ever lacks its source
                with replacing(file) as scratch:
                    scratch.write_bytes(text)
        except OSError as error:
            raise InputError(f"{self.folder}: cannot write: {error.strerror or error}") from error
        return len(lines)

    def _copy(self, content: bytes, copy: Path) -> None:
        used = sum(path.stat().st_size for path in self.folder.glob("sources/*/*"))
        _check_room(used + len(content), MAX_FOLDER_BYTES, self.folder)
        with replacing(copy) as scratch:
            scratch.write_bytes(content)


def _check_room(size: int, most: int, place: Path) -> None:
    if size > most:
        raise InputError(f"{place}: it would be over the limit of {most:,} bytes; move it away to teach more")


def _safe_name(name: str) -> str:
    """The end of the name is kept, because its extension tells the format."""
    return re.sub(r"^[.-]|\.$|[^A-Za-z0-9_.-]", "_", name[-80:]) or "source"


def _typed(answer: Sequence[str]) -> tuple[str, ...]:
    values = tuple(value.strip() for value in answer)
    if not all(values):
        raise InputError("answer: one of its values is blank")
    if re.search("[\ud800-\udfff]", "".join(values)):  # it would make the whole file unreadable
        raise InputError("answer: it is not valid UTF-8")
    if len(values) > MAX_VALUES:
        raise InputError(f"answer: over the limit of {MAX_VALUES:,} values")
    return values


def _with_program(example: Example, result: Answer) -> Example:
    if result.declined:
        raise InputError(f"program: it gives no answer. {result.declined}")
    answer = tuple(result.answer) if len(result.answer) <= MAX_VALUES else None
    return replace(example, answer=answer, programs=(result.program,))


def _readings(example: Example, world: World) -> tuple[list[Answer], bool]:
    """A graph's search also gives programs that are partly right, which do not count here."""
    found, cut_short = search_example(example, world)
    target = example.target()
    assert target is not None
    results = (run(world, program) for program in (found.programs or ())[:MAX_READINGS])
    return [own for own in results if not own.declined and target.reward(own.answer) == 1], cut_short
