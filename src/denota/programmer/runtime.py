"""The exported network at work, without torch."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from numpy.typing import NDArray

from denota.language.computer import Computer
from denota.programmer.decoding import Draft, Floats, beam_search
from denota.programmer.encoder import TRANSFORMER, Encoder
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
        with ThreadPoolExecutor(1) as beside:  # the largest graph takes as long to open as all the rest
            reader = beside.submit(Session, stored.graphs[READER])
            self._featurizer = Featurizer(stored.blueprint, Encoder(stored.encoder))
            self._writer = Session(stored.graphs[WRITER])
        self._reader = reader.result()
        self._check_fit()

    def _check_fit(self) -> None:
        """A manifest may have been edited, or put beside another model's files."""
        blueprint, shapes = self.blueprint, self._reader.shapes | self._writer.shapes
        for name, axis, size in (
            ("features", 2, len(blueprint.features)),
            ("links", 3, len(blueprint.links)),
            ("cues", 1, len(blueprint.operators)),
            ("vectors", 1, blueprint.embedding),
            ("vectors", 1, self._featurizer.encoder.size),
            ("contextual", 2, blueprint.embedding * (TRANSFORMER in self._featurizer.encoder.files)),
            ("hidden", 2, blueprint.width),
        ):
            if name in shapes and shapes[name][axis] != size:
                raise ValueError(f"the network's {name} have size {shapes[name][axis]}, not {size}")

    def write(self, computer: Computer, width: int, floor: float) -> list[Draft]:
        encoded = self._reader(self._featurizer.batch([self._featurizer.inputs(computer)]))
        return beam_search(_Scorer(self._writer, encoded), [computer], width, floor)[0]
