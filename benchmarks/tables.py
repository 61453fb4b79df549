"""Measures the table pipeline on WikiTableQuestions: search, training, accuracy, speed and memory.

    python benchmarks/tables.py WTQ --work DIR [--parts search lstm bundled int8 speed]

WTQ is the folder that `denota import wtq` wrote. Each part runs in a fresh process, on one thread, and its
time is CPU time. `int8` and `speed` download MiniLM and BERT-base.
"""

import argparse
import os
import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from random import Random

import denota
from denota.datasets.examples import read_examples
from denota.programmer import folder

TIMED_QUESTIONS, BERT_QUESTIONS = 600, 30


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


def speed(wtq: Path, work: Path) -> str:
    """A warm question: the model is loaded, and the table is read and has been asked something else."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    bert, tokenizer = (
        AutoModel.from_pretrained("bert-base-uncased"),
        AutoTokenizer.from_pretrained("bert-base-uncased"),
    )
    ours, theirs = [], []
    for number, example in enumerate(Random(0).sample(read_examples(wtq / "dev.jsonl"), TIMED_QUESTIONS)):
        table = denota.read(example.source)
        denota.ask(table, "How many rows are there?")
        start = time.process_time()
        denota.ask(table, example.question, always_answer=True)
        ours.append(time.process_time() - start)
        if number % (TIMED_QUESTIONS // BERT_QUESTIONS) == 0:
            flat = Path(example.source).read_text(encoding="utf-8").replace(",", " ").replace('"', "")
            tokens = tokenizer(example.question, flat, truncation=True, max_length=512, return_tensors="pt")
            start = time.process_time()
            with torch.inference_mode():
                bert(**tokens)
            theirs.append(time.process_time() - start)
    mean, median, slow = statistics.fmean(ours), statistics.median(ours), statistics.quantiles(ours, n=20)[-1]
    return (
        f"mean {1000 * mean:.1f} ms, median {1000 * median:.1f} ms, 95th percentile {1000 * slow:.1f} ms; "
        f"BERT-base {1000 * statistics.fmean(theirs):.0f} ms, which is {statistics.fmean(theirs) / mean:.0f}×"
    )


PARTS = {part.__name__: part for part in (search, lstm, bundled, int8, speed)}


def _accuracy(wtq: Path, model: Path | None) -> str:
    return (
        f"dev accuracy {denota.evaluate(wtq / 'dev.jsonl', model=model, always_answer=True)['accuracy']:.1%}"
    )


def _measured(name: str, wtq: Path, work: Path) -> str:
    result = PARTS[name](wtq, work)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return f"{name}: {result} ({time.process_time() / 60:.1f} min, {peak:,.0f} MB)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("wtq", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    given = parser.parse_args()
    os.environ["OMP_NUM_THREADS"] = "1"
    for name in given.parts:
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            print(pool.submit(_measured, name, given.wtq, given.work).result(), flush=True)


if __name__ == "__main__":
    main()
