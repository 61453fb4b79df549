"""Questions that leave something unsaid: the class asked for, the thing in between, or the verb."""

import re
from collections.abc import Callable
from dataclasses import replace

from denota.language.terms import Call, Term
from denota.synthesis.graphs.clauses import Phrase, finite, inverted, is_sole
from denota.synthesis.graphs.english import degree, plural
from denota.synthesis.graphs.questions import Asked, Asker
from denota.synthesis.graphs.schema import Kind, Way
from denota.synthesis.graphs.speaking import Unsuited


class EverydayAsker(Asker):
    def forms(self) -> dict[Callable[[Kind, int], Asked], float]:
        return super().forms() | {
            self.whoever: 24, self.whoever_most: 9, self.whoever_best: 7, self.skipping: 5, self.spread: 4,
            self.possessed: 5, self.keywords: 5, self.same_class_target: 9,
        }  # fmt: skip

    def _unnamed(self, kind: Kind) -> Kind:
        """The class as `who` or `what` speaks of it, with only the measures that tell it from the rest."""
        if not kind.is_person and self.chance(0.3 if kind.is_agent else 0.75):
            raise Unsuited
        rivals = [k for k in self.sketch.kinds if k.class_name != kind.class_name]
        shared = {m.predicate for k in rivals if k.is_person or not kind.is_person for m in k.measures}
        measures = [measure for measure in kind.measures if measure.predicate not in shared]
        return replace(kind, measures=measures, role="" if kind.class_name else kind.role, is_unnamed=True)

    def _only_of(self, kind: Kind, term: Term) -> Term:
        assert isinstance(term, Call)
        if not set(self.world.answer(term)) <= set(kind.members):
            raise Unsuited
        return term

    def whoever(self, kind: Kind, depth: int) -> Asked:
        group = self.group(self._unnamed(kind), min(depth, 1), self.pick([1, 1, 2]))
        *others, last = group.clauses
        if others and any(clause.is_inverted for clause in group.clauses):
            raise Unsuited
        said = " and ".join(clause.main for clause in group.clauses)
        if re.search(r"\bhave$" if kind.is_person else r"\bha(s|ve)\b", said):
            raise Unsuited  # `what does Ada have` names neither a class nor a relation
        if others and not others[0].modifier.startswith(("that ", "which ", "who ")) and self.chance(0.4):
            said = f"{others[0].modifier} {last.main}"
        elif " not " in last.main and self.chance(0.6):
            said = " but ".join(clause.main for clause in group.clauses)
        return self._only_of(kind, group.term), f"{kind.pronoun} {said}"

    def whoever_most(self, kind: Kind, depth: int) -> Asked:
        term, _, clause = self.most_tied(self._unnamed(kind), 0)
        if not kind.is_agent and clause.main.startswith("has "):
            raise Unsuited
        return self._only_of(kind, term), f"{kind.pronoun} {clause.main}"

    def whoever_best(self, kind: Kind, depth: int) -> Asked:
        unnamed = self._unnamed(kind)
        measure, is_max = self.pick(unnamed.measures), self.chance(0.6)
        atom = f"[{measure.predicate}]"
        group = self.group(unnamed, 0, self.chance(0.3), plainly=True, by=atom)
        if any(clause.modifier.startswith(("that ", "which ", "who ")) for clause in group.clauses):
            raise Unsuited
        _, asked = self.superlatives(measure, is_max, group.text.removeprefix(group.noun))
        term = self.call("argmax" if is_max else "argmin", group.term, atom)
        return self._only_of(kind, term), f"{kind.pronoun} {self.pick(asked)}"

    def same_class_target(self, kind: Kind, depth: int) -> Asked:
        """Within one class only the wording tells the direction, so these need a share of their own."""
        return self.along(self.pick([way for way in kind.ways if way.target is kind]), depth > 1)

    def skipping(self, kind: Kind, depth: int) -> Asked:
        """`what styles does Ada paint`, where paintings have the styles."""
        sorting = self.pick([way for way in kind.ways if way.target.is_category])
        doing = self.pick([way.back for way in kind.ways if way.target.is_agent and way.back.phrases])
        if doing.source is kind or any(way.target is sorting.target for way in doing.source.ways):
            raise Unsuited
        phrase, is_past = self.pick(doing.phrases), self.chance(0.4)
        if self.chance(0.3):
            category = self.entity(sorting.target)
            term = self._two_hops(category, sorting.back, doing.back)
            return term, f"who {finite(phrase, False, is_past)} {category.text}"
        doer = self.entity(doing.source)
        term = self._two_hops(doer, doing, sorting)
        asked = f"{self.noun(sorting.target, True)} {inverted(phrase, doer, is_past)}"
        if self.chance(0.2):
            return self.call("count", term), f"how many {asked}"
        return term, f"{self._which()} {asked}"

    def _two_hops(self, start: Phrase, first: Way, second: Way) -> Call:
        return self.call("hop", self.call("hop", start.term, first.atom), second.atom)

    def spread(self, kind: Kind, depth: int) -> Asked:
        """What a whole group leads to: `how many ports do the ships call at`."""
        way = self.pick([way for way in kind.ways if way.target is not kind and not way.back.to_one])
        group = self.group(kind, 0, min(depth, 1), plainly=True, by=way.atom)
        things = Phrase(group.term, f"{self.pick(['the', 'the', 'our', 'all the'])} {group.text}", True)
        term = self._only_of(way.target, self.call("hop", group.term, way.atom))
        forms = [f"{self.noun(way.target, True)} {inverted(phrase, things)}" for phrase in way.phrases]
        forms += [f"{plural(noun)} do {things.text} have" for noun in way.nouns[:1]]
        if self.chance(0.6):
            return self.call("count", term), f"how many {'different ' * self.chance(0.3)}{self.pick(forms)}"
        return term, f"{self._which()} {self.pick(forms)}"

    def possessed(self, kind: Kind, depth: int) -> Asked:
        way = self.pick([w for w in kind.ways if w.target.is_agent and is_sole(w) and not w.back.to_one])
        owner, measure, is_max = self.entity(way.target), self.pick(kind.measures), self.chance(0.6)
        term, atom = self.tied_to(kind, way, owner.term), f"[{measure.predicate}]"
        theirs = f"{owner.text}'s {self.noun(kind, True)}"
        if self.chance(0.25):
            return term, f"{self.pick(['list', 'show me', 'what are', 'name', 'list all of', ''])} {theirs}"
        if self.chance(0.4):
            kept, clause = self._compared(kind, term, True)
            if self.chance(0.4):
                return self.call("count", kept), f"how many of {theirs} {clause.main}"
            return kept, f"which of {theirs} {clause.main}"
        term = self.call("argmax" if is_max else "argmin", term, atom)
        if self.chance(0.5):
            return term, f"which of {self.pick(self.superlatives(measure, is_max, theirs)[1])}"
        best = degree(self.pick(measure.more if is_max else measure.less), True)
        return term, self._what_is(Phrase(term, f"{owner.text}'s {best} {self.noun(kind, False)}"))

    def keywords(self, kind: Kind, depth: int) -> Asked:
        if self.chance(0.35):
            term, forms, _ = self.extreme(kind, 0)
            return term, self.pick(forms).removeprefix("the ")
        if self.chance(0.25):
            group = self.group(kind, 0, self.pick([0, 1, 1]))
            forms = [f"count {group.text}", f"count of {group.text}", f"total number of {group.text}"]
            return self.call("count", group.term), self.pick(forms)
        thing = self.entity(kind)
        owned = [(f"[{m.predicate}]", m.nouns) for m in kind.measures]
        atom, nouns = self.pick(owned + [(w.atom, w.nouns) for w in kind.ways if w.target is not kind])
        form = self.pick(["{0} {1}", "{0} {1}", "{1} of {0}", "{1} for {0}", "{1} {0}"])
        return self.call("hop", thing.term, atom), form.format(thing.text, self.pick(nouns))
