"""A graph held in a few sorted arrays, which load at once and make a hub as quick as any other node."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from hashlib import shake_128
from typing import Any

import numpy as np
from numpy.typing import NDArray

from denota.graphs import names
from denota.graphs.store import Likeness, Match, Node, Step

Ints = NDArray[np.int64]
Arrays = Mapping[str, NDArray[Any]]

MAX_LOOSE_MATCHES = 4
MAX_NAMES_TO_RESPELL = 500_000


def digests(keys: Sequence[str]) -> Ints:
    """64 bits for each key: its letters times fixed random weights, which is a universal hash.

    A graph has ten keys a name, and a call of `hashlib` for each takes as long as parsing the file.
    """
    sizes = np.fromiter(map(len, keys), np.int64, len(keys))
    letters = np.frombuffer("".join(keys).encode("utf-32-le", "replace"), "<u4")
    weights = np.frombuffer(shake_128().digest(8 * sizes.max(initial=0)), "<i8")
    starts = sizes.cumsum() - sizes
    places = np.arange(len(letters)) - starts.repeat(sizes)
    return np.add.reduceat((letters + 1) * weights[places], starts)


def _spans(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every position in these ranges, and the range that each came from."""
    sizes = ends - starts
    owner = np.arange(len(sizes)).repeat(sizes)
    return np.arange(len(owner)) + (ends - sizes.cumsum())[owner], owner


class _Texts:
    def __init__(self, arrays: Arrays, name: str) -> None:
        self._bytes, self._starts = arrays[name].tobytes(), arrays[f"{name}_starts"]

    def take(self, numbers: Sequence[int] | Ints) -> list[str]:
        """Memory is read faster for many at once."""
        places = np.asarray(numbers, np.int64)
        bounds = zip(self._starts[places].tolist(), self._starts[places + 1].tolist(), strict=True)
        return [self._bytes[start:end].decode() for start, end in bounds]

    def __getitem__(self, number: int) -> str:
        return self._bytes[self._starts.item(number) : self._starts.item(number + 1)].decode()


class Index:
    """Nodes are numbers. Each triple is kept twice, once from each end, and edges are sorted into runs:
    one for each node and step, under the key `node * steps + step`."""

    is_live = False

    def __init__(self, name: str, arrays: Arrays) -> None:
        self.name = name
        self._terms, self._labels = _Texts(arrays, "terms"), _Texts(arrays, "labels")
        self._runs, self._run_starts, self._targets = arrays["runs"], arrays["run_starts"], arrays["targets"]
        self._first_run, self._degrees = arrays["first_run"], arrays["degrees"]
        self._keys, self._keyed, self._named = arrays["keys"], arrays["keyed"], arrays["named"]
        self.predicates = [self._terms[node][1:-1] for node in arrays["predicates"].tolist()]
        self._steps = [Step(iri, forward) for iri in self.predicates for forward in (True, False)]
        self._codes = {step: code for code, step in enumerate(self._steps)}
        self._holders, self._holder_starts = arrays["holders"], arrays["holder_starts"]

    def steps(self, nodes: Collection[Node]) -> frozenset[Step]:
        here = np.fromiter(nodes, np.int64, len(nodes))
        runs, _ = _spans(self._first_run[here], self._first_run[here + 1])
        (codes,) = np.bincount(self._runs[runs] % len(self._steps)).nonzero()
        return frozenset(map(self._steps.__getitem__, codes.tolist()))

    def steps_beyond(self, nodes: Collection[Node], vias: Sequence[Step]) -> list[frozenset[Step]]:
        starts = np.fromiter(nodes, np.int64, len(nodes))
        here, origins, by = self._follow(starts, vias)
        runs, owner = _spans(self._first_run[here], self._first_run[here + 1])
        first = self._run_starts[runs]
        leads_on = (self._run_starts[runs + 1] - first > 1) | (self._targets[first] != starts[origins[owner]])
        pairs = by[owner] * len(self._steps) + self._runs[runs] % len(self._steps)
        found: list[list[Step]] = [[] for _ in vias]
        for pair in np.unique(pairs[leads_on]).tolist():
            via, code = divmod(pair, len(self._steps))
            found[via].append(self._steps[code])
        return [*map(frozenset, found)]

    def walks(self, nodes: Collection[Node], path: Sequence[Step]) -> list[tuple[Node, ...]]:
        columns = [np.fromiter(nodes, np.int64, len(nodes))]
        for step in path:
            reached, owner, _ = self._follow(columns[-1], [step])
            columns = [*(column[owner] for column in columns), reached]
        if len(path) > 1:
            columns = [column[columns[0] != columns[-1]] for column in columns]
        return list(zip(*(column.tolist() for column in columns), strict=True))

    def _follow(self, nodes: Ints, steps: Sequence[Step]) -> tuple[Ints, Ints, Ints]:
        """Where each edge ends, with the places of its start in `nodes` and of its step in `steps`."""
        nowhere = -len(self._degrees) * len(self._steps)
        codes = np.array([self._codes.get(step, nowhere) for step in steps], np.int64)
        keys = (nodes[:, None] * len(self._steps) + codes).ravel()
        first, after = self._runs.searchsorted(keys), self._runs.searchsorted(keys, "right")
        edges, owner = _spans(self._run_starts[first], self._run_starts[after])
        return self._targets[edges].astype(np.int64), *np.divmod(owner, len(steps))

    def sources(self, step: Step, sample: int | None = None) -> list[Node]:
        if (code := self._codes.get(step)) is None:
            return []
        nodes = self._holders[self._holder_starts[code] : self._holder_starts[code + 1]]
        return list(nodes[:: -(-len(nodes) // sample) if sample else 1].tolist())

    def survey(self, nodes: Collection[Node], step: Step) -> list[Node]:
        return [end for _, end in self.walks(nodes, [step])]

    def term(self, node: Node) -> str:
        return self._terms[node]

    def labels(self, nodes: Sequence[Node]) -> list[str | None]:
        return [label or None for label in self._labels.take(nodes)]

    def find(self, iri: str) -> Node | None:
        (key,) = digests([f"<{iri}>"])
        place = self._keys.searchsorted(key)
        return int(self._keyed[place]) if place < len(self._keys) and self._keys[place] == key else None

    def named(self, texts: Sequence[str]) -> list[list[Match]]:
        asked = [(n, *pair) for n, text in enumerate(texts) for pair in names.keys_of_words(text)]
        keys = digests([key for _, _, key in asked])
        starts, ends = self._keys.searchsorted(keys), self._keys.searchsorted(keys, "right")
        matches: list[list[Match]] = [[] for _ in texts]
        for found in np.flatnonzero(ends > starts).tolist():
            number, likeness, _ = asked[found]
            nodes = self._keyed[starts[found] : ends[found]]  # the best connected first
            for node in (nodes if likeness is Likeness.NAME else nodes[:MAX_LOOSE_MATCHES]).tolist():
                matches[number].append(Match(node, likeness, int(self._degrees[node])))
        return matches

    def nearest_names(self, text: str, least_similarity: float) -> list[tuple[str, float]]:
        from rapidfuzz import fuzz, process

        lowered, spellings = self._spellings
        found = process.extract(
            text.lower(), lowered, scorer=fuzz.ratio, limit=3, score_cutoff=least_similarity
        )
        return [(spellings[name], similarity) for name, similarity, _ in found]

    @cached_property
    def _spellings(self) -> tuple[tuple[str, ...], dict[str, str]]:
        labels = self._labels.take(self._named[:MAX_NAMES_TO_RESPELL])
        spellings = dict(zip(map(str.lower, labels), labels, strict=True))
        return tuple(spellings), spellings

    def describe(self) -> dict[str, Any]:
        return {"triples": len(self._targets) // 2, "names": len(self._named)}
