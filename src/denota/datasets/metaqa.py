"""MetaQA's vanilla questions (Zhang et al. 2018), from its published folder."""

import logging
import re
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path

from denota.datasets.examples import Example
from denota.datasets.lines import numbered_lines
from denota.errors import InputError
from denota.files import replacing

_DEV_ONE_IN = 10
_TOPIC = re.compile(r"\[(.*)\]")  # greedy, since a title may have brackets of its own


def import_metaqa(path: Path, out: Path) -> dict[str, list[Example]]:
    """Copy the graph under `out`, and return each split's examples of one to three hops."""
    graph = _published(path / "kb.txt")
    if not graph:
        raise InputError(f"{path}: expected the published folder, with kb.txt")
    splits: dict[str, list[Example]] = {}
    for split in ("train", "dev", "test"):
        for hops in (1, 2, 3):
            if file := _published(path / f"{hops}-hop" / "vanilla" / f"qa_{split}.txt"):
                splits.setdefault(split, []).extend(_examples(file, split, hops, str(out / graph.name)))
    if "dev" not in splits:
        raise InputError(f"{path}: expected the published folder, with 1-hop/vanilla/qa_dev.txt")
    if "train" not in splits:
        logging.getLogger(__name__).warning(
            "%s has no qa_train.txt, so train.jsonl and dev.jsonl divide the published dev split", path
        )
        published = splits.pop("dev")
        splits = {
            "train": [example for example in published if not _is_held_out(example)],
            "dev": [example for example in published if _is_held_out(example)],
        } | splits
    with replacing(out / graph.name) as scratch:
        shutil.copyfile(graph, scratch)
    return splits


def _published(file: Path) -> Path | None:
    return next(filter(Path.is_file, (file, file.with_name(f"{file.name}.gz"))), None)


def _is_held_out(example: Example) -> bool:
    """Decided by the text, so that a repeated question falls on one side."""
    return zlib.crc32(example.question.encode(errors="replace")) % _DEV_ONE_IN == 0


def _examples(file: Path, split: str, hops: int, graph: str) -> Iterator[Example]:
    for number, line in numbered_lines(file):
        if not line.strip():
            continue
        question, _, answer = line.strip().partition("\t")
        if not answer:
            raise InputError(f"{file}:{number}: expected a question, a tab and its answers")
        yield Example(
            id=f"{hops}hop-{split}-{number}",
            question=_TOPIC.sub(r"\1", question),  # a user marks no entity
            source=graph,
            is_graph=True,
            answer=tuple(answer.split("|")),
            metric="f1",
            extra={"hops": hops},
        )
