"""What a network is built for."""

from typing import Literal

from msgspec import Struct

from denota.errors import InputError
from denota.language.computer import MAX_VARIABLES
from denota.language.operators import Language, Operator


class Blueprint(Struct, frozen=True, forbid_unknown_fields=True):
    """Operators, features and links are named, so that a release which has more of them still opens this."""

    language: str
    operators: tuple[str, ...]
    features: tuple[str, ...]
    links: tuple[str, ...]
    embedding: int
    """The width of the encoder's vectors."""
    contextual: bool
    """Whether the encoder has a transformer."""
    cell: Literal["lstm", "gru"] = "lstm"
    width: int = 192
    rounds: int = 2
    max_expressions: int = MAX_VARIABLES
    anonymise: bool = False
    name_embeddings: bool = True
    names_by_word: bool = False

    def __post_init__(self) -> None:
        if min(self.embedding, self.width, self.max_expressions) < 1:
            raise ValueError("embedding, width and max_expressions must be at least 1")

    def operators_of(self, language: Language) -> tuple[Operator, ...]:
        if language.name != self.language:
            raise InputError(f"the model answers questions about a {self.language}, not a {language.name}")
        if unknown := [name for name in self.operators if name not in language.operators]:
            raise InputError(f"the model uses the operator {unknown[0]}, which this denota does not have")
        return tuple(language.operators[name] for name in self.operators)
