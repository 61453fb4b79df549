"""Runs the service."""

import os
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import uvicorn

from denota.errors import InputError
from denota.files import PathLike
from denota.model import Model
from denota.server.app import create_app
from denota.server.guard import is_loopback
from denota.teaching import DEFAULT_FOLDER

MAX_CONNECTIONS = 1000


def serve(
    sources: PathLike | Iterable[PathLike] = (),
    host: str = "127.0.0.1",
    port: int = 8000,
    model: Model | PathLike | None = None,
    teach: PathLike = DEFAULT_FOLDER,
    **options: Any,
) -> None:
    """Serve the page and the API until interrupted. Port 0 takes any free one. See `create_app`."""
    if not is_loopback(host) and not os.environ.get("DENOTA_TOKEN"):
        raise InputError(f"{host}: set DENOTA_TOKEN to a secret to listen on an address other than loopback")
    app = create_app(sources, model, teach, **options)
    is_six = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_six else socket.AF_INET)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(f"{host}:{port}: cannot listen: {cause}") from error
    # Connections inherit this. Without it, every reply's body waits for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # There is no access log, because an upload's id is in some addresses.
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, proxy_headers=False, limit_concurrency=MAX_CONNECTIONS
    )
    address = f"http://{f'[{host}]' if is_six else host}:{listener.getsockname()[1]}"
    print(f"denota is at {address} (Ctrl+C stops it)", file=sys.stderr, flush=True)
    with listener, suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
