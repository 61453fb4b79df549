"""A run's folder: its lock, its settings, its checkpoint, its metrics and its learning curve."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import filelock
import safetensors.torch
import torch
from torch import Tensor

from denota.errors import InputError
from denota.files import replacing
from denota.learning.memory import Buffer, Explored, Program
from denota.programmer.folder import MANIFEST

FORMAT = 1
LOCK, SETTINGS, CHECKPOINT = ".lock", "settings.json", "checkpoint.safetensors"
METRICS, CURVE, QUALITY = "metrics.jsonl", "curve.png", "back-translation.json"
BEGAN = "denota run began"
"""The key that tells a run's settings from another program's file of the same name."""


class Checkpoint(NamedTuple):
    """Random state is not here, because every seed follows from the update's number."""

    update: int
    tensors: Mapping[str, Mapping[str, Tensor]]
    """Groups of named tensors: the weights, the optimiser's moments, the best weights so far."""
    buffers: list[Buffer]
    explored: list[Explored]
    metrics: list[dict[str, float]]


@contextmanager
def claim(folder: Path, recipe: Mapping[str, Any], resume: bool) -> Iterator[date]:
    """Hold `folder` for one run, and yield the day it began. `recipe` is all that decides its result."""
    try:
        _earlier_recipe(folder)  # before the lock's file is left in a folder that is not ours
        folder.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(folder / LOCK).acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(f"{folder}: another run is using this folder") from None
    except OSError as error:
        raise InputError(f"{folder}: cannot write: {error.strerror}") from error
    with lock:
        before, now = _earlier_recipe(folder), json.loads(json.dumps(recipe))
        if not (folder / CHECKPOINT).exists():  # a run that failed before its first one has nothing to lose
            before = {BEGAN: date.today().isoformat(), **now}
            with replacing(folder / SETTINGS) as scratch:
                scratch.write_text(json.dumps(before, indent=1) + "\n", encoding="utf-8")
        elif not resume:
            raise InputError(f"{folder}: there is a run here already; resume it, or choose another folder")
        if key := next((key for key in now if before.get(key, now[key]) != now[key]), None):
            raise InputError(
                f"{folder}: cannot resume, because {key} changed from {before[key]} to {now[key]}"
            )
        for path in filter(_is_scratch, folder.rglob(".*")):
            path.unlink()
        yield date.fromisoformat(before[BEGAN])


def _earlier_recipe(folder: Path) -> dict[str, Any]:
    """Empty for a folder with nothing in it. One that holds anything but an unfinished run is refused."""
    if (folder / MANIFEST).exists():
        raise InputError(f"{folder}: there is a finished model here already; choose another folder")
    if all(path.name == LOCK or _is_scratch(path) for path in folder.glob("*")):
        return {}
    try:
        recipe = dict(json.loads((folder / SETTINGS).read_bytes()))
        date.fromisoformat(recipe[BEGAN])
    except (OSError, ValueError, TypeError, KeyError):
        raise InputError(f"{folder}: the folder is not empty, and holds no run; choose another") from None
    return recipe


def _is_scratch(path: Path) -> bool:
    """Whether it is what a killed process leaves of a file that it was `replacing`."""
    return re.fullmatch(r"\.[0-9a-f]{12}\.\S+\.(jsonl?|safetensors|png|onnx|npz)", path.name) is not None


def save_checkpoint(folder: Path, checkpoint: Checkpoint) -> None:
    tensors = {
        f"{group}/{name}": own for group, named in checkpoint.tensors.items() for name, own in named.items()
    }
    rest = [
        checkpoint.update,
        checkpoint.buffers,
        [sorted(own) for own in checkpoint.explored],
        checkpoint.metrics,
    ]
    # As a tensor, because the format's own header has a size limit.
    tensors["state"] = torch.frombuffer(bytearray(json.dumps([FORMAT, *rest]).encode()), dtype=torch.uint8)
    with replacing(folder / CHECKPOINT) as scratch:
        scratch.write_bytes(
            safetensors.torch.save({name: own.cpu().contiguous() for name, own in tensors.items()})
        )


def load_checkpoint(folder: Path) -> Checkpoint | None:
    path = folder / CHECKPOINT
    if not path.exists():
        return None
    try:
        flat = safetensors.torch.load(path.read_bytes())
        version, update, buffers, explored, metrics = json.loads(flat.pop("state").numpy().tobytes())
    except (OSError, KeyError, ValueError, safetensors.SafetensorError) as error:
        raise InputError(f"{path}: damaged checkpoint: {error}") from error
    if version != FORMAT:
        raise InputError(f"{path}: format {version} needs a newer denota, as this reads {FORMAT}")
    tensors: dict[str, dict[str, Tensor]] = {}
    for key, tensor in flat.items():
        group, name = key.split("/", 1)
        tensors.setdefault(group, {})[name] = tensor
    return Checkpoint(
        update,
        tensors,
        [tuple(Program(tuple(actions), *rest) for actions, *rest in buffer) for buffer in buffers],
        [frozenset(map(tuple, prefixes)) for prefixes in explored],
        metrics,
    )


def save_quality(folder: Path, figures: Mapping[str, float]) -> None:
    with replacing(folder / QUALITY) as scratch:
        scratch.write_text(json.dumps(figures) + "\n", encoding="utf-8")


def save_metrics(folder: Path, metrics: list[dict[str, float]]) -> None:
    from matplotlib.figure import Figure

    with replacing(folder / METRICS) as scratch:
        scratch.write_text("".join(json.dumps(row) + "\n" for row in metrics), encoding="utf-8")
    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots()
    for key, label in (
        ("train", "training: probability of a rewarded program"),
        ("score", "validation: mean reward"),
    ):
        rows = [row for row in metrics if key in row]
        axes.plot([row["update"] for row in rows], [row[key] for row in rows], marker=".", label=label)
    axes.set(xlabel="updates", ylim=(0, 1))
    axes.legend()
    with replacing(folder / CURVE) as scratch:
        figure.savefig(scratch, format="png")
