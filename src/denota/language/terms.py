"""What programs are made of: constants, and calls of operators."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from denota.language.operators import Operator

ANSWER = "answer"
"""The type of a result with which a program may end."""

_NOT_RUN = object()


class Undefined(Exception):
    """A valid program has no result here, as with the mean of no rows. The message tells the user why."""


class Term:
    """A constant or a call. Terms are compared by identity, so one used twice is one variable."""

    __slots__ = ("types",)
    types: frozenset[str]

    @property
    def value(self) -> Any:
        raise NotImplementedError


class Constant(Term):
    """A column, relation or literal. `text` is how a program writes it, and `wording` how a reading does."""

    __slots__ = ("text", "value", "wording")
    value: Any

    def __init__(self, value: Any, types: frozenset[str], text: str, wording: str) -> None:
        self.value = value
        self.types = types
        self.text = text
        self.wording = wording


class Call(Term):
    """An operator applied to its arguments. A program is the call that gives its answer."""

    __slots__ = ("_earlier", "_value", "arguments", "operator")

    def __init__(self, operator: Operator, arguments: tuple[Term, ...]) -> None:
        self.operator = operator
        self.arguments = arguments
        self.types = operator.gives
        self._value: Any = _NOT_RUN
        self._earlier: tuple[Call, ...] | None = None

    @property
    def value(self) -> Any:
        """The result, computed on first use, so that writing a program does not run it."""
        if self._value is _NOT_RUN:
            self._value = self.operator.run(*[argument.value for argument in self.arguments])
        return self._value

    def steps(self) -> list[Call]:
        """The calls of this program, each once and after those that it uses."""
        if self._earlier is None:
            calls = [argument for argument in self.arguments if isinstance(argument, Call)]
            self._earlier = tuple({step: None for call in calls for step in call.steps()})
        return [*self._earlier, self]

    def constants(self) -> Iterator[Constant]:
        for step in self.steps():
            yield from (argument for argument in step.arguments if isinstance(argument, Constant))


@dataclass(frozen=True, eq=False)
class Type:
    """Annotates an operator's parameter, which takes a term of any of `names`, or its result, which has all.

    `fits(earlier, term)` is code assistance by meaning: whether the term may follow the earlier arguments.
    """

    names: frozenset[str]
    fits: Callable[[Sequence[Term], Term], bool] | None = None

    @classmethod
    def of(cls, *names: str, fits: Callable[[Sequence[Term], Term], bool] | None = None) -> Type:
        return cls(frozenset(names), fits)

    def accepts(self, earlier: Sequence[Term], term: Term) -> bool:
        return not self.names.isdisjoint(term.types) and (self.fits is None or self.fits(earlier, term))
