"""The `serve` command."""

from typing import Any

from click import IntRange, argument, command, option

from denota.cli import parameters as shared


@command
@argument("sources", metavar="[SOURCE]...", nargs=-1, help="Tables and graphs to offer on the page.")
@option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    show_default=True,
    help="Any address but loopback needs a token in DENOTA_TOKEN.",
)
@option(
    "--port",
    metavar="N",
    type=IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on.",
)
@shared.model
@option("--teach", metavar="DIR", help="The folder for taught examples.")
@shared.reading
def serve(sources: tuple[str, ...], **options: Any) -> None:
    """Serve a web page and an HTTP API."""
    from denota import server

    server.serve([*sources], **shared.given(options))
