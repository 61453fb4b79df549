"""A mention: words of the question, and the value that they may stand for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from denota.language.question import Question
from denota.tables.fields import DAY
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import Number, Ranges, Texts

_JOINERS = {"or", "and", ",", "nor", "/", "&", "+", "vs", "versus"}
_NEGATIONS = {"not", "t", "but", "except", "excluding", "without", "never", "neither"}
_RANGE_WORDS = {"to", "through", "thru", "until", "till", "-", "–"}


@dataclass(frozen=True)
class Mention:
    literal: Texts | Number | Ranges
    words: tuple[int, ...]
    link: Link
    features: tuple[Feature, ...]
    strength: float = 1.0
    note: str = ""
    only_as: str = ""
    """A type in place of the literal's own, which fewer operators take."""


def _merged(parts: Sequence[Mention], literal: Texts | Ranges, feature: Feature) -> Mention:
    return replace(
        parts[0],
        literal=literal,
        words=tuple(word for part in parts for word in part.words),
        features=(
            *(shared for shared in parts[0].features if all(shared in part.features for part in parts)),
            feature,
        ),
        strength=min(part.strength for part in parts),
        note=" ".join(dict.fromkeys(part.note for part in parts if part.note)),
    )


def _alike(mentions: Sequence[Mention]) -> Iterator[list[Mention]]:
    """Mentions for the same columns, in the question's order, the longest where they overlap."""
    kinds: dict[object, list[Mention]] = {}
    for mention in sorted(mentions, key=lambda mention: (-len(mention.words), -mention.strength)):
        taken = kinds.setdefault(mention.literal.suits, [])
        if mention.words and not any(set(mention.words) & set(other.words) for other in taken):
            taken.append(mention)
    return (sorted(taken, key=lambda mention: mention.words) for taken in kinds.values())


def lists(mentions: Sequence[Mention], question: Question) -> Iterator[Mention]:
    """ "France, Italy or Spain" as one value."""
    for alike in _alike(mentions):
        chains = [alike[:1]]
        for mention in alike[1:]:
            between = question.words[chains[-1][-1].words[-1] + 1 : mention.words[0]]
            is_joined = not _JOINERS.isdisjoint(between) and (len(between) <= 6 or "or" in between)
            # "A and not B or C" is two lists, but "not A and not B" is one.
            is_negated = not _NEGATIONS.isdisjoint(question.words[: chains[-1][0].words[0]])
            if is_joined and (is_negated or _NEGATIONS.isdisjoint(between)):
                chains[-1].append(mention)
            else:
                chains.append([mention])
        # A word that is in a longer cell by chance must not spoil a list of whole cells.
        wholes = [[mention for mention in chain if mention.link is not Link.NAMES_PART] for chain in chains]
        for chain in chains + [whole for whole in wholes if whole not in chains]:
            if len({mention.literal for mention in chain}) > 1:
                yield _merged(chain, _union([mention.literal for mention in chain]), Feature.SEVERAL)


def _union(literals: Sequence[Texts | Number | Ranges]) -> Texts | Ranges:
    suits = literals[0].suits
    if texts := [literal for literal in literals if isinstance(literal, Texts)]:
        cells = dict.fromkeys(cell for text in texts for cell in text.cells)
        phrases = dict.fromkeys(phrase for text in texts for phrase in text.phrases)
        return Texts(tuple(cells), tuple(phrases), suits=suits)
    spans = {span for literal in literals if not isinstance(literal, Texts) for span in literal.spans}
    return Ranges(tuple(sorted(spans)), isinstance(literals[0], Ranges) and literals[0].is_date, suits=suits)


def ranges(mentions: Sequence[Mention], question: Question) -> Iterator[Mention]:
    """ "Between 3 and 5", "from March to May" and "1990-1995", each as one value."""
    for alike in _alike(mentions):
        for first, second in pairwise(alike):
            between = set(question.words[first.words[-1] + 1 : second.words[0]])
            opens = "between" in question.words[max(first.words[0] - 5, 0) : first.words[0]]
            if second.words[0] - first.words[-1] > 4 + ("end" in between) or not (
                between & _RANGE_WORDS or (opens and between & {"and", "&"})
            ):
                continue
            union = _union([first.literal, second.literal])
            assert isinstance(union, Ranges)
            (low, _), (_, high) = union.spans[0], union.spans[-1]
            spans: tuple[tuple[float, float], ...] = ((low, high),)
            if (
                Feature.CALENDAR_NAME in first.features
                and isinstance(first.literal, Number)
                and first.literal.value > low
            ):
                spans = ((1, low), (high, 12))  # November to February
            elif Feature.TIME in first.features and _passes_midnight(first, low, question):
                is_hourly = all(field.view == "hour" for field in union.suits or ())
                spans = ((0, low), (high, 23 if is_hourly else DAY))
            yield _merged([first, second], replace(union, spans=spans), Feature.RANGE)


def _passes_midnight(first: Mention, low: float, question: Question) -> bool:
    return (
        isinstance(first.literal, Number)
        and first.literal.value > low
        and "m" in question.quote(first.words).lower()
    )
