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
    epoch_ends = {epoch: update for update, (epoch, _) in enumerate(learner.plan, 1)}
    reported = set(sorted(epoch_ends.values())[:: -(1 + len(epoch_ends) // (MAX_REPORTS + 1))])
    masses: list[float] = []
    drawn = 0
    began = saved = time.monotonic()
    for mass in track(learner.learn(), "Learning", len(learner.plan) - learner.update):
        masses.append(mass)
        if learner.update in reported:
            row = {
                "epoch": learner.plan[learner.update - 1][0] + 1,
                "update": learner.update,
                "train": fmean(masses),
            }
            row["seconds"] = time.monotonic() - began
            if validation:
                row["score"] = learner.score(validation)
                if all(row["score"] >= earlier["score"] for earlier in metrics):
                    best = copy_of_weights(learner.network)
            metrics.append(row)
            report(
                f"epoch {row['epoch']}: training {row['train']:.1%}"
                + (f", validation {row['score']:.1%}" if validation else "")
            )
            masses, began = [], time.monotonic()
        if time.monotonic() - saved >= learner.actor.settings.checkpoint_seconds:
            save()
            if len(metrics) > drawn:
                save_metrics(folder, metrics)
                drawn = len(metrics)
            saved = time.monotonic()
    save()
    save_metrics(folder, metrics)
    if best:
        learner.network.load_state_dict(best)
