"""The same questions with a year or a limit moved to the edge of the data, or past it.

People who write questions make sure that some row matches. A model that saw only those would change a
condition rather than answer 0, and would take a year that is not there for a limit.
"""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from denota.datasets.examples import Example
from denota.errors import InputError
from denota.language.programs import parse
from denota.language.terms import Undefined
from denota.language.world import World
from denota.sources import Worlds
from denota.synthesis.tables.written import is_offered

YEARS_SHARE, LIMITS_SHARE = 0.6, 0.45
_YEAR = re.compile(r"(?:19|20)\d\d")
_LIMIT = re.compile(r"\((above|below|at_least|at_most|where) \w+ (\d+) (\[[^\]]*\])\)")


def at_the_edges(examples: Iterable[Example], seed: int) -> Iterator[Example]:
    """Each keeps its program, even where that now declines."""
    random, worlds = Random(seed), Worlds()
    for example in sorted(examples, key=lambda example: example.source):
        if not example.programs or not re.search(r"\d", example.question):
            continue
        world, text = worlds(example), example.programs[0]
        if not (move := _other_year(example.question, random) or _other_limit(text, world, random)):
            continue
        number = re.compile(rf'(?<![\w"\[,])(?<!\d\.){move[0]}(?![\w"\]%]|[.,]\d)')
        (question, said), (text, used) = (number.subn(move[1], own) for own in (example.question, text))
        if said == 1 and used:
            yield from _teachable(
                replace(example, id=f"{example.id}-at-{move[1]}", question=question), text, world
            )


def _other_year(question: str, random: Random) -> tuple[str, str] | None:
    years = _YEAR.findall(question)
    if len(years) != 1 or random.random() >= YEARS_SHARE:
        return None
    # Four years at a time keep the leap days.
    return years[0], str(int(years[0]) + 4 * random.choice([-7, -4, -2, -1, -1, 1, 1, 2]))


def _other_limit(program: str, world: World, random: Random) -> tuple[str, str] | None:
    limits = [
        found for found in _LIMIT.findall(program) if int(found[1]) > 1 and not _YEAR.fullmatch(found[1])
    ]
    if not limits or random.random() >= LIMITS_SHARE:
        return None
    operator, old, column = random.choice(limits)
    low, high = world.bind(column).value.extent
    if not math.isfinite(high - low):
        return None
    is_upward = operator in ("above", "at_least") or (operator == "where" and random.random() < 0.7)
    # A strict limit at the very edge is the hardest case: a row holds the number, and yet none passes.
    margin = (
        0
        if operator in ("above", "below") and random.random() < 0.5
        else 1 + random.random() * (high - low) / 3
    )
    new = math.ceil(high + margin) if is_upward else math.floor(low - margin)
    return (old, str(new)) if new > 1 else None


def _teachable(example: Example, text: str, world: World) -> Iterator[Example]:
    try:
        program = parse(text, world.language, world.bind)
    except InputError:
        return
    if is_offered(example.question, program, world):
        try:
            answer = tuple(world.answer(program))
        except Undefined:
            answer = None
        yield replace(example, programs=(text,), answer=answer, decline=answer is None)
