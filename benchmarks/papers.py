"""Trains with each method of the two papers, and sets the scores beside the published ones.

    python benchmarks/papers.py DATA --work DIR [--objectives PATTERN ...] [--seeds N ...]

DATA is laid out as for `recipes/rebuild.py`, with `geoquery/` too. Each finished run is a line of
`papers.jsonl`, and is not repeated. An interrupted run goes on from its checkpoint. Times are CPU time.
"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from fnmatch import fnmatch
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import denota
from denota.datasets.examples import Example, read_examples, write_examples
from denota.evaluation import outcomes

ROWS = Path(__file__).with_suffix(".jsonl")
METAQA_QUESTIONS, FOLDS = 3000, 5


class Run(NamedTuple):
    data: str
    settings: dict[str, Any]
    published: str = ""


TABLES = {"encoder": "lstm", "width": 128, "epochs": 2}
NSM = {
    "objective": "augmented-reinforce",
    "encoder": "gru",
    "width": 128,
    "warm_start": False,
    "max_expressions": 3,
}
NSM |= {"epochs": 30, "curriculum_epochs": 10, "anonymise": True}
NSM_CHANGES: dict[str, tuple[dict[str, Any], str]] = {
    "augmented-reinforce": ({}, "67.2"),
    "iml": ({"objective": "iml", "iml_keeps": "best"}, "60.1"),
    "reinforce": ({"objective": "reinforce", "reinforce_over": "beam"}, "47.8"),
    "no-curriculum": ({"curriculum_epochs": 0}, ""),
    "no-pretrained-embeddings": ({"pretrained_embeddings": False}, "−5.5"),
    "no-name-embeddings": ({"name_embeddings": False}, "−2.7"),
    "no-dropout": ({"dropout": 0.0}, "−2.4"),
    "no-softmax-dropout": ({"softmax_dropout": 0.0}, "−1.1"),
    "no-anonymising": ({"anonymise": False}, "−2.0"),
}
PUBLISHED = {
    "reinforce": "≤ 10",
    "mml": "39.7",
    "hard-em": "39.3",
    "iml": "36.8",
    "mapo": "42.3",
    "mapo-bt": "42.6",
}
COLD_MAPO = TABLES | {"objective": "mapo", "warm_start": False}
RUNS = {
    **{name: Run("wtq", TABLES | {"objective": name}, figure) for name, figure in PUBLISHED.items()},
    "mml-prior": Run("wtq", TABLES),
    "mml-prior-reranked": Run("wtq", TABLES | {"reranker": True}),
    "mapo-unclipped": Run("wtq", TABLES | {"objective": "mapo", "clip": 0.0}),
    "mapo-cold": Run("wtq", COLD_MAPO),
    "mapo-cold-no-exploration": Run("wtq", COLD_MAPO | {"exploration": False}),
    **{f"{data}-default": Run(data, {}) for data in ("metaqa", "webqsp", "geoquery")},
    **{
        f"{data}-nsm-{name}": Run(data, NSM | changes, figure if data == "webqsp" else "")
        for data in ("webqsp", "geoquery")
        for name, (changes, figure) in NSM_CHANGES.items()
    },
}


def splits(name: str, data: Path, work: Path) -> list[tuple[Path, list[Example]]]:
    """Each file to train on, with the examples that score it."""
    if name == "wtq":
        if not (work / "searched.jsonl").exists():
            denota.import_dataset("wtq", data / "WikiTableQuestions", work / "wtq")
            denota.search(work / "wtq" / "train.jsonl", work / "searched.jsonl")
        return [(work / "searched.jsonl", read_examples(work / "wtq" / "dev.jsonl"))]
    [train], dev = (data / name).glob("train.jsonl*"), read_examples(data / name / "dev.jsonl")
    if name == "metaqa":
        write_examples(work / "metaqa.jsonl", Random(0).sample(read_examples(train), METAQA_QUESTIONS))
        return [(work / "metaqa.jsonl", dev)]
    if name == "webqsp":
        return [(train, dev)]
    examples = [*read_examples(train), *dev]
    Random(0).shuffle(examples)
    for fold in range(FOLDS):
        others = (example for place, example in enumerate(examples) if place % FOLDS != fold)
        write_examples(work / f"{name}-{fold}.jsonl", others)
    return [(work / f"{name}-{fold}.jsonl", examples[fold::FOLDS]) for fold in range(FOLDS)]


def measure(name: str, seed: int, data: Path, work: Path) -> dict[str, Any]:
    run, scores, minutes, epochs = RUNS[name], defaultdict(list), [], []
    for part, (train, scored) in enumerate(splits(run.data, data, work)):
        folder, start = work / f"{name}-{seed}-{part}", time.process_time()
        if not (folder / "model.json").exists():
            denota.train(train, folder, resume=True, seed=seed, **run.settings)
        minutes.append((time.process_time() - start) / 60)
        epochs = [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]
        for example, answer, beam in outcomes(denota.load(folder), scored, always_answer=True):
            target = example.target()
            assert target is not None
            likeliest, judged = target.reward(beam[0] if beam else ()), target.reward(answer.answer)
            rewards = {
                "likeliest": likeliest,
                "judged": judged,
                "best": max(map(target.reward, beam), default=0),
            }
            if run.data != "wtq":
                rewards["accuracy"] = judged == 1
            if run.data == "metaqa":
                rewards[example.id.partition("-")[0]] = judged
            for key, reward in rewards.items():
                scores[key].append(reward)
    means = {key: round(100 * statistics.fmean(own), 1) for key, own in scores.items()}
    curve = [{key: round(figure, 3) for key, figure in epoch.items()} for epoch in epochs]
    return {"name": name, "seed": seed, **means, "minutes": round(max(minutes), 1), "epochs": curve}


def finished() -> list[dict[str, Any]]:
    return [json.loads(line) for line in ROWS.read_text().splitlines()] if ROWS.exists() else []


def print_table() -> None:
    print(
        "| run | seeds | likeliest program | with the judge | best in the beam | published |\n"
        + "|---" * 6
        + "|"
    )
    for name, run in RUNS.items():
        if rows := [row for row in finished() if row["name"] == name]:
            figures = ([row[key] for row in rows] for key in ("likeliest", "judged", "best"))
            cells = (
                f"{statistics.fmean(own):.1f}" + (f" ± {statistics.stdev(own):.1f}" if own[1:] else "")
                for own in figures
            )
            print(f"| `{name}` | {len(rows)} | {' | '.join(cells)} | {run.published} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--objectives", nargs="*", default=["*"], help=f"patterns over: {', '.join(RUNS)}")
    parser.add_argument("--seeds", nargs="+", type=int, default=[0])
    given = parser.parse_args()
    for seed in given.seeds:
        for name in (name for pattern in given.objectives for name in RUNS if fnmatch(name, pattern)):
            if not any((row["name"], row["seed"]) == (name, seed) for row in finished()):
                row = measure(name, seed, given.data, given.work)
                with ROWS.open("a") as file:
                    print(json.dumps(row), file=file)
    print_table()


if __name__ == "__main__":
    main()
