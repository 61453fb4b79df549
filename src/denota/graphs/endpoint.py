"""Sends queries to a SPARQL server, and accepts only whole results."""

import json
import os
import time
from contextlib import suppress
from hashlib import sha256
from typing import Any

import httpx
from pyoxigraph import BlankNode, Literal, NamedNode

from denota.errors import InputError
from denota.graphs.store import Incomplete

TIMEOUT_SECONDS = 30.0
RETRY_WAITS = (0.2, 1.0)
MAX_REPLY_BYTES = 500_000_000

_PASSING_TROUBLE = (429, 502, 503, 504)
# Virtuoso answers 200 when it has stopped at its cap on rows or time, and says so only in these.
_CUT_SHORT = ("X-SPARQL-MaxRows", "X-SQL-State", "X-SPARQL-Anytime")


class Endpoint:
    def __init__(self, url: str) -> None:
        try:
            self._url = httpx.URL(url)
        except httpx.InvalidURL as error:
            raise InputError(f"endpoint: not a valid URL: {error}") from error
        self.name = str(self._url.copy_with(userinfo=b"", query=None))  # either may hold a secret
        self._timeout = _timeout()
        self._client = httpx.Client(
            headers={"Accept": "application/sparql-results+json", "User-Agent": "denota"},
            timeout=self._timeout,
            trust_env=self._url.host not in ("localhost", "127.0.0.1", "::1"),  # never by way of a proxy
        )

    def select(self, query: str) -> list[tuple[Any, ...]]:
        for wait in (*RETRY_WAITS, None):
            try:
                return self._rows(self._post(query))
            except httpx.TimeoutException:
                cause = f"no answer within {self._timeout:g} seconds"
            except httpx.HTTPError as error:
                cause = " ".join(str(error).split()) or type(error).__name__
            if wait is not None:
                time.sleep(wait)
        raise InputError(
            f"{self.name}: cannot reach the endpoint after {len(RETRY_WAITS) + 1} tries: {cause}"
        )

    def _post(self, query: str) -> bytearray:
        deadline, body = time.monotonic() + self._timeout, bytearray()
        with self._client.stream("POST", self._url, data={"query": query}) as reply:
            for piece in reply.iter_bytes():
                body += piece
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("the reply trickles")
                if len(body) > MAX_REPLY_BYTES:
                    raise Incomplete(f"{self.name}: a result is over {MAX_REPLY_BYTES:,} bytes.")
        status = f"HTTP {reply.status_code} {reply.reason_phrase}"
        if reply.status_code in _PASSING_TROUBLE:
            raise httpx.HTTPError(status)
        if not reply.is_success:
            said = "".join(filter(str.isprintable, " ".join(body[:200].decode(errors="replace").split())))
            raise InputError(f"{self.name}: the endpoint answered {status}: {said}".removesuffix(": "))
        if reply.status_code == 206 or any(header in reply.headers for header in _CUT_SHORT):
            raise Incomplete(
                f"{self.name}: the server cut a result short. Raise its limits on rows and time."
            )
        return body

    def _rows(self, body: bytearray) -> list[tuple[Any, ...]]:
        try:
            result = json.loads(body)
            names = result["head"]["vars"]
            return [tuple(_term(row.get(name)) for name in names) for row in result["results"]["bindings"]]
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{self.name}: the reply is not a whole, valid SPARQL result") from error


def _timeout() -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(os.environ.get("DENOTA_SPARQL_TIMEOUT", TIMEOUT_SECONDS))) <= 86_400:
            return seconds
    raise InputError("DENOTA_SPARQL_TIMEOUT must be a number of seconds above 0, and at most a day")


def _term(cell: dict[str, str] | None) -> Any:
    """Built by pyoxigraph, which checks it, since a term goes on into later queries."""
    if cell is None:
        return None
    if cell["type"] == "uri":
        return NamedNode(cell["value"])
    if cell["type"] == "bnode":  # Virtuoso's own names, such as nodeID://b1, are not valid ones
        return BlankNode("b" + sha256(cell["value"].encode()).hexdigest()[:16])
    if "xml:lang" in cell:
        return Literal(cell["value"], language=cell["xml:lang"])
    return Literal(cell["value"], datatype=NamedNode(cell["datatype"]) if "datatype" in cell else None)
