"""Finds the programs that give each example's answer, so that many training runs can share one search."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from denota.datasets.examples import Example, read_examples, write_examples
from denota.files import PathLike, refuse_overwriting
from denota.language.programs import show
from denota.language.question import Question
from denota.language.world import World
from denota.learning import search as exhaustive
from denota.options import read_date
from denota.progress import track
from denota.sources import Worlds, by_source


class Searched(NamedTuple):
    examples: int
    with_program: int
    cut_short: int
    """How many searches ran out of steps."""


def search(examples: PathLike, out: PathLike) -> Searched:
    """Write each example again with its `programs`, best first. Programs that it has already are kept."""
    named: set[str] = set()
    given = read_examples(examples, named=named)
    refuse_overwriting(out, [examples, *named])
    worlds = Worlds(remember=1)
    results: dict[int, tuple[Example, bool]] = {}

    def searched() -> Iterator[Example]:
        """Run only once the output is open, so that one that cannot be written costs no search."""
        for place in track(by_source(given), "Searching", len(given)):
            results[place] = search_example(given[place], worlds(given[place]))
        yield from (results[place][0] for place in range(len(given)))

    write_examples(out, searched())
    found, cut_short = zip(*results.values(), strict=True)
    return Searched(len(given), sum(bool(example.programs) for example in found), sum(cut_short))


def search_example(example: Example, world: World) -> tuple[Example, bool]:
    """The example with its programs, and whether the search was cut short."""
    if example.programs:
        return example, False
    with example.placing_errors():
        context = world.link(Question(example.question), read_date(example.today))
    found = exhaustive.search(
        world, context, example.target(), exhaustive.SEARCH_STEPS, exhaustive.SEARCH_KEEP
    )
    return replace(
        example, programs=tuple(dict.fromkeys(show(own) for own, _ in found.programs))
    ), found.cut_short
