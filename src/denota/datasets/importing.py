"""Turns a benchmark's published files into files of examples."""

from pathlib import Path

from denota.datasets.examples import write_examples
from denota.datasets.metaqa import import_metaqa
from denota.datasets.webqsp import import_webqsp
from denota.datasets.wtq import import_wtq
from denota.errors import InputError
from denota.files import PathLike

IMPORTERS = {"wtq": import_wtq, "webqsp": import_webqsp, "metaqa": import_metaqa}


def import_dataset(name: str, path: PathLike, out: PathLike) -> dict[str, int]:
    """Write one `SPLIT.jsonl` under `out` for each split, and return how many examples each holds."""
    if name not in IMPORTERS:
        raise InputError(f"unknown data set {name!r}: choose from {', '.join(IMPORTERS)}")
    published, folder = Path(path), Path(out)
    if not published.exists():
        raise InputError(f"{published}: no such file or folder")
    if folder.exists() and folder.samefile(published):
        raise InputError(f"{folder}: the output is also an input")
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: the output must be a folder")
    splits = IMPORTERS[name](published, folder.resolve())
    for split, examples in splits.items():
        write_examples(folder / f"{split}.jsonl", examples)
    return {split: len(examples) for split, examples in splits.items()}
