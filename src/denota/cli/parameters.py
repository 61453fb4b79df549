"""The arguments and options that several commands share. Paths stay strings, as a source may be a URL."""

from collections.abc import Callable
from typing import Any, TypeVar

from click import Choice, argument, option

Function = TypeVar("Function", bound=Callable[..., object])

source = argument("source", help="A table, a graph, a SPARQL endpoint, or - for standard input.")
examples = argument("examples", help="Questions and answers, as JSON Lines or CSV.")
out_file = option("--out", metavar="FILE", required=True, help="The JSON Lines file to write.")
out_folder = option("--out", metavar="DIR", required=True, help="The folder to write.")
model = option("--model", metavar="DIR", help="A trained model, in place of the bundled one.")
always_answer = option("--always-answer", is_flag=True, help="Never decline a question.")
as_json = option("--json", "as_json", is_flag=True, help="Print every field, as one line of JSON.")
as_csv = option("--csv", "as_csv", is_flag=True, help="Print the result as CSV.")

_READING = (
    option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    option("--header-row", metavar="N", type=int, help="The row of column names, from 1; 0 for none."),
    option("--dates", type=Choice(["dmy", "mdy"]), help="How to read 03/04/2024."),
    option("--decimal", type=Choice([".", ","]), help="The decimal mark."),
    option("--aliases", metavar="FILE.toml", help='Your own terms, each as term = "column or value".'),
)


def reading(command: Function) -> Function:
    """Gives a command the options of `denota.read`."""
    for add in reversed(_READING):
        command = add(command)
    return command


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that the user gave, so that the library's defaults hold for the rest."""
    return {name: value for name, value in options.items() if value is not None}
