"""The exported network at work, without torch."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from denota.language.computer import Computer
from denota.programmer.decoding import Draft, Floats, beam_search
from denota.programmer.encoder import Encoder
from denota.programmer.features import Featurizer
from denota.programmer.folder import READER, WRITER, Stored
from denota.programmer.sessions import Arrays, Session


class _Scorer:
    def __init__(self, writer: Session, encoded: Arrays) -> None:
        self._writer = writer
        self._encoded = encoded
        self.start: Floats = encoded["start"]
        self.actions: int = encoded["families"].shape[1]

    def step(self, arguments: Mapping[str, NDArray[Any]]) -> tuple[Floats, Floats]:
        results = self._writer({**self._encoded, **arguments})
        return results["next"], results["logits"]


class Programmer:
    """Writes programs for one question at a time, so that a batch cannot change an answer."""

    def __init__(self, stored: Stored) -> None:
        self.blueprint = stored.blueprint
        self._featurizer = Featurizer(stored.blueprint, Encoder(stored.encoder))
        self._reader, self._writer = Session(stored.graphs[READER]), Session(stored.graphs[WRITER])

    def write(self, computer: Computer, width: int, floor: float) -> list[Draft]:
        encoded = self._reader(self._featurizer.batch([self._featurizer.inputs(computer)]))
        return beam_search(_Scorer(self._writer, encoded), [computer], width, floor)[0]
