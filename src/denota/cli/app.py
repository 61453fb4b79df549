"""Gathers the commands, and turns whatever stops one into an exit status."""

import re
import traceback
from collections.abc import Sequence

import click

from denota.cli import asking, learning, scoring, serving
from denota.cli.output import Status, complain, emit
from denota.errors import InputError


class _InOrderOfUse(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _show_help(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    """As click's own, but a closed pipe ends it as it does any other output."""
    if wanted:
        emit(context.get_help())
        context.exit()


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
)
@click.option(
    "--version", is_flag=True, expose_value=False, callback=_show_version, help="Show the version and exit."
)
def denota() -> None:
    """Answer English questions about a table or a knowledge graph, offline."""


for _command in (denota, *denota.commands.values()):
    click.help_option("-h", "--help", callback=_show_help)(_command)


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
        complain(_misuse(error, arguments))
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception:
        traceback.print_exc()  # Python's own status for this is 1, which a script would take for "declined"
        return Status.FAULT
    return Status.BAD_INPUT


def _misuse(error: click.ClickException, arguments: Sequence[str]) -> str:
    cause = " ".join(error.format_message().split())
    if not cause.endswith((".", "?", "?)")):
        cause += "."
    is_worded = any(re.match(r"-[^=]* ", argument) for argument in arguments)
    if is_worded and isinstance(error, click.NoSuchOption) and "--" not in arguments:
        return f"{cause} Put -- before a question that begins with a dash."
    place = getattr(error, "ctx", None)
    return f"{cause} See '{place.command_path if place else 'denota'} --help'."
