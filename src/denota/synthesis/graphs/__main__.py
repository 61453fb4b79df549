"""python -m denota.synthesis.graphs CORPUS --out DIR [--count N] [--held N] [--seed S]"""

import argparse
from pathlib import Path

from denota.datasets.examples import write_examples
from denota.errors import InputError
from denota.synthesis.graphs.generating import examples


def main() -> None:
    parser = argparse.ArgumentParser("python -m denota.synthesis.graphs", description="Write graph examples.")
    parser.add_argument("corpus", type=Path, help="a folder of CSV tables, to be read as graphs")
    parser.add_argument(
        "--out", type=Path, required=True, help="where train.jsonl, held.jsonl and graphs/ go"
    )
    parser.add_argument("--count", type=int, default=15_000, help="training examples")
    parser.add_argument("--held", type=int, default=500, help="examples on held-out tables and domains")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if min(given.count, given.held) < 0:
        parser.error("a count cannot be negative")
    try:
        for name, size in (("train", given.count), ("held", given.held)):
            written = examples(given.corpus, given.out / "graphs", size, given.seed, held_out=name == "held")
            write_examples(given.out / f"{name}.jsonl", written)
    except InputError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
