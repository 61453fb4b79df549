"""Noun phrases, each built together with the term that it denotes."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from denota.graphs.operators import GRAPH
from denota.graphs.world import GraphWorld
from denota.language.numerals import plain
from denota.language.terms import Call, Term
from denota.synthesis.graphs.clauses import Clause, Phrase, is_sole, tie_clause
from denota.synthesis.graphs.english import degree, indefinite, plural
from denota.synthesis.graphs.schema import Kind, Sketch, Way
from denota.synthesis.graphs.sketches import iri
from denota.synthesis.graphs.speaking import Speaker

_COMPARISONS = {
    "above": ["over", "above", "more than", "greater than", "higher than"],
    "below": ["under", "below", "less than", "lower than"],
    "at_least": ["at least"],
    "at_most": ["at most", "up to"],
    "equal": ["exactly", ""],
}
_TIMES = {"above": "after", "below": "before", "at_least": "since", "equal": "in"}


class Group(NamedTuple):
    """Members of a class that meet some conditions."""

    term: Term
    noun: str
    clauses: Sequence[Clause]

    @property
    def text(self) -> str:
        return " ".join([self.noun, *self._joined(self.clauses)])

    @property
    def asked(self) -> str:
        """With its last condition as the main verb, to follow `which`."""
        *others, last = self.clauses
        is_parallel = not any(clause.is_inverted for clause in self.clauses[-2:])
        if others and is_parallel and others[-1].modifier.startswith(("that ", "who ")):
            return " ".join([self.noun, *self._joined(others[:-1]), others[-1].main, "and", last.main])
        return " ".join([self.noun, *self._joined(others), last.main])

    @staticmethod
    def _joined(clauses: Sequence[Clause]) -> list[str]:
        texts = [clause.modifier for clause in clauses]
        openings = [text.split()[0] for text in texts]
        return [
            f"and {text}" if own in openings[:n] else text
            for n, (text, own) in enumerate(zip(texts, openings, strict=True))
        ]


def _sorting_ways(kind: Kind) -> list[Way]:
    """Ties whose target can stand before the noun, those to a few categories more often than the rest."""
    ways = [way for way in kind.ways if is_sole(way) and not way.back.to_one]
    ways = [way for way in ways if 1 < len(way.target.members) < len(kind.members)]
    return ways + 2 * [way for way in ways if len(way.target.members) < 10]


class Describer(Speaker):
    def __init__(self, rng: Random, sketch: Sketch, world: GraphWorld) -> None:
        super().__init__(rng, sketch)
        self.world = world
        self.mentioned: list[str] = []
        """The names used since this was last cleared."""

    def call(self, name: str, *arguments: Term | str) -> Call:
        return GRAPH.operators[name](*(self.world.bind(a) if isinstance(a, str) else a for a in arguments))

    def every(self, kind: Kind, relation: str) -> Term:
        """Without classes, things are known by a relation that they have."""
        if self.sketch.is_typed:
            return self.world.bind(f"class:{kind.role or f'[{kind.class_name}]'}")
        return self.call("holders", relation)

    def tied_to(self, kind: Kind, way: Way, other: Term) -> Call:
        """The class is part of the program only if the question names it and the graph has it."""
        if self.sketch.is_typed and not kind.role and not kind.is_unnamed:
            return self.call("filter", self.every(kind, ""), way.atom, other)
        return self.call("hop", other, way.back.atom)

    def entity(self, kind: Kind, among: Sequence[str] = ()) -> Phrase:
        name = self.pick([member for member in among or kind.members if member not in self.mentioned])
        self.mentioned.append(name)
        term = self.world.bind('"' + name + '"')
        is_shared = len(term.value.nodes) > 1
        if is_shared:
            term = self.world.bind(iri(kind, name))
        if self.chance(0.45 if is_shared else 0.12):
            forms = ["the {1} {0}", "{1} {0}", "the {1} called {0}", "the {1} named {0}"]
            name = self.pick(forms + ["the {0} {1}", "the {1} of {0}"] * 3 * kind.is_place).format(
                name, kind.name
            )
        elif kind.is_place and self.chance(0.1):
            name = f"the {name}"
        return Phrase(term, name)

    def one(self, kind: Kind, depth: int) -> Phrase:
        """A single thing: by name, as an extreme, or as something's own."""
        if depth <= 0 or len(kind.members) == 1:
            return self.entity(kind)
        draw = self.rng.random()
        if draw < 0.55 and kind.measures:
            term, forms, _ = self.extreme(kind, depth - 1)
            return Phrase(term, self.pick(forms))
        if draw < 0.68:
            term, group, clause = self.most_tied(kind, 0)
            return Phrase(term, f"the {group.text} {clause.modifier}")
        if draw < 0.88 and (ways := [way.back for way in kind.ways if way.back.to_one and way.back.nouns]):
            return self.owned(self.pick(ways), depth - 1)
        group = self.group(kind, depth - 1, 1, is_plural=False, plainly=True)
        return Phrase(group.term, f"the {group.text}")

    def owned(self, way: Way, depth: int) -> Phrase:
        owner = self.other(way.source, depth)
        is_plural = owner.is_plural or not way.to_one
        noun = plural(self.pick(way.nouns)) if is_plural else self.pick(way.nouns)
        is_possessive = not depth and self.chance(0.2)
        text = (
            f"{owner.text}'s {noun}"
            if is_possessive
            else f"the {noun} {self.pick(['of'] * 7 + ['for', 'in'])} {owner.text}"
        )
        return Phrase(self.call("hop", owner.term, way.atom), text, is_plural)

    def other(self, kind: Kind, depth: int) -> Phrase:
        if depth <= 0 or self.chance(0.55) or len(kind.members) == 1:
            return self.one(kind, depth)
        is_plural = self.chance(0.8)
        is_modified = self.chance(0.15)
        group = self.group(kind, depth - 1, not is_modified, is_plural, is_modified=is_modified)
        text = self.pick(["the ", ""]) + group.text if is_plural else indefinite(group.text)
        return Phrase(group.term, text, is_plural)

    def group(
        self,
        kind: Kind,
        depth: int,
        conditions: int,
        is_plural: bool = True,
        plainly: bool = False,
        by: str = "",
        is_modified: bool = False,
    ) -> Group:
        """`by` is the relation that stands for the class, where there are no classes and no conditions."""
        term: Term | None = None
        clauses: list[Clause] = []
        noun, ways = self.noun(kind, is_plural), [*kind.ways]
        is_plural = is_plural and not kind.is_unnamed
        if is_modified or (
            not plainly and not kind.is_unnamed and not depth and _sorting_ways(kind) and self.chance(0.14)
        ):
            term, name = self._modified(kind, ways)
            noun = f"{name} {noun}"
        if is_plural and self.chance(0.02):
            noun = f"{self.pick(['different', 'distinct', 'individual', 'various', 'unique'])} {noun}"
        for _ in range(conditions):
            draw = 1.0 if plainly else self.rng.random()
            if draw < (0.3 if clauses else 0.14) and kind.measures:
                term, clause = self._compared(kind, term, is_plural)
            elif draw > 0.95 and not plainly:
                term, clause = self._tallied(kind, term, is_plural)
            else:
                term, clause = self._tied(kind, ways, term, 0 if clauses else depth, is_plural, plainly)
            clauses.append(clause)
        return Group(term or self.every(kind, by or self.pick(kind.ways).atom), noun, clauses)

    def _modified(self, kind: Kind, ways: list[Way]) -> tuple[Term, str]:
        """A name to stand before the noun, as in `jazz albums`. Its tie is taken out of `ways`."""
        way = self.pick(_sorting_ways(kind))
        ways.remove(way)
        term, name = self.entity(way.target).term, self.mentioned[-1]
        if not way.target.is_person and self.chance(0.65):
            name = self.mentioned[-1] = name.lower()
        return self.tied_to(kind, way, term), name

    def _tied(
        self, kind: Kind, ways: list[Way], term: Term | None, depth: int, is_plural: bool, plainly: bool
    ) -> tuple[Term, Clause]:
        """A tie to one thing is taken out of `ways`, since a second condition on it would be idle."""
        way = self.pick([way for way in ways for _ in range(1 if way.back.to_one else 3)])
        if way.to_one:
            ways.remove(way)
        if term is not None and not depth:  # a value that some of them have, so that the answer is not empty
            reached = self.call("hop", term, way.atom)
            other = self.entity(
                way.target, [n for n in self.world.answer(reached) if n in way.target.members]
            )
        else:
            other = self.other(way.target, depth)
        if not depth and not plainly and self.chance(0.04):
            second = self.entity(way.target)
            other = Phrase(self.call("either", other.term, second.term), f"{other.text} or {second.text}")
        is_negated = not plainly and self.chance(0.08)
        if term is None and not is_negated:
            term = self.tied_to(kind, way, other.term)
        else:
            name = "filter_not" if is_negated else "filter"
            term = self.call(name, term or self.every(kind, way.atom), way.atom, other.term)
        is_named = not isinstance(other.term, Call)
        if is_named and not (way.to_one or is_negated or plainly) and self.chance(0.13):
            also = self.world.answer(self.call("hop", term, way.atom))
            second = self.entity(way.target, [name for name in also if name in way.target.members])
            form = self.pick(
                ["both {} and {}", "both {} and {}", "{} and {}", "{} as well as {}", "{} but not {}"]
            )
            term = self.call("filter_not" if "not" in form else "filter", term, way.atom, second.term)
            other = Phrase(term, form.format(other.text, second.text), "and" in form)
        return term, tie_clause(self.rng, way, other, is_plural, is_negated)

    def _compared(self, kind: Kind, term: Term | None, is_plural: bool) -> tuple[Term, Clause]:
        measure = self.pick(kind.measures)
        atom, noun = f"[{measure.predicate}]", self.pick(measure.nouns)
        term = term or self.every(kind, atom)
        name = self.pick(["above", "above", "above", "below", "below", "at_least", "at_most", "equal"])
        adjectives = {"above": measure.more, "below": measure.less}.get(name, ())
        if name in ("above", "below") and self.chance(0.3):
            other = self.one(kind, self.chance(0.25))
            if measure.verbs and self.chance(0.6):
                than = _TIMES[name] if measure.event else "more than" if name == "above" else "less than"
                clause = self.doing(
                    self.pick(measure.verbs), f"{than} {other.text}", is_plural, bool(measure.event)
                )
                return self.call(name, term, atom, other.term), clause
            if adjectives and self.chance(0.7):
                words = f"{degree(self.pick(adjectives), False)} than {other.text}"
                return self.call(name, term, atom, other.term), self.being(words, is_plural)
            more = self.pick(["higher", "greater", "larger"] if name == "above" else ["lower", "smaller"])
            words = f"a {more} {noun} than {other.text}"
            return self.call(name, term, atom, other.term), self.having(words, is_plural)
        value = self.pick(self.world.answer(self.call("hop", term, atom)))
        if measure.event:
            name = name if name in _TIMES else "equal"
            time = f"{value[:3]}0s" if name == "equal" and self.chance(0.4) else value[:4]
            call, words = self.call(name, term, atom, time), f"{_TIMES[name]} {'the ' * ('s' in time)}{time}"
            if measure.verbs and self.chance(0.35):
                return call, self.doing(self.pick(measure.verbs), words, is_plural, is_past=True)
            return call, self.being(f"{measure.event} {words}", is_plural, is_past=True)
        limit = plain(float(value if name == "equal" else f"{float(value):.1e}"))
        said = self.number(float(limit)) if name != "equal" else limit
        if name == "at_most" and self.chance(0.5):
            low = plain(float(f"{float(limit) / 4:.0e}"))
            between = self.call(name, self.call("at_least", term, atom, low), atom, limit)
            return between, self.having(f"{indefinite(noun)} between {low} and {said}", is_plural)
        call, sign = self.call(name, term, atom, limit), self.pick(_COMPARISONS[name])
        amount = f"{said} {self.pick(measure.units)}" if measure.units and self.chance(0.45) else said
        if measure.verbs and not sign.startswith(("greater", "higher", "lower")) and self.chance(0.55):
            return call, self.doing(self.pick(measure.verbs), f"{sign} {amount}", is_plural)
        if adjectives and self.chance(0.4):
            return call, self.being(f"{degree(self.pick(adjectives), False)} than {amount}", is_plural)
        if measure.unit and self.chance(0.6):
            return call, self.having(f"{sign} {said} {measure.unit}", is_plural)
        clause = self.having(
            f"{indefinite(noun)} {'of ' * (name[0] in 'ae' and name != 'above')}{sign} {amount}", is_plural
        )
        return call, clause._replace(modifier=f"whose {noun} is {sign} {said}") if self.chance(
            0.3
        ) else clause

    def _tallied(self, kind: Kind, term: Term | None, is_plural: bool) -> tuple[Term, Clause]:
        way = self.pick([way for way in kind.ways if not way.to_one])
        term = term or self.every(kind, self.pick(kind.ways).atom)
        if self.chance(0.35) and len(self.world.bind(way.atom).value.target_classes) < 2:
            name, words = self.pick(
                [("more_than", "more than"), ("no_fewer_than", "at least"), ("fewer_than", "fewer than")]
            )
            limit = self.rng.randint(2, 4)
            clause, _ = self.quantified(way, f"{words} {self.number(float(limit))}", is_plural)
            return self.call(name, term, way.atom, str(limit)), clause
        is_negated = self.chance(0.6)
        clause, names_class = self.quantified(
            way, "no" if is_negated else self.pick(["any", "some", ""]), is_plural
        )
        if names_class and way.target is not kind:
            return self.call(
                "filter_not" if is_negated else "filter", term, way.atom, self.every(way.target, "")
            ), clause
        return self.call("lacking" if is_negated else "having", term, way.atom), clause

    def extreme(self, kind: Kind, depth: int) -> tuple[Term, list[str], list[str]]:
        """The term, noun phrases for it, and the ways to ask for it after `which`."""
        measure, is_max = self.pick(kind.measures), self.chance(0.6)
        atom = f"[{measure.predicate}]"
        group = self.group(kind, depth, self.pick([0, 1, 1] if not depth else [1]), is_plural=False, by=atom)
        forms, asked = self.superlatives(measure, is_max, group.text)
        return self.call("argmax" if is_max else "argmin", group.term, atom), forms, asked

    def most_tied(self, kind: Kind, conditions: int) -> tuple[Term, Group, Clause]:
        way, is_most = self.pick([way for way in kind.ways if not way.to_one]), self.chance(0.75)
        group = self.group(kind, 0, conditions, is_plural=False, plainly=True, by=way.atom)
        amounts = ["most"] * 5 + ["largest number of", "highest number of", "greatest number of"]
        amount = self.pick(amounts if is_most else ["fewest", "fewest", "least", "smallest number of"])
        clause, names_class = self.quantified(way, f"the {amount}", False)
        name = "most" if is_most else "fewest"
        if names_class:
            return self.call(f"{name}_of", group.term, way.atom, self.every(way.target, "")), group, clause
        return self.call(name, group.term, way.atom), group, clause
