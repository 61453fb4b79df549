"""Puts the service together."""

import mimetypes
import os
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, Response
from fastapi.staticfiles import StaticFiles

from denota.errors import InputError
from denota.files import PathLike
from denota.model import Model, load
from denota.options import read_options
from denota.server.api import json_response, routes
from denota.server.guard import Guard
from denota.server.limits import Limits
from denota.server.shelf import Shelf
from denota.teaching import DEFAULT_FOLDER, Lessons

_STATIC = Path(__file__).with_name("static")
_DEFAULT_LIMITS = Limits()


def create_app(
    sources: PathLike | Iterable[PathLike] = (),
    model: Model | PathLike | None = None,
    teach: PathLike = DEFAULT_FOLDER,
    *,
    limits: Limits = _DEFAULT_LIMITS,
    **options: Any,
) -> FastAPI:
    """The service as an ASGI application, with its model loaded and its sources read.

    `options` are the reading options of `sources`, and `teach` is the folder for taught examples. If
    `DENOTA_TOKEN` is set, every call needs it; if not, only loopback is served.
    """
    token = os.environ.get("DENOTA_TOKEN") or None
    if token and not all("!" <= character <= "~" for character in token):
        raise InputError("DENOTA_TOKEN: a header can carry only ASCII letters, digits and punctuation")
    given = [sources] if isinstance(sources, str | os.PathLike) else sources
    shelf = Shelf(given, read_options(**options), limits)
    model = (model if isinstance(model, Model) else load(model)).for_any_source()
    for kind in {"table", *(source.world.language.name for source in shelf.given.values())}:
        model.answerer(kind)

    app = FastAPI(
        title="denota",
        summary="Answers English questions about a table or a knowledge graph.",
        version=version("denota"),
        docs_url=None,  # FastAPI's own pages load scripts from another site
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={InputError: _bad_input, RequestValidationError: _bad_request},
    )
    app.add_middleware(Guard, token=token, limits=limits)
    app.include_router(routes(shelf, model, Lessons(teach), limits))
    mimetypes.add_type("text/javascript", ".js")  # Windows may call it plain text, which browsers refuse
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        """Answers once the model is loaded."""
        return {"status": "ok"}

    return app


async def _bad_input(_: Request, error: InputError) -> Response:
    return json_response({"detail": str(error)}, 400)


async def _bad_request(_: Request, error: RequestValidationError) -> Response:
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"][1:]))
    if fault["type"] == "json_invalid" or not place:
        cause = "the body must be a JSON object, sent as Content-Type: application/json"
    else:
        cause = f"{place[:80]}: {fault['msg'][0].lower()}{fault['msg'][1:]}"
    return json_response({"detail": cause}, 422)
