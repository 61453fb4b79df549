"""Builds the synthetic examples for tables. The same inputs and seed give the same files."""

import argparse
import os
from pathlib import Path

from denota.errors import InputError
from denota.synthesis.tables.build import build


def main() -> None:
    parser = argparse.ArgumentParser("python -m denota.synthesis.tables", description=__doc__)
    parser.add_argument("written", type=Path, help="the folder of written questions")
    parser.add_argument("corpus", type=Path, help="the folder of the corpus's tables")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--count", type=int, default=30_000, help="how many questions the grammar writes")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many processes work at once")
    given = parser.parse_args()
    if given.count < 0 or given.jobs < 1:
        parser.error("--count cannot be negative, and --jobs must be at least 1")
    try:
        lengths = build(given.written, given.corpus, given.out, given.count, given.seed, given.jobs)
    except InputError as error:
        parser.exit(2, f"{error}\n")
    for name, length in lengths.items():
        print(f"{name}.jsonl: {length:,} examples")


if __name__ == "__main__":
    main()
