"""The commands about one source: `ask`, `run` and `inspect`."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from click import argument, command, option

import denota
from denota.answering.answer import Answer
from denota.cli import parameters as shared
from denota.cli.output import Status, complain, emit, emit_json
from denota.display import printable, to_csv, to_text
from denota.display.reports import description_text
from denota.errors import InputError
from denota.graphs.formats import is_graph
from denota.options import read_date
from denota.progress import report


@command
@shared.source
@argument("question", required=False, help="Leave it out to ask one question after another.")
@shared.model
@shared.as_json
@shared.as_csv
@shared.always_answer
@option("--today", metavar="DATE", help='The day from which "last month" counts, as 2025-06-15.')
@shared.reading
def ask(
    source: str,
    question: str | None,
    model: str | None,
    as_json: bool,
    as_csv: bool,
    always_answer: bool,
    today: str | None,
    **reading: Any,
) -> Status:
    """Answer a question about a table or a graph."""
    show = _printer(as_json, as_csv)
    if question is None and source == "-":
        raise InputError("standard input holds the source, so the question must be an argument")
    read_date(today)  # refused now, rather than after reading a large source
    loaded = denota.load(model)
    sys.setswitchinterval(0.0002)  # or the loading thread waits 5 ms for its turn after every file and check
    with ThreadPoolExecutor(1) as beside:
        # The part that the name calls for loads meanwhile. If that fails, so does the question, and says why.
        beside.submit(loaded.answerer, "graph" if is_graph(source, b"") else "table")
        world = denota.read(source, **reading)
    if question is not None:
        return _conclude(show, loaded.ask(world, question, always_answer=always_answer, today=today))

    status = Status.DONE
    for line in filter(str.strip, _typed_lines(world.name)):
        try:
            answer = loaded.ask(world, line, always_answer=always_answer, today=today)
        except InputError as error:
            complain(str(error))
            status = Status.BAD_INPUT
        else:
            show(answer)
            if not as_json:
                emit("")
    return status


@command
@shared.source
@argument("program", help="A program, such as an earlier answer's.")
@shared.as_json
@shared.as_csv
@shared.reading
def run(source: str, program: str, as_json: bool, as_csv: bool, **reading: Any) -> Status:
    """Run a program on a table or a graph."""
    return _conclude(_printer(as_json, as_csv), denota.run(source, program, **reading))


@command
@shared.source
@shared.as_json
@option("--export", metavar="FILE.parquet", help="Write the cleaned table, on which the SQL runs.")
@shared.reading
def inspect(source: str, as_json: bool, export: str | None, **reading: Any) -> None:
    """Show how a source was understood, and the rows left out."""
    described = denota.inspect(source, export=export, **shared.given(reading))
    if as_json:
        emit_json(described)
    else:
        emit(description_text(described))


def _printer(as_json: bool, as_csv: bool) -> Callable[[Answer], None]:
    if as_json and as_csv:
        raise InputError("--json and --csv cannot be used together")
    if as_json:
        return lambda answer: emit_json(answer.to_dict())
    return _print_csv if as_csv else lambda answer: emit(to_text(answer))


def _print_csv(answer: Answer) -> None:
    for note in answer.notes:
        report(f"Note: {printable(note)}")
    if answer.declined is not None:
        report(f"Declined. {printable(answer.declined)}")
    elif sys.stdout.isatty():
        emit("\n".join(map(printable, to_csv(answer).split("\r\n"))), end="")
    else:
        emit(to_csv(answer), end="")


def _conclude(show: Callable[[Answer], None], answer: Answer) -> Status:
    show(answer)
    return Status.DONE if answer.declined is None else Status.DECLINED


def _typed_lines(name: str) -> Iterator[str]:
    if not sys.stdin.isatty():
        yield from map(str.strip, sys.stdin)
        return
    with suppress(ImportError):  # Windows has none, and its console edits lines itself
        import readline  # noqa: F401
    report(f"Ask about {printable(name)}. Ctrl-D ends.")
    with suppress(EOFError):
        while True:
            yield input("? " if sys.stdout.isatty() else "")
    report("")
