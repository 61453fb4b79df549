"""Questions to decline, each with the words that the graph lacks."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

from denota.language.question import STOP_WORDS, name_words, stem
from denota.synthesis.graphs import wordlists
from denota.synthesis.graphs.clauses import finite, inverted, tie_clause
from denota.synthesis.graphs.english import plural, verb
from denota.synthesis.graphs.inventing import CATALOGUE, QUALITIES, TRAINING_BLUEPRINTS, invented_name
from denota.synthesis.graphs.questions import Asker
from denota.synthesis.graphs.schema import Kind, Way
from denota.synthesis.graphs.speaking import Unsuited
from denota.synthesis.graphs.wordlists import fields

Lacking = tuple[str, str]
"""A question, and the words of it that may be named as missing."""

_TIES = [fields(line, 6)[2:5] for lines in TRAINING_BLUEPRINTS for line in lines[1:]]
_TIES += [fields(line, 3) for line in wordlists.lines("foreign-ties")] * 5
"""Nouns, the source's verbs and the target's verbs, of ties that most graphs lack."""
_CLASSES = [
    re.split("[=:]", entry)[0].split(",") for lines in TRAINING_BLUEPRINTS for entry in lines[0].split(" / ")
]
_PROPERTIES, _OFF_TOPIC = wordlists.lines("foreign-properties"), wordlists.lines("off-topic")
_LOOSE = frozenset(
    map(
        stem,
        """contain include belong locate situate lie stand find found make made come go use hold part base
        work produce create have home cover fall house feature appear person item group kind category size
        location place year date number
        run give take need offer provide type value amount""".split(),  # noqa: SIM905
    )
)
"""Words so general that they may well speak of something that the graph has."""


def _stems(texts: Iterable[str]) -> set[str]:
    return {stem(word) for text in texts for word in name_words(text) if word not in STOP_WORDS}


class Strangers:
    """Each method raises `Unsuited` if its draw does not suit the graph."""

    def __init__(self, asker: Asker) -> None:
        self.asker = asker
        self.forms = [self.tie] * 7 + [self.property] * 3 + [self.modifier] * 3 + [self.entity] * 4
        self.forms += [self.kind] * 2 * asker.sketch.is_typed + [self.off_topic]

    @cached_property
    def _known(self) -> set[str]:
        texts: list[str] = []
        for kind in self.asker.sketch.kinds:
            texts += [*kind.nouns, kind.class_name]
            for way in kind.ways:
                texts += [way.atom, *way.nouns, *way.phrases]
            for own in kind.measures:
                texts += [
                    own.predicate,
                    own.unit,
                    own.event,
                    *own.nouns,
                    *own.more,
                    *own.less,
                    *own.questions,
                    *own.verbs,
                ]
        return _stems(texts)

    def _foreign(self, wordings: Sequence[str]) -> list[str]:
        """Those that say something definite, provided that the graph has no word of any of them."""
        if not self._known.isdisjoint(_stems(wordings) - _LOOSE):
            raise Unsuited
        return [words for words in wordings if _stems([words]) - _LOOSE]

    def _some_kind(self) -> Kind:
        self.asker.mentioned.clear()
        return self.asker.pick([kind for kind in self.asker.sketch.kinds if len(kind.members) > 1])

    def tie(self) -> Lacking:
        asker, kind, borrowed = self.asker, self._some_kind(), self.asker.pick(_TIES)
        kept = self._foreign([words for own in borrowed for words in own])
        nouns, phrases, backs = ([words for words in own if words in kept] for own in borrowed)
        thing = asker.other(kind, asker.chance(0.12))
        who, is_past = asker.pick(["who", "who", "what"]), asker.chance(0.6)
        forms = [f"{who} {finite(phrase, False, is_past)} {thing.text}" for phrase in backs] * 3
        forms += [f"{who} {inverted(phrase, thing, is_past)}" for phrase in phrases]
        forms += [f"{who} is the {noun} of {thing.text}" for noun in nouns]
        forms += [
            asker.pick([f"{thing.text}'s {noun}", f"find the {noun} of {thing.text}"]) for noun in nouns[:1]
        ]
        forms += [
            f"who {finite(phrase, False, is_past)} the most {asker.noun(kind, True)}" for phrase in backs[:1]
        ]
        text = asker.pick(forms)
        if asker.chance(0.4):
            source = asker.pick(kind.ways).target
            way = Way(source, kind, "", True, nouns, phrases)
            way.back = Way(kind, source, "", False, (), backs)
            group = asker.group(source, 0, asker.chance(0.25))
            clause = tie_clause(asker.rng, way, thing, True)
            text = f"{asker.pick(['which', 'what', 'how many'])} {group.text} {clause.main}"
        inflected = [verb(words, form) for words in kept for form in ("past", "participle")]
        return text, " ".join([*kept, *inflected])

    def property(self) -> Lacking:
        asker, kind = self.asker, self._some_kind()
        (key,), _, nouns, _, _, _, questions, *_ = asker.pick([*CATALOGUE.values()])
        if asker.chance(0.3):
            key, nouns, questions = "", [asker.pick(_PROPERTIES)], []
        noun = asker.pick(self._foreign([*nouns, key.lstrip("@")])[: len(nouns)])
        thing, things = asker.entity(kind).text, asker.group(kind, 0, asker.chance(0.3), False).text
        forms = [f"what is the {noun} of {thing}"] * 2 + [question.format(thing) for question in questions]
        forms += [f"when was {thing} {key[1:]}"] * 4 * key.startswith("@")
        forms += [
            f"what {noun} does {thing} have",
            f"what is {thing}'s {noun}",
            asker.pick([f"{thing} {noun}", f"{noun} of {thing}", f"show me the {noun} for {thing}"]),
            f"{kind.pronoun} has the {asker.pick(['highest', 'lowest'])} {noun}",
            f"which {things} has the {asker.pick(['highest', 'lowest'])} {noun}",
            f"what is the average {noun} of the {asker.noun(kind, True)}",
        ]
        return asker.pick(forms), " ".join([noun, key, *questions])

    def modifier(self) -> Lacking:
        asker = self.asker
        quality = asker.pick(self._foreign([asker.pick(QUALITIES)]))
        nouns = {form for kind in asker.sketch.kinds for noun in kind.nouns for form in (noun, plural(noun))}
        pattern = rf"\b(which|what|many|all|the|\w+est) (?=(?:{'|'.join(sorted(nouns))})\b(?! of))"
        return re.sub(pattern, rf"\1 {quality} ", asker.ask()[1], count=1), quality

    def kind(self) -> Lacking:
        asker, kind = self.asker, self._some_kind()
        noun = asker.pick(self._foreign(asker.pick(_CLASSES)))
        nouns, thing = plural(noun), asker.entity(kind).text
        forms = [
            f"how many {nouns} are there",
            f"{asker.pick(['list all', 'name the', 'show me the'])} {nouns}",
            f"{asker.pick(['which', 'what', 'how many'])} {nouns} does {thing} have",
            f"{asker.pick(['which', 'what', 'how many'])} {nouns} are in {thing}",
            f"what is the {asker.pick(['largest', 'oldest', 'best'])} {noun}",
            f"which {asker.noun(kind, False)} has the most {nouns}",
        ]
        return asker.pick(forms), f"{noun} {nouns}"

    def entity(self) -> Lacking:
        asker = self.asker
        _, text = asker.ask()
        name = invented_name(asker.rng, asker.pick(["person", "place", "word", "title"]))
        name = name.lower() if asker.chance(0.2) else name
        return text.replace(asker.pick(asker.mentioned), name), name

    def off_topic(self) -> Lacking:
        text = self.asker.pick(self._foreign([self.asker.pick(_OFF_TOPIC)]))
        return text, text
