"""The `denota` command. Each command is a thin layer over a public function."""

import gc
import io
import os
import signal
import sys
from typing import NoReturn

from denota.process import prepare

_BRIEF = ("ask", "run", "inspect")
"""These start no process and flush what they write, so they can end without taking their libraries apart."""


def main() -> NoReturn:
    """Set up the process, and run the command that it was given."""
    command = sys.argv[1] if sys.argv[1:] else ""
    prepare(for_training=command == "train")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # JSON and CSV are the same on every system
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        from denota.cli.app import execute

        status = execute(sys.argv[1:])
        if command in _BRIEF:
            os._exit(status)
        sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    finally:
        gc.freeze()  # spares a last pass over every object
