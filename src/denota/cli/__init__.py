"""The `denota` command. Each command is a thin layer over a public function."""

import gc
import io
import signal
import sys
from typing import NoReturn

from denota.process import prepare


def main() -> NoReturn:
    """Set up the process, and run the command that it was given."""
    prepare(for_training=sys.argv[1:2] == ["train"])
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # JSON and CSV are the same on every system
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    try:
        from denota.cli.app import execute

        sys.exit(execute(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    finally:
        gc.freeze()  # spares a last pass over every object
