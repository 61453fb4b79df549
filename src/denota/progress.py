"""Progress bars and messages, on standard error."""

import sys
from collections.abc import Iterable
from typing import TypeVar

Each = TypeVar("Each")


def track(items: Iterable[Each], description: str, total: int) -> Iterable[Each]:
    """A bar is drawn only in a terminal."""
    if not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, description, total=total, console=Console(stderr=True), transient=True)


def report(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
