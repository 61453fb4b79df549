"""Finds the programs that give each example's answer, so that many training runs can share one search."""

from dataclasses import replace
from typing import NamedTuple

from denota.datasets.examples import Example, read_examples, write_examples
from denota.errors import InputError
from denota.files import PathLike, refuse_overwriting
from denota.language.programs import show
from denota.language.question import Question
from denota.language.world import World
from denota.learning import search as exhaustive
from denota.options import read_date
from denota.progress import track
from denota.sources import Worlds


class Searched(NamedTuple):
    examples: int
    with_program: int
    cut_short: int
    """How many searches ran out of steps."""


def search(examples: PathLike, out: PathLike) -> Searched:
    """Write each example again with its `programs`, best first. Programs that it has already are kept."""
    given = read_examples(examples)
    refuse_overwriting(out, [examples, *{example.source for example in given}])
    worlds = Worlds()
    results = {}
    for place in track(
        sorted(range(len(given)), key=lambda place: given[place].source), "Searching", len(given)
    ):
        results[place] = search_example(given[place], worlds(given[place]))
    write_examples(out, (results[place][0] for place in range(len(given))))
    found, cut_short = zip(*results.values(), strict=True)
    return Searched(len(given), sum(bool(example.programs) for example in found), sum(cut_short))


def search_example(example: Example, world: World) -> tuple[Example, bool]:
    """The example with its programs, and whether the search was cut short."""
    if example.programs:
        return example, False
    try:
        context = world.link(Question(example.question), read_date(example.today))
    except InputError as error:
        raise InputError(f"{example.place}: {error}") from error
    found = exhaustive.search(
        world, context, example.target(), exhaustive.SEARCH_STEPS, exhaustive.SEARCH_KEEP
    )
    return replace(
        example, programs=tuple(dict.fromkeys(show(own) for own, _ in found.programs))
    ), found.cut_short
