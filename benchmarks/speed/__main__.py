"""Times each feature beside its baseline, and prints the results as Markdown. See docs/speed.md."""

import argparse
import os
import sys
from pathlib import Path

from . import asking, large, learning, predicting, reading, serving
from .inputs import Inputs
from .measuring import WALL
from .report import Finding, part_lines, ratio_lines

PARTS = {
    "asking": ("Warm questions", asking.tables),
    "cold": ("From cold", asking.cold),
    "predicting": ("Predicting", predicting.part),
    "reading": ("Reading", reading.part),
    "large": ("Large tables", large.part),
    "graphs": ("Graphs", asking.graphs),
    "serving": ("The service under load", serving.part),
    "search": ("Search", learning.search),
    "training": ("Training", learning.training),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("data", type=Path, help="holds WikiTableQuestions/ and webqsp/")
    parser.add_argument("--work", type=Path, required=True, help="keeps the inputs that are made")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--quick", action="store_true", help="tiny inputs, to see that everything runs")
    parser.add_argument("--rows", type=int, help="of the large table; by default 1,000,000")
    parser.add_argument("--requests", type=int, help="to the service under load; by default 1,920")
    given = parser.parse_args()
    rows, requests = (5000, 40) if given.quick else (1_000_000, 1920)
    work = given.work.resolve()
    inputs = Inputs(given.data.resolve(), work, given.quick, given.rows or rows, given.requests or requests)

    # Every child works on one thread, and starts from compiled bytecode as an installed package does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.update(OMP_NUM_THREADS="1", ORT_DISABLE_TELEMETRY="1", PYTHONPYCACHEPREFIX=f"{work}/bytecode")
    os.environ.update(TRANSFORMERS_VERBOSITY="error", HF_HUB_DISABLE_PROGRESS_BARS="1")
    os.environ.pop("DENOTA_TOKEN", None)

    everything: list[Finding] = []
    for name in given.only:
        (title, part), start = PARTS[name], WALL()
        findings = list(part(inputs))
        print(*part_lines(title, findings), sep="\n", flush=True)
        print(f"{name} took {WALL() - start:.0f} s", file=sys.stderr)
        everything += findings
    print(*ratio_lines(everything), sep="\n")


if __name__ == "__main__":
    main()
