"""Which of a question's words speak of a relation or a class."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from os.path import commonprefix

from denota.graphs.signals import Link
from denota.language.question import STOP_WORDS, Question, stem

_DIMENSIONS = {
    "length duration runtime minutes pages": "long short",
    "height elevation altitude": "high tall low",
    "area size capacity volume diameter radius": "large big small",
    "population": "populous populated people inhabitants residents",
    "price cost fee fare budget": "expensive cheap cost costly dear",
    "weight mass tonnage": "heavy light weigh",
    "age": "old young",
    "speed velocity": "fast slow quick",
    "depth": "deep shallow",
    "width": "wide narrow",
    "density": "dense sparse crowded",
    "distance": "far near close distant",
    "temperature": "hot cold warm cool",
    "salary wage income pay": "earn paid",
    "rating score": "best worst rated",
    "address locality": "where based located",
    "year date founded birth released": "when early late old new recent young",
}
_SPOKEN_AS: dict[str, set[str]] = {}
for _nouns, _words in _DIMENSIONS.items():
    for _noun in _nouns.split():
        _SPOKEN_AS.setdefault(stem(_noun), set()).update(_words.split())


_SYNONYMS = """film movie, person people, company firm business organization organisation corporation,
employee worker staff people, author writer, song track, country nation, product item, customer client,
car vehicle, student pupil, teacher instructor, doctor physician, shop store, photo photograph picture"""
_ALSO_CALLED: dict[str, set[str]] = {}
for _group in _SYNONYMS.split(","):
    for _noun in _group.split():
        _ALSO_CALLED.setdefault(stem(_noun), set()).update(map(stem, _group.split()))


@lru_cache(maxsize=10_000)
def _plain_forms(word: str) -> frozenset[str]:
    """`biggest` may be `big`, `largest` `large` and `heavier` `heavy`."""
    root = word.removesuffix("est") if word.endswith("est") else word.removesuffix("er")
    if root == word:
        return frozenset({word, word.removesuffix("s")})
    return frozenset({word, root, root + "e", root[:-1], root[:-1] + "y"})


def roots(name: str) -> tuple[str, ...]:
    """The stems of the telling words of a name."""
    words = name.split()
    return tuple(dict.fromkeys(map(stem, [word for word in words if word not in STOP_WORDS] or words)))


class Wordforms:
    def __init__(self, question: Question) -> None:
        self.question = question
        self._starts = {own[:3] for own in question.stems}
        self._found: dict[str, list[tuple[int, Link | None, float]]] = {}

    def of(self, root: str) -> list[tuple[int, Link | None, float]]:
        """The words that speak of one stem, each with how (None for the same word) and how surely."""
        if root[:3] not in self._starts and root not in _SPOKEN_AS:
            return []
        if root not in self._found:
            self._found[root] = [*self._search(root)]
        return self._found[root]

    def _search(self, root: str) -> Iterator[tuple[int, Link | None, float]]:
        spoken, start = _SPOKEN_AS.get(root), root[:3]
        for place, (word, own) in enumerate(zip(self.question.words, self.question.stems, strict=True)):
            if own == root:
                yield place, None, 0.9
            elif spoken and not spoken.isdisjoint(_plain_forms(word)):
                yield place, Link.DIMENSION, 0.6
            elif own.startswith(start) and word not in STOP_WORDS:
                shared, shorter = len(commonprefix([own, root])), min(len(own), len(root))  # noqa: RUF071
                if shared >= 5 or shared == shorter >= 3:
                    yield place, Link.PREFIX, 0.6

    def synonyms(self, name: str) -> list[int]:
        """The words that are another name for this kind of thing, as `movies` is for `film`."""
        others = _ALSO_CALLED.get(stem(name), ())
        return [place for place, own in enumerate(self.question.stems) if own in others]

    def exactly(self, stems: Sequence[str]) -> list[int]:
        return [place for root in stems for place, link, _ in self.of(root) if link is None]
