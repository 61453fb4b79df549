"""Questions to start with, made from a source's own names and kept only if the model answers them."""

from collections.abc import Iterator
from typing import NamedTuple

from denota.graphs.store import Step
from denota.graphs.vocabulary import Kind as NodeKind
from denota.graphs.world import GraphWorld
from denota.language.world import World
from denota.model import Model
from denota.tables.table import Column, Kind, Table
from denota.tables.world import TableWorld

MAX_SUGGESTIONS = 5
MAX_TRIED = 14
MAX_NAME = 40
FEW_GROUPS = 12
SAMPLE = 2000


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
    for question, needs in [*dict.fromkeys(drafts)][:MAX_TRIED]:
        answer = model.ask(timed, question)
        if answer.answer and all(need in answer.program for need in needs):
            kept.append(question)
        if len(kept) == MAX_SUGGESTIONS:
            break
    return kept


def _table_drafts(table: Table) -> Iterator[Draft]:
    columns = [
        own for own in table.columns if len(own.name) <= MAX_NAME and own.cells.null_count < len(table)
    ]
    plain = [column for column in columns if not column.is_identifier]
    # Totals tend to stand at the right, and years are not amounts.
    amounts = [own for own in reversed(plain) if own.kind is Kind.NUMBER and "year" not in own.name.lower()]
    texts = [column for column in plain if column.kind is Kind.TEXT]
    groups = [own for own in texts if 1 < _variety(own) <= min(FEW_GROUPS, len(table) // 2)]
    names = [column for column in texts if column not in groups] or groups[::-1]
    has_dates = any(column.kind is Kind.DATE for column in plain)

    for amount in amounts[:1]:
        for group in groups[:1]:
            yield _draft("Total {} by {}", ["sum_by"], amount, group)
        for name in names[:1]:
            total = "total " * (_variety(name) < min(len(table), SAMPLE))
            yield _draft(f"Which {{}} has the highest {total}{{}}?", ["argmax"], name, amount)
        if has_dates:
            yield _draft("Total {} by month", ["sum_by", "month"], amount)
    for group in groups[1:2] or groups[:1]:
        if value := _value(group):
            for amount in amounts[:1]:
                question, needs = _draft("What is the average {} for ", ["mean", value], amount)
                yield Draft(f"{question}{value}?", needs)
    for amount in amounts[-1:]:
        for name in names[:1]:
            yield _draft("Top 3 {} by {}", ["highest"], name, amount)
    for group in groups[:1]:
        yield _draft("How many rows are there for each {}?", ["count_by"], group)
    for amount in amounts[1:2]:
        for name in names[:1]:
            if _variety(name) == len(table) and (value := _value(name)):
                question, needs = _draft("What is the {} of ", [value], amount)
                yield Draft(f"{question}{value}?", needs)
    for amount in amounts[:1]:
        yield _draft("What is the average {}?", ["mean"], amount)
    for text in texts[:1]:
        yield _draft("How many different {} values are there?", ["count_distinct"], text)
    yield Draft("How many rows are there?", ("(count all)",))


def _draft(wording: str, needs: list[str], *columns: Column) -> Draft:
    spoken = (column.name.replace("_", " ") for column in columns)
    question = wording.format(*(name.lower() if name.istitle() else name for name in spoken))
    return Draft(question, (*needs, *(column.name for column in columns)))


def _variety(column: Column) -> int:
    return len(column.cells[:SAMPLE].drop_null().unique())


def _value(column: Column) -> str:
    return next((cell for cell in column.cells[:50].to_pylist() if cell and 2 < len(cell) <= MAX_NAME), "")


def _graph_drafts(world: GraphWorld) -> Iterator[Draft]:
    graph = world.graph
    for kind in [*graph.classes.values()][:1]:
        yield Draft(f"How many things of type {kind.words[:MAX_NAME]} are there?", ("count", kind.name))
    steps = [step for step in map(Step, world.store.predicates) if graph.is_asked_about(step)]
    for number, step in enumerate(step for step in steps[:MAX_TRIED] if step != graph.typing):
        entries = graph.entries(world.store.sources(step, 8))
        names = [
            own.name for own in entries if own.kind is not NodeKind.NAMELESS and len(own.name) <= MAX_NAME
        ]
        if names:
            name, words = names[number % len(names)], graph.relation(step).words[0][:MAX_NAME]
            is_verb = words.endswith((" by", " in", " at", " on", " to", " of"))
            question = f"What is {name} {words}?" if is_verb else f"What is the {words} of {name}?"
            yield Draft(question, ("hop", graph.schema_name(step.predicate)))
