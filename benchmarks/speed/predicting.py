"""A whole file of questions, in one process and in two."""

import sys
from collections.abc import Iterator
from pathlib import Path

import denota

from .inputs import Inputs
from .measuring import DENOTA, WALL, commands, sampled, timed
from .report import API, COMMAND, Finding, Ratio, Timing, against
from .warm import questions_in


def part(inputs: Inputs) -> Iterator[Finding]:
    outs = {jobs: inputs.work / f"predicted-{jobs}.jsonl" for jobs in (1, 2)}
    count = inputs.size(400, 20)
    one, two = (sampled(_predict, inputs.wtq("dev", count), out, jobs) for jobs, out in outs.items())
    yield Timing(f"{count:,} questions, 1 job", API, one)
    yield Timing(f"{count:,} questions, 2 jobs", API, two, "1 job", one)

    dev = inputs.wtq("dev", count if inputs.is_quick else None)
    line, count = [*DENOTA, "predict", dev, "--always-answer"], len(questions_in(dev))
    one, two = commands(*([*line, "--out", out, "--jobs", jobs] for jobs, out in outs.items()))
    if outs[1].read_bytes() != outs[2].read_bytes():
        sys.exit(f"{outs[1]} and {outs[2]} differ")
    yield Timing(f"{count:,} questions, 1 job", COMMAND, one)
    yield Timing(f"{count:,} questions, 2 jobs", COMMAND, two, "1 job", one)
    yield Ratio("how much faster `predict` is on two cores", "on one", against(one, two), "≥", 1.7)


def _predict(examples: Path, out: Path, jobs: int) -> list[float]:
    return [timed(denota.predict, examples, out, always_answer=True, jobs=jobs, clock=WALL)]
