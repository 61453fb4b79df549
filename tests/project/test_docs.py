"""The examples in README.md and docs/*.md run, and every command and option is documented.

A page's fenced blocks run from top to bottom, in one new folder that holds a copy of `examples/`. A block's
first line says what is done with it:

- `console`: each line that starts with `$ ` is a shell command. The lines under it, if there are any, must
  match what it prints on either stream. It must succeed, unless they start with `Declined` (status 1) or
  `denota:` (status 2).
- `python`: it is run, and shares its variables with the page's other blocks. With `>>>`, it is a doctest.
- anything with `file=NAME`, such as `json file=examples.jsonl`: it is saved under that name.
- anything else, such as `sh` or `python fragment`: it is not run.

In expected output, `...` stands for any text, and all runs of white space are equal.
"""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

import denota
from denota.cli import app

ROOT = Path(__file__).parents[2]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
COMMANDS = app.denota.commands


def blocks(page):
    return re.findall(r"^```([^\n]*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    if any(kind in ("console", "python") for kind, _ in blocks(page))
]


def run_console(text):
    before, *steps = re.split(r"^\$ ", text, flags=re.MULTILINE)
    assert steps and not before, f"a console block must start with a command:\n{text}"
    for step in steps:
        line, _, expected = step.replace("\\\n", "").partition("\n")
        done = subprocess.run(
            line, shell=True, input="", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        status = 1 if expected.startswith("Declined") else 2 if expected.startswith("denota:") else 0
        assert done.returncode == status, f"$ {line}\n{done.stdout}"
        if expected.strip():
            assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), (
                f"$ {line}\n{done.stdout}"
            )


def run_python(text, variables, name):
    if ">>>" not in text:
        exec(compile(text, name, "exec"), variables)
        return
    test, failures = doctest.DocTestParser().get_doctest(text, variables, name, name, 0), []
    doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(test, out=failures.append, clear_globs=False)
    assert not failures, "".join(failures)
    variables.update(test.globs)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    variables = {}
    for kind, text in blocks(page):
        if named := re.search(r"\bfile=(\S+)", kind):
            Path(named[1]).write_text(text, encoding="utf-8")
        elif kind == "console":
            run_console(text)
        elif kind == "python":
            run_python(text, variables, page.name)


def test_a_wrong_example_fails():
    with pytest.raises(AssertionError):
        run_console("$ echo one\ntwo\n")
    with pytest.raises(AssertionError):
        run_console("$ exit 1\n")
    with pytest.raises(AssertionError):
        run_python(">>> 1 + 1\n3\n", {}, "page")


@pytest.mark.parametrize("name", COMMANDS)
def test_the_synopsis_has_each_command_with_exactly_its_options(name):
    page = (ROOT / "docs/cli.md").read_text(encoding="utf-8")
    synopsis = re.search(rf"^denota {name} .*(?:\n +.*)*", page, re.MULTILINE)[0]
    reading = re.search(r"^READING is .*(?:\n +.*)*", page, re.MULTILINE)[0]
    documented = set(re.findall(r"--[\w-]+", synopsis.replace("[READING]", reading)))
    options = {option for own in COMMANDS[name].params for option in own.opts if option.startswith("--")}
    options.remove("--help")
    assert documented == options
    assert [option for option in options if not re.search(rf"`{option}[` ]", page)] == []


def test_every_public_name_is_documented():
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in denota.__all__ if not re.search(rf"`(denota\.)?{name}\b", page)] == []
