"""CSV, TSV and their kin."""

import re
from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from denota.errors import InputError
from denota.tables.reading import limits
from denota.tables.reading.grid import Grid, Ints, tidy

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}  # a tie goes to the earlier

_SAMPLE_BYTES = 1 << 16
_BLOCK_BYTES = 1 << 24  # pyarrow needs each row to fit in one block
_QUOTED = r'"[^"]*(?:""[^"]*)*"'
_DECLARATION = re.compile(rb'"?sep=([ -~\t])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_ONE_NUMBER = re.compile(r"\W{0,2}\d[\d.]*(,\d+|(,\d{3})+\.?\d*)?\W{0,2}")


def read_delimited(data: bytes, name: str) -> Grid:
    """Split UTF-8 text into cells."""
    if declared := _DECLARATION.match(data):  # Excel's way to name the separator
        separator, data = declared[1].decode(), data[declared.end() :]
        width = _widths(_opening(data), separator).most_common(1)[0][0]
    else:
        separator, width = _dialect(_opening(data))
    limits.COLUMNS.check(width, name)
    limits.CELLS.check(width * max((_count(data, end) for end in b"\r\n" if end in data), default=0), name)
    try:
        columns, widths = _parse(_with_standard_quotes(data, separator, name), separator, width, name)
    except pa.ArrowInvalid as error:
        raise InputError(f"{name}: a row is longer than {_BLOCK_BYTES:,} bytes") from error
    for index in range(len(columns)):  # in place, so that a large table is never held twice
        columns[index] = tidy(columns[index].combine_chunks(), f"{name}: column {index + 1}")
    if len(columns) == 1 and (inner := _quoted_whole(columns[0])):
        return read_delimited(inner, name)
    decisions = (f"Cells are separated by {SEPARATORS.get(separator, repr(separator))}.",) * (width > 1)
    rows = np.arange(1, len(widths) + 1)
    is_localised = width > 1 and separator != ","
    return Grid(
        name,
        columns,
        rows,
        separator=separator,
        is_localised=is_localised,
        widths=widths,
        decisions=decisions,
    )


def _count(data: bytes, byte: int) -> int:
    """Several times faster than `bytes.count`."""
    codes, starts = np.frombuffer(data, np.uint8), range(0, len(data), _SAMPLE_BYTES)
    return sum(int(np.count_nonzero(codes[start : start + _SAMPLE_BYTES] == byte)) for start in starts)


def _quoted_whole(cells: pa.Array) -> bytes:
    """The file inside a single column, as a spreadsheet saves one that it opened with another separator."""
    lines = _opening("\n".join(cells[:200].fill_null("").to_pylist()).encode())
    separator, width = _dialect(lines)
    if (
        len(lines) < 3
        or f"{separator} " in lines[0]
        or _widths(lines, separator).keys() != {width}
        or width < 2
    ):
        return b""
    return "\n".join(cells.fill_null("").to_pylist()).encode()


def _opening(data: bytes) -> list[str]:
    """The first rows that are not blank, with each quoted cell reduced to a letter."""
    text = data[:_SAMPLE_BYTES].decode(errors="ignore")
    text = re.sub(rf"(?<![^\r\n,;|\t ]){_QUOTED}(?![^\r\n,;|\t ])", "q", text)
    return [line for line in re.split(r"[\r\n]+", text, maxsplit=200)[:200] if line.strip()] or [""]


def _widths(lines: list[str], separator: str) -> Counter[int]:
    return Counter(line.count(separator) + 1 for line in lines)


def _dialect(lines: list[str]) -> tuple[str, int]:
    """The separator that splits most rows, and most evenly, with the usual number of cells in a row."""
    best, best_score = (",", 1), 0.0
    for separator in SEPARATORS:
        widths = _widths(lines, separator)
        if not (split := len(lines) - widths.pop(1, 0)):
            continue
        width, even = widths.most_common(1)[0]
        if separator not in lines[0] and (even < 2 or split < len(lines) / 3):
            continue  # punctuation in a few cells of a single column
        score = split + even + 0.5 * (width > 2)
        if score > best_score:
            best, best_score = (separator, width), score
    if best[0] == "," and "," not in lines[0]:
        numbers = all(_ONE_NUMBER.fullmatch(line) for line in lines[1:])
        if numbers or best[1] == 1:
            return "\x1f", 1  # a single column, in which commas are text
    return best


def _with_standard_quotes(data: bytes, separator: str, name: str) -> bytes:
    """Rewrite loose quoting as RFC 4180 has it. pyarrow would let an open quote swallow the rows below."""
    if b'"' not in data:
        return data
    ends = rf"\x{ord(separator):02x}\r\n"
    cell = rf'(?:{_QUOTED}| *(?:[^" {ends}][^{ends}]*)?)'
    whole = pa.Array.from_buffers(
        pa.large_binary(), 1, [None, pa.py_buffer(np.array([0, len(data)], np.int64)), pa.py_buffer(data)]
    )
    if pc.match_substring_regex(whole, rf"\A{cell}(?:[{ends}]{cell})*\z")[0].as_py():
        return data

    def standard(match: re.Match[bytes]) -> bytes:
        if match["proper"]:
            return match["proper"]
        if match["escaped"]:
            return match["escaped"].replace(b'\\"', b'""')
        if match["literal"].count(b'"') % 2 == 0:  # as in: "Heroes" (live)
            return b'"' + match["literal"].replace(b'"', b'""') + b'"'
        line = len(data[: match.end()].splitlines())
        raise InputError(f"{name}: line {line}: a quote is opened and never closed")

    closed = rf" *(?![^{ends}])"
    opened = (
        rf'(?<![^{ends}]) *+(?=")(?:(?P<proper>"(?:[^"]++|"")*+"){closed}'
        rf'|(?P<escaped>"(?:[^"\\\r\n]++|\\.)*+"){closed}|(?P<literal>[^{ends}]*))'
    )
    return re.sub(opened.encode(), standard, data)


def _parse(data: bytes, separator: str, width: int, name: str) -> tuple[list[pa.ChunkedArray], Ints]:
    """The columns, with every row padded to the longest, and how many cells each one had."""
    ragged: defaultdict[int, dict[int, str]] = defaultdict(dict)

    def set_aside(row: csv.InvalidRow) -> str:
        ragged[row.actual_columns][row.number - 1] = row.text
        return "skip"

    def parse(text: bytes, width: int) -> pa.Table:
        names = [str(index) for index in range(width)]
        return csv.read_csv(
            pa.BufferReader(text),
            # Rows are numbered only when read in one thread.
            csv.ReadOptions(column_names=names, use_threads=False, block_size=_BLOCK_BYTES),
            csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )

    regular = parse(data, width)
    widths = np.full(len(regular) + sum(map(len, ragged.values())), width, np.int64)
    if not ragged:
        return regular.columns, widths
    limits.COLUMNS.check(max(ragged), name)
    limits.CELLS.check(max(ragged) * len(widths), name)
    parts = [regular]
    for other_width, rows in ragged.items():
        widths[list(rows)] = other_width
        parts.append(parse("\n".join(rows.values()).encode(), other_width))
    places = np.concatenate([np.flatnonzero(widths == part.num_columns) for part in parts])
    padded = pa.concat_tables(parts, promote_options="default")
    return padded.take(np.argsort(places)).columns, widths
