"""Programs as text and as English."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from denota.errors import InputError
from denota.language.operators import Language, Rendered
from denota.language.terms import ANSWER, Call, Constant, Term

MAX_EXPRESSIONS = 40
MAX_PROGRAM_LENGTH = 20_000
MAX_READING_LENGTH = 100_000

STRING = r'"(?:[^"\\]|\\.)*"'
# An atom may hold spaces and parentheses only inside "text", [a name], <an IRI> or {a set}.
_ATOM = rf'(?:{STRING}|\[(?:[^\]\\]|\\.)*\]|<[^<>\s]*>|\{{(?:{STRING}|[^"{{}}])*\}}|[^\s()"\[{{<])+'
_TOKEN = re.compile(rf"(?P<atom>{_ATOM})|\S")
_VARIABLE = re.compile(r"v\d+")


def show(program: Call) -> str:
    """Flat expressions, whose results are the variables v0, v1 and so on."""
    names: dict[Term, str] = {}
    expressions = []
    for step in program.steps():
        arguments = (term.text if isinstance(term, Constant) else names[term] for term in step.arguments)
        expressions.append(f"({step.operator.name} {' '.join(arguments)})")
        names[step] = f"v{len(names)}"
    return " ".join(expressions)


def reading(program: Call) -> str:
    """The program in English, put together from its operators' own wording."""

    @cache
    def say(term: Term) -> Rendered:
        if isinstance(term, Call):
            text = term.operator.render(term.operator.english, map(say, term.arguments))
        else:
            assert isinstance(term, Constant)
            text = term.wording
        if len(text) > MAX_READING_LENGTH:  # a variable used twice at every step doubles the reading
            raise InputError("program: too involved to put into words")
        return Rendered(text, term, say)

    return re.sub(r"^\(*.", lambda start: start[0].upper(), say(program))


def parse(text: str, language: Language, bind: Callable[[str], Constant]) -> Call:
    """Read a program, flat or nested, and check its types. `bind` turns an atom into a constant."""
    if len(text) > MAX_PROGRAM_LENGTH:
        raise InputError(f"program: longer than {MAX_PROGRAM_LENGTH:,} characters")
    parser = _Parser(text, language, bind)
    while (token := next(parser.tokens, None)) is not None:
        if token[0] != "(":
            raise _error(token, f"expected ( but found {token[0]}")
        parser.variables.append(parser.expression(token))
    if not parser.variables:
        raise InputError("program: it is empty")
    program = parser.variables[-1]
    steps = program.steps()
    for number, variable in enumerate(parser.variables):
        if variable not in steps:
            raise InputError(f"program: the result v{number} is never used")
    if ANSWER not in program.types:
        raise InputError(f"program: it ends with {program.operator.name}, which gives no answer")
    return program


def _error(token: re.Match[str], cause: str) -> InputError:
    return InputError(f"program, character {token.start() + 1}: {cause}")


class _Parser:
    def __init__(self, text: str, language: Language, bind: Callable[[str], Constant]) -> None:
        self.tokens: Iterator[re.Match[str]] = _TOKEN.finditer(text)
        self.language = language
        self.bind = bind
        self.variables: list[Call] = []
        self.expressions = 0

    def take(self, opening: re.Match[str]) -> re.Match[str]:
        token = next(self.tokens, None)
        if token is None:
            raise _error(opening, "this ( is never closed")
        return token

    def expression(self, opening: re.Match[str]) -> Call:
        self.expressions += 1
        if self.expressions > MAX_EXPRESSIONS:
            raise _error(opening, f"more than {MAX_EXPRESSIONS} expressions")
        name = self.take(opening)
        operator = self.language.operators.get(name[0])
        if operator is None:
            raise _error(name, f"there is no operator {name[0]} for a {self.language.name}")
        usage = f"({operator.name} {' '.join(operator.parameters)})"
        arguments: list[Term] = []
        for parameter, expected in operator.parameters.items():
            token = self.take(opening)
            if token[0] == ")":
                raise _error(token, f"{parameter} is missing from {usage}")
            term = self.argument(token)
            if not expected.accepts(arguments, term):
                wanted = " or ".join(sorted(expected.names))
                suited = "" if expected.names.isdisjoint(term.types) else " that suits the other arguments"
                raise _error(token, f"{usage} needs {parameter} of type {wanted}{suited}, not {token[0]}")
            arguments.append(term)
        if (token := self.take(opening))[0] != ")":
            raise _error(token, f"too many arguments for {usage}")
        return operator(*arguments)

    def argument(self, token: re.Match[str]) -> Term:
        if token[0] == "(":
            return self.expression(token)
        if token["atom"] is None:
            raise _error(token, f"this {token[0]} is never closed")
        if _VARIABLE.fullmatch(token[0]):
            if len(token[0]) > 4 or int(token[0][1:]) >= len(self.variables):
                raise _error(token, f"{token[0]} is not defined yet")
            return self.variables[int(token[0][1:])]
        try:
            return self.bind(token[0])
        except InputError as error:
            raise _error(token, str(error)) from None
