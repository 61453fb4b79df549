"""What the programmer and the learning methods know of a table or a graph."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Protocol

from denota.language.operators import Language
from denota.language.question import Question
from denota.language.terms import Call, Constant

MAX_EVIDENCE = 200


class Item(Constant):
    """A constant on offer for one question, described so that a network can score it."""

    __slots__ = ("explains", "features", "links", "note", "parent", "phrase", "sample")

    def __init__(
        self, constant: Constant, phrase: str, features: Sequence[str] = (), parent: "Item | None" = None
    ) -> None:
        super().__init__(constant.value, constant.types, constant.text, constant.wording)
        self.phrase = phrase
        """Words for the encoder to embed. If empty, the item is known by its features and links alone."""
        self.sample = ""
        """More words to embed, such as a few of a column's cells."""
        self.features = list(features)
        self.parent = parent
        """The item that this one belongs to, as a value does to its column."""
        self.links: list[tuple[int, str]] = []
        self.explains: dict[int, float] = {}
        """The question's words that using this item accounts for, each with a strength of up to 1."""
        self.note = ""
        """What to tell the user if this item is used, such as a corrected spelling."""

    def link(self, words: Sequence[int], kind: str, strength: float = 0.0) -> None:
        """Tie this item to words of the question. A link without strength is a hint, and explains nothing."""
        for word in words:
            self.links.append((word, kind))
            if strength > self.explains.get(word, 0.0):
                self.explains[word] = strength


@dataclass(frozen=True, eq=False)
class Context:
    """One question, linked to one world."""

    question: Question
    items: Sequence[Item]
    conditions: Sequence[tuple[int, ...]] = ()
    """Runs of words that plainly state a condition. A program that explains none of one has dropped it."""
    notes: Sequence[str] = ()
    """What to tell the user whatever the program, such as an alias that was applied."""
    objection: Callable[[Call], str | None] | None = None
    """Says why a program that has a result plainly does not mean the question."""


def say_left_out(question: Question, words: Sequence[int]) -> str:
    said = question.quote(words)
    return f'The likeliest reading leaves out "{said}", so it would answer only part of the question.'


@dataclass(frozen=True)
class Details:
    """What is shown beside a program's answer."""

    query: str
    evidence: list[dict[str, Any]]
    """At most `MAX_EVIDENCE` cells or triples."""
    evidence_count: int
    notes: list[str] = field(default_factory=list)
    table: dict[str, Any] | None = None
    unit: str = ""


class Target(Protocol):
    """The answer that a search is after."""

    @property
    def size(self) -> int: ...

    @property
    def numbers(self) -> tuple[float, ...]: ...

    def admits(self, value: str) -> bool: ...

    def admits_number(self, x: float) -> bool: ...

    def reward(self, predicted: Sequence[str]) -> float: ...


class Budget:
    """How many more steps a search may run."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def spend(self, steps: int = 1) -> bool:
        """Take `steps`, and say whether the search may go on."""
        self.left -= steps
        return self.left >= 0


class World(Protocol):
    """A source of answers. It may be shared between threads."""

    @property
    def name(self) -> str: ...

    @property
    def language(self) -> Language: ...

    def link(self, question: Question, today: date) -> Context:
        """Find the schema items and mentions that a program for this question may use."""

    def bind(self, atom: str) -> Constant:
        """The constant that a program writes as `atom`, with the same `text` as an item for it has."""

    def answer(self, program: Call) -> list[str]:
        """Run the program, or raise `Undefined`."""

    def figures(self, program: Call) -> bytes | None:
        """What tells apart breakdowns that have the same answer, which is only their first column."""

    def details(self, program: Call) -> Details:
        """Evidence and notes for a program that has an answer. Raise `Undefined` if it cannot be trusted."""

    def explain_absence(self, words: str, context: Context) -> str:
        """Say that `words` are not here, and what the nearest things are."""

    def propose(self, context: Context, target: Target, budget: Budget) -> Iterator[Call]:
        """Programs over the context's items that may give the target, for the search to check."""

    def describe(self) -> dict[str, Any]:
        """How the source was understood, as JSON values."""
