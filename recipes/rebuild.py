"""Rebuilds a bundled model from its data. Run it again after an interruption, and it goes on.

    python -m recipes.rebuild table|graph DATA --work DIR

`src/denota/models/README.md` says what DATA must hold.
"""

import argparse
from functools import partial
from pathlib import Path

import denota
from denota.programmer import folder
from recipes import examples

STAGES = {
    "table": {
        "table-first": examples.first_table_examples,
        "table-second": examples.second_table_examples,
        "table-third": examples.third_table_examples,
        "table": examples.last_table_examples,
    },
    "graph": {
        "graph-first": partial(examples.graph_examples, seed=0),
        "graph": partial(examples.graph_examples, seed=1),
    },
}
"""Each stage starts from the model of the one before, and has its settings in a TOML file of its name."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kind", choices=STAGES)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True, help="for the examples and the runs")
    given = parser.parse_args()
    earlier = None
    for name, files_of in STAGES[given.kind].items():
        run = given.work / f"{name}-run"
        if not (run / folder.MANIFEST).exists():
            files, config = files_of(given.data, given.work), Path(__file__).with_name(f"{name}.toml")
            denota.train(files, run, init=earlier, config=config, resume=True)
        earlier = run
    folder.save(folder.load(run), folder.BUNDLED / given.kind, encoder_folder="../encoder")


if __name__ == "__main__":
    main()
