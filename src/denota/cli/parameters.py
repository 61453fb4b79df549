"""The arguments and options that several commands share."""

from typing import Annotated, Any, Literal

from typer import Argument, Option

# Paths stay strings: `Path` would turn "" into "." and spoil a URL.
Source = Annotated[
    str, Argument(metavar="SOURCE", help="A table, a graph, a SPARQL endpoint, or - for standard input.")
]
Examples = Annotated[str, Argument(metavar="EXAMPLES", help="Questions and answers, as JSON Lines or CSV.")]
OutFile = Annotated[str, Option("--out", metavar="FILE", help="The JSON Lines file to write.")]
OutFolder = Annotated[str, Option("--out", metavar="DIR", help="The folder to write.")]
ModelFolder = Annotated[
    str | None, Option("--model", metavar="DIR", help="A trained model, in place of the bundled one.")
]
AlwaysAnswer = Annotated[bool, Option("--always-answer", help="Never decline a question.")]
AsJson = Annotated[bool, Option("--json", help="Print every field, as one line of JSON.")]
AsCsv = Annotated[bool, Option("--csv", help="Print the result as CSV.")]

Sheet = Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook.")]
HeaderRow = Annotated[int | None, Option(metavar="N", help="The row of column names, from 1; 0 for none.")]
Dates = Annotated[Literal["dmy", "mdy"] | None, Option(metavar="dmy|mdy", help="How to read 03/04/2024.")]
DecimalMark = Annotated[Literal[".", ","] | None, Option(metavar=".|,", help="The decimal mark.")]
Aliases = Annotated[
    str | None, Option(metavar="FILE.toml", help='Your own terms, each as term = "column or value".')
]


def given(**options: Any) -> dict[str, Any]:
    """The options that the user gave, so that the library's defaults hold for the rest."""
    return {name: value for name, value in options.items() if value is not None}
