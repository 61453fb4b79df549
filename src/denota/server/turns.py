"""Runs questions one after another, but lets none hold up the rest for long."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TypeVar

Result = TypeVar("Result")

THREADS = 4
PATIENCE_SECONDS = 0.25


class Turns:
    """Questions that run side by side fight over the interpreter's lock, and take more CPU in all. So the
    next one starts when the last has ended, or has turned out to be slow."""

    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(1, "denota-turns")
        self._threads = ThreadPoolExecutor(THREADS, "denota-question")

    async def take(self, work: Callable[[], Result]) -> Result:
        started = await asyncio.wrap_future(self._queue.submit(self._start, work))
        return await asyncio.wrap_future(started)

    def _start(self, work: Callable[[], Result]) -> Future[Result]:
        started = self._threads.submit(work)
        wait([started], PATIENCE_SECONDS)
        return started
