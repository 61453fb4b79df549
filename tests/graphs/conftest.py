import shutil
import sysconfig

import httpx
import pytest
from graphs.servers import free_port, running


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """The folder of indexes, which is the test's own."""
    monkeypatch.setenv("DENOTA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "graphs"


@pytest.fixture(scope="session")
def oxigraph():
    """Puts a graph on a real Oxigraph server, in place of the last one, and returns the endpoint's URL."""
    address = f"127.0.0.1:{free_port()}"
    command = [shutil.which("oxigraph", path=sysconfig.get_path("scripts")), "serve", "--bind", address]

    def serve(turtle):
        headers = {"Content-Type": "text/turtle"}
        url = f"http://{address}/store?default"
        httpx.put(url, content=turtle, headers=headers, timeout=60, trust_env=False).raise_for_status()
        return f"http://{address}/query"

    with running(command, f"http://{address}/"):
        yield serve
