"""What a run starts from: a trained model, or a new network over an encoder."""

import io
import zlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import asdict

from denota.answering.judge import Judge
from denota.errors import InputError
from denota.files import PathLike
from denota.graphs.operators import GRAPH
from denota.learning.bundled import bundled_encoder
from denota.learning.optimiser import seed_torch
from denota.learning.settings import Settings
from denota.programmer import folder
from denota.programmer.blueprint import Blueprint
from denota.programmer.encoder import PIECES, TRANSFORMER, WORDS, Encoder
from denota.programmer.export import load_weights
from denota.programmer.features import Featurizer
from denota.programmer.growth import grown
from denota.programmer.network import Network
from denota.programmer.pretrained import pretrained_encoder, stored_pieces
from denota.tables.operators import TABLE

LANGUAGES = {language.name: language for language in (TABLE, GRAPH)}
OF_THE_NETWORK = {
    "encoder",
    "width",
    "rounds",
    "max_expressions",
    "pretrained_embeddings",
    "name_embeddings",
    "names_by_word",
    "anonymise",
}


class Start(NamedTuple):
    featurizer: Featurizer
    network: Network
    judge: Judge
    graphs: Mapping[str, bytes]
    """The trained model's, if there is one."""
    vocabulary: Sequence[tuple[str, str, str]] = ()

    def stored(self, graphs: Mapping[str, bytes]) -> folder.Stored:
        """The model with these `graphs` in place of its own."""
        blueprint, encoder = self.featurizer.blueprint, self.featurizer.encoder.files
        return folder.Stored(
            blueprint, {**self.graphs, **graphs}, encoder, asdict(self.judge), self.vocabulary
        )

    def blend_back(self, share: float) -> None:
        """Move the network that share of the way back to the trained model (Wortsman et al. 2022)."""
        if share:
            first = Network(self.featurizer.blueprint)
            load_weights(first, self.graphs)
            for own, earlier in zip(self.network.parameters(), first.parameters(), strict=True):
                own.data.lerp_(earlier.data.to(own.device), share)

    def fingerprint(self) -> str:
        checksum = zlib.crc32(repr(self.featurizer.blueprint).encode())
        # The ready words follow from the other files, so a run that began without them can go on.
        encoder = [data for name, data in self.featurizer.encoder.files.items() if name != WORDS]
        for data in (*encoder, *self.graphs.values()):
            checksum = zlib.crc32(data, checksum)
        return f"checksum {checksum:08x}"


def start(kind: str, init: PathLike | None, settings: Settings) -> Start:
    if settings.curriculum_epochs and kind != GRAPH.name:
        raise InputError("curriculum_epochs is for graphs: its first stage has only the operator hop")
    seed_torch(settings.seed)
    if init is None:
        if settings.blend:
            raise InputError("blend needs a model to start from")
        encoder = Encoder(_encoder_files(settings), remember=None)
        blueprint, stored = _blueprint(kind, encoder, settings), None
    else:
        if fixed := sorted(OF_THE_NETWORK & settings.model_fields_set):
            raise InputError(f"{fixed[0]} cannot be set when starting from a model, which has its own")
        stored = folder.load(folder.BUNDLED / kind if init == "default" else init)
        stored.blueprint.operators_of(LANGUAGES[kind])
        stored = grown(stored, LANGUAGES[kind])
        blueprint, encoder = stored.blueprint, Encoder(stored.encoder, remember=None)
    network = Network(blueprint, settings.dropout, settings.softmax_dropout)
    if stored:
        load_weights(network, stored.graphs)
    try:
        network.to(settings.device)
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"device {settings.device}: {str(error).splitlines()[0]}") from error
    judge, graphs = (Judge(**stored.judge), stored.graphs) if stored else (Judge(), {})
    return Start(Featurizer(blueprint, encoder), network, judge, graphs, stored.vocabulary if stored else ())


def _blueprint(kind: str, encoder: Encoder, settings: Settings) -> Blueprint:
    language = LANGUAGES[kind]
    return Blueprint(
        kind,
        tuple(language.operators),
        language.features,
        language.links,
        encoder.size,
        TRANSFORMER in encoder.files,
        "gru" if settings.encoder == "gru" else "lstm",
        settings.width,
        settings.rounds,
        settings.max_expressions,
        settings.anonymise,
        settings.name_embeddings,
        settings.names_by_word,
    )


def _encoder_files(settings: Settings) -> dict[str, bytes]:
    is_recurrent = settings.encoder in ("lstm", "gru")
    if not (is_recurrent or settings.pretrained_embeddings):
        raise InputError("pretrained_embeddings can be turned off only with the encoder lstm or gru")
    if not is_recurrent and settings.encoder != "default":
        return pretrained_encoder(settings.encoder)
    files = bundled_encoder(contextual=not is_recurrent)
    if not settings.pretrained_embeddings:
        shape = np.load(io.BytesIO(files[PIECES]))["pieces"].shape
        files[PIECES] = stored_pieces(np.random.default_rng(settings.seed).normal(size=shape))
    return files
