"""Results go to standard output, and complaints to standard error."""

import json
import os
import sys
from enum import IntEnum

from click.exceptions import Exit

from denota.display import printable
from denota.errors import InputError
from denota.progress import report


class Status(IntEnum):
    DONE = 0
    DECLINED = 1
    BAD_INPUT = 2
    FAULT = 70
    PIPE_CLOSED = 141


def emit(text: str, end: str = "\n") -> None:
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        if isinstance(error, BrokenPipeError):
            raise Exit(Status.PIPE_CLOSED) from None
        raise InputError(f"standard output: cannot write: {error.strerror}") from error


def emit_json(value: object) -> None:
    """One line. `printable` escapes as JSON does, so the value is unchanged."""
    emit(printable(json.dumps(value, ensure_ascii=False)))


def complain(message: str) -> None:
    report(f"denota: {printable(message)}")
