"""Reads and checks the files of `data/written`, whose README gives their format."""

import argparse
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from denota.errors import InputError
from denota.language.computer import Computer
from denota.language.operators import ABSENT
from denota.language.programs import parse
from denota.language.question import Question
from denota.language.terms import Call, Undefined
from denota.language.world import World
from denota.tables.linking.signals import Feature
from denota.tables.operators import TABLE
from denota.tables.reading import read_table
from denota.tables.world import TableWorld

TODAY = date(2025, 6, 15)


@dataclass
class ColumnWords:
    nouns: list[str]
    other_headers: list[str]
    high: list[str]
    """An adjective for high values, as plain, comparative and superlative; or empty."""
    low: list[str]


@dataclass
class WrittenTable:
    path: Path
    row_nouns: list[str]
    columns: dict[str, ColumnWords] = field(default_factory=dict)
    predicates: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    questions: list[tuple[str, str, int]] = field(default_factory=list)
    """Each with its program and its line."""


def _listed(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def read_written(path: Path, corpus: Path) -> list[WrittenTable]:
    tables: list[WrittenTable] = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        name, first, second, third, *_ = [part.strip() for part in line[1:].split("|")] + [""] * 3
        if line.startswith("@"):
            homes = (folder / "tables" / name for folder in (path.parent, path.parent.parent))
            tables.append(WrittenTable(next(filter(Path.exists, homes), corpus / name), _listed(first)))
        elif line.startswith("=") and tables:
            high, _, low = third.partition("/")
            tables[-1].columns[name] = ColumnWords(*map(_listed, (first, second, high, low)))
        elif line.startswith(":") and tables:
            header, _, value = name.partition(" = ")
            tables[-1].predicates[header, value] = _listed(first)
        elif " => " in line and tables:
            question, _, program = line.partition(" => ")
            tables[-1].questions.append((question.strip(), program.strip(), number))
        elif line.strip():
            raise InputError(f"{path}, line {number}: not a table, a column, a value or a question")
    return tables


def is_offered(question: str, program: Call, world: World) -> bool:
    context = world.link(Question(question), TODAY)
    return Computer(context, tuple(TABLE.operators.values())).rewrite(program) is not None


def fault_in(question: str, text: str, world: TableWorld) -> str | None:
    """Why the programmer could not be taught this pair, if it could not."""
    try:
        program = parse(text, TABLE, world.bind)
        if program.operator is not ABSENT:
            world.answer(program)
    except (InputError, Undefined) as error:
        return str(error)
    if is_offered(question, program, world):
        return None
    context = world.link(Question(question), TODAY)
    offered = {item.text.lower() for item in context.items}
    missing = [constant.text for constant in program.constants() if constant.text.lower() not in offered]
    mentions = [
        item.text
        for item in context.items
        if item.links and not item.phrase and Feature.UNKNOWN not in item.features
    ]
    return (
        f"not on offer: {' '.join(missing) or 'these values for these columns'}; linked: {' '.join(mentions)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--corpus", type=Path, required=True)
    arguments = parser.parse_args()
    good = 0
    for table in read_written(arguments.file, arguments.corpus):
        world = TableWorld(read_table(table.path))
        for header in [*table.columns, *(header for header, _ in table.predicates)]:
            if header.lower() not in world.schema.views:
                print(f"{table.path.name} has no column {header}")
        for question, program, line in table.questions:
            if fault := fault_in(question, program, world):
                print(f"{line}: {question} -- {fault}")
            good += not fault
    print(f"{good} good questions")


if __name__ == "__main__":
    main()
