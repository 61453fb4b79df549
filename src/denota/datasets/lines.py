"""Files of lines, gzipped if their name ends in `.gz`."""

import gzip
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from denota.errors import InputError
from denota.files import PathLike, replacing

_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")
"""JSON may hold these as they are, but many readers end a line at them."""


def is_csv(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(".csv")


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines of a UTF-8 file. A stray byte comes through as a lone surrogate."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", errors="surrogateescape") as file:
            yield from enumerate(file, start=1)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise InputError(f"{path}: cannot read: {getattr(error, 'strerror', None) or error}") from error


def write_lines(path: PathLike, records: Iterable[object]) -> None:
    """Write JSON Lines. A path that cannot be written is refused before any record is asked for."""
    if is_csv(Path(path)):
        raise InputError(f"{path}: the output is JSON Lines, so its name cannot end in .csv")
    opener = gzip.open if Path(path).name.lower().endswith(".gz") else open
    with replacing(path) as scratch, opener(scratch, "wb") as file:
        for record in records:
            line = _LINE_BREAKS.sub(_escaped, json.dumps(record, ensure_ascii=False)) + "\n"
            file.write(line.encode(errors="backslashreplace"))  # which is JSON's escape for a lone surrogate


def _escaped(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"
