"""The `denota` command. Each command is a thin layer over a public function."""

import gc
import io
import signal
import sys
from typing import NoReturn


class _WithoutPandas:
    """pyarrow imports pandas, where it can, to see whether an array is a Series. That takes longer than
    answering a question, and no command is ever given a dataframe."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("the denota command does not load pandas", name=name)


def main() -> NoReturn:
    """Set up the process, and run the command that it was given."""
    gc.set_threshold(200_000)  # by default the collector runs hundreds of times while libraries load
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")  # JSON and CSV are the same on every system
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.argv[1:2] != ["train"]:  # training's libraries are left to themselves
        sys.meta_path.insert(0, _WithoutPandas())
    try:
        from denota.cli.app import execute

        sys.exit(execute(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    finally:
        gc.freeze()  # spares a last pass over every object
