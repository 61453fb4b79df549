"""Random choices of words for nouns, numbers, amounts and superlatives. No program is built here."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from denota.language.numerals import CARDINALS, plain
from denota.synthesis.graphs.clauses import Clause, be, finite, have, is_sole
from denota.synthesis.graphs.english import degree, plural, verb
from denota.synthesis.graphs.schema import Kind, Measure, Sketch, Way

T = TypeVar("T")

_HIGH = ["highest", "largest", "greatest", "biggest", "highest", "largest", "maximum", "most"]
_LOW = ["lowest", "smallest", "least", "lowest", "smallest", "minimum"]


class Unsuited(Exception):
    """The graph lacks what this kind of phrase needs."""


class Speaker:
    def __init__(self, rng: Random, sketch: Sketch) -> None:
        self.rng, self.sketch = rng, sketch

    def pick(self, options: Sequence[T]) -> T:
        if not options:
            raise Unsuited
        return self.rng.choice(options)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def noun(self, kind: Kind, is_plural: bool) -> str:
        noun = self.pick(kind.nouns)
        return plural(noun) if is_plural else noun

    def number(self, value: float) -> str:
        if value >= 1e6 and self.chance(0.6):
            return f"{plain(value / 1e6)} million"
        if value.is_integer() and 1 < value < 10 and self.chance(0.5):
            return [*CARDINALS][int(value)]
        return f"{int(value):,}" if value.is_integer() and self.chance(0.4) else plain(value)

    def being(self, words: str, is_plural: bool, is_past: bool = False) -> Clause:
        main = f"{be(is_plural, is_past)} {words}"
        return Clause(self.pick([words, words, f"that {main}"]), main)

    def having(self, words: str, is_plural: bool) -> Clause:
        main = f"{have(is_plural)} {words}"
        return Clause(self.pick([f"with {words}", f"with {words}", f"that {main}"]), main)

    def doing(self, phrase: str, words: str, is_plural: bool, is_past: bool = False) -> Clause:
        main = f"{finite(phrase, is_plural, is_past)} {words}"
        return Clause(
            f"that {main}" if is_past or self.chance(0.6) else f"{verb(phrase, 'ing')} {words}", main
        )

    def quantified(self, way: Way, amount: str, is_plural: bool) -> tuple[Clause, bool]:
        """`has the most songs`, or `stops at no stations`; and whether that names the targets' class."""
        noun = self.noun(way.target, True)
        options = [
            (self.having(f"{amount} {plural(own)}", is_plural), own == way.target.name) for own in way.nouns
        ]
        options += [(self.having(f"{amount} {noun}", is_plural), True)] * 3 * is_sole(way)
        for phrase in way.phrases:
            main = f"{finite(phrase, is_plural, self.chance(0.3))} {amount} {noun}"
            reduced = phrase[3:] if phrase.startswith("be ") else verb(phrase, "ing")
            options.append((Clause(self.pick([f"that {main}", f"{reduced} {amount} {noun}"]), main), True))
        for phrase in way.back.phrases[:2]:
            doing = phrase[3:] if phrase.startswith("be ") else verb(phrase, "ing")
            options.append(
                (
                    self.having(
                        f"{amount} {noun} {doing} {'them' if is_plural or way.source.is_agent else 'it'}",
                        is_plural,
                    ),
                    True,
                )
            )
        clause, names_class = self.pick(options)
        return clause, names_class and self.sketch.is_typed and not way.target.role

    def superlatives(self, measure: Measure, is_max: bool, things: str) -> tuple[list[str], list[str]]:
        noun, top = self.pick(measure.nouns), self.pick(_HIGH if is_max else _LOW)
        quantity = f"the {top} {noun}"
        if measure.event:
            quantity = f"the {'latest' if is_max else 'earliest'} {noun}"
        elif measure.unit and self.chance(0.5):
            quantity = f"the {'most' if is_max else self.pick(['fewest', 'least'])} {measure.unit}"
        forms = [f"the {things} {self.having(quantity, False).modifier}"]
        asked = [f"{things} has {quantity}"] * 2
        if adjectives := measure.more if is_max else measure.less:
            best = degree(self.pick(adjectives), True)
            forms += [f"the {best} {things}"] * 2
            asked.append(f"{things} is {self.pick(['the ', 'the ', ''])}{best}")
        if not measure.event and self.chance(0.2):
            size = self.pick(["largest", "biggest", "top"] if is_max else ["smallest", "lowest"])
            forms = [f"the {size} {things} {self.pick(['by', 'by', 'in', 'in terms of'])} {noun}"]
        if measure.event:
            when = self.pick(["last", "most recently"]) if is_max else "first"
            asked.append(f"{things} was {measure.event} {when}")
            asked += [f"{things} {verb(phrase, 'past')} {when}" for phrase in measure.verbs]
        else:
            asked += [
                f"{things} {verb(phrase, 's')} the {'most' if is_max else 'least'}"
                for phrase in measure.verbs
            ]
        return forms, asked
