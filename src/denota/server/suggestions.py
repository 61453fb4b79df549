"""Questions to start with, made from a source's own names and kept only if the model answers them."""

import re
import time
from collections.abc import Iterator
from typing import NamedTuple

from denota.graphs.store import Step
from denota.graphs.vocabulary import Kind as NodeKind
from denota.graphs.world import GraphWorld
from denota.language.question import name_words
from denota.language.world import World
from denota.model import Model
from denota.tables.table import Column, Kind, Table
from denota.tables.world import TableWorld

MAX_SUGGESTIONS = 5
MAX_TRIED = 14
ENOUGH_SECONDS = 5
"""On a very large source, a few suggestions soon are better than all of them late."""
MAX_NAME = 40
MAX_COLUMNS = 100
FEW_GROUPS = 7
SAMPLE = 2000
_SUMMED = {"amount", "sales", "revenue", "profit", "total", "cost", "spend", "quantity", "qty", "hours"}


class Draft(NamedTuple):
    question: str
    needs: tuple[str, ...]
    """What a faithful program for it must contain."""


def suggest(world: World, timed: World, model: Model) -> list[str]:
    """`timed` is `world` under a time limit."""
    if isinstance(world, TableWorld):
        drafts = [*_table_drafts(world.table)]
    else:
        assert isinstance(world, GraphWorld)
        drafts = [*_graph_drafts(world)]
    kept: list[str] = []
    start = time.monotonic()
    for question, needs in [*dict.fromkeys(drafts)][:MAX_TRIED]:
        answer = model.ask(timed, question)
        if answer.answer and all(need in answer.program for need in needs):
            kept.append(question)
        if len(kept) == MAX_SUGGESTIONS or (kept and time.monotonic() - start > ENOUGH_SECONDS):
            break
    return kept


def _table_drafts(table: Table) -> Iterator[Draft]:
    plain = [
        column
        for column in table.columns[:MAX_COLUMNS]
        if len(column.name) <= MAX_NAME and _variety(column) > 1 and not column.is_identifier
    ]
    numbers = [own for own in plain if own.kind is Kind.NUMBER and "year" not in name_words(own.name)]
    amounts = sorted(numbers, key=lambda own: (not _adds_up(own), not own.unit, own.name.lower() == "total"))
    texts = [own for own in plain if own.kind is Kind.TEXT and _variety(own) > 2]
    groups = [own for own in texts if _variety(own) <= min(FEW_GROUPS, len(table) // 2)]
    names = [column for column in texts if column not in groups][:1] or groups[-1:]

    for amount in amounts[:1]:
        how, operator = ("total", "sum_by") if _adds_up(amount) else ("average", "mean_by")
        for group in groups[:1]:
            yield _draft(f"{how.title()} {_said(amount)} by {_said(group)}", [operator], amount, group)
        for name in names:
            which = f"Which {_said(name)} has the highest"
            if _is_unique(name):
                yield _draft(f"{which} {_said(amount)}?", ["argmax"], name, amount)
            else:
                yield _draft(f"{which} {how} {_said(amount)}?", [operator, "argmax"], name, amount)
        if any(column.kind is Kind.DATE for column in plain):
            yield _draft(f"{how.title()} {_said(amount)} by month", [operator, "month"], amount)
        for group in groups[1:2] or groups[:1]:
            if value := _value(group):
                yield _draft(f"What is the average {_said(amount)} for {value}?", ["mean", value], amount)
    for name in names:
        for amount in amounts[1:2] or amounts[:1]:
            needs = ["highest"] if _is_unique(name) else ["highest", "_by "]
            yield _draft(f"Top 3 {_plural(_said(name))} by {_said(amount)}", needs, name, amount)
        for amount in amounts[-1:]:
            if _is_unique(name) and (value := _value(name)):
                yield _draft(f"What is the {_said(amount)} of {value}?", [value], amount)
    for group in groups[:1]:
        yield _draft(f"How many rows are there for each {_said(group)}?", ["count_by"], group)
    for amount in amounts[:1]:
        yield _draft(f"What is the average {_said(amount)}?", ["mean"], amount)
    for text in texts[:1]:
        yield _draft(f"How many different {_plural(_said(text))} are there?", ["count_distinct"], text)
    yield _draft("How many rows are there?", ["(count all)"])


def _draft(question: str, needs: list[str], *columns: Column) -> Draft:
    return Draft(question, (*needs, *(column.name for column in columns)))


def _said(column: Column) -> str:
    name = column.name.replace("_", " ")
    return name.lower() if name.istitle() else name


def _plural(noun: str) -> str:
    return (
        noun if noun.endswith("s") or not noun[-1].isalpha() else re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"
    )


def _adds_up(column: Column) -> bool:
    """Whether a total surely makes sense. An average always does."""
    return not _SUMMED.isdisjoint(name_words(column.name)) and column.unit != "%"


def _is_unique(column: Column) -> bool:
    return _variety(column) == len(column.cells[:SAMPLE].drop_null())


def _variety(column: Column) -> int:
    return len(column.cells[:SAMPLE].drop_null().unique())


def _value(column: Column) -> str:
    return next((cell for cell in column.cells[:50].to_pylist() if cell and 2 < len(cell) <= MAX_NAME), "")


def _graph_drafts(world: GraphWorld) -> Iterator[Draft]:
    graph = world.graph
    for kind in [*graph.classes.values()][:1]:
        yield Draft(f"How many {_plural(kind.words[:MAX_NAME])} are there?", ("count", kind.name))
    steps = [step for step in map(Step, world.store.predicates) if graph.is_asked_about(step)]
    for number, step in enumerate(step for step in steps[:MAX_TRIED] if step != graph.typing):
        entries = graph.entries(world.store.sources(step, 8))
        names = [
            own.name for own in entries if own.kind is not NodeKind.NAMELESS and len(own.name) <= MAX_NAME
        ]
        if names:
            name, words = names[number % len(names)], graph.relation(step).words[0][:MAX_NAME]
            is_verb = words.endswith((" by", " in", " at", " on", " to", " of"))
            question = f"{name} is {words} what?" if is_verb else f"What is the {words} of {name}?"
            yield Draft(question, ("hop", graph.schema_name(step.predicate)))
