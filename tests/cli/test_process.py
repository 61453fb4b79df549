"""What only a real process shows: signals, pipes, terminals, encodings and imports."""

import json
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

DENOTA = [sys.executable, "-m", "denota"]
MOST_GOLD = "Which country won the most gold?"


@pytest.mark.parametrize("arguments", [["inspect", "medals.csv"], ["train", "--help"]])
def test_a_closed_pipe_is_quiet(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*DENOTA, *arguments], stdout=writer, stderr=PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_is_quiet():
    with subprocess.Popen(
        [*DENOTA, "ask", "medals.csv", "--json"],
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        text=True,
        bufsize=1,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        process.stdin.write(MOST_GOLD + "\n")
        assert json.loads(process.stdout.readline())["answer"] == ["Norway"]
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stderr.read()) == (130, "")


def test_a_terminal_gets_a_prompt_and_no_escape_sequence_from_the_data():
    Path("t.csv").write_text("Country,Gold\nNor\x1b[2Jway,14\nJapan,12\n")
    user, terminal = pty.openpty()
    with subprocess.Popen([*DENOTA, "ask", "t.csv", "--csv"], stdin=terminal, stdout=terminal) as process:
        os.close(terminal)
        screen = b""
        for prompts, keys in enumerate((f"{MOST_GOLD}\n", "\x04"), 1):
            while screen.count(b"? ") < prompts:
                screen += os.read(user, 4096)
            os.write(user, keys.encode())
        assert process.wait(60) == 0
    os.close(user)
    assert rb"Nor\u001b[2Jway" in screen


def test_output_is_utf_8_whatever_the_locale():
    Path("t.csv").write_text("City,n\nKraków,1\n東京,2\n", encoding="utf-8")
    out = subprocess.check_output(
        [*DENOTA, "run", "t.csv", "(select all [City])", "--json"],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert json.loads(out.decode())["answer"] == ["Kraków", "東京"]


HEAVY = {"torch", "pandas.core", "fastapi", "pydantic", "httpx", "rich.console", "numpy.random"}
IMPORTS = {  # a command, a module that it needs, and others that it does not
    "table": (["ask", "medals.csv", MOST_GOLD], "onnxruntime", {"pyoxigraph", "denota.graphs.world"}),
    "graph": (["ask", "films.txt", "Who directed Alien?"], "onnxruntime", {"pyarrow", "denota.tables"}),
    "inspect": (["inspect", "medals.csv"], "pyarrow", {"onnxruntime", "tokenizers"}),
    "help": (["--help"], "click", {"numpy"}),
}


@pytest.mark.parametrize("case", IMPORTS)
def test_a_command_loads_only_what_it_needs(case):
    command, needed, needless = IMPORTS[case]
    arguments = [sys.executable, "-X", "importtime", *DENOTA[1:], *command]
    log = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert needed in loaded
    assert not loaded & (HEAVY | needless)
