"""Measures what each source of training data adds, by leaving it out of a short run from nothing.

    python -m benchmarks.sources DATA --work DIR

DATA and DIR are those of `recipes.rebuild table`, whose third stage's examples it uses. Every run learns from
as many examples, so a source is set against more of the others.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import denota
from denota.datasets.examples import read_examples
from denota.evaluation import is_right, outcomes
from recipes.examples import third_table_examples

EXAMPLES = 20_000
SETTINGS = {"width": 96, "epochs": 1, "batch_size": 32, "learning_rate": 0.006, "dropout": 0.0}
SOURCES = {
    "nothing": (),
    "WikiTableQuestions": ("wtq",),
    "Spider": ("spider",),
    "written questions on Wikipedia tables": ("wikipedia",),
    "written questions on other tables": ("written", "workplace"),
    "their copies with other headers": ("varied", "workplace-varied"),
    "near-miss pairs": ("contrasts",),
    "the grammar, and limits at the edge": ("grammar", "edges"),
    "back-translated questions": ("back-translated",),
}
CALIBRATING = "edges-held"


def trained(files: Sequence[Path], left_out: Sequence[str], work: Path) -> denota.Model:
    folder = work / "sources" / "-".join(["without", *left_out])
    if (folder / "model.json").exists():
        return denota.load(folder)
    kept = [file for file in files if file.stem not in left_out and not file.stem.endswith("held")]
    shares = {"*": EXAMPLES / sum(len(file.read_bytes().splitlines()) for file in kept)}
    held = next(file for file in files if file.stem == CALIBRATING)
    return denota.train([*kept, held], folder, resume=True, shares=shares, held_out=[held.name], **SETTINGS)


def score(model: denota.Model, file: Path, answerable: bool) -> str:
    examples = [own for own in read_examples(file) if own.decline != answerable]
    return f"{100 * fmean(map(is_right, outcomes(model, examples, always_answer=answerable))):.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    given = parser.parse_args()
    files = third_table_examples(given.data, given.work)
    wikipedia, plain = (files[0].with_stem(name) for name in ("wtq-held", "plain-held"))
    print("| left out | Wikipedia tables | plain questions | unanswerable, declined |\n|---|---|---|---|")
    for name, left_out in SOURCES.items():
        model = trained(files, left_out, given.work)
        figures = score(model, wikipedia, True), score(model, plain, True), score(model, plain, False)
        print(f"| {name} | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
