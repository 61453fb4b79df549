"""Draws the finished runs: the papers' tables, and the curves of MAPO with and without back-translation."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from benchmarks.papers.measuring import Row
from benchmarks.papers.runs import ABLATIONS, NSM_CHANGES, NSM_DATA, TABLE_1, TRACED, Run
from denota.files import replacing

CURVES = Path(__file__).parents[2] / "docs" / "curves.png"
SMOOTHING = 0.9


def tables(rows: Sequence[Row]) -> str:
    parts = (_wtq_table(TABLE_1, rows), _wtq_table(ABLATIONS, rows), _nsm_table(rows))
    return "\n\n".join("\n".join(f"| {' | '.join(cells)} |" for cells in part) for part in parts)


def draw_curves(rows: Sequence[Row]) -> None:
    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.subplots()
    for name in ("mapo", "mapo-bt"):
        if curves := [row["curve"] for row in rows if row["name"] == name]:
            updates = [update for update in map(int, curves[0]) if update % TRACED["score_every"] == 0]
            smoothed = np.array([_smoothed([curve[str(update)] for update in updates]) for curve in curves])
            axes.plot(updates, smoothed.mean(0), label=f"{name}: mean and range of {len(curves)} seeds")
            axes.fill_between(updates, smoothed.min(0), smoothed.max(0), alpha=0.2)
    if axes.lines:
        axes.set(xlabel="updates", ylabel="dev accuracy, %")
        axes.legend()
        with replacing(CURVES) as scratch:
            figure.savefig(scratch, format="png")


def _smoothed(points: Sequence[float]) -> list[float]:
    """As TensorBoard does it: each point weighs `SMOOTHING` times as much as the next."""
    ends = range(1, len(points) + 1)
    return [np.average(points[:end], weights=SMOOTHING ** np.arange(end)[::-1]) for end in ends]


def _wtq_table(runs: Mapping[str, Run], rows: Sequence[Row]) -> Iterator[list[str]]:
    yield ["run", "seeds", "likeliest program", "with the judge", "best in the beam", "published"]
    yield ["---"] * 6
    for name, run in runs.items():
        if own := [row for row in rows if row["name"] == name]:
            figures = (_spread(own, key) for key in ("likeliest", "judged", "best"))
            yield [f"`{name}`", str(len(own)), *figures, run.published]


def _nsm_table(rows: Sequence[Row]) -> Iterator[list[str]]:
    yield ["run", "seeds", "WebQSP F1", "at best", "GeoQuery F1", "at best", "published"]
    yield ["---"] * 7
    for name, (_, published) in NSM_CHANGES.items():
        by_data = [[row for row in rows if row["name"] == f"{data}-nsm-{name}"] for data in NSM_DATA]
        if all(by_data):
            figures = (_spread(own, key) for own in by_data for key in ("likeliest", "best"))
            yield [f"`{name}`", str(min(map(len, by_data))), *figures, published]


def _spread(rows: Sequence[Row], key: str) -> str:
    figures = [row[key] for row in rows]
    return f"{np.mean(figures):.1f}" + (f" ± {np.std(figures, ddof=1):.1f}" if figures[1:] else "")
