"""Gets a file's bytes, within the limits, and its text."""

import codecs
import gzip
import io
import os
import re
import sys
import zlib
from pathlib import Path
from typing import IO, Any

from denota.errors import InputError
from denota.tables.reading import limits

_PIECE = 1 << 20
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_CONTROLS = re.compile(rb"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


def load(source: str | os.PathLike[str] | bytes | IO[Any], name: str) -> bytes:
    """The content of a path, standard input or an open file, unpacked if it is gzipped."""
    try:
        if isinstance(source, bytes):
            limits.FILE_BYTES.check(len(source), name)
            data = source
        elif source == "-":
            data = _drain(sys.stdin.buffer, name)
        elif isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                limits.FILE_BYTES.check(size := os.fstat(file.fileno()).st_size, name)
                data = _drain(file, name, size)
        else:
            data = _drain(source, name)
        return _gunzip(data, name) if data.startswith(b"\x1f\x8b") else data
    except InputError:
        raise
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise InputError(f"{name}: cannot read: {getattr(error, 'strerror', None) or error}") from error


def as_utf8(data: bytes, name: str) -> tuple[bytes, str]:
    """The text in UTF-8, and the name of the encoding that it came in."""
    import charset_normalizer

    # Symbols make tables look garbled to the detector: lift its threshold, and trust valid UTF-8 first.
    matches = charset_normalizer.from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=10)
    match = max(matches, key=lambda match: match.encoding == "utf_8", default=None)
    if match is not None:
        data = data.removeprefix(codecs.BOM_UTF8) if match.encoding == "utf_8" else str(match).encode()
    if match is None or len(_CONTROLS.findall(data[:4096])) > 2 + min(len(data), 4096) // 25:
        raise InputError(f"{name}: not a table: it is not text in UTF-8, UTF-16 or Windows-1252")
    limits.UNPACKED_BYTES.check(len(data), name)
    return data, _ENCODINGS[match.encoding]


def _drain(file: IO[Any], name: str, known_size: int = 0) -> bytes:
    content = io.BytesIO(file.read(known_size) if known_size else b"")  # which copies nothing
    content.seek(0, io.SEEK_END)
    while piece := file.read(_PIECE):
        content.write(piece.encode() if isinstance(piece, str) else piece)
        limits.FILE_BYTES.check(content.tell(), name)
    return content.getvalue()


def _gunzip(data: bytes, name: str) -> bytes:
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
        size = 0
        while piece := file.read(_PIECE):  # measured before it is kept, so that a bomb takes no memory
            size += len(piece)
            limits.UNPACKED_BYTES.check(size, name)
    return gzip.decompress(data)
