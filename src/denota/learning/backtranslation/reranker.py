"""The exported back-translator at work, without torch."""

from collections.abc import Mapping, Sequence

from denota.language.terms import Call
from denota.learning.backtranslation.subwords import Pair, Subwords, spell
from denota.programmer.sessions import Session

GRAPH, SUBWORDS = "back-translator.onnx", "back-translator.json"
"""A model's graphs have both of these or neither."""


class Reranker:
    def __init__(self, graphs: Mapping[str, bytes]) -> None:
        self._subwords = Subwords(graphs[SUBWORDS], remember=0)
        self._session = Session(graphs[GRAPH])

    def log_probabilities(self, question: str, programs: Sequence[Call]) -> list[float]:
        """log p(question | program), for each program."""
        if not programs:
            return []
        batch = self._subwords.batch([Pair(spell(program), question) for program in programs])
        return list(self._session(batch)["log_probability"].tolist())
