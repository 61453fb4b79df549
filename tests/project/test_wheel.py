"""The wheel, installed far from the checkout with only the dependencies that it declares."""

import json
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from importlib.metadata import distribution
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]
MEDALS = "Country,Gold\nNorway,14\nJapan,12\n"
MOST_GOLD = "Which country won the most gold?"


def build(source, folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--no-cache-dir", "--wheel-dir", folder, source], check=True)
    return next(folder.glob("denota-*.whl"))


def plain_dependencies():
    """What `pip install .` would bring, as this environment has it."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted, found = [*map(Requirement, project["dependencies"])], {}
    while wanted:
        requirement = wanted.pop()
        if requirement not in found:
            found[requirement] = distribution(requirement.name)
            for own in map(Requirement, found[requirement].requires or []):
                extras = ("", *requirement.extras)
                if not own.marker or any(own.marker.evaluate({"extra": extra}) for extra in extras):
                    wanted.append(own)
    return found.values()


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build(ROOT, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """The `denota` script of a new environment. Dependencies are linked into it, so no network is needed."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    places = {file.parts[0]: own.locate_file("") for own in plain_dependencies() for file in own.files}
    for name in places.keys() - {"..", "__pycache__"}:
        (packages / name).symlink_to(places[name] / name)
    subprocess.run([*PIP, "--python", folder / "bin/python", "install", *OFFLINE, wheel], check=True)
    return folder / "bin/denota"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    Path("medals.csv").write_text(MEDALS)


def assert_complete(wheel):
    names = set(zipfile.ZipFile(wheel).namelist())
    needed = ["py.typed", "server/static/index.html", "models/table/model.json", "models/graph/model.json"]
    assert {f"denota/{name}" for name in needed} - names == set()
    return names


def test_the_wheel_holds_every_file_of_the_package(wheel):
    files = [path for path in (ROOT / "src/denota").rglob("*") if path.is_file() and path.suffix != ".pyc"]
    assert {path.relative_to(ROOT / "src").as_posix() for path in files} - assert_complete(wheel) == set()


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="not a git checkout")
def test_a_git_url_gives_the_models_and_the_page_too(tmp_path):
    assert_complete(build(f"git+{ROOT.as_uri()}", tmp_path))


def test_ask_works_without_torch(installed):
    has_torch = subprocess.run([installed.with_name("python"), "-c", "import torch"], capture_output=True)
    assert b"No module named 'torch'" in has_torch.stderr
    for source, question, answer in (
        ("medals.csv", MOST_GOLD, "Norway"),
        (ROOT / "examples/films.ttl", "Who directed Alien?", "Ridley Scott"),
    ):
        out = subprocess.check_output([installed, "ask", source, question, "--json"])
        assert json.loads(out)["answer"] == [answer]


def test_train_names_the_missing_extra(installed):
    example = {"question": MOST_GOLD, "table": "medals.csv", "answer": "Norway"}
    Path("examples.jsonl").write_text(json.dumps(example))
    done = subprocess.run(
        [installed, "train", "examples.jsonl", "--out", "m"], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert 'pip install ".[train]"' in done.stderr


def test_serve_works(installed, monkeypatch):
    monkeypatch.delenv("DENOTA_TOKEN", raising=False)
    with subprocess.Popen([installed, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                assert "<html" in client.get("/").text
                source = client.post("/api/sources", files={"file": ("medals.csv", MEDALS)}).json()["id"]
                answer = client.post("/api/ask", json={"source": source, "question": MOST_GOLD}).json()
                assert answer["answer"] == ["Norway"]
        finally:
            server.terminate()
