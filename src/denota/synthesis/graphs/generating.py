"""Writes graphs, and examples about them whose programs code assistance can write."""

import re
import zlib
from collections.abc import Callable, Iterator
from datetime import date
from itertools import count, islice
from pathlib import Path
from random import Random

from denota.datasets.examples import Example
from denota.errors import InputError
from denota.graphs import read_graph
from denota.graphs.atoms import MEASURE, RELATION
from denota.graphs.operators import GRAPH
from denota.graphs.search import EXTREMES
from denota.language.computer import Computer
from denota.language.operators import ABSENT, UNKNOWN
from denota.language.programs import show
from denota.language.question import Question, name_words, stem
from denota.language.terms import Call, Undefined
from denota.synthesis.graphs import wordlists
from denota.synthesis.graphs.everyday import EverydayAsker
from denota.synthesis.graphs.inventing import HELD_BLUEPRINTS, TRAINING_BLUEPRINTS, Inventor, bare
from denota.synthesis.graphs.questions import Asker
from denota.synthesis.graphs.schema import Sketch
from denota.synthesis.graphs.sketches import table_sketch, write
from denota.synthesis.graphs.speaking import Unsuited
from denota.synthesis.graphs.strangers import Lacking, Strangers
from denota.tables.reading import read_table

PER_INVENTED_GRAPH, PER_BARE_GRAPH, PER_TABLE = 50, 6, 20
TABLE_SHARE, BARE_SHARE = 0.12, 0.5
"""Of graphs. A bare one has a relation or two, as a list of edges does."""
UNANSWERABLE_SHARE = 0.14
MAX_EXPRESSIONS, MAX_WORDS, MAX_ANSWERS = 6, 30, 60

_FILLERS = wordlists.lines("fillers")
_TODAY = date(2025, 1, 1)
_OPERATORS = tuple(GRAPH.operators.values())


def is_held_out(table_name: str) -> bool:
    return zlib.crc32(table_name.encode()) % 10 == 0


def examples(corpus: Path, folder: Path, size: int, seed: int, held_out: bool) -> list[Example]:
    """`size` examples, about graphs that are written into `folder`."""
    rng = Random(f"{seed} {held_out}")
    found = (
        example
        for sketch, wanted in _sketches(rng, corpus, held_out)
        for example in islice(_examples_about(rng, sketch, write(sketch, folder), 20 * wanted), wanted)
    )
    return [*islice(found, size)]


def _sketches(rng: Random, corpus: Path, held_out: bool) -> Iterator[tuple[Sketch, int]]:
    if not corpus.is_dir():
        raise InputError(f"{corpus}: not a folder of tables")
    tables = sorted(path for path in corpus.rglob("*.csv") if is_held_out(path.name) == held_out)
    rng.shuffle(tables)
    blueprints = HELD_BLUEPRINTS if held_out else TRAINING_BLUEPRINTS
    for number in count():
        name, sketch = f"{'held' if held_out else 'train'}-{number}", None
        wants_table = rng.random() < TABLE_SHARE
        while wants_table and tables and sketch is None:
            sketch = table_sketch(name, read_table(tables.pop()))
        if sketch:
            yield sketch, PER_TABLE
        elif rng.random() < BARE_SHARE:
            yield Inventor(rng, 0.4).sketch(name, bare(rng, rng.choice(blueprints))), PER_BARE_GRAPH
        else:
            yield Inventor(rng).sketch(name, rng.choice(blueprints)), PER_INVENTED_GRAPH


def _examples_about(rng: Random, sketch: Sketch, path: Path, tries: int) -> Iterator[Example]:
    asker, seen = EverydayAsker(rng, sketch, read_graph(path)), set()
    strangers = Strangers(asker)

    def next_form() -> Callable[[], Lacking] | None:
        return rng.choice(strangers.forms) if rng.random() < UNANSWERABLE_SHARE else None

    # A form is kept until it succeeds, so that those which often fail still get their share.
    form = next_form()
    for number in range(tries):
        try:
            text, program = _unanswerable(asker, *form()) if form else _answerable(asker)
            answer = None if program.operator is ABSENT else tuple(asker.world.answer(program))
        except (Unsuited, Undefined, InputError):
            continue
        if text not in seen:
            seen.add(text)
            form = next_form()
            source, programs = str(path.resolve()), (show(program),)
            yield Example(
                f"{sketch.name}-{number}", text, source, True, answer, programs, decline=answer is None
            )


def _typed_by_someone(rng: Random, text: str) -> str:
    if rng.random() < 0.08:
        text = rng.choice(_FILLERS).format(text)
    text = re.sub(r" (?=[,?])", "", " ".join(text.split()))
    if rng.random() < 0.4:
        return text.lower() + "?" * (rng.random() < 0.3)
    is_question = re.match("wh|how|is|are|was|were|do|did|can|(in|on|to) wh", text)
    return text[0].upper() + text[1:] + "?" * bool(is_question) if rng.random() < 0.8 else text


def _answerable(asker: Asker) -> tuple[str, Call]:
    program, text = asker.ask()
    assert isinstance(program, Call)
    question, answer = Question(_typed_by_someone(asker.rng, text)), asker.world.answer(program)
    is_void = answer in ([], ["0"]) and asker.chance(0.85)
    if is_void or len(answer) > MAX_ANSWERS or len(question) > MAX_WORDS or _is_roundabout(program):
        raise Unsuited
    if Computer(asker.world.link(question, _TODAY), _OPERATORS, MAX_EXPRESSIONS).rewrite(program) is None:
        raise Unsuited
    return question.text, program


def _is_roundabout(program: Call) -> bool:
    """Nobody asks for the largest of one thing, or goes along a relation only to come straight back."""
    for step in program.steps():
        if step.operator.name in EXTREMES and len(step.arguments[0].value.nodes) < 2:
            return True
    relations = [constant for constant in program.constants() if RELATION in constant.types]
    ties = [c.value for c in relations if MEASURE not in c.types]
    between_classes = [tie for tie in ties if set(tie.target_classes) != set(tie.reverse.target_classes)]
    return any(tie.reverse in between_classes for tie in between_classes)


def _unanswerable(asker: Asker, text: str, missing: str) -> tuple[str, Call]:
    """The program names the first of the missing words that matches nothing."""
    lacked = {stem(word) for word in name_words(missing)}
    if lacked.isdisjoint(Question(text).stems) or len(text.split()) > MAX_WORDS:
        raise Unsuited
    context = asker.world.link(Question(_typed_by_someone(asker.rng, text)), _TODAY)
    for item in context.items:
        if UNKNOWN in item.types and not lacked.isdisjoint(map(stem, name_words(item.value))):
            return context.question.text, ABSENT(item)
    raise Unsuited
