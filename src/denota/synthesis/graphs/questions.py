"""Whole questions, each with its program."""

from collections.abc import Callable

from denota.language.terms import Call, Term
from denota.synthesis.graphs import wordlists
from denota.synthesis.graphs.clauses import Phrase, be, finite, inverted, is_sole, tie_clause
from denota.synthesis.graphs.descriptions import Describer
from denota.synthesis.graphs.english import degree, indefinite, plural
from denota.synthesis.graphs.schema import Kind, Way
from denota.synthesis.graphs.speaking import Unsuited

Asked = tuple[Term, str]

_REQUESTS, _ASKING = [*wordlists.lines("requests"), "", "", ""], wordlists.lines("asking")


class Asker(Describer):
    def forms(self) -> dict[Callable[[Kind, int], Asked], float]:
        return {
            self.listing: 30, self.value: 19, self.target: 19, self.superlative: 17, self.how_many: 12,
            self.most: 5, self.total: 4, self.alike: 4, self.whether: 3, self.apart: 1.2, self.contest: 2,
            self.of_class: 4, self.holder: 4, self.number_owned: 2, self.best_owned: 2,
        }  # fmt: skip

    def ask(self) -> Asked:
        """Raise `Unsuited` or `Undefined` if the draw does not suit the graph."""
        self.mentioned.clear()
        weights = self.forms()
        (form,) = self.rng.choices([*weights], [*weights.values()])
        (depth,) = self.rng.choices([0, 1, 2, 3], [63, 30, 6, 1])
        kinds = [kind for kind in self.sketch.kinds if len(kind.members) > 1]
        (kind,) = self.rng.choices(kinds, [1 + len(kind.ways) + len(kind.measures) for kind in kinds])
        return form(kind, depth)

    def _which(self) -> str:
        return self.pick(["which", "what"])

    def _what_is(self, phrase: Phrase, is_person: bool = False) -> str:
        if is_person and self.chance(0.7):
            return f"who {be(phrase.is_plural, self.chance(0.2))} {phrase.text}"
        opening = self.pick(["what are"] * 4 + ["list", "give me"] if phrase.is_plural else _ASKING)
        return phrase.text.removeprefix("the ") if self.chance(0.04) else f"{opening} {phrase.text}"

    def listing(self, kind: Kind, depth: int) -> Asked:
        is_plural = self.chance(0.75)
        conditions = self.pick([0] * 3 + [1] * 17 + [2] * 7 + [3] * 2)
        is_plural = is_plural or not conditions
        is_modified = conditions < 2 and self.chance(0.15 if conditions else 0.7)
        group = self.group(kind, depth * (conditions < 3), conditions, is_plural, is_modified=is_modified)
        if not group.clauses:
            term = group.term if isinstance(group.term, Call) else self.call("members", group.term)
            forms = [f"{self.pick(_REQUESTS)} {group.noun}", f"{self._which()} {group.noun} are there"]
            return term, self.pick(forms)
        if is_plural and self.chance(0.4):
            return group.term, f"{self.pick(_REQUESTS)} {group.text}"
        *words, last = group.asked.split()
        if last in ("in", "on", "through", "at", "to", "for") and self.chance(0.3):
            return group.term, f"{last} {self._which()} {' '.join(words)}"
        return group.term, f"{self._which()} {group.asked}"

    def value(self, kind: Kind, depth: int) -> Asked:
        measure, owner = self.pick(kind.measures), self.other(kind, depth)
        noun = self.pick(measure.nouns)
        noun = plural(noun) if owner.is_plural and self.chance(0.6) else noun
        forms = [self._what_is(Phrase(owner.term, f"the {noun} of {owner.text}", owner.is_plural))] * 4
        if not depth:
            forms += [self.pick([f"what is {owner.text}'s {noun}", f"what {noun} does {owner.text} have"])]
        if measure.event:
            when = self.pick(["when", "when", "in what year", "what year"])
            forms += [f"{when} {be(owner.is_plural, True)} {owner.text} {measure.event}"] * 5
            forms += [f"{when} {inverted(phrase, owner, True)}" for phrase in measure.verbs] * 2
        else:
            adjectives = [word for word in measure.more if " " not in word]
            forms += [
                f"how {word} {be(owner.is_plural)} {owner.text}"
                for word in adjectives[:1] * 2 + adjectives[-1:]
            ]
            forms += [question.format(owner.text) for question in measure.questions]
        return self.call("hop", owner.term, f"[{measure.predicate}]"), self.pick(forms)

    def target(self, kind: Kind, depth: int) -> Asked:
        return self.along(self.pick(kind.ways), depth)

    def along(self, way: Way, depth: int) -> Asked:
        if way.nouns and self.chance(0.4 if way.phrases or way.back.phrases else 1):
            phrase = self.owned(way, depth)
            return phrase.term, self._what_is(phrase, way.target.is_person)
        owner, is_past = self.other(way.source, depth), self.chance(0.3)
        what = "who" if way.target.is_person or (way.target.is_agent and self.chance(0.8)) else "what"
        forms = [f"{what} {inverted(phrase, owner, is_past)}" for phrase in way.phrases]
        forms += [f"{what} {finite(phrase, False, is_past)} {owner.text}" for phrase in way.back.phrases]
        forms += [f"{what} {be(owner.is_plural)} {owner.text} the {noun} of" for noun in way.back.nouns[:1]]
        if way.target.is_place:
            places = [phrase[:-3] for phrase in way.phrases if phrase.endswith((" in", " at"))]
            forms += [f"where {inverted(f'{phrase} ', owner, is_past)}" for phrase in places] * 3
        term = self.call("hop", owner.term, way.atom)
        if len(term.value.classes) > 1:  # the question would have to say which class it means
            raise Unsuited
        return term, self.pick(forms)

    def superlative(self, kind: Kind, depth: int) -> Asked:
        term, forms, asked = self.extreme(kind, depth)
        if self.chance(0.4):
            return term, f"{self._which()} {self.pick(asked)}"
        opening = "the name of " * self.chance(0.06)
        return term, self._what_is(Phrase(term, opening + self.pick(forms)), kind.is_person and not opening)

    def how_many(self, kind: Kind, depth: int) -> Asked:
        group = self.group(kind, depth, self.pick([0] * 3 + [1] * 12 + [2] * 4 + [3]))
        forms = [
            f"how many {group.text} are there",
            f"{self.pick(['what is the number of', 'count the', 'number of'])} {group.text}",
        ]
        if group.clauses:
            modifiers = group.text.removeprefix(group.noun)
            forms += [f"how many {group.asked}"] * 5 + [f"how many {group.noun} are there{modifiers}"] * 2
        return self.call("count", group.term), self.pick(forms)

    def number_owned(self, kind: Kind, depth: int) -> Asked:
        way = self.pick([way for way in kind.ways if way.nouns and not way.to_one])
        owner, nouns = self.one(kind, depth), plural(self.pick(way.nouns))
        forms = [f"how many {nouns} does {owner.text} have"] * 3 + [f"number of {nouns} of {owner.text}"]
        return self.call("count", self.call("hop", owner.term, way.atom)), self.pick(forms)

    def best_owned(self, kind: Kind, depth: int) -> Asked:
        way = self.pick([way for way in kind.ways if way.nouns and way.target.measures])
        owner = self.other(kind, max(depth, way.to_one))
        measure, is_max = self.pick(way.target.measures), self.chance(0.6)
        best = degree(self.pick(measure.more if is_max else measure.less), True)
        owned = self.call("hop", owner.term, way.atom)
        term = self.call("argmax" if is_max else "argmin", owned, f"[{measure.predicate}]")
        return term, self._what_is(Phrase(term, f"the {best} {self.pick(way.nouns)} of {owner.text}"))

    def holder(self, kind: Kind, depth: int) -> Asked:
        """Which thing has some extreme member of another class."""
        way = self.pick([way for way in kind.ways if is_sole(way) and not way.to_one and way.target.measures])
        best, forms, _ = self.extreme(way.target, 0)
        term = self.call("hop", best, way.back.atom)
        if self.sketch.is_typed:
            term = self.call("filter", self.every(kind, ""), way.atom, best)
        noun = self.noun(kind, False)
        if depth and kind.measures:
            measure = self.pick(kind.measures)
            text = f"the {self.pick(measure.nouns)} of the {noun} with {self.pick(forms)}"
            return self.call("hop", term, f"[{measure.predicate}]"), self._what_is(Phrase(term, text))
        return term, f"{self._which()} {noun} has {self.pick(forms)}"

    def most(self, kind: Kind, depth: int) -> Asked:
        term, group, clause = self.most_tied(kind, self.chance(0.2))
        if self.chance(0.7):
            return term, f"{self._which()} {group.text} {clause.main}"
        return term, self._what_is(Phrase(term, f"the {group.text} {clause.modifier}"), kind.is_person)

    def total(self, kind: Kind, depth: int) -> Asked:
        measure = self.pick([measure for measure in kind.measures if not measure.event])
        atom, noun = f"[{measure.predicate}]", self.pick(measure.nouns)
        group = self.group(kind, min(depth, 1), self.pick([0, 1, 1]), by=atom)
        things = self.pick(["the ", "all ", "all the ", ""]) + group.text
        if self.chance(0.45):
            text = f"the {self.pick(['average', 'average', 'mean'])} {noun} of {things}"
            return self.call("mean", group.term, atom), f"{self.pick(_ASKING)} {text}"
        forms = [f"the {word} {noun} of {things}" for word in ("total", "total", "combined", "overall")]
        forms += [
            f"the sum of the {plural(noun)} of {things}",
            f"the {noun} of {things} {self.pick(['together', 'in total'])}",
        ]
        return self.call("sum", group.term, atom), f"{self.pick(_ASKING)} {self.pick(forms)}"

    def alike(self, kind: Kind, depth: int) -> Asked:
        way = self.pick([way for way in kind.ways if not way.back.to_one and way.target is not kind])
        thing, things = self.entity(kind), self.noun(kind, True)
        noun = self.pick([*way.nouns, way.target.name])
        term = self.call("peers", thing.term, way.atom)
        mains = [f"have the same {noun} as", f"share {indefinite(noun)} with", f"share {plural(noun)} with"]
        main = self.pick(
            mains + [f"{finite(phrase, True)} the same {way.target.name} as" for phrase in way.phrases]
        )
        if depth and (onward := [other for other in kind.ways if other.nouns and other is not way]):
            last = self.pick(onward)
            text = f"the {plural(self.pick(last.nouns))} of {things} that {main} {thing.text}"
            return self.call("hop", term, last.atom), self._what_is(
                Phrase(term, text, True), last.target.is_person
            )
        if self.chance(0.2):
            return self.call("count", term), f"how many {things} {main} {thing.text}"
        return term, f"{self._which()} {self.pick(['', 'other '])}{things} {main} {thing.text}"

    def whether(self, kind: Kind, depth: int) -> Asked:
        way, thing = self.pick(kind.ways), self.entity(kind)
        reached = self.call("hop", thing.term, way.atom)
        true = [name for name in self.world.answer(reached) if name in way.target.members]
        other = self.entity(way.target, true if self.chance(0.5) else ())
        forms = [f"{inverted(phrase, thing, self.chance(0.3))} {other.text}" for phrase in way.phrases]
        forms += [f"is {other.text} the {noun} of {thing.text}" for noun in way.nouns[:1]]
        return self.call("includes", reached, other.term), self.pick(forms)

    def apart(self, kind: Kind, depth: int) -> Asked:
        group = self.group(kind, 0, 1, plainly=True)
        assert isinstance(group.term, Call)
        left_out = self.entity(kind, [name for name in self.world.answer(group.term) if name in kind.members])
        aside = f"{self.pick(['other than', 'besides', 'apart from', 'except', 'excluding'])} {left_out.text}"
        forms = [f"{self._which()} {group.asked}, {aside}", f"{aside}, {self._which()} {group.asked}"]
        return self.call("except", group.term, left_out.term), self.pick(forms)

    def contest(self, kind: Kind, depth: int) -> Asked:
        measure = self.pick([measure for measure in kind.measures if not measure.event])
        first, second, is_max = self.entity(kind), self.entity(kind), self.chance(0.6)
        more = self.pick(["higher", "greater", "larger"] if is_max else ["lower", "smaller"])
        pair = self.call("either", first.term, second.term)
        term = self.call("argmax" if is_max else "argmin", pair, f"[{measure.predicate}]")
        forms = [f"has the {more} {self.pick(measure.nouns)}"]
        forms += [f"is {degree(word, False)}" for word in (measure.more if is_max else measure.less)]
        forms += [f"{finite(phrase, False)} {'more' if is_max else 'less'}" for phrase in measure.verbs]
        return (
            term,
            f"{'who' if kind.is_person else 'which'} {self.pick(forms)}, {first.text} or {second.text}",
        )

    def of_class(self, kind: Kind, depth: int) -> Asked:
        """About whichever of some namesakes is of a class."""
        shared = [name for name in kind.members if len(self.world.bind(f'"{name}"').value.nodes) > 1]
        name, called = self.pick(shared), self.pick(["named", "called"])
        term = self.call("of_type", f'"{name}"', self.every(kind, ""))
        if self.chance(0.3):
            return self.call("count", term), f"how many {plural(kind.name)} {be(True)} {called} {name}"
        way = self.pick(kind.ways).back
        clause = tie_clause(self.rng, way, Phrase(term, f"{indefinite(kind.name)} {called} {name}"), True)
        found = self.call("filter", self.every(way.source, ""), way.atom, term)
        return found, f"{self._which()} {self.noun(way.source, True)} {clause.main}"
