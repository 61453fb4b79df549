"""Plain text for a terminal. No markup is read, and no character in it can steer the terminal."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len

from denota.answering.answer import Answer
from denota.display.layout import Block, Grid, details, result

WIDEST_COLUMN = 40
"""A longer cell is shown whole, but pushes the rest of its own row along."""

# Control characters, line separators, marks that reorder text, and halves of characters.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_NUMBER = re.compile(r"(?:[-+]?(?:[A-Z]*[^\w\s])?[\d.,]+(?:%| \S{1,4})?)?")


def printable(text: str) -> str:
    """One line, with each unprintable character written as JSON would escape it."""
    return _UNPRINTABLE.sub(lambda found: "\\n" if found[0] == "\n" else f"\\u{ord(found[0]):04x}", text)


def to_text(answer: Answer) -> str:
    """The whole answer, then what lets a person check it."""
    return paragraphs(lines(result(answer)), labelled(details(answer)))


def paragraphs(*parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map("\n".join, parts)))


def labelled(parts: Sequence[tuple[str, Sequence[Block]]]) -> Iterator[str]:
    width = max((len(label) for label, _ in parts), default=0)
    for label, blocks in parts:
        for number, line in enumerate(lines(blocks)):
            yield f"{'' if number else label:{width}}  {line}"


def lines(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Grid):
            columns = [_aligned(*column) for column in zip(block.columns, *block.rows, strict=True)]
            yield from ("  ".join(row).rstrip() for row in zip(*columns, strict=True))
        else:
            yield printable(block)


def _aligned(*column: str) -> list[str]:
    """A heading and its cells, padded to one width, with a rule between them. Numbers go to the right."""
    heading, *cells = map(printable, column)
    width = min(max(map(cell_len, (heading, *cells))), WIDEST_COLUMN)
    pad = str.rjust if all(map(_NUMBER.fullmatch, cells)) else str.ljust
    return [pad(text, width + len(text) - cell_len(text)) for text in (heading, "-" * width, *cells)]
