"""The commands on the way to a model: `import`, `search` and `train`."""

from typing import Annotated, Literal

from typer import Argument, Option

import denota
from denota.cli import parameters as shared
from denota.cli.output import emit
from denota.display import printable
from denota.display.layout import counted
from denota.errors import InputError


def import_dataset(
    name: Annotated[
        Literal["wtq", "webqsp", "metaqa"], Argument(metavar="NAME", help="wtq, webqsp or metaqa.")
    ],
    path: Annotated[str, Argument(metavar="PATH", help="The benchmark's files, as published.")],
    out: shared.OutFolder,
) -> None:
    """Turn a benchmark's files into files of examples."""
    for split, count in denota.import_dataset(name, path, out).items():
        emit(f"{split}.jsonl: {counted(count, 'example')}")


def search(examples: shared.Examples, out: shared.OutFile) -> None:
    """Find the programs that give each example's answer."""
    found = denota.search(examples, out)
    share = found.with_program / found.examples
    emit(f"Found a program for {found.with_program:,} of {counted(found.examples, 'example')} ({share:.1%}).")
    if found.cut_short:
        emit(f"The search ran out of steps on {found.cut_short:,}.")


def train(
    examples: Annotated[list[str], Argument(metavar="EXAMPLES", help="Files of questions and answers.")],
    out: shared.OutFolder,
    dev: Annotated[str | None, Option(metavar="FILE", help="Examples that pick the best epoch.")] = None,
    init: Annotated[
        str | None, Option(metavar="DIR|default", help="A model to start from; default is the bundled one.")
    ] = None,
    objective: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="mml-prior, reinforce, mml, hard-em, iml, augmented-reinforce, mapo or mapo-bt.",
        ),
    ] = None,
    encoder: Annotated[
        str | None, Option(metavar="NAME", help="lstm, gru, or a Hugging Face model's name or folder.")
    ] = None,
    epochs: Annotated[int | None, Option(metavar="N", help="Passes over the examples.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same seed gives the same model.")] = None,
    config: Annotated[
        str | None, Option(metavar="FILE.toml", help="More settings, which these options override.")
    ] = None,
    resume: Annotated[bool, Option("--resume", help="Go on with the run that was stopped in --out.")] = False,
    actors: Annotated[
        int | None, Option(metavar="N", help="Search and sample in N processes on this machine.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Search and sample on this Dask scheduler's workers.")
    ] = None,
    device: Annotated[str | None, Option(metavar="NAME", help="A torch device, such as cuda.")] = None,
) -> None:
    """Learn from questions and their answers, and write a model."""
    if actors is not None and scheduler is not None:
        raise InputError("--actors and --scheduler cannot be used together")
    settings = shared.given(objective=objective, encoder=encoder, epochs=epochs, seed=seed, device=device)
    workers = shared.given(actors=actors, scheduler=scheduler)
    denota.train(examples, out, dev=dev, init=init, config=config, resume=resume, **settings, **workers)
    emit(f"The model is in {printable(out)}")
