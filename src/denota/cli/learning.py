"""The commands on the way to a model: `import`, `search` and `train`."""

from typing import Any

from click import Choice, argument, command, option

import denota
from denota.cli import parameters as shared
from denota.cli.output import emit
from denota.display import printable
from denota.display.layout import counted
from denota.errors import InputError


@command("import")
@argument("name", metavar="NAME", type=Choice(["wtq", "webqsp", "metaqa"]), help="wtq, webqsp or metaqa.")
@argument("path", help="The benchmark's files, as published.")
@shared.out_folder
def import_dataset(name: str, path: str, out: str) -> None:
    """Turn a benchmark's files into files of examples."""
    for split, count in denota.import_dataset(name, path, out).items():
        emit(f"{split}.jsonl: {counted(count, 'example')}")


@command
@shared.examples
@shared.out_file
def search(examples: str, out: str) -> None:
    """Find the programs that give each example's answer."""
    found = denota.search(examples, out)
    share = found.with_program / found.examples
    emit(f"Found a program for {found.with_program:,} of {counted(found.examples, 'example')} ({share:.1%}).")
    if found.cut_short:
        emit(f"The search ran out of steps on {found.cut_short:,}.")


@command
@argument("examples", nargs=-1, required=True, help="Files of questions and answers.")
@shared.out_folder
@option("--dev", metavar="FILE", help="Examples that pick the best epoch.")
@option("--init", metavar="DIR|default", help="A model to start from; default is the bundled one.")
@option(
    "--objective",
    metavar="NAME",
    help="mml-prior, reinforce, mml, hard-em, iml, augmented-reinforce, mapo or mapo-bt.",
)
@option("--encoder", metavar="NAME", help="lstm, gru, or a Hugging Face model's name or folder.")
@option("--epochs", metavar="N", type=int, help="Passes over the examples.")
@option("--seed", metavar="N", type=int, help="The same seed gives the same model.")
@option("--config", metavar="FILE.toml", help="More settings, which these options override.")
@option("--resume", is_flag=True, help="Go on with the run that was stopped in --out.")
@option("--actors", metavar="N", type=int, help="Search and sample in N processes on this machine.")
@option("--scheduler", metavar="ADDRESS", help="Search and sample on this Dask scheduler's workers.")
@option("--device", metavar="NAME", help="A torch device, such as cuda.")
def train(examples: tuple[str, ...], out: str, **options: Any) -> None:
    """Learn from questions and their answers, and write a model."""
    options = shared.given(options)
    if "actors" in options and "scheduler" in options:
        raise InputError("--actors and --scheduler cannot be used together")
    denota.train([*examples], out, **options)
    emit(f"The model is in {printable(out)}")
