"""Asking questions and running programs."""

import copy
import threading
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

import denota  # for `read`, whose libraries can then load while a model does
from denota.answering.answer import Answer
from denota.answering.answerer import Answerer, present
from denota.answering.judge import Judge
from denota.errors import InputError
from denota.files import PathLike
from denota.language.programs import parse
from denota.language.world import World
from denota.options import read_date
from denota.programmer import folder


class Model:
    """A trained model, which threads may share. The bundled one has a part for tables and one for graphs."""

    def __init__(self, path: PathLike | None = None) -> None:
        self.path = None if path is None else Path(path).absolute()
        self._own = None if path is None else _open(path)
        self._falls_back = False
        self._bundled: dict[str, Answerer] = {}
        self._lock = threading.Lock()

    def __repr__(self) -> str:
        return f"<denota model {self.path or '(bundled)'}>"

    def ask(
        self,
        source: Any,
        question: str,
        *,
        always_answer: bool = False,
        today: date | str | None = None,
        **options: Any,
    ) -> Answer:
        """`source` and `options` are as for `read`. `today` is the day from which "last month" counts."""
        if not isinstance(question, str):
            raise InputError(f"question: expected text, not {type(question).__name__}")
        world = denota.read(source, **options)
        return self.answerer(world.language.name).ask(world, question, read_date(today), always_answer)

    def answerer(self, kind: str) -> Answerer:
        """The part for a `table` or a `graph`, which is loaded on first use."""
        if self._own and (self._own.programmer.blueprint.language == kind or not self._falls_back):
            return self._own
        with self._lock:
            if kind not in self._bundled:
                self._bundled[kind] = _open(folder.BUNDLED / kind)
            return self._bundled[kind]

    def for_any_source(self) -> "Model":
        """This model, with the bundled part for the kind of source that it was not trained on."""
        whole = copy.copy(self)
        whole._falls_back = True
        return whole


def _open(path: PathLike) -> Answerer:
    stored = folder.load(path)
    with folder.refusing_damage(Path(path, folder.MANIFEST)):
        msgspec.convert(stored.judge, Judge)
    with folder.refusing_damage(path):
        return Answerer(stored)


def load(path: PathLike | None = None) -> Model:
    """The model in a folder that `train` wrote, or else the bundled one."""
    return _bundled() if path is None else Model(path)


@cache
def _bundled() -> Model:
    return Model()


def ask(
    source: Any,
    question: str,
    *,
    always_answer: bool = False,
    today: date | str | None = None,
    **options: Any,
) -> Answer:
    """Ask the bundled model. A path is read anew each time: for many questions, `read` it first."""
    return load().ask(source, question, always_answer=always_answer, today=today, **options)


def run(source: Any, program: str, **options: Any) -> Answer:
    """Run a program, such as an earlier answer's."""
    if not isinstance(program, str):
        raise InputError(f"program: expected text, not {type(program).__name__}")
    world: World = denota.read(source, **options)
    return present(world, parse(program, world.language, world.bind), 1.0)
