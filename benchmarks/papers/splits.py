"""What each run trains on, and what scores it."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import denota
from denota.datasets.examples import Example, read_examples, write_examples

METAQA_QUESTIONS, CURVE_QUESTIONS, FOLDS = 3000, 200, 5


class Split(NamedTuple):
    train: Path
    scored: list[Example]
    curve: Path | None = None
    """The few of `scored` that a learning curve is drawn from."""


def splits(name: str, seed: int, data: Path, work: Path) -> list[Split]:
    if name == "wtq":
        return [_wtq(data / "WikiTableQuestions", work)]
    folder = data / name.removesuffix("-fold")
    [train], dev = folder.glob("train.jsonl*"), read_examples(folder / "dev.jsonl")
    if name == "metaqa":
        write_examples(work / "metaqa.jsonl", Random(0).sample(read_examples(train), METAQA_QUESTIONS))
        return [Split(work / "metaqa.jsonl", dev)]
    if name == "webqsp":
        return [Split(train, dev)]
    folds = _folds([*read_examples(train), *dev], work)  # GeoQuery's own dev set has only 47 questions
    return [folds[seed % FOLDS]] if name.endswith("-fold") else folds


def _wtq(release: Path, work: Path) -> Split:
    searched, curve = work / "searched.jsonl", work / "curve.jsonl"
    if not searched.exists():
        denota.import_dataset("wtq", release, work / "wtq")
        denota.search(work / "wtq" / "train.jsonl", searched)
    dev = read_examples(work / "wtq" / "dev.jsonl")
    write_examples(curve, Random(0).sample(dev, CURVE_QUESTIONS))
    return Split(searched, dev, curve)


def _folds(examples: list[Example], work: Path) -> list[Split]:
    Random(0).shuffle(examples)
    folds = [Split(work / f"geoquery-{fold}.jsonl", examples[fold::FOLDS]) for fold in range(FOLDS)]
    for fold, split in enumerate(folds):
        write_examples(split.train, (own for place, own in enumerate(examples) if place % FOLDS != fold))
    return folds
