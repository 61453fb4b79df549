"""Entity linking: the nodes that runs of a question's words may name."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from denota.graphs.atoms import Atoms
from denota.graphs.signals import Feature, Link
from denota.graphs.store import Likeness, Match
from denota.language.question import Question, word_before
from denota.language.terms import Constant
from denota.language.world import Item

MAX_NAME_WORDS = 20
MAX_CANDIDATES = 12
MAX_PER_SPAN = 5
SURE = 0.9
"""An entity explains its words at least this strongly when they are plainly its name."""

_CLOSENESS = {
    Likeness.NAME: 1.0,
    Likeness.ALIAS: 0.95,
    Likeness.INFLECTED: 0.7,
    Likeness.MISSPELT: 0.8,
    Likeness.INITIALS: 0.6,
    Likeness.PART: 0.55,
}
_RESPELT_FROM = 85
_LEADING = frozenset({Feature.BEST_CANDIDATE, Feature.CAPITALISED, Feature.AFTER_PREPOSITION})
_PREPOSITIONS = frozenset({"in", "by", "from", "with", "at", "on", "for", "to"})


class _Candidate(NamedTuple):
    score: float
    words: tuple[int, ...]
    match: Match
    name: str


def is_cased(question: Question) -> bool:
    """Whether capitals mark names here, as they do not In A Headline."""
    plain = [word for word in range(1, len(question)) if question.words[word][0].isalpha()]
    return 0 < sum(map(question.is_capitalised, plain)) < len(plain)


class EntityLinker:
    def __init__(
        self, atoms: Atoms, question: Question, schema_words: Collection[int], is_small: bool
    ) -> None:
        """`schema_words` are those that name a class or a relation, or hint at an operator."""
        self.atoms = atoms
        self.graph = atoms.graph
        self.question = question
        self.schema_words = schema_words
        self.is_small = is_small
        self.is_cased = is_cased(question)

    def items(self) -> list[Item]:
        spans = [*self._spans()]
        found = self.graph.store.named([self.question.quote(words) for words in spans])
        matches = [(words, match) for words, own in zip(spans, found, strict=True) for match in own[:50]]
        matches += self._respelt({w for words, m in matches if _CLOSENESS[m.likeness] > 0.9 for w in words})
        self.graph.entries({match.node for _, match in matches})  # in one batch
        matches = [(words, match) for words, match in matches if not self._is_a_figure(match)]
        ranked = sorted((self._candidate(*pair) for pair in matches), key=lambda candidate: -candidate.score)
        chosen = self._shortlist(ranked)
        names = [*dict.fromkeys(candidate.name for candidate, _ in chosen)]
        namesakes = dict(zip(names, self.atoms.namesakes(names), strict=True))
        items: dict[tuple[str, tuple[int, ...]], Item] = {}
        for candidate, features in chosen:
            node, alike = candidate.match.node, namesakes[candidate.name]
            constants = []
            if alike != {node} and self.graph.store.term(node).startswith("<"):
                constants.append((self.atoms.node(node), [Feature.HAS_NAMESAKES] * (len(alike) > 1)))
            if node in alike:
                constants.append(
                    (self.atoms.named(candidate.name, alike), [Feature.NAMESAKES] * (len(alike) > 1))
                )
            for constant, own in constants:
                if (constant.text, candidate.words) not in items:
                    items[constant.text, candidate.words] = self._item(constant, candidate, features + own)
        return [*items.values()]

    def _spans(self) -> Iterator[tuple[int, ...]]:
        question = self.question
        places = question.places
        for number, first in enumerate(places):
            is_telling = False
            for last in places[number : number + MAX_NAME_WORDS]:
                is_telling = is_telling or question.is_content(last) or question.is_capitalised(last)
                is_country = question.words[last] == "us" and question.words[last - 1] in ("the", "in", "of")
                if is_telling or (is_country and first == last):
                    yield tuple(range(first, last + 1))
                    # SPARQL matches a name whole, closing bracket or mark and all.
                    if self.graph.store.is_live and question.words[last + 1 : last + 2] in (
                        ["!"],
                        ["."],
                        [")"],
                    ):
                        yield tuple(range(first, last + 2))

    def _respelt(self, matched: Collection[int]) -> Iterator[tuple[tuple[int, ...], Match]]:
        """A name is corrected only when one spelling is clearly nearest, and never in its digits."""
        question, store = self.question, self.graph.store
        for words in question.names_and_words_outside(()):
            text = question.quote(words)
            is_name = question.is_capitalised(words[0]) or not (matched or words[0] in self.schema_words)
            if not is_name or len(text) < 5 or set(words) <= set(matched):
                continue
            near = store.nearest_names(text, _RESPELT_FROM - 5)
            is_clear = near and near[0][1] >= _RESPELT_FROM and all(s <= near[0][1] - 5 for _, s in near[1:])
            if is_clear and re.findall(r"\d+", text) == re.findall(r"\d+", near[0][0]):
                for match in store.named([near[0][0]])[0]:
                    if match.likeness is Likeness.NAME:
                        yield words, match._replace(likeness=Likeness.MISSPELT)

    def _is_a_figure(self, match: Match) -> bool:
        """A number or date that only measures lead to is compared with, and not followed."""
        (entry,) = self.graph.entries([match.node])
        return not math.isnan(entry.magnitude) and all(
            self.graph.relation(step.reverse).is_measure for step in self.graph.steps(frozenset([match.node]))
        )

    def _is_capitalised(self, words: Sequence[int]) -> bool:
        return self.is_cased and any(map(self.question.is_capitalised, words))

    def _is_schema(self, words: Sequence[int]) -> bool:
        return all(word in self.schema_words for word in words if self.question.is_content(word))

    def _candidate(self, words: tuple[int, ...], match: Match) -> _Candidate:
        question, name = self.question, self.graph.name(match.node)
        weights = (
            1.0 if question.is_content(word) or question.is_capitalised(word) else 0.2 for word in words
        )
        score = _CLOSENESS[match.likeness] * (1 + sum(weights)) + 0.04 * math.log(1 + match.degree)
        score += 0.3 * (question.quote(words) in name and len(name) - len(question.quote(words)) < 3)
        if self._is_capitalised(words):
            score += 1
        elif self._is_schema(words) and question.words[words[0]] != "us":
            score *= 0.4
        elif self.is_cased:
            score *= 0.7
        return _Candidate(score, words, match, name)

    def _shortlist(self, ranked: Sequence[_Candidate]) -> list[tuple[_Candidate, list[Feature]]]:
        chosen: list[tuple[_Candidate, list[Feature]]] = []
        best_at: dict[int, _Candidate] = {}
        for candidate in ranked:
            words, match = candidate.words, candidate.match
            rivals = [best_at[word] for word in words if word in best_at]
            same_span = sum(other.words == words for other, _ in chosen)
            is_loose = _CLOSENESS[match.likeness] < 0.9 and match.likeness is not Likeness.MISSPELT
            if (
                same_span >= MAX_PER_SPAN
                or any(o.match.node == match.node and not set(o.words).isdisjoint(words) for o, _ in chosen)
                or any(candidate.score < 0.45 * rival.score for rival in rivals)
                or (is_loose and any(len(rival.words) > len(words) + 1 for rival in rivals))
                or (is_loose and self._is_a_long_shot(candidate, ranked[0]))
            ):
                continue
            features = [Feature.BEST_SPAN] * all(rival.words == words for rival in rivals)
            features += [Feature.FIRST_OF_SPAN] * (not same_span) + [Feature.BEST_CANDIDATE] * (not chosen)
            if not rivals:
                best_at.update(dict.fromkeys(words, candidate))
            chosen.append((candidate, features))
            if len(chosen) == MAX_CANDIDATES:
                break
        return chosen

    def _is_a_long_shot(self, candidate: _Candidate, best: _Candidate) -> bool:
        """`Tom` in `Tom Smith` is not Tom Hanks, and a common word is not part of a title."""
        question, words = self.question, candidate.words
        if self._is_capitalised(words):
            beside = [word for word in (words[0] - 1, words[-1] + 1) if 0 <= word < len(question)]
            return candidate.match.likeness is Likeness.PART and any(
                question.is_capitalised(word) and word not in self.schema_words for word in beside
            )
        is_part = candidate.match.likeness is Likeness.PART
        return self._is_schema(words) or (is_part and self.is_cased) or candidate.score < 0.4 * best.score

    def _item(self, constant: Constant, candidate: _Candidate, features: list[Feature]) -> Item:
        _, words, match, name = candidate
        said = self.question.quote(words)
        is_schema = self._is_schema(words) and not self._is_capitalised(words) and said != "us"
        holding = {
            Feature.SAME_CASE: said in name,
            Feature.CAPITALISED: self._is_capitalised(words),
            Feature.SEVERAL_WORDS: len(words) > 1,
            Feature.SCHEMA_WORD: is_schema,
            Feature.AFTER_PREPOSITION: self.is_small
            and match.likeness is Likeness.NAME
            and Feature.BEST_SPAN in features
            and not is_schema
            and word_before(words[0], self.question) in _PREPOSITIONS,
            Feature.FEW_EDGES: match.degree < 6,
            Feature.MANY_EDGES: match.degree >= 40,
            Feature.HUB: match.degree >= 300,
        }
        features = [Feature.ENTITY, Feature[match.likeness.name], *features, *filter(holding.get, holding)]
        item = Item(constant, ", ".join(kind.words for kind in constant.value.classes[:3]), features)
        is_exact = _CLOSENESS[match.likeness] > 0.9
        is_leading = not _LEADING.isdisjoint(features)
        if (
            Feature.BEST_SPAN in features
            and not is_schema
            and (is_leading or (is_exact and not self.is_cased))
        ):
            item.link(words, Link.NAMES_ENTITY, 1.0 if is_exact else SURE)
        else:
            item.link(words, Link.MAY_NAME_ENTITY, 0.3 if is_schema else 0.7 if is_exact else 0.5)
        if match.likeness is not Likeness.NAME:
            item.note = f'Read "{said}" as "{name}".'
        return item
