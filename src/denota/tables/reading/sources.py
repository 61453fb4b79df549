"""Gets a file's bytes, within the limits, and its text."""

import gzip
import io
import os
import sys
import zlib
from pathlib import Path
from typing import IO, Any

from denota.errors import InputError
from denota.tables.reading import limits

_PIECE = 1 << 24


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
                limits.FILE_BYTES.check(os.fstat(file.fileno()).st_size, name)
                data = _drain(file, name)
        else:
            data = _drain(source, name)
        return _gunzip(data, name) if data.startswith(b"\x1f\x8b") else data
    except InputError:
        raise
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise InputError(f"{name}: cannot read: {getattr(error, 'strerror', None) or error}") from error


def as_utf8(data: bytes, name: str) -> bytes:
    import charset_normalizer

    # No text is too odd to be a table's, so the threshold on oddness is lifted.
    text = charset_normalizer.from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10
    ).best()
    if text is None:
        raise InputError(f"{name}: not a table: it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(text).encode()


def _drain(file: IO[Any], name: str) -> bytes:
    content = io.BytesIO()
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
