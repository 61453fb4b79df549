"""WikiTableQuestions (Pasupat and Liang 2015), from its published folder or archive."""

import csv
import re
import tarfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from denota.datasets.examples import Example
from denota.errors import InputError
from denota.files import replacing

_SPLITS = {
    "train": "random-split-1-train",
    "dev": "random-split-1-dev",
    "test": "pristine-unseen-tables",
    "extra": "pristine-seen-tables",
}
_CONTEXT = re.compile(r"csv/(\d+-csv/\d+)\.csv")
_MEMBER = re.compile(r"(?:^|/)(tagged/data/[^/]+\.tagged|data/[^/]+\.tsv|csv/\d+-csv/\d+\.tsv)$")
_ESCAPES = {r"\n": "\n", r"\p": "|", "\\\\": "\\"}
_LARGEST_ARCHIVE = 256 << 20  # bytes of questions and tables; the whole data set has under a tenth of it


def import_wtq(path: Path, out: Path) -> dict[str, list[Example]]:
    """Write the tables under `out` as ordinary CSV, and return each split's examples."""
    release = _Release(path)
    splits = {
        split: list(_examples(release, name, out))
        for split, name in _SPLITS.items()
        if split in ("train", "dev") or release.has(f"data/{name}.tsv")
    }
    if "extra" in splits:  # the rest of these questions are about dev tables
        seen = {example.source for example in splits["train"]}
        splits["extra"] = [example for example in splits["extra"] if example.source in seen]
    sources = sorted({Path(example.source) for examples in splits.values() for example in examples})
    # The published .csv tables escape with backslashes, so their .tsv twins are the ones to read.
    tables = {source: release.rows(f"csv/{source.parent.name}/{source.stem}.tsv") for source in sources}
    for source, rows in tables.items():
        with replacing(source) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(map(_unescape, row) for row in rows)
    return splits


class _Release:
    """The published files by name. An archive is read in memory, never unpacked."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.members = None if path.is_dir() else _members(path)

    def has(self, name: str) -> bool:
        return (self.path / name).is_file() if self.members is None else name in self.members

    def rows(self, name: str) -> list[list[str]]:
        if not self.has(name):
            raise InputError(f"{self.path}: no {name}, which WikiTableQuestions has as published")
        try:
            content = (self.path / name).read_bytes() if self.members is None else self.members[name]
            lines = re.split("\r?\n", content.decode().removesuffix("\n").removesuffix("\r"))
        except (OSError, UnicodeDecodeError) as error:
            raise InputError(f"{self.path / name}: cannot read: {error}") from error
        return [line.split("\t") for line in lines]

    def records(self, name: str, *columns: str) -> Iterator[tuple[str, list[str]]]:
        """Each line's place, with its cells under these columns."""
        header, *rows = self.rows(name)
        if missing := [column for column in columns if column not in header]:
            raise InputError(f"{self.path / name}:1: no {missing[0]} column")
        for number, row in enumerate(rows, start=2):
            place = f"{self.path / name}:{number}"
            if len(row) == len(header):
                yield place, [row[header.index(column)] for column in columns]
            elif any(row):
                raise InputError(f"{place}: {len(row)} fields under {len(header)} headers")


def _members(path: Path) -> dict[str, bytes]:
    members, size = {}, 0
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                match = _MEMBER.search(member.name)
                if match and member.isfile() and (file := archive.extractfile(member)):
                    if (size := size + member.size) > _LARGEST_ARCHIVE:
                        raise InputError(f"{path}: over {_LARGEST_ARCHIVE >> 20} MiB of questions and tables")
                    members[match[1]] = file.read()
    except (OSError, tarfile.TarError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: neither a folder nor a readable tar archive") from error
    return members


def _examples(release: _Release, name: str, out: Path) -> Iterator[Example]:
    tagged, canonicals = f"tagged/data/{name}.tagged", {}
    if release.has(tagged):
        canonicals = {id: _values(text) for _, (id, text) in release.records(tagged, "id", "targetCanon")}
    records = release.records(f"data/{name}.tsv", "id", "utterance", "context", "targetValue")
    for place, (id, question, context, target) in records:
        if not (table := _CONTEXT.fullmatch(context)):
            raise InputError(f"{place}: {context!r} does not name a table of the data set")
        answer, canonical = _values(target), canonicals.get(id)
        if canonical and len(canonical) != len(answer):
            raise InputError(f"{place}: {tagged} has another number of values for this answer")
        source = str(out / "tables" / f"{table[1]}.csv")
        yield Example(id, _unescape(question), source, False, answer, metric="wtq", canonical=canonical)


def _values(text: str) -> tuple[str, ...]:
    return tuple(map(_unescape, text.split("|")))


def _unescape(text: str) -> str:
    return re.sub(r"\\[np\\]", lambda escape: _ESCAPES[escape[0]], text)
