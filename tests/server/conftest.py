import socket
import threading

import pytest
import uvicorn
from fastapi.testclient import TestClient

from denota.server import create_app


@pytest.fixture(autouse=True)
def no_token(monkeypatch):
    monkeypatch.delenv("DENOTA_TOKEN", raising=False)


@pytest.fixture
def connect(tmp_path):
    """Starts a service in this process, and gives its client."""

    def connect(*sources, address="http://127.0.0.1:8000", **settings):
        return TestClient(create_app(sources, teach=tmp_path / "taught", **settings), base_url=address)

    return connect


@pytest.fixture
def client(connect):
    return connect()


@pytest.fixture
def listen(tmp_path):
    """Starts a service on a free loopback port, and gives its address."""
    started = []

    def listen(*sources, **settings):
        app = create_app(sources, teach=tmp_path / "taught", **settings)
        listener = socket.create_server(("127.0.0.1", 0))
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        started.append((server, thread))
        return f"http://127.0.0.1:{listener.getsockname()[1]}"

    yield listen
    for server, thread in started:
        server.should_exit = True
        thread.join()
