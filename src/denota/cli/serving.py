"""The `serve` command."""

from typing import Annotated

from typer import Argument, Option

from denota.cli import parameters as shared


def serve(
    sources: Annotated[
        list[str] | None, Argument(metavar="SOURCE", help="Tables and graphs to offer on the page.")
    ] = None,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Any address but loopback needs a token in DENOTA_TOKEN.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="The port to listen on.")] = 8000,
    model: shared.ModelFolder = None,
    teach: Annotated[str | None, Option(metavar="DIR", help="The folder for taught examples.")] = None,
    sheet: shared.Sheet = None,
    header_row: shared.HeaderRow = None,
    dates: shared.Dates = None,
    decimal: shared.DecimalMark = None,
    aliases: shared.Aliases = None,
) -> None:
    """Serve a web page and an HTTP API."""
    from denota import server

    options = shared.given(
        teach=teach, sheet=sheet, header_row=header_row, dates=dates, decimal=decimal, aliases=aliases
    )
    server.serve(sources or [], host=host, port=port, model=model, **options)
