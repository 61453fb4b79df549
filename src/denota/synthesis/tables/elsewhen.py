"""The same questions about years that the table does not reach.

Without them, every year that follows "in" is in the table, and a model takes any other for a limit.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from random import Random

from denota.datasets.examples import Example
from denota.errors import InputError
from denota.language.programs import parse
from denota.language.terms import Undefined
from denota.sources import Worlds
from denota.synthesis.tables.written import is_offered

_YEAR = re.compile(r'(?<![\w"\[,])(?:19|20)\d\d(?![\w"\]])')


def elsewhen(examples: Iterable[Example], share: float, seed: int) -> Iterator[Example]:
    """From about `share` of the examples that name one year. The program stays, even where it now declines."""
    random, worlds = Random(seed), Worlds()
    for example in sorted(examples, key=lambda example: example.source):
        years = set(_YEAR.findall(example.question))
        if len(years) != 1 or not example.programs or set(_YEAR.findall(example.programs[0])) != years:
            continue
        if random.random() >= share:
            continue
        # Four years at a time keep the leap days.
        year = str(int(years.pop()) + 4 * random.choice([-7, -4, -2, -1, -1, 1, 1, 2]))
        question, text = _YEAR.sub(year, example.question), _YEAR.sub(year, example.programs[0])
        world = worlds(example)
        try:
            program = parse(text, world.language, world.bind)
        except InputError:
            continue
        if is_offered(question, program, world):
            try:
                answer = tuple(world.answer(program))
            except Undefined:
                answer = None
            yield replace(
                example,
                id=f"{example.id}-in-{year}",
                question=question,
                programs=(text,),
                answer=answer,
                decline=answer is None,
            )
