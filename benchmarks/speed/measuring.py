"""Clocks, and fresh processes whose peak memory is their own."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from typing import Any, NamedTuple, TypeVar
from unittest.mock import patch

Result = TypeVar("Result")
Clock = Callable[[], float]

CPU, WALL = time.process_time, time.perf_counter
DENOTA = (sys.executable, "-m", "denota")


class Sample(NamedTuple):
    seconds: Sequence[float]
    megabytes: float | None = None


def timed(work: Callable[..., object], *arguments: object, clock: Clock = CPU, **options: object) -> float:
    start = clock()
    work(*arguments, **options)
    return clock() - start


class Stopwatch:
    """Adds up the CPU time spent inside some methods, none of which calls another."""

    def __init__(self) -> None:
        self.seconds = 0.0

    @contextmanager
    def watching(self, owner: type, name: str) -> Iterator[None]:
        method = getattr(owner, name)

        def watched(*arguments: Any, **options: Any) -> Any:
            start = CPU()
            result = method(*arguments, **options)
            self.seconds += CPU() - start
            return result

        with patch.object(owner, name, watched):
            yield


def isolated(function: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    """The result of a call in a fresh process, and that process's peak megabytes."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_with_peak, function, *arguments).result()


def _with_peak(function: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    return function(*arguments), _megabytes(resource.getrusage(resource.RUSAGE_SELF))


def sampled(function: Callable[..., Sequence[float]], *arguments: object) -> Sample:
    return Sample(*isolated(function, *arguments))


def commands(*lines: Sequence[object], runs: int = 1) -> list[Sample]:
    """Each command's wall times. They take turns, so that all meet the same machine."""
    rounds = [[_run(line) for line in lines] for _ in range(runs)]
    return [
        Sample([seconds for seconds, _ in own], max(peak for _, peak in own))
        for own in zip(*rounds, strict=True)
    ]


def _run(line: Sequence[object]) -> tuple[float, float]:
    start = WALL()
    with subprocess.Popen([*map(str, line)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        assert process.stderr
        said = process.stderr.read()
        peak = reaped(process)
    if process.returncode:
        sys.exit(f"{' '.join(map(str, line))} ended with {process.returncode}: {said.decode()}")
    return WALL() - start, peak


def reaped(process: "subprocess.Popen[Any]") -> float:
    """Wait for a process. Gives the peak megabytes of it or, if larger, of one of its children."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return _megabytes(usage)


def _megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
