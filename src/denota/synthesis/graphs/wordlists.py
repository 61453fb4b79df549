"""Reads the files in `words`, each of which says at its top what it holds."""

from pathlib import Path


def _text(name: str) -> str:
    written = (Path(__file__).parent / "words" / f"{name}.txt").read_text("utf-8")
    return "\n".join(line for line in written.splitlines() if not line.startswith("#"))


def lines(name: str) -> list[str]:
    return _text(name).splitlines()


def words(name: str) -> list[str]:
    return _text(name).split()


def blocks(name: str) -> list[list[str]]:
    return [block.splitlines() for block in _text(name).split("\n\n")]


def fields(line: str, count: int) -> list[list[str]]:
    found = [[part.strip() for part in field.split(",") if part.strip()] for field in line.split(";")]
    return found + [[] for _ in range(count - len(found))]
