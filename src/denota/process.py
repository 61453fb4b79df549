"""Sets up a process that is denota's own: a command's, or a worker's."""

import gc
import os
import sys


class _WithoutPandas:
    """pyarrow imports pandas, where it can, to see whether an array is a Series. That takes longer than
    answering a question, and no command is ever given a dataframe."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError("the denota command does not load pandas", name=name)


def prepare(for_training: bool = False) -> None:
    """Call it before numpy is imported. Training's libraries are left to themselves."""
    gc.set_threshold(200_000)  # by default the collector runs hundreds of times while libraries load
    if not for_training:
        sys.meta_path.insert(0, _WithoutPandas())
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # a question's arrays are too small to share out
        # Arrow's own allocator is slower to start, and keeps memory that numpy could reuse.
        os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
