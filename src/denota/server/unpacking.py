"""Measures what a packed upload would grow to, before a reader spends memory on it."""

import gzip
import io
import zipfile
import zlib

import pyarrow as pa
from pyarrow import parquet

_CELL_BYTES = 8


def unpacked_size(data: bytes, most: int) -> int:
    """Counting stops past `most`. Of a broken file, the reader will say what is wrong."""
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
        if data.startswith(b"PAR1") and size <= most:
            return max(size, _parquet_size(data))
    except (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile, pa.ArrowException):
        pass
    return size


def _zip_size(data: bytes, most: int) -> int:
    """Counted by unpacking, since the sizes that an archive declares may be false."""
    size = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in archive.infolist():
            member.file_size = most + 2  # or the stream would stop at the declared size
            with archive.open(member) as file:
                while size <= most and (piece := file.read(1 << 20)):
                    size += len(piece)
    return size


def _parquet_size(data: bytes) -> int:
    facts = parquet.read_metadata(pa.BufferReader(data))
    stored = sum(facts.row_group(group).total_byte_size for group in range(facts.num_row_groups))
    return int(max(stored, facts.num_rows * facts.num_columns * _CELL_BYTES))
