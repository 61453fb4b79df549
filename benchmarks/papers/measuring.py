"""Makes one run, and keeps its scores as a row."""

import json
import statistics
from collections import defaultdict
from pathlib import Path
from typing import Any

import denota
from benchmarks.papers.runs import RUNS
from benchmarks.papers.splits import Split, splits
from denota.batches import Outcome
from denota.evaluation import outcomes

ROWS = Path(__file__).with_name("rows.jsonl")

Row = dict[str, Any]


def finished() -> list[Row]:
    return _lines(ROWS)


def measure(name: str, seed: int, data: Path, work: Path) -> None:
    scores = defaultdict(list)
    for part, split in enumerate(splits(RUNS[name].data, seed, data, work)):
        folder = _trained(name, seed, part, split, work)
        for outcome in outcomes(denota.load(folder), split.scored, always_answer=True):
            for key, reward in _rewards(outcome, RUNS[name].data).items():
                scores[key].append(reward)
    row: Row = {"name": name, "seed": seed}
    row |= {key: round(100 * statistics.fmean(own), 1) for key, own in scores.items()}
    if metrics := _lines(folder / "metrics.jsonl"):
        row["seconds"] = round(sum(point["seconds"] for point in metrics))
    if "score_every" in RUNS[name].settings:
        row["curve"] = {point["update"]: round(100 * point["score"], 1) for point in metrics}
    for quality in _lines(folder / "back-translation.json"):
        row |= {key: round(figure, 3) for key, figure in quality.items()}
    with ROWS.open("a") as file:
        print(json.dumps(row), file=file)


def _trained(name: str, seed: int, part: int, split: Split, work: Path) -> Path:
    run, folder = RUNS[name], work / f"{name}-{seed}-{part}"
    if not (folder / "model.json").exists():
        init = run.init and _trained(run.init, seed, part, split, work)
        dev = split.curve if "score_every" in run.settings else None
        denota.train(split.train, folder, dev=dev, init=init, resume=True, seed=seed, **run.settings)
    return folder


def _rewards(outcome: Outcome, data: str) -> dict[str, float]:
    example, answer, beam = outcome
    target = example.target()
    assert target is not None
    rewards = {
        "likeliest": target.reward(beam[0] if beam else ()),
        "judged": target.reward(answer.answer),
        "best": max(map(target.reward, beam), default=0),
    }
    if data != "wtq":
        rewards["accuracy"] = rewards["judged"] == 1
    if data == "metaqa":
        rewards[example.id.partition("-")[0]] = rewards["judged"]
    return rewards


def _lines(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
