"""Invents a graph on one of the domains, with its own names, predicates and numbers."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from denota.synthesis.graphs import wordlists
from denota.synthesis.graphs.english import plural
from denota.synthesis.graphs.schema import Fact, Kind, Measure, Sketch, Way, tie
from denota.synthesis.graphs.sketches import camel_case
from denota.synthesis.graphs.wordlists import fields

TRAINING_BLUEPRINTS, HELD_BLUEPRINTS = wordlists.blocks("domains"), wordlists.blocks("held-domains")
CATALOGUE = {line.split()[0].lstrip("@"): fields(line, 10) for line in wordlists.lines("measures")}
QUALITIES, WORDS = wordlists.words("qualities"), wordlists.words("title-words")
FIRST_NAMES, SURNAMES = wordlists.words("first-names"), wordlists.words("surnames")


def invented_name(rng: Random, style: str) -> str:
    def word() -> str:
        starts, vowels = "b br c d f g h k l m n p r s st t tr v w z".split(), "a e i o u a o ia".split()  # noqa: SIM905
        body = "".join(rng.choice(starts) + rng.choice(vowels) for _ in range(rng.randint(2, 3)))
        return (body + rng.choice(["", "", "n", "r", "s", "l", "th", "nd"])).capitalize()

    if style == "person":
        return f"{rng.choice(FIRST_NAMES)} {rng.choice(SURNAMES) if rng.random() < 0.5 else word()}"
    if style == "code":
        return f"{word()[:3].upper()}{rng.choice(['-', ''])}{rng.randint(10, 999)}"
    if style == "title" and rng.random() < 0.8:
        first, second = (text.capitalize() for text in rng.sample(WORDS, 2))
        return rng.choice(["{} {}", "{} {}", "The {} {}", "{} of the {}", "{} {} 2"]).format(first, second)
    if style == "word" and rng.random() < 0.5:
        return rng.choice(QUALITIES).capitalize()
    if style == "firm":
        return f"{word()} {rng.choice(['', '', 'United', 'Works', 'Brothers', 'Ltd'])}".strip()
    if style == "place" and rng.random() < 0.25:
        return f"{rng.choice(['New', 'North', 'South', 'San', 'Fort', 'West'])} {word()}"
    return word()


def bare(rng: Random, blueprint: list[str]) -> list[str]:
    """One or two of a blueprint's ties, with just their classes and mostly without measures."""
    ties = rng.sample(blueprint[1:], min(rng.choice([1, 1, 2]), len(blueprint) - 1))
    ends = {key for line in ties for key in line.split()[0:3:2]}
    entries = [entry for entry in blueprint[0].split(" / ") if re.split("[,=:]", entry)[0] in ends]
    if rng.random() < 0.75:
        entries = [re.sub(r"(: \S+ \d+).*", r"\1", entry) for entry in entries]
    return [" / ".join(entries), *ties]


class Inventor:
    def __init__(self, rng: Random, typed_share: float = 0.85) -> None:
        self.rng = rng
        self.is_typed = rng.random() < typed_share
        self.is_snake = not self.is_typed or rng.random() < 0.3
        self.is_lower = rng.random() < 0.25
        self.whereabouts = rng.choice(["locatedIn", "partOf", "location", "in{}", "in{}", "in{}", "{}"])
        self.has_noun_predicates, self.is_shouted = rng.random() < 0.2, rng.random() < 0.15
        self.class_style = rng.choices(["noun", "vocabulary", "plural"], [6, 3, 1])[0]
        self.has_one_person_class, self.has_text_values = rng.random() < 0.35, rng.random() < 0.45
        self.facts: list[Fact] = []
        self.kinds: dict[str, Kind] = {}
        self._names: set[str] = set()
        self._predicates: dict[str, str] = {}

    def sketch(self, name: str, blueprint: list[str]) -> Sketch:
        for entry in blueprint[0].split(" / "):
            self._add_kind(entry)
        for line in blueprint[1:]:
            self._add_tie(line)
        for kind in self.kinds.values() if self.is_typed else ():
            self._loosen_class(kind)
        return Sketch(name, [*self.kinds.values()], self.facts, self.is_typed)

    def _spelt(self, predicate: str) -> str:
        if not self.is_snake:
            return predicate
        snake = re.sub("(?<=[a-z])([A-Z])", r"_\1", predicate)
        return snake.upper() if self.is_shouted else snake.lower()

    def _loosen_class(self, kind: Kind) -> None:
        """People's graphs often have one class for all people, and plain text for a category."""
        inward = [way.atom for way in kind.ways if way.target is not kind and way.back.nouns]
        role = inward[0] if len(inward) == 1 and "/" not in inward[0] else ""
        is_leaf = len(kind.ways) == 1 and not kind.measures and not kind.is_place and role.startswith("^")
        if self.has_text_values and is_leaf:
            kind.class_name, kind.role = "", role
        elif self.has_one_person_class and kind.is_person and role:
            kind.class_name, kind.role = "Person", role

    def _add_kind(self, entry: str) -> None:
        rng = self.rng
        listed, details = entry.split(": ")
        style, size, *measures = details.split()
        listed, _, formal = listed.partition("=")
        key, *_ = nouns = listed.split(",")
        name = rng.choice([key, *nouns])
        kind = Kind(name, [name] * 6 + nouns, is_person=style == "person", is_place=style == "place")
        kind.is_agent, kind.is_category = style in ("person", "firm"), style == "word" and int(size) < 10
        kind.class_name = camel_case(plural(name) if self.class_style == "plural" else name)
        if formal and self.class_style == "vocabulary":
            kind.class_name = formal
        # Places of different classes often share a name, and only the question tells which is meant.
        others = [member for other in self.kinds.values() if other.is_place for member in other.members]
        while len(kind.members) < int(size):
            member = invented_name(rng, style)
            member = member.lower() if self.is_lower else member
            if self.is_typed and kind.is_place and others and rng.random() < 0.12:
                kind.members.append(others.pop(rng.randrange(len(others))))
                kind.members = [*dict.fromkeys(kind.members)]
            elif member not in self._names:
                self._names.add(member)
                kind.members.append(member)
        self.kinds[key] = kind
        for measure in measures:
            self._add_measure(kind, measure)

    def _add_measure(self, kind: Kind, key: str) -> None:
        rng = self.rng
        (marked,), predicates, nouns, more, less, bounds, questions, counted, verbs, units = CATALOGUE[key]
        predicate = self._predicates.setdefault(key, self._spelt(rng.choice([predicates[0], *predicates])))
        # An adjective belongs to the first of a class's measures that has it: a large country is so by area.
        taken = {word for other in kind.measures for word in (*other.more, *other.less)}
        if key == "area":
            kind.measures = [_without(other, {*more, *less}) for other in kind.measures]
            taken = set()
        unit, event = rng.choice(counted or [""]), key * marked.startswith("@")
        measure = Measure(predicate, nouns, more, less, questions, unit, event, verbs, units)
        kind.measures.append(_without(measure, taken))
        for member in kind.members:
            if event:
                value = str(rng.randint(1930, 2020))
                value += f"-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}" * ("date" in predicate.lower())
            else:
                low, high = bounds[0].split()
                size = math.exp(rng.uniform(math.log(float(low)), math.log(float(high))))
                value = f"{size:.1f}" if "." in low else str(round(size))
            if rng.random() < 0.97:
                self.facts.append(((kind, member), predicate, value))

    def _add_tie(self, line: str) -> None:
        rng = self.rng
        (head,), predicates, nouns, phrases, back_phrases, back_nouns = fields(line, 6)
        source_key, _, target_key, how_many = head.split()
        source, target = self.kinds[source_key], self.kinds[target_key]
        chosen = rng.choice(predicates)
        if nouns and self.has_noun_predicates:
            chosen = rng.choice(["has{}", "has{}", "has{}", "^is{}Of", "^{}Of"]).format(camel_case(nouns[0]))
        elif chosen == "@":
            chosen = self.whereabouts.format(camel_case(target.name))
        is_turned, chosen = chosen.startswith("^"), chosen.lstrip("^")
        predicate = self._spelt(chosen[0].lower() + chosen[1:])
        forth, back = f"[{predicate}]", f"^[{predicate}]"
        if self.is_typed and how_many in "*?" and not is_turned and rng.random() < 0.12:
            second = self._spelt(f"{target.name.replace(' ', '_')}Entry")
            predicate, forth, back = f"{predicate}/{second}", f"{forth}/[{second}]", f"^[{second}]/{back}"
        if is_turned:
            forth, back = back, forth
        for one, other in self._pairs(source, target, how_many):
            ends = ((source, one), (target, other))
            self.facts.append((ends[is_turned], predicate, ends[not is_turned]))
        way = Way(source, target, forth, how_many in "1!", nouns, phrases)
        if how_many == "=":
            tie(way, Way(target, source, forth, False, nouns, phrases))
        else:
            tie(way, Way(target, source, back, how_many == "!", back_nouns, back_phrases))

    def _pairs(self, source: Kind, target: Kind, how_many: str) -> Iterator[tuple[str, str]]:
        rng = self.rng
        weights = [rng.random() ** 2 + 0.02 for _ in target.members]
        for one in source.members:
            if how_many == "!":
                own = [s[1] for s, _, o in self.facts if s[0] is target and o == (source, one)]
                yield one, rng.choice(own or target.members)
                continue
            size = {"1": 1, "*": rng.randint(1, 4)}.get(how_many, rng.randint(0, 3))
            for other in dict.fromkeys(rng.choices(target.members, weights, k=size)):
                if source is not target or one != other:
                    yield one, other
                    yield from [(other, one)] * (how_many == "=")


def _without(measure: Measure, adjectives: set[str]) -> Measure:
    more, less = ([word for word in own if word not in adjectives] for own in (measure.more, measure.less))
    return replace(measure, more=more, less=less)
