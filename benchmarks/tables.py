"""Measures the table pipeline on WikiTableQuestions: search, training, accuracy and memory.

    python benchmarks/tables.py WTQ --work DIR [--parts search lstm bundled int8]

WTQ is the folder that `denota import wtq` wrote. Each part runs in a fresh process, on one thread, and its
time is CPU time. `int8` downloads MiniLM.
"""

import argparse
import os
import time
from dataclasses import replace
from pathlib import Path

from speed.measuring import isolated

import denota
from denota.programmer import folder


def search(wtq: Path, work: Path) -> str:
    found = denota.search(wtq / "train.jsonl", work / "searched.jsonl")
    return f"a program for {found.with_program / found.examples:.1%} of {found.examples:,} questions"


def lstm(wtq: Path, work: Path) -> str:
    """Its time leaves out the search, whose result it shares."""
    denota.train(work / "searched.jsonl", work / "lstm", encoder="lstm", resume=True)
    return _accuracy(wtq, work / "lstm")


def bundled(wtq: Path, work: Path) -> str:
    return _accuracy(wtq, None)


def int8(wtq: Path, work: Path) -> str:
    from denota.programmer.pretrained import pretrained_encoder

    stored = folder.load(folder.BUNDLED / "table")
    exact = pretrained_encoder("sentence-transformers/all-MiniLM-L6-v2", quantise=False)
    folder.save(replace(stored, encoder=exact), work / "float32")
    return f"with the transformer in float32, {_accuracy(wtq, work / 'float32')}"


PARTS = {part.__name__: part for part in (search, lstm, bundled, int8)}


def _accuracy(wtq: Path, model: Path | None) -> str:
    return (
        f"dev accuracy {denota.evaluate(wtq / 'dev.jsonl', model=model, always_answer=True)['accuracy']:.1%}"
    )


def _measured(name: str, wtq: Path, work: Path) -> tuple[str, float]:
    return PARTS[name](wtq, work), time.process_time() / 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("wtq", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    given = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    for name in given.parts:
        (result, minutes), peak = isolated(_measured, name, given.wtq, given.work)
        print(f"{name}: {result} ({minutes:.1f} min, {peak:,.0f} MB)", flush=True)


if __name__ == "__main__":
    main()
