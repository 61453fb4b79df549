"""The settings of a training run, from a TOML file and from options."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from denota.errors import InputError
from denota.files import PathLike
from denota.language.computer import MAX_VARIABLES
from denota.learning.search import SEARCH_KEEP, SEARCH_STEPS
from denota.options import read_toml

Count = Annotated[int, Field(ge=0)]
Size = Annotated[int, Field(ge=1)]
Share = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    objective: str = "mml-prior"
    epochs: Count | None = None
    """By default 4, or more if the examples are few."""
    seed: Count = 0
    device: str = "cpu"

    # Where actors run. By default, in the learner's own process.
    actors: Count = 0
    scheduler: str | None = None
    lookahead: Size | None = None
    """How many batches actors may work on at once. By default, two for each."""

    # The network. A run that starts from a model keeps that model's.
    encoder: str = "default"
    """`default` is the bundled transformer; `lstm` and `gru` read its word pieces without it."""
    width: Annotated[int, Field(ge=8, le=2048, multiple_of=8)] = 192
    rounds: Annotated[int, Field(ge=1, le=12)] = 2
    max_expressions: Annotated[int, Field(ge=1, le=MAX_VARIABLES)] = MAX_VARIABLES
    pretrained_embeddings: bool = True
    """Without them, word pieces get fixed random vectors."""
    name_embeddings: bool = True
    """Without them, each relation's or column's name gets a fixed random vector."""
    names_by_word: bool = False
    """Whether a name's vector is the mean of its words', which spares a run of the transformer."""
    anonymise: bool = False

    # Updates
    optimiser: Literal["muon", "adamw"] = "muon"
    batch_size: Size = 64
    learning_rate: Weight | None = None
    """By default 0.003, or 0.0003 when starting from a model."""
    blend: Share = 0.0
    """The share of the starting model in the final weights, which then forget less of what it knew."""
    dropout: Share = 0.1
    softmax_dropout: Share = 0.05
    shares: dict[str, Weight] = {}
    """By a file's name, how much of it is in an epoch: 0.5 is a new half each time, and 2 is twice over."""
    held_out: list[str] = []
    """Names of files that are not trained on, but calibrate the confidence. By default a twentieth is."""
    score_every: Size | None = None
    """Updates between extra points of the learning curve. The weights kept are still an epoch's."""
    checkpoint_seconds: Weight = 120

    # The memory buffer
    warm_start: bool = True
    search_steps: Size = SEARCH_STEPS
    buffer_size: Size = SEARCH_KEEP
    exploration: bool = True
    """Whether `mapo` and `mapo-bt` explore systematically."""

    # The objectives
    clip: Share = 0.1
    """MAPO's least weight on the buffer. 0 turns clipping off."""
    samples: Size | None = None
    """By default 1 from outside the buffer for MAPO, and 5 for REINFORCE."""
    beam_size: Size = 5
    reinforce_over: Literal["samples", "beam"] = "samples"
    iml_keeps: Literal["all", "best"] = "all"
    best_probability: Share = 0.1
    """What `augmented-reinforce` gives the best program so far."""
    curriculum_epochs: Count = 0
    """For this many epochs, programs have at most two expressions, and only the operator `hop`."""

    # Back-translation
    back_translation_weight: Share = 0.01
    back_translation_start: Share | None = None
    """The share of `mapo-bt`'s updates that are plain MAPO. By default half, or none from a model."""
    back_translator_pairs: Size = 12_000
    back_translator_epochs: Size | None = None
    """By default 4, or more if the pairs are few."""
    reranker: bool = False
    """Whether to train a back-translator at the end, and store it to rerank the beam."""


def read_settings(config: PathLike | None, options: dict[str, Any]) -> Settings:
    """Options that are not None override the file."""
    written = {} if config is None else read_toml(config)
    given = {key: value for key, value in options.items() if value is not None}
    try:
        settings = Settings(**written | given)
    except ValidationError as error:
        first = error.errors()[0]
        key = first["loc"][0]
        cause = "there is no such setting" if first["type"] == "extra_forbidden" else first["msg"].lower()
        raise InputError(f"{'settings' if key in given else config}: {key}: {cause}") from None
    if settings.actors and settings.scheduler is not None:
        raise InputError("settings: give actors or scheduler, not both")
    return settings
