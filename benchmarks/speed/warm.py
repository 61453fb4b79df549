"""Warm questions: the model is loaded, and the source is read and has been asked something else."""

import json
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import denota

from .client import Client, Server
from .measuring import CPU, WALL, Clock, Stopwatch

OPENER = "How many are there?"


class Asked(NamedTuple):
    source: Path
    question: str


class Times(NamedTuple):
    whole: list[float]
    network: list[float]


def questions_in(examples: Path) -> list[Asked]:
    records = map(json.loads, examples.read_bytes().splitlines())
    return [Asked(examples.parent / (own.get("table") or own["graph"]), own["question"]) for own in records]


def in_python(questions: Sequence[Asked]) -> Times:
    from onnxruntime import InferenceSession

    network = Stopwatch()
    with network.watching(InferenceSession, "run"):
        return Times(*_times(denota.read, denota.ask, questions, CPU, lambda: network.seconds))


def over_http(server: Server, questions: Sequence[Asked]) -> list[float]:
    client = Client(server)
    return _times(client.read, client.ask, questions, WALL)[0]


def _times(
    read: Callable[[Path], Any], ask: Callable[[Any, str], object], questions: Sequence[Asked], *clocks: Clock
) -> list[list[float]]:
    """Each question's time by each clock."""
    times: list[list[float]] = [[] for _ in clocks]
    for path, own in groupby(questions, lambda asked: asked.source):
        source = read(path)
        ask(source, OPENER)
        for _, question in own:
            starts = [clock() for clock in clocks]
            ask(source, question)
            for seconds, clock, start in zip(times, clocks, starts, strict=True):
                seconds.append(clock() - start)
    return times
