"""Trains with each method of the two papers, and sets the scores beside the published ones.

    python -m benchmarks.papers DATA --work DIR [--objectives PATTERN ...] [--seeds N ...]

DATA is laid out as for `recipes.rebuild`, with `geoquery/` too. Each finished run is a line of
`rows.jsonl`, and is not repeated. An interrupted run goes on from its checkpoint.
"""

import argparse
from fnmatch import fnmatch
from pathlib import Path

from benchmarks.papers.measuring import finished, measure
from benchmarks.papers.report import draw_curves, tables
from benchmarks.papers.runs import RUNS, TABLE_1


def usual_seeds(name: str) -> range:
    return range(5 if name in TABLE_1 else 3 if "-nsm-" in name else 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--objectives", nargs="*", default=["*"], help=f"patterns over: {', '.join(RUNS)}")
    parser.add_argument("--seeds", nargs="+", type=int, help="by default five for Table 1, and three for NSM")
    given = parser.parse_args()
    names = [name for pattern in given.objectives for name in RUNS if fnmatch(name, pattern)]
    wanted = [(name, seed) for name in names for seed in given.seeds or usual_seeds(name)]
    for name, seed in sorted(wanted, key=lambda run: run[1]):
        if not any((row["name"], row["seed"]) == (name, seed) for row in finished()):
            measure(name, seed, given.data, given.work)
    print(tables(finished()))
    draw_curves(finished())


if __name__ == "__main__":
    main()
