"""WebQuestionsSP (Yih et al. 2016), from its published folder. The user supplies Freebase."""

import json
import logging
from pathlib import Path
from typing import Any

from denota.datasets.examples import Example
from denota.datasets.lines import numbered_lines
from denota.errors import InputError

_DEV_EVERY = 5  # no dev split is published
_GRAPH_SUFFIXES = (".nt", ".nt.gz", ".ttl", ".ttl.gz")


def import_webqsp(path: Path, out: Path) -> dict[str, list[Example]]:
    """Return each split's examples, with every fifth training question held out as dev."""
    files = {
        split: file
        for split in ("train", "test")
        for folder in (path / "data", path)
        for suffix in (".json.gz", ".json")
        if (file := folder / f"WebQSP.{split}{suffix}").is_file()
    }
    if "train" not in files:
        raise InputError(f"{path}: expected the published folder, with data/WebQSP.train.json")
    graph = _graph(path) or out / "freebase.nt.gz"
    splits = {split: _examples(file, str(graph)) for split, file in files.items()}
    held_out = slice(_DEV_EVERY - 1, None, _DEV_EVERY)
    splits["dev"] = splits["train"][held_out]
    del splits["train"][held_out]
    if not graph.exists():
        logging.getLogger(__name__).warning("WebQuestionsSP comes without Freebase: put yours at %s", graph)
    return {split: splits[split] for split in ("train", "dev", "test") if split in splits}


def _graph(path: Path) -> Path | None:
    """The Freebase file or store beside the questions. It stays there, being too large to copy."""
    graphs = sorted(
        entry
        for entry in path.resolve().glob("freebase*")
        if entry.is_dir() or entry.name.endswith(_GRAPH_SUFFIXES)
    )
    if len(graphs) > 1:
        raise InputError(f"{path}: both {graphs[0].name} and {graphs[1].name} could be the graph")
    return graphs[0] if graphs else None


def _examples(file: Path, graph: str) -> list[Example]:
    text = "".join(line for _, line in numbered_lines(file))
    try:
        return [_example(question, graph) for question in json.loads(text)["Questions"]]
    except json.JSONDecodeError as error:
        raise InputError(f"{file}:{error.lineno}: not valid JSON: {error.msg}") from error
    except (KeyError, TypeError) as error:
        cause = f"no {error} key" if isinstance(error, KeyError) else error
        raise InputError(f"{file}: not in the WebQuestionsSP format: {cause}") from error


def _example(question: dict[str, Any], graph: str) -> Example:
    answers: list[dict[str, Any]] = next((p["Answers"] for p in question["Parses"] if p["Answers"]), [])
    names = (answer["EntityName"] or answer["AnswerArgument"] for answer in answers)
    return Example(
        id=question["QuestionId"],
        question=question["RawQuestion"],
        source=graph,
        is_graph=True,
        answer=tuple(dict.fromkeys(names)),
        metric="f1",
        extra={"answer_ids": [answer["AnswerArgument"] for answer in answers]},
    )
