"""Reads the grammar in `phrasings/`, whose notation docs/synthesis.md gives."""

import re
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from denota.synthesis.tables.senses import SENSES

HOLE = "\0"
"""Where a condition takes the rows that it narrows."""
RESERVED_WEIGHT = 4
"""How much likelier a reserved phrasing is, in the questions that may use it."""

_HEADING = re.compile(r"== (\w+)(?: ([\d.]+))?(?: : (.*?))?(?: => (.*))?")
_PHRASING = re.compile(r"(?:([\d.]+)\* ?)?(.*)")


@dataclass
class Meaning:
    """Phrasings of a rule that all mean the same."""

    weight: float
    settings: dict[str, str]
    condition: str
    senses: set[str]
    """The special kinds of column that it needs."""
    phrasings: list[str] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)
    reserved: set[str] = field(default_factory=set)


@cache
def phrasebook(with_reserved: bool) -> dict[str, list[Meaning]]:
    """Each rule's meanings. A tenth of the phrasings are reserved for measuring."""
    rules: dict[str, list[Meaning]] = defaultdict(list)
    for path in sorted((Path(__file__).parent / "phrasings").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if heading := _HEADING.fullmatch(line.replace("$", HOLE)):
                settings = dict(
                    setting.split("=", 1) for setting in (heading[3] or "").split("; ") if setting
                )
                senses = SENSES.keys() & set(re.findall(r"\{(\w+)", line))
                meaning = Meaning(float(heading[2] or 1), settings, heading[4] or "", senses)
                rules[heading[1]].append(meaning)
            elif line and not line.startswith("#"):
                _add(meaning, line, with_reserved)
    return dict(rules)


def _add(meaning: Meaning, line: str, with_reserved: bool) -> None:
    match = _PHRASING.fullmatch(line)
    assert match
    weight, phrasing = float(match[1] or 1), match[2]
    has_words = re.search("[a-z]", re.sub(r"<.*?>|\{.*?\}", "", phrasing))
    # A meaning's first phrasing and its weighted ones are the staples, which training cannot do without.
    if has_words and meaning.phrasings and weight <= 1 and zlib.crc32(phrasing.encode()) % 3 == 0:
        if not with_reserved:
            return
        meaning.reserved.add(phrasing)
        weight *= RESERVED_WEIGHT
    meaning.phrasings.append(phrasing)
    meaning.weights.append(weight)
