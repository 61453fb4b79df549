"""What the parts yield, and the Markdown that shows it."""

from collections.abc import Iterator, Sequence
from statistics import median, quantiles
from typing import NamedTuple

from .measuring import Sample

API, COMMAND, HTTP = "Python", "command", "HTTP"


class Timing(NamedTuple):
    what: str
    through: str
    sample: Sample
    baseline: str = ""
    theirs: Sample | None = None


class Ratio(NamedTuple):
    what: str
    baseline: str
    value: float
    sign: str
    target: float


Finding = Timing | Ratio | str
"""Text is a remark under its part's table."""


def slow(seconds: Sequence[float]) -> float:
    """The 95th percentile."""
    return quantiles(seconds, n=20, method="inclusive")[-1]


def against(ours: Sample, theirs: Sample) -> float:
    return median(ours.seconds) / median(theirs.seconds)


def part_lines(title: str, findings: Sequence[Finding]) -> Iterator[str]:
    yield f"### {title}\n"
    timings = [_timing_cells(own) for own in findings if isinstance(own, Timing)]
    yield from _table("| through | runs | median | 95th | peak MB | baseline | its median | ratio", timings)
    yield from (f"{own}\n" for own in findings if isinstance(own, str))


def ratio_lines(findings: Sequence[Finding]) -> Iterator[str]:
    yield "### Against the targets\n"
    ratios = [_ratio_cells(own) for own in findings if isinstance(own, Ratio)]
    yield from _table("| baseline | ratio | target | met", ratios)


def _timing_cells(timing: Timing) -> list[str]:
    (seconds, megabytes), theirs = timing.sample, timing.theirs
    return [
        timing.what,
        timing.through,
        f"{len(seconds):,}",
        duration(median(seconds)),
        duration(slow(seconds)) if len(seconds) > 1 else "",
        f"{megabytes:,.0f}" if megabytes else "",
        timing.baseline,
        duration(median(theirs.seconds)) if theirs else "",
        f"{against(timing.sample, theirs):.2f}" if theirs else "",
    ]


def _ratio_cells(ratio: Ratio) -> list[str]:
    is_met = ratio.value <= ratio.target if ratio.sign == "≤" else ratio.value >= ratio.target
    verdict = "yes" if is_met else "**no**"
    return [ratio.what, ratio.baseline, f"{ratio.value:.2f}", f"{ratio.sign} {ratio.target:g}", verdict]


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms" if seconds < 1 else f"{seconds:.2f} s"


def _table(header: str, rows: Sequence[Sequence[str]]) -> Iterator[str]:
    yield f"| {header} |"
    yield "|" + "---|" * (header.count("|") + 1)
    yield from (f"| {' | '.join(row)} |" for row in rows)
    yield ""
