"""Gathers the commands, and turns whatever stops one into an exit status."""

import traceback
from collections.abc import Sequence
from typing import Annotated

import typer

from denota.cli import asking, learning, scoring, serving
from denota.cli.output import Status, complain, emit
from denota.errors import InputError

app = typer.Typer(
    add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["-h", "--help"]}
)
app.command()(asking.ask)
app.command()(asking.run)
app.command()(asking.inspect)
app.command()(serving.serve)
app.command()(scoring.predict)
app.command("eval")(scoring.evaluate)
app.command()(learning.search)
app.command()(learning.train)
app.command("import")(learning.import_dataset)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        emit(f"denota {version('denota')}")
        raise typer.Exit


@app.callback()
def denota(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Answer English questions about a table or a knowledge graph, offline."""


def execute(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        return typer.main.get_command(app).main(arguments or ["--help"], "denota", standalone_mode=False) or 0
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
