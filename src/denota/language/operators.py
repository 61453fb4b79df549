"""Declaring an operator: its types, how it runs, its English and its query, all in one place."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, get_type_hints

from denota.language.terms import ANSWER, Call, Term, Type, Undefined

MAX_ARITY = 4
UNKNOWN = "unknown words"
"""The type of words in a question that match nothing in the source."""

Function = TypeVar("Function", bound=Callable[..., Any])
Template = str | Callable[..., str]
"""A format string over the parameters' names, or a function of the `Rendered` arguments."""


class Rendered(str):
    """An argument as English or as a query, which still knows the term that it stands for."""

    term: Term
    render: Callable[[Term], "Rendered"]
    """Renders any earlier term of the same program."""

    def __new__(cls, text: str, term: Term, render: Callable[[Term], "Rendered"]) -> "Rendered":
        rendered = super().__new__(cls, text)
        rendered.term = term
        rendered.render = render
        return rendered


@dataclass(frozen=True, eq=False)
class Operator:
    name: str
    parameters: dict[str, Type]
    gives: frozenset[str]
    run: Callable[..., Any]
    english: Template
    query: Template
    cues: frozenset[str]
    """Words that hint at this operator. They narrow the search and inform the network, never the decoder."""

    @classmethod
    def from_function(
        cls, run: Callable[..., Any], *, english: Template, query: Template, cues: str = "", name: str = ""
    ) -> "Operator":
        """Read the types from `run`'s annotations, each of which is `Annotated[..., Type]`."""
        hints = get_type_hints(run, include_extras=True)
        parameters = {key: hints[key].__metadata__[-1] for key in inspect.signature(run).parameters}
        if not 0 < len(parameters) <= MAX_ARITY:
            raise TypeError(f"an operator takes from 1 to {MAX_ARITY} arguments")
        gives = hints["return"].__metadata__[-1].names
        name = name or run.__name__.rstrip("_")
        return cls(name, parameters, gives, run, english, query, frozenset(cues.split()))

    def __call__(self, *arguments: Term) -> Call:
        return Call(self, arguments)

    def render(self, template: Template, arguments: Iterable[Rendered]) -> str:
        if isinstance(template, str):
            return template.format(**dict(zip(self.parameters, arguments, strict=True)))
        return template(*arguments)


class Absent(Undefined):
    """The question is about something that the source does not have."""

    def __init__(self, words: str) -> None:
        super().__init__(f'Nothing here matches "{words}".')
        self.words = words


def absent(words: Annotated[object, Type.of(UNKNOWN)]) -> Annotated[None, Type.of(ANSWER)]:
    raise Absent(str(words))


ABSENT = Operator.from_function(absent, english="{words} is not in the data", query="")
"""Declining is a program too, so the programmer learns it as it learns any other."""


class Language:
    """A world's operators, with the names of the features and links by which it describes items."""

    def __init__(self, name: str, features: Iterable[str], links: Iterable[str]) -> None:
        self.name = name
        self.features = tuple(map(str, features))
        self.links = tuple(map(str, links))
        self.operators = {ABSENT.name: ABSENT}

    def operator(
        self, *, english: Template, query: Template, cues: str = "", name: str = ""
    ) -> Callable[[Function], Function]:
        """Declare the decorated function as an operator of this language."""

        def declare(run: Function) -> Function:
            declared = Operator.from_function(run, english=english, query=query, cues=cues, name=name)
            if self.operators.setdefault(declared.name, declared) is not declared:
                raise TypeError(f"operator {declared.name} is declared twice")
            return run

        return declare
