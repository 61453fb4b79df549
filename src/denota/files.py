"""Outputs that appear whole or not at all."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from denota.errors import InputError

PathLike = str | os.PathLike[str]


_KEPT_OF_A_NAME = 40
"""A scratch file ends as its target does, but its name must not grow too long."""


@contextmanager
def replacing(path: PathLike) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block succeeds.

    A link stays a link, and a private file stays private.
    """
    if "\0" in os.fspath(path):
        raise InputError(f"{os.fspath(path)!r} is not a path")
    target = Path(os.path.realpath(path))
    scratch = target.parent / f".{os.urandom(6).hex()}.{target.name[-_KEPT_OF_A_NAME:]}"
    try:
        if Path(path).exists() and not Path(path).is_file():
            raise InputError(f"{path}: cannot write: it is a folder, a pipe or a device, not a file")
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():
            scratch.touch(0o600)
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        with suppress(OSError):  # there may be no old file, and some file systems have no modes
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot write: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def refuse_overwriting(output: PathLike, inputs: Iterable[PathLike]) -> None:
    """Raise if `output` is one of `inputs` under any name."""
    for path in inputs:
        try:
            is_same = Path(output).samefile(path)
        except (OSError, ValueError):  # whoever reads or writes it reports why it is not there
            continue
        if is_same:
            raise InputError(f"{output}: the output is also an input")
