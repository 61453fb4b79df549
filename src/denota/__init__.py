"""Answers English questions about a table or a knowledge graph by writing a small program and running it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from denota.answering.answer import Answer
    from denota.datasets.importing import import_dataset
    from denota.errors import InputError
    from denota.evaluation import evaluate, predict
    from denota.inspection import inspect
    from denota.model import Model, ask, load, run
    from denota.searching import search
    from denota.sources import read
    from denota.training import train

__all__ = [
    "Answer", "InputError", "Model", "ask", "evaluate", "import_dataset", "inspect", "load", "predict",
    "read", "run", "search", "train",
]  # fmt: skip

_HOMES = {
    "answering.answer": ("Answer",),
    "datasets.importing": ("import_dataset",),
    "errors": ("InputError",),
    "evaluation": ("evaluate", "predict"),
    "inspection": ("inspect",),
    "model": ("Model", "ask", "load", "run"),
    "searching": ("search",),
    "sources": ("read",),
    "training": ("train",),
}


def __getattr__(name: str) -> Any:
    """Each name is imported on first use, so that a command loads only what it needs."""
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"denota.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module 'denota' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
