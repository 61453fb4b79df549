"""What the grammar knows of a graph: its classes, and the words for their measures and ties."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Measure:
    predicate: str
    nouns: Sequence[str]
    more: Sequence[str] = ()
    """Adjectives for a high value."""
    less: Sequence[str] = ()
    questions: Sequence[str] = ()
    """Other ways to ask for it, with `{}` for the thing."""
    unit: str = ""
    """What it counts, such as `employees`."""
    event: str = ""
    """For a year or a date, what happened then, such as `founded`."""
    verbs: Sequence[str] = ()
    """Those that take the amount or the date: `cost`, `come out`."""
    units: Sequence[str] = ()


@dataclass(eq=False)
class Kind:
    name: str
    nouns: Sequence[str]
    members: list[str] = field(default_factory=list)
    is_person: bool = False
    is_place: bool = False
    measures: list[Measure] = field(default_factory=list)
    ways: list[Way] = field(default_factory=list)
    class_name: str = ""
    """Empty if the members are written as plain text."""
    role: str = ""
    """The relation that leads back from the members, where they have no class to themselves."""
    is_agent: bool = False
    is_category: bool = False
    is_unnamed: bool = False
    """Whether the question says only `who` or `what`."""

    @property
    def pronoun(self) -> str:
        return "who" if self.is_agent else "what"


@dataclass(eq=False)
class Way:
    """A tie, seen from one end."""

    source: Kind
    target: Kind
    atom: str
    to_one: bool
    nouns: Sequence[str]
    """What the target is to the source."""
    phrases: Sequence[str]
    """What the source does to the target: `pass through`, or `be located in`."""
    back: Way = field(init=False, repr=False)


def tie(forth: Way, back: Way) -> None:
    forth.back, back.back = back, forth
    forth.source.ways.append(forth)
    back.source.ways.append(back)


Fact = tuple[tuple[Kind, str], str, tuple[Kind, str] | str]
"""A member, a predicate, and another member or the text of a number or date. `a/b` is a compound."""


@dataclass
class Sketch:
    """A graph before it is written."""

    name: str
    kinds: list[Kind]
    facts: list[Fact]
    is_typed: bool = True
    """Typed graphs are written as Turtle, and others as `subject|relation|object` text."""
