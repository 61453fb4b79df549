"""Servers that the tests start, all on loopback."""

import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(command, url, folder=None):
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 120
        while not _answers(url):
            assert process.poll() is None, f"{command[0]} stopped"
            assert time.monotonic() < deadline, f"{command[0]} did not start"
            time.sleep(0.05)
        yield
    finally:
        process.kill()
        process.wait()


def _answers(url):
    try:
        httpx.get(url, trust_env=False)
    except httpx.TransportError:
        return False
    return True


class Relay(ThreadingHTTPServer):
    """Stands before a real endpoint, and spoils its replies with each of `faults` in turn.

    A fault takes the handler and the true reply's body, and answers as it likes.
    """

    def __init__(self, upstream):
        super().__init__(("127.0.0.1", 0), _Relaying)
        self.upstream = upstream
        self.url = f"http://127.0.0.1:{self.server_port}/query"
        self.client = httpx.Client(trust_env=False)
        self.faults = iter(())
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
        self.client.close()

    def handle_error(self, *_):
        """A client that gave up has closed its connection."""


class _Relaying(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append((self.path, self.headers))
        content = self.rfile.read(int(self.headers["Content-Length"]))
        headers = {name: self.headers[name] for name in ("Accept", "Content-Type")}
        body = self.server.client.post(self.server.upstream, content=content, headers=headers).content
        next(self.server.faults, _Relaying.reply)(self, body)

    def reply(self, body, status=200, headers=()):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
