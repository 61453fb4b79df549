"""Writes a question and its program together, from left to right, so that conditions keep their order."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

import numpy as np

from denota.language.numerals import ORDINALS, plain
from denota.language.programs import parse
from denota.synthesis.tables.date_slots import DateFiller
from denota.synthesis.tables.english import plural, say_count, say_number, tidy
from denota.synthesis.tables.phrasebook import HOLE, Meaning, phrasebook
from denota.synthesis.tables.senses import SENSES
from denota.synthesis.tables.slots import Filled, Filler, Unfit, is_person, pick, threshold
from denota.synthesis.tables.strangers import Stranger, Strangers
from denota.synthesis.tables.topic import Subject, Topic
from denota.tables.literals import Number, ordinal
from denota.tables.operators import TABLE

MAX_CONDITIONS = 4

_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_PART = re.compile(r"<(\w+)>|\{([a-z]+\d?)(?:\.(\w+))?\}")
# Any phrasing may come to stand in mid-sentence.
_CAPITAL = re.compile(r"^(<mark>)?[A-Z](?=[a-z])")
_DATED = {"date", "year", "when", "on", "era", "during", "born", "hired"}
# A question may narrow by a date and also group or sort by it, so these roles leave their column free.
_SHARING = {"when", "era"}
_FOREIGN_COLUMNS = dict.fromkeys(("num", "qty", "sum", "add", "level", "any"), "number") | dict.fromkeys(
    ("cat", "key", "kind", "label"), "text"
)
_NTH = {value: word for word, value in ORDINALS.items()}


@dataclass
class _Scope:
    """What one condition, or the question around its conditions, has settled so far."""

    settings: dict[str, str] = field(default_factory=dict)
    fillers: dict[str, Filler] = field(default_factory=dict)
    others: dict[tuple[str, str], Filled] = field(default_factory=dict)


@dataclass(frozen=True)
class _Progress:
    conditions: tuple[str, ...] = ()
    mark: int = 0
    """How many conditions came before `<mark>`."""
    taken: tuple[Subject, ...] = ()
    absent: str = ""
    is_reserved: bool = False


class Draft:
    """One attempt at a question. With `strangers`, it tries to ask for something that the table lacks."""

    def __init__(
        self, topic: Topic, random: Random, with_reserved: bool, strangers: Strangers | None = None
    ) -> None:
        self._topic, self._random, self._strangers = topic, random, strangers
        self._rules = phrasebook(with_reserved)
        self._row = random.randrange(len(topic.world.table))
        self._row_noun = random.choice(topic.row_nouns[:1] + topic.row_nouns or ["row", "record", "entry"])
        self.progress = _Progress()

    def write(self) -> tuple[str, str]:
        """The question and its program. Raises `Unfit` at a dead end."""
        scope = _Scope()
        is_unrelated = self._strangers and self._random.random() < 0.15
        question = tidy(self._rule("unrelated" if is_unrelated else "question", scope))
        if self._strangers:
            return (
                question,
                f"(absent {json.dumps(pick([*filter(None, [self.progress.absent])], self._random))})",
            )
        return question, self._program("{program}", scope)

    def _rule(self, name: str, scope: _Scope) -> str:
        if name == "mark":
            self.progress = replace(self.progress, mark=len(self.progress.conditions))
            return ""
        if name == "either":
            *earlier, first, second = self.progress.conditions
            self.progress = replace(self.progress, conditions=(*earlier, f"(either {first} {second})"))
            return ""
        meanings, before = self._topic_rule(name), self.progress
        tries = 6 if meanings[0].condition else 2
        for meaning in self._random.choices(meanings, [meaning.weight for meaning in meanings], k=tries):
            trial = _Scope() if meaning.condition else _Scope(*(dict(part) for part in vars(scope).values()))
            try:
                said = self._meaning(meaning, trial)
            except Unfit:
                self.progress = before
                continue
            if not meaning.condition:
                vars(scope).update(vars(trial))
            return said
        raise Unfit

    def _topic_rule(self, name: str) -> list[Meaning]:
        """The rule's meanings, less those for kinds of column that the table lacks."""
        roles = self._topic.roles
        found = [meaning for meaning in self._rules[name] if all(roles[sense] for sense in meaning.senses)]
        pick(found, self._random)
        return found

    def _meaning(self, meaning: Meaning, scope: _Scope) -> str:
        (phrasing,) = self._random.choices(meaning.phrasings, meaning.weights)
        if phrasing in meaning.reserved:
            self.progress = replace(self.progress, is_reserved=True)
        scope.settings.update(meaning.settings)
        while "[" in phrasing:
            phrasing = _CHOICE.sub(lambda match: self._random.choice(match[1].split("|")), phrasing)
        phrasing = _CAPITAL.sub(lambda match: match[0].lower(), phrasing)
        said = _PART.sub(lambda part: self._say(part, scope), phrasing)
        if meaning.condition:
            conditions = (*self.progress.conditions, self._program(meaning.condition, scope))
            if len(conditions) > MAX_CONDITIONS:
                raise Unfit
            self.progress = replace(self.progress, conditions=conditions)
        else:
            # A column that only the program names must be there too.
            for part in _PART.finditer(" ".join(meaning.settings.values())):
                if part[2] in ("name", *_DATED, *SENSES):
                    self._fill(part[2], part[3], scope)
        return said

    def _say(self, part: re.Match[str], scope: _Scope) -> str:
        if part[1]:
            return self._rule(part[1], scope)
        filled = self._fill(part[2], part[3], scope)
        if filled.absent and not self.progress.absent:
            self.progress = replace(self.progress, absent=filled.absent)
        return filled.said

    def _program(self, template: str, scope: _Scope) -> str:
        def write(part: re.Match[str]) -> str:
            name, form = part[2], part[3]
            conditions, mark = self.progress.conditions, self.progress.mark
            if name == "whole":
                return _narrowed(conditions[:mark])
            if name == "rows":
                inserted = [self._program(scope.settings[form], scope)] if form else []
                return _narrowed([*conditions[:mark], *inserted, *conditions[mark:]])
            if name in scope.settings:
                return self._program(scope.settings[name], scope)
            return self._fill(name, form, scope).written

        return _PART.sub(write, template)

    def _fill(self, name: str, form: str | None, scope: _Scope) -> Filled:
        if special := getattr(self, f"_slot_{name}", None):
            key = (name, form or "")
            if key not in scope.others:
                scope.others[key] = special(form, scope)
            return scope.others[key]
        if name not in scope.fillers:
            role = name.rstrip("23")
            is_shared = role in _SHARING or role == "name"
            free = [c for c in self._topic.roles[role] if is_shared or c not in self.progress.taken]
            column = pick(free, self._random)
            if role not in _SHARING:
                self._take(column)
            row = self._row if self._random.random() < 0.9 else self._random.randrange(len(column.cells))
            kind = DateFiller if role in _DATED else Filler
            scope.fillers[name] = kind(column, self._topic, row, self._random, self._stranger(role, column))
        return scope.fillers[name].fill(form or "noun")

    def _take(self, column: Subject) -> None:
        self.progress = replace(self.progress, taken=(*self.progress.taken, column))

    def _stranger(self, role: str, column: Subject) -> Stranger | None:
        if not self._strangers or self.progress.absent or self._random.random() < 0.4:
            return None
        if role in ("cat", "label", "name") and self._random.random() < 0.85:
            return self._strangers.value(column, self._topic.known, self._random)
        if role in _FOREIGN_COLUMNS and self._random.random() < 0.6:
            return self._strangers.column(_FOREIGN_COLUMNS[role], self._topic.known, self._random)
        return None

    def _slot_row(self, form: str | None, scope: _Scope) -> Filled:
        if form == "who":
            return Filled(pick(["who"] * is_person(self._row_noun), self._random))
        if form == "that":
            return Filled(
                "who" if is_person(self._row_noun) else self._random.choice(["that", "that", "which"])
            )
        if form in ("named", "listed", "person"):
            # "Which record" does not say what to answer with. The last two forms check, and say nothing.
            pick(
                [noun for noun in self._topic.row_nouns if form != "person" or is_person(noun)], self._random
            )
            return Filled(self._row_noun * (form == "named"))
        return Filled(plural(self._row_noun) if form == "s" else self._row_noun)

    def _slot_k(self, form: str | None, scope: _Scope) -> Filled:
        if form == "th":
            place = self._random.choice([2, 2, 2, 3, 3, 4, 5])
            return Filled(self._random.choice([_NTH[place], _NTH[place], ordinal(place)]), str(place))
        count = self._random.choice([2, 3, 3, 3, 4, 5, 5, 5, 10, 10, self._random.randint(6, 20)])
        return Filled(say_count(count, self._random), str(count))

    def _slot_near(self, form: str, scope: _Scope) -> Filled:
        """A round number near what the setting `form` comes to."""
        result = parse(self._program(scope.settings[form], scope), TABLE, self._topic.world.bind).value
        is_number = isinstance(result, Number)
        number = threshold(
            np.array([result.value, result.value / 2]) if is_number else result.rows.measure, self._random
        )
        return Filled(
            say_number(number, result.unit if is_number else result.rows.grouping.unit, self._random),
            plain(number),
        )

    def _slot_verb(self, form: str | None, scope: _Scope) -> Filled:
        """A verb phrase for a value, as it stands, negated or cut down to an adjective."""
        free = [predicate for predicate in self._topic.predicates if predicate[0] not in self.progress.taken]
        column, value, phrases = pick(free, self._random)
        self._take(column)
        phrase, operator = self._random.choice(phrases), "where"
        if form == "not":
            verb, rest = pick(re.findall(r"^(are|were|have) (?!not|no |never)(.*)", phrase), self._random)
            is_auxiliary = verb != "have" or re.match(r"been|\w+ed\b", rest)
            phrase = (verb if is_auxiliary else "do") + self._random.choice([" not", " not", "n't"])
            phrase = f"{phrase} {'' if is_auxiliary else 'have '}{rest}"
            if column.flag and all(column.cells):
                value = column.flag[value == column.flag[0]]
            else:
                operator = "where_not"
        elif form == "adjective":
            phrase = pick(re.findall(r"^(?:are|were) ([\w-]+[^s])$", phrase), self._random)
        elif form == "reduced":
            phrase = pick(
                re.findall(r"^(?:are|were) ((?:\w+(?:ed|ing)|on|in|at|from|still) .*)", phrase), self._random
            )
        scope.settings["meant"] = f"({operator} {HOLE} {column.literal(value)} {column.atom})"
        return Filled(phrase)

    def _slot_stranger(self, form: str | None, scope: _Scope) -> Filled:
        found = self._strangers and self._strangers.column("row", self._topic.known, self._random)
        if not found:
            raise Unfit
        noun = plural(found.noun) if form == "s" else found.noun
        return Filled(noun, absent=noun)

    def _slot_absent(self, form: str, scope: _Scope) -> Filled:
        word = form.replace("_", " ")
        if not self._strangers or not self._strangers.is_foreign(word, self._topic.known):
            raise Unfit
        return Filled(word, absent=word)


def _narrowed(conditions: Sequence[str]) -> str:
    rows = "all"
    for condition in conditions:
        rows = condition.replace(HOLE, rows)
    return rows
