"""Turns the written data into files of examples."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from multiprocessing import get_context
from pathlib import Path
from random import Random

from denota.datasets.examples import Example, write_examples
from denota.errors import InputError
from denota.language.operators import ABSENT
from denota.language.programs import parse, show
from denota.language.terms import Call, Constant, Term, Undefined
from denota.synthesis.tables.english import carelessly
from denota.synthesis.tables.grammar import Draft
from denota.synthesis.tables.slots import Unfit
from denota.synthesis.tables.strangers import Strangers
from denota.synthesis.tables.topic import Topic
from denota.synthesis.tables.variants import vary
from denota.synthesis.tables.written import TODAY, WrittenTable, fault_in, read_written
from denota.tables.operators import TABLE
from denota.tables.results import RowSet

FILES = ("written", "varied", "grammar", "held-written", "held-grammar")
VARIANTS = 2
UNANSWERABLE = 0.08
EMPTY_KEPT = 0.12
"""The share that is kept of the questions whose conditions no row meets, which come up too often."""
_TRIES = 60
_UNUSED, _HELD = 0, 1


def fold_of(path: Path) -> int:
    return zlib.crc32(path.name.encode()) % 10


def build(
    written: Path,
    corpus: Path,
    out: Path,
    count: int,
    seed: int,
    jobs: int = 1,
    questions: Path | None = None,
) -> dict[str, int]:
    """Writes the files of examples and the tables' copies in `out`. Gives each file's length.

    `questions` is a folder of other questions on the same tables, to use in place of their own.
    """
    tables = [
        own
        for own in _tables_in(written, corpus)
        if own.path.parent != corpus or fold_of(own.path) != _UNUSED
    ]
    if questions:
        others = {table.path: table.questions for table in _tables_in(questions, corpus)}
        tables = [
            replace(table, questions=others.pop(table.path)) for table in tables if table.path in others
        ]
    training = [table for table in tables if fold_of(table.path) != _HELD]
    if not training:
        raise InputError(f"{written}: no tables to train on")
    maker = _Maker(Strangers(map(Topic, training)), out.resolve(), seed)
    # A table's part of `count` is its share of the tables, with a few over to make up for the barren ones.
    quota = -(-count * 103 // (100 * len(training)))
    numbered = [(number, table, quota) for number, table in enumerate(tables)]
    files: dict[str, list[Example]] = defaultdict(list)
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for made in pool.map(maker.examples, numbered, chunksize=16):
            for name, example in made:
                files[name].append(example)
    Random(seed).shuffle(files["grammar"])
    del files["grammar"][count:]
    for name in FILES:
        examples = (replace(example, id=f"{name}-{n}") for n, example in enumerate(files[name], 1))
        write_examples(out / f"{name}.jsonl", examples)
    return {name: len(files[name]) for name in FILES}


def as_written(written: Path, corpus: Path) -> Iterator[Example]:
    """The written questions alone, with no copies of their tables and nothing held out."""
    for table in _tables_in(written, corpus):
        topic = Topic(table)
        for question, program, line in table.questions:
            if example := _example(topic, question, program):
                yield replace(example, id=f"{table.path.parent.name}/{table.path.name}:{line}")


def _tables_in(written: Path, corpus: Path) -> Iterator[WrittenTable]:
    return (table for path in sorted(written.glob("*.txt")) for table in read_written(path, corpus))


@dataclass(frozen=True)
class _Maker:
    strangers: Strangers
    out: Path
    seed: int

    def examples(self, task: tuple[int, WrittenTable, int]) -> list[tuple[str, Example]]:
        """All that one table gives, each with its file."""
        number, table, quota = task
        random, topic = Random(f"{self.seed} {number}"), Topic(table)
        is_held = fold_of(table.path) == _HELD
        prefix = "held-" * is_held
        made = [(f"{prefix}written", _example(topic, text, program)) for text, program, _ in table.questions]
        topics = [topic]
        # People's files are often not named for what they hold.
        for name in (table.path.stem, "export")[:VARIANTS]:
            variant = vary(topic, self.out / f"{prefix}tables" / f"{name}_{number}.csv", random)
            topics.append(variant.topic)
            for text, program in variant.questions(self.strangers, random):
                if not is_held:
                    text = carelessly(text, random) if random.random() < 0.3 else text
                    made.append(("varied", _example(variant.topic, text, program)))
        made += [(f"{prefix}grammar", example) for example in self._sampled(topics, quota, is_held, random)]
        return [(name, example) for name, example in made if example]

    def _sampled(self, topics: list[Topic], quota: int, is_held: bool, random: Random) -> Iterator[Example]:
        seen = set()
        for _ in range(quota):
            topic = random.choice(topics)
            strangers = self.strangers if random.random() < UNANSWERABLE else None
            for _ in range(_TRIES):
                draft = Draft(topic, random, is_held, strangers)
                try:
                    question, text = draft.write()
                    program = _shared(parse(text, TABLE, topic.world.bind))
                    if question in seen or (
                        not strangers and _is_empty(program) and random.random() > EMPTY_KEPT
                    ):
                        continue
                except (Unfit, Undefined, InputError):
                    continue
                if example := _example(topic, carelessly(question, random), show(program)):
                    seen.add(question)
                    marks = {"reserved_phrasing": True} if draft.progress.is_reserved else {}
                    yield replace(example, extra={**example.extra, **marks})
                    break


def _example(topic: Topic, question: str, text: str) -> Example | None:
    """The example, if it can be taught."""
    world = topic.world
    if fault_in(question, text, world):
        # In lower case, a name of several words is known by its first.
        name = re.fullmatch(r'\(absent "(\w+) [^"]*"\)', text)
        return _example(topic, question, f'(absent "{name[1]}")') if name else None
    program = parse(text, TABLE, world.bind)
    decline = program.operator is ABSENT
    answer = None if decline else tuple(world.answer(program))
    source = str(topic.written.path.resolve())
    return Example("", question, source, False, answer, (show(program),), decline, today=TODAY)


def _shared(program: Call) -> Call:
    """The program with each step that it repeats done once."""
    calls: dict[object, Call] = {}

    def once(call: Call) -> Call:
        arguments: list[Term] = [once(term) if isinstance(term, Call) else term for term in call.arguments]
        key = (call.operator.name, *(term.text if isinstance(term, Constant) else term for term in arguments))
        return calls.setdefault(key, Call(call.operator, tuple(arguments)))

    return once(program)


def _is_empty(program: Call) -> bool:
    return any(isinstance(step.value, RowSet) and not len(step.value) for step in program.steps())
