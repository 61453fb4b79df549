"""The few look-ups that denota needs from wherever a graph is kept."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from denota.errors import InputError
from denota.language.terms import Undefined

Node = Any
"""Whatever the store knows a node or a literal by. It is hashable."""


class Step(NamedTuple):
    """A predicate, followed from subject to object or back."""

    predicate: str
    forward: bool = True

    @property
    def reverse(self) -> "Step":
        return Step(self.predicate, not self.forward)


class Likeness(StrEnum):
    """How some words resemble a node's name, the closest first."""

    NAME = "name"
    ALIAS = "alias"
    INFLECTED = "inflected name"
    MISSPELT = "misspelt name"
    INITIALS = "initials"
    PART = "part of a name"


class Match(NamedTuple):
    node: Node
    likeness: Likeness
    degree: int


class Incomplete(Undefined, InputError):
    """The store could give only part of a result, so nothing may be concluded from it."""


class Store(Protocol):
    name: str
    is_live: bool
    """Whether the graph may change while it is open."""

    @property
    def predicates(self) -> list[str]: ...

    def steps(self, nodes: Collection[Node]) -> frozenset[Step]:
        """The steps that lead on from any of `nodes`."""

    def steps_beyond(self, nodes: Collection[Node], vias: Sequence[Step]) -> list[frozenset[Step]]:
        """For each of `vias`, the steps that lead from where it takes `nodes` to somewhere else."""

    def walks(self, nodes: Collection[Node], path: Sequence[Step]) -> list[tuple[Node, ...]]:
        """The nodes along each way to follow `path`. Two steps that end where they began are left out."""

    def sources(self, step: Step, sample: int | None = None) -> list[Node]:
        """Every node from which `step` leads somewhere, or a sample of them."""

    def survey(self, nodes: Collection[Node], step: Step) -> list[Node]:
        """Where `step` leads from `nodes`: everywhere if that is cheap, or enough to learn what is there."""

    def term(self, node: Node) -> str:
        """In N-Triples syntax."""

    def labels(self, nodes: Sequence[Node]) -> list[str | None]: ...

    def find(self, iri: str) -> Node | None: ...

    def named(self, texts: Sequence[str]) -> list[list[Match]]:
        """For each text, the nodes that it may name."""

    def nearest_names(self, text: str, least_similarity: float) -> list[tuple[str, float]]:
        """Up to three names that are spelt most like `text`, each with a similarity of up to 100."""

    def describe(self) -> dict[str, Any]: ...
