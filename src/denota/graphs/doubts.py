"""Programs that run, but whose answer would mislead whoever asked the question.

They are declined and not hidden by code assistance, which would force the programmer into another mistake.
"""

from collections.abc import Iterator

from denota.graphs.atoms import Limit
from denota.graphs.graph import Class, Relation, Things
from denota.graphs.signals import Feature
from denota.language.question import Question, stem
from denota.language.terms import Call, Term, Undefined
from denota.language.world import Item

OUT_OF_SCALE = 5
"""A limit so many times beyond every value is in some other unit."""
_EXTREMES_IN_TIME = {"argmin": {"oldest", "eldest", "earliest"}, "argmax": {"youngest", "newest", "latest"}}


def objection(question: Question, program: Call) -> str | None:
    """The youngest has the greatest year of birth."""
    said = [name for name, words in _EXTREMES_IN_TIME.items() if not words.isdisjoint(question.words)]
    taken = [
        step.operator.name
        for step in program.steps()
        if step.operator.name in _EXTREMES_IN_TIME and step.arguments[1].value.is_time
    ]
    if len(said) == len(taken) == 1 and said != taken:
        return "The likeliest reading takes the earliest for the latest, or the other way round."
    return None


def checked(program: Call) -> list[str]:
    """The assumptions that a program makes, or `Undefined`. A saved program is taken at its word."""
    items = [constant for constant in program.constants() if isinstance(constant, Item) and constant.links]
    steps = program.steps() if items else []
    compared = [item for item in items if Feature.COMPARED in item.features]
    if compared and not any("limit" in step.operator.parameters for step in steps):
        raise Undefined(f"The likeliest reading leaves out the comparison with {compared[0].wording}.")
    for item in (item for item in items if Feature.ASKED_FOR in item.features):
        _check_kind(program, item)
    if items and program.operator.name == "hop":
        _check_scope(*program.arguments)
    for step in steps:
        if step.operator.name in ("most", "most_of"):
            _check_contest(step)
    return [note for step in steps if "measure" in step.operator.parameters for note in _units(step)]


def _check_kind(program: Call, asked: Item) -> None:
    found = program.arguments[0].value if program.operator.name == "count" else program.value
    if isinstance(found, Things) and found.classes and not asked.value.among(found.nodes):
        raise Undefined(
            f'The likeliest reading finds things of class "{found.classes[0].words}", and no {asked.phrase}.'
        )


def _check_scope(best: Term, asked: Term) -> None:
    """`The highest salary` is not the highest in some class that the question does not mention."""
    if isinstance(best, Call) and best.operator.name in ("argmax", "argmin"):
        kind, measure = best.arguments
        is_unsaid = isinstance(kind, Item) and isinstance(kind.value, Class) and not kind.links
        if is_unsaid and measure.value is asked.value and not kind.value.covers(measure.value.path[0]):
            raise Undefined(
                f'The likeliest reading looks only at class "{kind.value.words}", but other things have a'
                f' "{measure.value.words[-1]}" too.'
            )


def _check_contest(step: Call) -> None:
    """Where everything wins with one tie, the relation was likely taken from the wrong end."""
    winners, relation = step.value.nodes, step.arguments[1].value
    reached = relation.targets(winners)
    is_everything = winners == {*filter(reached.get, step.arguments[0].value.nodes)}
    if len(winners) > 1 and is_everything and all(len(reached[node]) == 1 for node in winners):
        raise Undefined(f'Nothing in the likeliest reading has more than one "{relation.words[-1]}".')


def _units(step: Call) -> Iterator[str]:
    limit = step.arguments[-1].value
    measure: Relation = step.arguments[1].value
    name = measure.words[-1]
    if isinstance(limit, Limit) and limit.unit and stem(limit.unit) not in map(stem, name.split()):
        sizes = [abs(size) for size in measure.magnitudes(measure.sample)]
        if not min(sizes) / OUT_OF_SCALE <= abs(float(limit.text)) <= max(sizes) * OUT_OF_SCALE:
            raise Undefined(
                f'"{name}" does not seem to be in {limit.unit}: it has values such as {max(sizes):,.12g}.'
                " Give the limit in its own unit."
            )
        yield f'Took "{name}" to be in {limit.unit}.'
