"""Takes a learner through its epochs: scoring, checkpoints, and keeping the best weights."""

import time
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from torch import Tensor

from denota.learning.actor import Lesson
from denota.learning.learner import Learner
from denota.learning.optimiser import copy_of_weights
from denota.learning.runs import Checkpoint, save_checkpoint, save_metrics
from denota.progress import report, track

MAX_REPORTS = 20


def run_course(
    learner: Learner, validation: Sequence[Lesson], folder: Path, checkpoint: Checkpoint | None
) -> None:
    """Leave the learner's network with the weights that scored best on `validation`, or else the last."""
    metrics: list[dict[str, float]] = []
    best: dict[str, Tensor] = {}
    if checkpoint:
        learner.restore(checkpoint.update, checkpoint.tensors)
        metrics, best = checkpoint.metrics, dict(checkpoint.tensors.get("best", {}))

    def save() -> None:
        buffers, explored = [own.buffer for own in learner.lessons], [own.explored for own in learner.lessons]
        save_checkpoint(
            folder,
            Checkpoint(learner.update, {**learner.tensors(), "best": best}, buffers, explored, metrics),
        )

    if not checkpoint:
        save()  # the search need not be done again
    settings, epoch_ends = learner.actor.settings, _scored_epoch_ends(learner)
    masses: list[float] = []
    drawn = 0
    began = saved = time.monotonic()
    for mass in track(learner.learn(), "Learning", len(learner.plan) - learner.update):
        masses.append(mass)
        is_epoch_end = learner.update in epoch_ends
        if is_epoch_end or (settings.score_every and learner.update % settings.score_every == 0):
            row = _measured(learner, validation, fmean(masses), time.monotonic() - began)
            rivals = (earlier["score"] for earlier in metrics if earlier["update"] in epoch_ends)
            if validation and is_epoch_end and row["score"] >= max(rivals, default=0):
                best = copy_of_weights(learner.network)
            metrics.append(row)
            masses, began = [], time.monotonic()
        if time.monotonic() - saved >= settings.checkpoint_seconds:
            save()
            if len(metrics) > drawn:
                save_metrics(folder, metrics)
                drawn = len(metrics)
            saved = time.monotonic()
    save()
    save_metrics(folder, metrics)
    if best:
        learner.network.load_state_dict(best)


def _scored_epoch_ends(learner: Learner) -> set[int]:
    """The updates that end an epoch, thinned evenly from the last if there are many."""
    ends = {epoch: update for update, (epoch, _) in enumerate(learner.plan, 1)}
    return set(sorted(ends.values())[:: -(1 + len(ends) // (MAX_REPORTS + 1))])


def _measured(
    learner: Learner, validation: Sequence[Lesson], mass: float, seconds: float
) -> dict[str, float]:
    epoch = learner.plan[learner.update - 1][0] + 1
    row = {"epoch": epoch, "update": learner.update, "train": mass, "seconds": seconds}
    if validation:
        row["score"] = learner.score(validation)
    report(f"epoch {epoch}: training {mass:.1%}" + (f", validation {row['score']:.1%}" if validation else ""))
    return row
