"""Pipes, links and private files, as sources and as outputs."""

import os
import stat
from pathlib import Path

import pytest

import denota


@pytest.mark.parametrize(("name", "kind"), [("films.txt", "graph"), ("medals.csv", "table")])
def test_a_pipe_is_told_by_its_content(name, kind):
    reader, writer = os.pipe()
    os.write(writer, Path(name).read_bytes())
    os.close(writer)
    assert denota.inspect(f"/dev/fd/{reader}")["kind"] == kind
    os.close(reader)


def test_a_pipe_is_never_replaced_by_an_output():
    os.mkfifo("pipe")
    with pytest.raises(denota.InputError, match="pipe: cannot write"):
        denota.predict("examples.jsonl", "pipe")
    assert Path("pipe").is_fifo()


def test_an_output_keeps_its_link_and_its_privacy():
    Path("private.parquet").touch(0o640)
    Path("link.parquet").symlink_to("private.parquet")
    denota.inspect("medals.csv", export="link.parquet")
    assert Path("link.parquet").is_symlink()
    assert denota.inspect("private.parquet")["rows"] == 4
    assert stat.S_IMODE(Path("private.parquet").stat().st_mode) == 0o640


def test_an_output_may_have_the_longest_name():
    denota.inspect("medals.csv", export="x" * 255)
    assert denota.inspect("x" * 255)["rows"] == 4


def test_an_open_file_is_an_input():
    with Path("medals.csv").open() as file, pytest.raises(denota.InputError, match="also an input"):
        denota.inspect(file, export="medals.csv")


def test_training_reads_settings_as_aliases_are_read():
    Path("deep.toml").write_text("a = " + "[" * 5000)
    with pytest.raises(denota.InputError, match=r"deep\.toml: not valid TOML"):
        denota.train("examples.jsonl", "mine", config="deep.toml")
