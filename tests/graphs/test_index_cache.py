"""A large file is parsed once, and its index is used only while it is whole and current."""

import os
import subprocess
import sys

import pytest
from graphs.small_graphs import PREFIXES, answer_of

from denota.graphs import indexing, opening, read_graph

QUESTION = '(hop "moth" [author])'


def write(path, author):
    padding = "#" * opening.CACHED_FROM_BYTES
    path.write_text(f"{PREFIXES}{padding}\n:moth :author :{author} .\n")


@pytest.fixture
def path(tmp_path):
    write(tmp_path / "large.ttl", "ann")
    return tmp_path / "large.ttl"


@pytest.fixture
def builds(monkeypatch):
    """The names of the graphs that were parsed."""
    names, build = [], indexing.build
    monkeypatch.setattr(indexing, "build", lambda triples, name: names.append(name) or build(triples, name))
    return names


def test_a_large_file_is_parsed_once(path, builds, cache):
    assert [answer_of(read_graph(path), QUESTION) for _ in range(3)] == [["ann"]] * 3
    assert len(builds) == 1
    assert cache.stat().st_mode & 0o077 == 0


def test_a_small_file_leaves_nothing_behind(tmp_path, cache):
    (tmp_path / "small.ttl").write_text(f"{PREFIXES}:moth :author :ann .")
    read_graph(tmp_path / "small.ttl")
    assert not cache.exists()


def test_an_edit_that_keeps_the_size_and_time_is_seen(path, cache):
    read_graph(path)
    before = path.stat()
    write(path, "bob")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert answer_of(read_graph(path), QUESTION) == ["bob"]
    assert len(list(cache.glob("*.npz"))) == 1


def test_an_index_from_another_version_is_rebuilt(path, builds, monkeypatch):
    read_graph(path)
    monkeypatch.setattr(indexing, "VERSION", indexing.VERSION + 1)
    read_graph(path)
    assert len(builds) == 2


DAMAGE = {
    "emptied": lambda data: b"",
    "half written": lambda data: data[: len(data) // 2],
    "altered": lambda data: data.replace(b"example.org/ann", b"example.org/eve"),
    "replaced": lambda data: b"not an index",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_is_rebuilt(path, builds, cache, damage):
    read_graph(path)
    (index,) = cache.glob("*.npz")
    index.write_bytes(DAMAGE[damage](index.read_bytes()))
    assert [answer_of(read_graph(path), QUESTION) for _ in range(2)] == [["ann"]] * 2
    assert len(builds) == 2


def test_a_cache_that_cannot_be_written_costs_only_time(path, monkeypatch):
    monkeypatch.setenv("DENOTA_CACHE", str(path))
    assert answer_of(read_graph(path), QUESTION) == ["ann"]


def start(path, preparation):
    script = f"""
import os, sys, time
import numpy
from denota.graphs import indexing, read_graph
{preparation}
print(read_graph(sys.argv[1]).describe()["triples"])
"""
    return subprocess.Popen([sys.executable, "-c", script, path], stdout=subprocess.PIPE, text=True)


def test_a_process_that_dies_while_saving_leaves_no_index_and_no_lock(path, cache):
    dying = "numpy.savez = lambda file, **_: (file.write_bytes(b'PK'), os._exit(9))"
    with start(path, dying) as process:
        assert process.wait() == 9
    assert answer_of(read_graph(path), QUESTION) == ["ann"]
    assert sorted(file.suffix for file in cache.iterdir() if file.suffix != ".lock") == [".npz"]


def test_two_processes_share_one_build(path):
    slow = """
build = indexing.build
indexing.build = lambda *given: (print("built"), time.sleep(0.7), build(*given))[-1]
"""
    processes = [start(path, slow) for _ in range(2)]
    assert sorted(process.communicate()[0] for process in processes) == ["1\n", "built\n1\n"]
