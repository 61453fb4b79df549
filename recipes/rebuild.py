"""Rebuilds a bundled model from its data. Run it again after an interruption, and it goes on.

    python recipes/rebuild.py table|graph DATA --work DIR

`src/denota/models/README.md` says what DATA must hold.
"""

import argparse
import zlib
from collections.abc import Sequence
from pathlib import Path
from random import Random

import denota
from denota.datasets.examples import Example, read_examples, write_examples
from denota.programmer import folder
from denota.synthesis.graphs import generating
from denota.synthesis.tables import build
from denota.synthesis.tables.edges import at_the_edges

RECIPES = Path(__file__).parent
WRITTEN = RECIPES.parent / "data" / "written"
GRAMMAR_QUESTIONS, GRAPH_QUESTIONS, METAQA_QUESTIONS = 30_000, 15_000, 6_000


def first_table_examples(data: Path, work: Path) -> list[Path]:
    wtq, synthetic = work / "wtq", work / "synthetic"
    if not (wtq / "extra.jsonl").exists():
        denota.import_dataset("wtq", data / "WikiTableQuestions", wtq)
    if not (synthetic / "held-grammar.jsonl").exists():
        build.build(WRITTEN, data / "table-corpus" / "tables", synthetic, GRAMMAR_QUESTIONS, seed=0)
    if not (work / "wikipedia.jsonl").exists():
        write_examples(work / "wikipedia.jsonl", build.as_written(WRITTEN / "wikipedia", wtq / "tables"))
    questions = [*read_examples(wtq / "train.jsonl"), *read_examples(wtq / "extra.jsonl")]
    spider = read_examples(data / "spider-single-table" / "train.jsonl")
    return [
        *_with_a_tenth_held(work, "wtq", questions, by_table=True),
        *_with_a_tenth_held(work, "spider", spider, by_table=True),
        work / "wikipedia.jsonl",
        *(synthetic / f"{name}.jsonl" for name in ("written", "varied", "grammar", "held-written")),
    ]


def table_examples(data: Path, work: Path) -> list[Path]:
    more = work / "more"
    if not (more / "held-grammar.jsonl").exists():
        build.build(WRITTEN, data / "table-corpus" / "tables", more, 0, seed=1, questions=WRITTEN / "more")
    files = first_table_examples(data, work)
    files += [more / f"{name}.jsonl" for name in ("written", "varied", "held-written")]
    edges = {work / "edges.jsonl": ("written", "grammar"), work / "edges-held.jsonl": ("held-written",)}
    for path, names in edges.items():
        if not path.exists():
            originals = [own for file in files if file.stem in names for own in read_examples(file)]
            write_examples(path, at_the_edges(originals, seed=0))
    return [*files, *edges]


def graph_examples(data: Path, work: Path) -> list[Path]:
    synthetic = [work / "synthetic-graphs" / name for name in ("train.jsonl", "held.jsonl")]
    for path, count, is_held in zip(synthetic, (GRAPH_QUESTIONS, 500), (False, True), strict=True):
        if not path.exists():
            corpus = data / "table-corpus" / "tables"
            write_examples(path, generating.examples(corpus, path.parent / "graphs", count, 0, is_held))
    metaqa = Random(0).sample(read_examples(data / "metaqa" / "train.jsonl.gz"), METAQA_QUESTIONS)
    write_examples(work / "metaqa.jsonl", metaqa)
    webqsp = read_examples(data / "webqsp" / "train.jsonl")
    return [*synthetic, work / "metaqa.jsonl", *_with_a_tenth_held(work, "webqsp", webqsp, by_table=False)]


def _with_a_tenth_held(work: Path, name: str, examples: Sequence[Example], by_table: bool) -> list[Path]:
    def is_held(example: Example) -> bool:
        return zlib.crc32((Path(example.source).name if by_table else example.id).encode()) % 10 == 1

    learned, held = work / f"{name}.jsonl", work / f"{name}-held.jsonl"
    write_examples(learned, (example for example in examples if not is_held(example)))
    write_examples(held, filter(is_held, examples))
    return [learned, held]


STAGES = {
    "table": {"table-first": first_table_examples, "table": table_examples},
    "graph": {"graph": graph_examples},
}
"""Each stage starts from the model of the one before, and has its settings in a TOML file of its name."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("kind", choices=STAGES)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True, help="for the examples and the runs")
    given = parser.parse_args()
    earlier = None
    for name, examples in STAGES[given.kind].items():
        run = given.work / f"{name}-run"
        if not (run / folder.MANIFEST).exists():
            files = examples(given.data, given.work)
            denota.train(files, run, init=earlier, config=RECIPES / f"{name}.toml", resume=True)
        earlier = run
    folder.save(folder.load(run), folder.BUNDLED / given.kind, encoder_folder="../encoder")


if __name__ == "__main__":
    main()
