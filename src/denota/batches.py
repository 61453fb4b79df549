"""Answers many examples in order, reading each source seldom, in one process or several."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from denota.answering.answer import Answer
from denota.datasets.examples import Example
from denota.errors import InputError
from denota.graphs.formats import is_url
from denota.model import Model
from denota.options import read_date
from denota.process import prepare
from denota.progress import track
from denota.sources import Worlds, by_source

WINDOW = 5_000
"""So many examples are answered source by source, and their answers held until they are in order."""
CHUNK = 20
"""A process is given this many examples at a time, or up to twice as many to finish a source."""
EXAMPLES_PER_JOB = 150
"""Fewer do not repay the start of a process."""
SOURCE_BYTES = 400_000_000
"""Each process holds its own copy of a source. The copies together stay within this size on disk."""


class Outcome(NamedTuple):
    example: Example
    answer: Answer
    beam: Sequence[tuple[str, ...]]
    """The answer of every program that was run."""


Result = Outcome | InputError


def answer_all(
    model: Model, examples: Sequence[Example], always_answer: bool, jobs: int = 1
) -> Generator[Result, None, None]:
    """Each example's result, in order, from at most `jobs` processes. Closing it stops them."""
    if type(jobs) is not int or jobs < 1:
        raise InputError(f"jobs must be a whole number from 1, not {jobs!r}")
    places = [
        start + place
        for start in range(0, len(examples), WINDOW)
        for place in by_source(examples[start : start + WINDOW])
    ]
    ordered = [examples[place] for place in places]
    results: Iterator[Result]
    with ExitStack() as stack:
        if (jobs := _worth_starting(examples, jobs)) > 1:
            # A forked child would inherit locks that this process's threads hold.
            pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
            stack.callback(pool.shutdown, cancel_futures=True)
            work = partial(_work, model.path, always_answer)
            results = chain.from_iterable(pool.map(work, _chunks(ordered)))
        else:
            results = map(partial(_result, model, Worlds(remember=1), always_answer), ordered)
        early: dict[int, Result] = {}
        due = 0
        for place, result in zip(track(places, "Answering", len(places)), results, strict=True):
            early[place] = result
            while due in early:
                yield early.pop(due)
                due += 1


def _result(model: Model, worlds: Worlds, always_answer: bool, example: Example) -> Result:
    """An error is made anew, since one that was raised holds on to its frames, and so to a whole table."""
    try:
        world = worlds(example)
        with example.placing_errors():
            answerer = model.answerer(world.language.name)
            candidates = answerer.candidates(world, example.question, read_date(example.today), always_answer)
            answer = answerer.decide(world, candidates, always_answer)
    except InputError as error:
        return InputError(str(error))
    return Outcome(example, answer, [own.answer for own in candidates if own.answer is not None])


def _worth_starting(examples: Sequence[Example], jobs: int) -> int:
    largest = 1
    for source in {example.source for example in examples}:
        if os.path.isfile(source):  # noqa: PTH113  (`Path` raises on a name that is too long)
            largest = max(largest, Path(source).stat().st_size)
        elif is_url(source) or os.path.exists(source):  # noqa: PTH110
            return 1  # an endpoint, a store folder or a pipe has one reader
    return min(jobs, len(examples) // EXAMPLES_PER_JOB, SOURCE_BYTES // largest)


def _chunks(examples: Sequence[Example]) -> Iterator[Sequence[Example]]:
    """A source that is cut in two is read and indexed twice."""
    start = 0
    for end in range(1, len(examples)):
        if end - start >= CHUNK * (2 if examples[end].source == examples[end - 1].source else 1):
            yield examples[start:end]
            start = end
    yield examples[start:]


def _start_worker() -> None:
    """Ctrl-C is the parent's to handle, and no worker outlives it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    prepare()

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def _work(path: Path | None, always_answer: bool, examples: Sequence[Example]) -> list[Result]:
    return [_result(*_workers_own(path), always_answer, example) for example in examples]


@cache
def _workers_own(path: Path | None) -> tuple[Model, Worlds]:
    return Model(path), Worlds(remember=1)
