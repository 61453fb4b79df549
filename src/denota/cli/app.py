"""Gathers the commands, and turns whatever stops one into an exit status."""

import traceback
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from denota.cli import asking, learning, scoring, serving
from denota.cli.output import Status, complain, emit
from denota.errors import InputError

COMMANDS: dict[str, Callable[..., object]] = {
    "ask": asking.ask,
    "run": asking.run,
    "inspect": asking.inspect,
    "serve": serving.serve,
    "predict": scoring.predict,
    "eval": scoring.evaluate,
    "search": learning.search,
    "train": learning.train,
    "import": learning.import_dataset,
}


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        emit(f"denota {version('denota')}")
        raise typer.Exit


def denota(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Answer English questions about a table or a knowledge graph, offline."""


def build_app(first: str = "") -> typer.Typer:
    """If the `first` argument is a command, only that one: typer is slow to prepare each parameter."""
    app = typer.Typer(
        add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
    )
    app.callback()(denota)
    for name in [first] if first in COMMANDS else COMMANDS:
        app.command(name)(COMMANDS[name])
    return app


def execute(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    arguments = arguments or ["--help"]
    try:
        return (
            typer.main.get_command(build_app(arguments[0])).main(arguments, "denota", standalone_mode=False)
            or 0
        )
    except InputError as error:
        complain(str(error))
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        hint = f"See '{context.command_path if context else 'denota'} --help'."
        complain(f"{' '.join(error.format_message().split())} {hint}")
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception:
        traceback.print_exc()  # Python's own status for this is 1, which a script would take for "declined"
        return Status.FAULT
    return Status.BAD_INPUT
