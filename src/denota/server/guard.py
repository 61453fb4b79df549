"""Decides who may call the service, and how much they may send."""

import asyncio
import ipaddress
import re
import secrets

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from denota.server.limits import Limits

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]
_OPEN_TO_ALL = re.compile(r"/(healthz|openapi\.json|static/[\w.-]+)?")
"""The page must load before it can ask for the token."""
_HOST = re.compile(r"(?:\[(?P<six>[^\]]+)\]|(?P<name>[^:]+))(?::\d+)?")


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    """Plain ASGI middleware, which can refuse a request before its body is read."""

    def __init__(self, app: ASGIApp, token: str | None, limits: Limits) -> None:
        self.app = app
        self.token = token
        self.limits = limits
        self.arriving = 0
        """Bytes of the requests in progress."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        received = 0

        async def counted() -> Message:
            nonlocal received
            try:
                async with asyncio.timeout(self.limits.silence_seconds):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(408, "the request stopped arriving") from None
            size = len(message.get("body", b""))
            received += size
            self.arriving += size
            self._check_size(scope, received)
            if received > self.limits.request_bytes and self.arriving > self.limits.stored_bytes:
                raise HTTPException(429, "too many large uploads at once; try again shortly")
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        headers = Headers(scope=scope)
        try:
            self._check_caller(scope, headers)
            self._check_size(scope, int(headers.get("content-length", 0)))
        except HTTPException as refusal:
            response = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            return await response(scope, receive, with_headers)
        try:
            # A file's response listens for a disconnection, and that silence is no fault.
            await self.app(scope, receive if scope["method"] == "GET" else counted, with_headers)
        finally:
            self.arriving -= received

    def _check_caller(self, scope: Scope, headers: Headers) -> None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}".lower(), f"https://{host}".lower()):
            raise HTTPException(403, "the Origin header names another site")
        if self.token is None:
            # A site whose name has been pointed at this machine still sends that name as its Host.
            named = _HOST.fullmatch(host)
            if not (named and is_loopback(named["six"] or named["name"])):
                raise HTTPException(403, "the Host header must be a loopback address, or set DENOTA_TOKEN")
            address, port = scope.get("server") or ("", None)
            if port is not None and not is_loopback(address):
                raise HTTPException(403, "set DENOTA_TOKEN to serve on an address other than loopback")
        elif not _OPEN_TO_ALL.fullmatch(scope["path"]):
            scheme, _, given = headers.get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not secrets.compare_digest(given.encode(), self.token.encode()):
                cause = "this server needs its token, as Authorization: Bearer TOKEN"
                raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})

    def _check_size(self, scope: Scope, size: int) -> None:
        if not scope["path"].endswith("/api/sources"):
            if size > self.limits.request_bytes:
                raise HTTPException(
                    413, f"over the limit of {self.limits.request_bytes:,} bytes in a request"
                )
        elif size > self.limits.upload_bytes + self.limits.request_bytes:  # the form around the file
            raise HTTPException(413, f"over the limit of {self.limits.upload_bytes:,} bytes in an upload")
