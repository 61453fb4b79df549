"""Training, from files of examples to a model folder."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from denota.errors import InputError
from denota.files import PathLike
from denota.learning.settings import read_settings
from denota.model import Model

__all__ = ["train"]

PACKAGES = ("torch", "onnx", "safetensors", "matplotlib", "distributed", "sacrebleu", "ot", "transformers")


def train(
    examples: PathLike | Sequence[PathLike],
    out: PathLike,
    *,
    dev: PathLike | None = None,
    init: PathLike | None = None,
    config: PathLike | None = None,
    resume: bool = False,
    **settings: Any,
) -> Model:
    """Learn from questions and their answers, and write the model to the folder `out`.

    `dev` picks the best epoch. `init` is a model to start from, or "default" for the bundled one. `config`
    is a TOML file of settings, which `settings`, such as `objective` or `epochs`, override.
    """
    chosen = read_settings(config, settings)
    if not all(map(find_spec, PACKAGES)):
        raise InputError('training needs more packages: in a clone of denota, pip install ".[train]"')
    if init not in (None, "default"):
        Model(init)  # a damaged one is refused before any work
    from denota.training.job import run_job

    files = [examples] if isinstance(examples, str | os.PathLike) else examples
    run_job([Path(file) for file in files], Path(out), dev, init, chosen, resume)
    return Model(out)
