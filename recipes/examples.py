"""The files of examples that each stage of a bundled model learns from. Those that exist are kept."""

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import denota
from denota.datasets.examples import Example, read_examples, write_examples
from denota.synthesis.graphs import generating
from denota.synthesis.tables import build
from denota.synthesis.tables.edges import at_the_edges
from denota.synthesis.tables.round_trip import back_translated

WRITTEN = Path(__file__).parents[1] / "data" / "written"
GRAMMAR_QUESTIONS, GRAPH_QUESTIONS, METAQA_QUESTIONS = 30_000, 36_000, 6_000
BACK_TRANSLATED = 6_000
SAMPLES = {
    "wikipedia": 6_000,
    "written": 12_000,
    "varied": 8_000,
    "grammar": 8_000,
    "contrasts": 10_000,
    "files-varied": 26_000,
}
"""By the later stages the model has met these or their like, so a part is enough."""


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


def second_table_examples(data: Path, work: Path) -> list[Path]:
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


def third_table_examples(data: Path, work: Path) -> list[Path]:
    return _sampled(work / "third", lambda: _third_sources(data, work))


def last_table_examples(data: Path, work: Path) -> list[Path]:
    def sources() -> dict[str, list[Example]]:
        build.build(WRITTEN / "files", data / "table-corpus" / "tables", work / "files", 0, seed=4)
        names = {"files": "written", "files-varied": "varied", "files-held": "held-written"}
        return {name: read_examples(work / "files" / f"{built}.jsonl") for name, built in names.items()}

    return [*third_table_examples(data, work), *_sampled(work / "fourth", sources)]


def _sampled(folder: Path, sources: Callable[[], dict[str, list[Example]]]) -> list[Path]:
    """A file for each source, cut to its size in `SAMPLES`."""
    if not folder.exists():
        unfinished = folder.with_name("unfinished")
        for name, examples in sources().items():
            count = min(SAMPLES.get(name, len(examples)), len(examples))
            write_examples(unfinished / f"{name}.jsonl", Random(0).sample(examples, count))
        unfinished.rename(folder)
    return sorted(folder.iterdir())


def _third_sources(data: Path, work: Path) -> dict[str, list[Example]]:
    corpus, contrasts, workplace = data / "table-corpus" / "tables", work / "contrasts", work / "workplace"
    if not (contrasts / "held-grammar.jsonl").exists():
        build.build(WRITTEN, corpus, contrasts, 0, seed=2, questions=WRITTEN / "contrasts")
    if not (workplace / "held-grammar.jsonl").exists():
        build.build(WRITTEN / "workplace", corpus, workplace, 0, seed=3)
    files = {
        **{file: file.stem for file in second_table_examples(data, work)},
        **{contrasts / f"{name}.jsonl": "contrasts" for name in ("written", "varied")},
        workplace / "written.jsonl": "workplace",
        workplace / "varied.jsonl": "workplace-varied",
        **{folder / "held-written.jsonl": f"{folder.name}-held" for folder in (contrasts, workplace)},
    }
    sources: dict[str, list[Example]] = {"plain-held": list(build.as_written(WRITTEN / "plain", corpus))}
    for file, name in files.items():
        sources.setdefault(name.replace("held-written", "written-held"), []).extend(read_examples(file))
    if not (path := work / "back-translated.jsonl").exists():
        programs, parser = sources["grammar"][:BACK_TRANSLATED], denota.load(work / "table-second-run")
        write_examples(path, back_translated(programs, sources["written"], parser, seed=0))
    return sources | {"back-translated": read_examples(path)}


def graph_examples(data: Path, work: Path, seed: int) -> list[Path]:
    synthetic = [work / f"graphs-{seed}" / name for name in ("train.jsonl", "held.jsonl")]
    for path, count, is_held in zip(synthetic, (GRAPH_QUESTIONS, 500), (False, True), strict=True):
        if not path.exists():
            corpus = data / "table-corpus" / "tables"
            write_examples(path, generating.examples(corpus, path.parent / "graphs", count, seed, is_held))
    metaqa = Random(seed).sample(read_examples(data / "metaqa" / "train.jsonl.gz"), METAQA_QUESTIONS)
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
