"""Sorts a run's examples into those to learn from, to choose an epoch by, and to calibrate on."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from denota.datasets.examples import Example, example_record, read_examples
from denota.errors import InputError
from denota.files import PathLike
from denota.language.question import fold
from denota.learning.settings import Settings
from denota.progress import report

HELD_OUT_PART = 20
LEAST_TO_HOLD_OUT = 1000
"""With fewer examples, a twentieth of them would calibrate nothing."""


class Splits(NamedTuple):
    training: list[Example]
    shares: list[float]
    held_out: list[Example]
    dev: list[Example]

    @property
    def kind(self) -> str:
        return "graph" if self.training[0].is_graph else "table"

    def dated(self, today: date) -> "Splits":
        """Give a day to each example that has none, so that midnight cannot change what its programs mean."""
        training, held_out, dev = (
            [replace(example, today=example.today or today) for example in part]
            for part in (self.training, self.held_out, self.dev)
        )
        return Splits(training, self.shares, held_out, dev)


def split(files: Sequence[Path], dev: PathLike | None, settings: Settings) -> Splits:
    for name in (*settings.shares, *settings.held_out):
        if not any(file.match(name) for file in files):
            raise InputError(f"the settings name {name}, which is not among the files of examples")
    dev_examples = [] if dev is None else read_examples(dev)
    in_dev = set(map(_identity, dev_examples))
    given = [(file, example) for file in files for example in read_examples(file)]
    kept = [(file, example) for file, example in given if _identity(example) not in in_dev]
    if len(kept) < len(given):
        report(f"Left out {len(given) - len(kept):,} training examples that are also in {dev}.")
    everything = [*(example for _, example in kept), *dev_examples]
    if other := next((own for own in everything if own.is_graph != everything[0].is_graph), None):
        raise InputError(f"{other.place}: one model cannot learn from both tables and graphs")

    shares = {
        file: next((own for name, own in settings.shares.items() if file.match(name)), 1.0) for file in files
    }
    held_files = {file for file in files if any(map(file.match, settings.held_out))}
    # Whole sources are held out where there are enough, since confidence is wanted on unseen ones.
    by_source = len({example.source for _, example in kept}) >= 5 * HELD_OUT_PART
    splits = Splits([], [], [], dev_examples)
    for file, example in sorted(kept, key=lambda pair: pair[1].source):
        key = Path(example.source).name if by_source else example.question
        is_drawn = len(kept) >= LEAST_TO_HOLD_OUT and zlib.crc32(key.encode()) % HELD_OUT_PART == 1
        if file in held_files if held_files else is_drawn:
            splits.held_out.append(example)
        else:
            splits.training.append(example)
            splits.shares.append(shares[file])
    if not any(splits.shares):
        raise InputError("there are no examples left to train on")
    return splits


def fingerprint(examples: Iterable[Example]) -> str:
    """It changes with the examples and with their sources, but not with where the files are."""
    checksum = count = 0
    content = cache(_content_checksum)
    for count, example in enumerate(examples, 1):  # noqa: B007
        own = example_record(example, "/") | {
            "graph" if example.is_graph else "table": content(example.source)
        }
        checksum = zlib.crc32(ascii(own).encode(), checksum)
    return f"{count} with checksum {checksum:08x}"


def _content_checksum(source: str) -> int | str:
    return zlib.crc32(Path(source).read_bytes()) if Path(source).is_file() else source


def _identity(example: Example) -> tuple[str, str]:
    return example.source, " ".join(fold(example.question).split())
