"""`denota serve` on a free loopback port, and a client for it."""

import json
import re
import subprocess
import sys
from collections.abc import Callable
from functools import cached_property
from http.client import HTTPConnection
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from .measuring import DENOTA, Result, isolated, reaped

if TYPE_CHECKING:
    import httpx

HOST = "127.0.0.1"


class Server(NamedTuple):
    port: int
    pid: int


class Client:
    """Asks over one connection of the standard library's, which leaves the most CPU to the server."""

    def __init__(self, server: Server) -> None:
        self._port = server.port
        self._connection = HTTPConnection(HOST, server.port)

    @cached_property
    def _uploader(self) -> "httpx.Client":
        import httpx

        return httpx.Client(base_url=f"http://{HOST}:{self._port}", timeout=600, trust_env=False)

    def read(self, path: Path | str) -> str:
        """Upload a file, and give its id."""
        self._connection.close()  # it opens again, whereas the server would drop it while it is idle
        with Path(path).open("rb") as file:
            reply = self._uploader.post("/api/sources", files={"file": file})
        return str(reply.raise_for_status().json()["id"])

    def ask(self, source: str, question: str) -> Any:
        body = json.dumps({"source": source, "question": question}).encode()
        self._connection.request("POST", "/api/ask", body, {"Content-Type": "application/json"})
        reply = self._connection.getresponse()
        if reply.status != 200:
            raise RuntimeError(f"{question}: status {reply.status}: {reply.read().decode()}")
        return json.load(reply)


def with_server(function: Callable[..., Result], *arguments: object) -> tuple[Result, float]:
    """The result of `function(server, *arguments)` in a fresh process, and the server's peak megabytes."""
    with subprocess.Popen([*DENOTA, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        said = process.stderr.readline()
        if not (address := re.search(rf"http://{HOST}:(\d+)", said)):
            sys.exit(said + process.stderr.read())
        try:
            result, _ = isolated(function, Server(int(address[1]), process.pid), *arguments)
        finally:
            process.terminate()
        return result, reaped(process)
