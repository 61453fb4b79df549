"""HTML for a notebook."""

from collections.abc import Iterable
from html import escape

from denota.answering.answer import Answer
from denota.display.layout import Block, Grid, details, result

MAX_ROWS = 50
_TOP_LEFT = 'style="text-align: left; vertical-align: top"'
# Notebooks typeset what stands between two dollar signs, except inside these classes.
_NO_MATHS = 'class="tex2jax_ignore mathjax_ignore"'


def to_html(answer: Answer) -> str:
    parts = "".join(
        f"<tr><th {_TOP_LEFT}>{label}</th><td {_TOP_LEFT}>{_blocks(blocks)}</td></tr>"
        for label, blocks in details(answer)
    )
    head = f'<div style="font-size: 1.25em; margin-bottom: 0.5em">{_blocks(result(answer, MAX_ROWS))}</div>'
    return f"<div {_NO_MATHS}>{head}<table>{parts}</table></div>"


def _blocks(blocks: Iterable[Block]) -> str:
    return "".join(_table(own) if isinstance(own, Grid) else f"<div>{escape(own)}</div>" for own in blocks)


def _table(grid: Grid) -> str:
    body = "".join(_row("td", row) for row in grid.rows)
    return f"<table><thead>{_row('th', grid.columns)}</thead><tbody>{body}</tbody></table>"


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
