"""Measures what a packed upload would grow to, before a reader spends memory on it."""

import gzip
import io
import sys
import zipfile
import zlib

import pyarrow as pa
from pyarrow import parquet

from denota.errors import InputError

_CELL_BYTES = 8
_BROKEN = (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile, pa.ArrowException)


def unpacked_size(data: bytes, most: int, name: str) -> int:
    """Counting stops past `most`. A file that cannot be measured is refused."""
    size = len(data)
    try:
        # The readers open gzip within gzip, and a workbook or Parquet within gzip.
        for _ in range(2):
            if data.startswith(b"\x1f\x8b") and size <= most:
                with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
                    data = file.read(most + 1)
                size = max(size, len(data))
        if data.startswith(b"PK\x03\x04") and size <= most:
            return max(size, _zip_size(data, most))
        if data.startswith(b"PAR1") and data.endswith(b"PAR1") and size <= most:
            return max(size, _parquet_size(data))
    except _BROKEN as error:
        raise InputError(f"{name}: cannot unpack: {' '.join(str(error).split())}") from error
    return size


def _zip_size(data: bytes, most: int) -> int:
    """Counted by unpacking, since the sizes that an archive declares may be false."""
    size = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("no workbook is compressed this way")  # and zipfile would unpack it whole
            member.file_size = sys.maxsize  # or the stream would stop at the declared size
            with archive.open(member) as file:
                while size <= most and (piece := file.read(1 << 20)):
                    size += len(piece)
    return size


def _parquet_size(data: bytes) -> int:
    facts = parquet.read_metadata(pa.BufferReader(data))
    stored = sum(facts.row_group(group).total_byte_size for group in range(facts.num_row_groups))
    return int(max(stored, facts.num_rows * facts.num_columns * _CELL_BYTES))
