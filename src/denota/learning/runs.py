"""A run's folder: its lock, its settings, its checkpoint, its metrics and its learning curve."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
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
METRICS, CURVE = "metrics.jsonl", "curve.png"


class Checkpoint(NamedTuple):
    """Random state is not here, because every seed follows from the update's number."""

    update: int
    tensors: Mapping[str, Mapping[str, Tensor]]
    """Groups of named tensors: the weights, the optimiser's moments, the best weights so far."""
    buffers: list[Buffer]
    explored: list[Explored]
    metrics: list[dict[str, float]]


@contextmanager
def claim(folder: Path, recipe: Mapping[str, Any], resume: bool) -> Iterator[None]:
    """Hold `folder` for one run. `recipe` is all that decides its result."""
    if (folder / MANIFEST).exists():
        raise InputError(f"{folder}: there is a finished model here already; choose another folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / SETTINGS).exists() and any(path.name != LOCK for path in folder.iterdir()):
            raise InputError(f"{folder}: the folder is not empty; choose another")
        lock = filelock.FileLock(folder / LOCK).acquire(blocking=False)
    except filelock.Timeout:
        raise InputError(f"{folder}: another run is using this folder") from None
    except OSError as error:
        raise InputError(f"{folder}: cannot write: {error.strerror}") from error
    with lock:
        # A run that failed before its first checkpoint has nothing to lose.
        if (folder / CHECKPOINT).exists() or (folder / MANIFEST).exists():
            if not resume or (folder / MANIFEST).exists():
                raise InputError(
                    f"{folder}: there is a run here already; resume it, or choose another folder"
                )
            _require_same(folder, recipe)
        with replacing(folder / SETTINGS) as scratch:
            scratch.write_text(json.dumps(recipe, indent=1) + "\n", encoding="utf-8")
        yield


def _require_same(folder: Path, recipe: Mapping[str, Any]) -> None:
    try:
        before = dict(json.loads((folder / SETTINGS).read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"{folder / SETTINGS}: damaged run: {error}") from error
    for key, now in json.loads(json.dumps(recipe)).items():
        if key in before and before[key] != now:
            raise InputError(f"{folder}: cannot resume, because {key} changed from {before[key]} to {now}")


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
