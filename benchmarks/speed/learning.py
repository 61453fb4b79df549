"""The search for programs, and training."""

from collections.abc import Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import denota

from .inputs import Inputs
from .measuring import CPU, DENOTA, WALL, Sample, Stopwatch, commands, isolated, sampled, timed
from .report import API, COMMAND, Finding, Ratio, Timing, duration

EPOCHS = 2
WARMING_PART = 5


def search(inputs: Inputs) -> Iterator[Finding]:
    few, many = inputs.size(300, 20), inputs.size(1600, 20)
    examples, out, what = inputs.wtq("train", few), inputs.work / "found.jsonl", f"{few:,} examples"
    alone = sampled(_search, examples, out)
    yield Timing(what, API, alone)
    yield Timing(what, COMMAND, *commands([*DENOTA, "search", examples, "--out", out]), "Python", alone)
    one, two = (sampled(_search_to_train, inputs.wtq("train", many), actors) for actors in (0, 2))
    what = f"{many - many // WARMING_PART:,} examples, in training"
    yield Timing(f"{what}, by 1 process", API, one)
    yield Timing(f"{what}, by 2 actors", API, two, "1 process", one)


def training(inputs: Inputs) -> Iterator[Finding]:
    few, many = inputs.size(300, 20), inputs.size(1500, 100)
    (updates, passes), peak = isolated(_updates, inputs.searched(many))
    baseline = "its forward and backward passes"
    yield Timing(f"an update, of {EPOCHS} epochs", API, Sample(updates, peak), baseline, Sample(passes))
    with TemporaryDirectory() as out:
        line = [*DENOTA, "train", inputs.wtq("train", few), "--out", out, "--encoder", "lstm", "--epochs", 1]
        yield Timing(f"`denota train`: {few} examples searched, 1 epoch, export", COMMAND, *commands(line))
    yield f"An epoch on {many:,} searched examples took {duration(sum(updates) / EPOCHS)}."
    yield Ratio("a training epoch", baseline, sum(updates) / sum(passes), "≤", 1.4)


def _search(examples: Path, out: Path) -> list[float]:
    return [timed(denota.search, examples, out, clock=WALL)]


class _Measured(Exception):
    """Ends a run whose remaining steps are not timed."""


def _train_until_measured(examples: Path, **settings: Any) -> None:
    with TemporaryDirectory() as out:
        try:
            denota.train(examples, out, encoder="lstm", **settings)
        except _Measured:
            return
    raise RuntimeError("training ended without the step that was to be timed")


def _search_to_train(examples: Path, actors: int) -> list[float]:
    """The search is the first step with a progress bar."""
    times = []

    def track(steps: Iterable[object], _: str, count: int) -> None:
        steps = iter(steps)
        list(islice(steps, count // WARMING_PART))  # actors load their libraries once, however long the run
        times.append(timed(list, steps, clock=WALL))
        raise _Measured

    with patch("denota.training.job.track", track):
        _train_until_measured(examples, actors=actors)
    return times


def _updates(examples: Path) -> tuple[list[float], list[float]]:
    """Each update's time, and the part of it in the network's passes. Padding a batch is not in that part."""
    from torch import Tensor

    from denota.programmer.network import Reader
    from denota.programmer.policy import Policy

    passes, times = Stopwatch(), []

    def track(updates: Iterable[object], *_: object) -> None:
        marks = [(CPU(), passes.seconds)]
        marks += ((CPU(), passes.seconds) for _ in updates)
        times.extend(
            [later - earlier for earlier, later in pairwise(own)] for own in zip(*marks, strict=True)
        )
        raise _Measured

    with (
        patch("denota.learning.course.track", track),
        passes.watching(Reader, "forward"),
        passes.watching(Policy, "of_programs"),
        passes.watching(Tensor, "backward"),
    ):
        _train_until_measured(examples, epochs=EPOCHS)
    return times[0], times[1]
