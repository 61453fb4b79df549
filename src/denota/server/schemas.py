"""What calls send and get back, as the OpenAPI schema publishes it."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, StrictBool


class Call(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)

    source: str
    """A source's id."""


class Run(Call):
    program: str


class Ask(Call):
    question: str
    always_answer: StrictBool = False
    today: date | None = Field(None, description='The day from which "last month" counts.')


class Teach(Call):
    """Exactly one of `answer`, `program` and `decline` says what is right."""

    question: str
    answer: list[str] | None = None
    program: str | None = None
    decline: StrictBool = False
    today: date | None = None


class Described(BaseModel):
    """The source's id, and all that `denota inspect --json` shows."""

    model_config = ConfigDict(extra="allow")

    id: str
    name: str
    kind: Literal["table", "graph"]
    notes: list[str]


class Row(BaseModel):
    row: int
    source_row: int
    cells: list[str | None]


class Refusal(BaseModel):
    detail: str
