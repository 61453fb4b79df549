"""An answer as CSV that a spreadsheet opens without running anything."""

import csv
import io
import re

from denota.answering.answer import Answer

_FORMULA = re.compile(r"[\t\r\n]|\s*[-=+@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[-+][$€£¥]?[\d.,]+(?:[eE][-+]?\d+)?%?", re.ASCII)


def to_csv(answer: Answer) -> str:
    """The answer's table, or else its values under the heading `answer`. Nothing is rounded."""
    table = answer.table or {"columns": ["answer"], "rows": ([value] for value in answer.answer)}
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in (table["columns"], *table["rows"]))
    return text.getvalue()


def _inert(cell: object) -> object:
    """A leading apostrophe makes a spreadsheet take a cell as text."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
