"""Gathers the commands, and turns whatever stops one into an exit status."""

import traceback
from collections.abc import Sequence

import click

from denota.cli import asking, learning, scoring, serving
from denota.cli.output import Status, complain, emit
from denota.errors import InputError


class _InOrderOfUse(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _show_version(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        emit(f"denota {version('denota')}")
        context.exit()


@click.group(
    cls=_InOrderOfUse,
    commands=[
        *(asking.ask, asking.run, asking.inspect, serving.serve),
        *(scoring.predict, scoring.evaluate, learning.search, learning.train, learning.import_dataset),
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option(
    "--version", is_flag=True, expose_value=False, callback=_show_version, help="Show the version and exit."
)
def denota() -> None:
    """Answer English questions about a table or a knowledge graph, offline."""


def execute(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        with denota.make_context("denota", [*arguments] or ["--help"]) as context:
            return denota.invoke(context) or Status.DONE
    except click.exceptions.Exit as early:
        return early.exit_code
    except InputError as error:
        complain(str(error))
    except click.ClickException as error:
        place = getattr(error, "ctx", None)
        hint = f"See '{place.command_path if place else 'denota'} --help'."
        complain(f"{' '.join(error.format_message().split())} {hint}")
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception:
        traceback.print_exc()  # Python's own status for this is 1, which a script would take for "declined"
        return Status.FAULT
    return Status.BAD_INPUT
