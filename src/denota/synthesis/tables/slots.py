"""What fills a phrasing's slots. `{cat.value}` is the method `value` of a column in the role `cat`."""

import json
import re
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np

from denota.language.numerals import plain
from denota.language.question import STOP_WORDS
from denota.synthesis.tables.english import plural, rounded, say_number
from denota.synthesis.tables.strangers import Stranger
from denota.synthesis.tables.topic import Subject, Topic, spelt_out, stems
from denota.tables.fields import Floats
from denota.tables.linking.columns import is_fraction
from denota.tables.literals import words_of

Option = TypeVar("Option")

_PREPOSITIONS = {
    "region city country state county town district borough neighbou?rhood continent zone area": "in in from",
    "department category division class ward league sector industry segment group genre team": "in in for",
    "store branch site location warehouse school hospital office plant venue station airport": "at at from",
    "channel platform method source carrier": "via through for",
    "supplier vendor brand manufacturer publisher": "from by for",
    "rep salesperson author artist agent driver technician director teacher": "by for",
}
_PEOPLE = re.compile(
    "employee|person|customer|student|player|patient|rep|salesperson|manager|member|donor|driver|agent|"
    "author|artist|client|doctor|teacher|worker|athlete|guest|runner|owner|volunteer|candidate|technician|"
    "respondent|participant|passenger|applicant|pupil|user|subscriber|legislator|staff member|resident|tenant"
)
_COUNTED = re.compile(
    r"\b(unit|point|mile|kilometre|guest|item|hour|day|minute|night|seat|sale|goal|click|visit|view|vote|case|"
    r"death|passenger|piece|year|calorie|step|star|bedroom|bathroom|impression|earning|win|employee|student)$"
)
_CURRENCIES = set("$€£¥₹")
_SORTS = re.compile(
    r"\b(type|kind|role|job|title|position|occupation|species|breed|sex|gender|make|profession)\b"
)
_SEXES = dict.fromkeys(("f", "female", "woman", "women"), "women females")
_SEXES |= dict.fromkeys(("m", "male", "man", "men"), "men males")
_NEEDS_ITS_COLUMN = re.compile(
    r"yes|no|true|false|other|none|unknown|low|medium|high|good|fair|poor|average|normal|all|total|.*\d.*|..?"
)


class Unfit(Exception):
    """A phrasing asks for something that this table does not have."""


class Filled(NamedTuple):
    said: str
    written: str = ""
    """As a program has it."""
    absent: str = ""
    """What is said that the table lacks."""


def pick(options: Sequence[Option], random: Random) -> Option:
    if not options:
        raise Unfit
    return random.choice(options)


def is_person(noun: str) -> bool:
    return bool(_PEOPLE.fullmatch(noun))


def threshold(numbers: Floats, random: Random) -> float:
    """A round number from the midst of these."""
    number = pick(numbers[~np.isnan(numbers)].tolist(), random)
    are_close = bool(np.nanmin(numbers) > 0.6 * np.nanmax(numbers))
    return float(rounded(number, random.choice([1, 2, 2]) + are_close))


class Filler:
    """One column in one question. Values come from one row, so that conditions can hold together."""

    def __init__(
        self, column: Subject, topic: Topic, row: int, random: Random, stranger: Stranger | None
    ) -> None:
        self.column, self._topic, self._row, self._random = column, topic, row, random
        self._stranger = stranger
        self._style = random.randrange(1000)
        self._filled: dict[str, Filled] = {}

    def fill(self, form: str) -> Filled:
        if form not in self._filled:
            self._filled[form] = getattr(self, form)()
        return self._filled[form]

    def _pick(self, options: Sequence[Option]) -> Option:
        return pick(options, self._random)

    def _nouns(self, column: Subject) -> list[str]:
        nouns = [noun for noun in column.words.nouns if self._topic.uses[plural(noun.lower())] == 1]
        if column not in self._topic.roles["qty"]:
            return nouns
        # A column of numbers is called by what it counts: "total guests", not "total guest".
        return [
            plural(noun) if _COUNTED.search(noun) or plural(noun) in column.names else noun for noun in nouns
        ]

    def _noun(self, column: Subject) -> str:
        header, nouns, chance = spelt_out(column.field.name), self._nouns(column), self._random.random()
        is_plain = stems(header) <= stems(" ".join(column.words.nouns))
        if len(header) < 30 and (not nouns or chance < (0.35 if is_plain else 0.1)):
            return column.field.name if chance < 0.06 or self._topic.uses[plural(header)] > 1 else header
        return self._pick(nouns[:1] + nouns)

    def noun(self) -> Filled:
        if self._stranger and self._stranger.noun:
            return Filled(self._stranger.noun, self.column.atom, self._stranger.noun)
        return Filled(self._noun(self.column), self.column.atom)

    def s(self) -> Filled:
        said, _, absent = self.fill("noun")
        return Filled(plural(said), absent=absent and plural(said))

    def things(self) -> Filled:
        """What the column counts, as after "how many"."""
        names = [spelt_out(self.column.field.name), *self._nouns(self.column)]
        counted = [name.removeprefix("number of ") for name in names]
        fit = [
            name
            for name in counted
            if re.fullmatch(r"(?!sales|earnings|takings)\w{2,}[^sui]s( \w+(ed|ld))?", name)
        ]
        return Filled(self._pick(fit if self.column.field.is_whole and not self.column.field.unit else []))

    def who(self) -> Filled:
        return Filled(self._pick(["who"] if any(map(is_person, self.column.words.nouns)) else []))

    def at(self) -> Filled:
        for nouns, words in _PREPOSITIONS.items():
            if re.search(rf"\b({nouns.replace(' ', '|')})\b", self.column.title):
                return Filled(self._pick(words.split()))
        return Filled("for")

    def place(self) -> Filled:
        """A preposition with more meaning than "for"."""
        return Filled(self._pick([word for word in [self.fill("at").said] if word != "for"]))

    def _value(self, value: str) -> Filled:
        return Filled(value.replace("_", " "), self.column.literal(value))

    def value(self) -> Filled:
        if self._stranger:
            value = self._pick(self._stranger.values)
            return Filled(value, self.column.literal(self.column.values[0]), value)
        return self._value(self.column.cells[self._row] or self._pick(self.column.values))

    def _another(self, *forms: str) -> Filled:
        taken = [self.fill(form).written for form in forms]
        return self._value(
            self._pick([v for v in self.column.values[:60] if self.column.literal(v) not in taken])
        )

    def value2(self) -> Filled:
        return self._another("value")

    def value3(self) -> Filled:
        return self._another("value", "value2")

    def _alone(self, form: str) -> Filled:
        """A value that needs no column's name to be understood."""
        value = self.fill(form)
        said = value.said.lower()
        is_row_name = self.column in self._topic.roles["name"] and not said.isdigit()
        if self._topic.uses[f"={said}"] > 1 or (_NEEDS_ITS_COLUMN.fullmatch(said) and not is_row_name):
            raise Unfit
        return value

    def bare(self) -> Filled:
        return self._alone("value")

    def bare2(self) -> Filled:
        return self._alone("value2")

    def bare3(self) -> Filled:
        return self._alone("value3")

    def folk(self) -> Filled:
        """A value as a plural noun for its rows, as in "how many nurses"."""
        self._pick(_SORTS.findall(self.column.title))
        said, written, absent = self.fill("value")
        if said.lower() in _SEXES and re.search("sex|gender", self.column.title):
            is_human = any(map(is_person, self._topic.written.row_nouns))
            return Filled(self._pick(_SEXES[said.lower()].split()[not is_human :]), written)
        noun = self._pick(re.findall(r"^.*(?<!ed|al|ng|ic|ly|le|ve|us)$", self.fill("bare").said))
        noun = plural(noun.lower() if noun.istitle() and self._style % 3 else noun)
        return Filled(noun, written, absent and noun)

    def thing(self) -> Filled:
        """A value that is bought or sold, in the plural."""
        said, written, absent = self.fill("bare")
        noun = plural(said.lower() if self._style % 2 else said)
        return Filled(noun, written, absent and noun)

    def part(self) -> Filled:
        """A value by one word that only it has, as a person is by a first name."""
        said, written, absent = self.fill("bare")
        word = self._pick(re.findall(r"\b[A-Z][a-z]{3,}\b", said) if " " in said and not absent else [])
        return Filled(self._pick([word] * (self._holding(word) == 1)), written)

    def mention(self) -> Filled:
        """A word that several values have in them."""
        word = self._pick(re.findall(r"\b[A-Za-z]{4,}\b", self._pick(self.column.values)))
        is_fit = (
            self._holding(word) > 1
            and not self._topic.uses[f"={word.lower()}"]
            and word.lower() not in STOP_WORDS
        )
        return Filled(self._pick([word] * is_fit), f'~"{word.lower()}"')

    def _holding(self, word: str) -> int:
        return sum(word.lower() in words_of(value) for value in self.column.values)

    def money(self) -> Filled:
        """A sum of money that needs no column's name, since the table has only one such column."""
        priced = [column for column in self._topic.roles["qty"] if column.field.unit in _CURRENCIES]
        said, written, _ = self._pick([self.fill("limit")] * (priced == [self.column]))
        return Filled(self.column.field.unit * said[0].isdigit() + said.removesuffix(" dollars"), written)

    def yes(self) -> Filled:
        return self._value(self._pick(self.column.flag[:1] if self.column.flag else []))

    def event(self) -> Filled:
        """A flag's noun, as it stands before "rate"."""
        nouns = [re.sub(" (status|flag)$", "", noun) for noun in self._nouns(self.column)[:2]]
        return Filled(
            self._pick([noun for noun in nouns if re.fullmatch(r"\w+(ion|al|ance|urn|ault|ure)", noun)])
        )

    def _fragment(self, text: str) -> Filled:
        self._pick(re.findall(r"^\w+$", text))
        return Filled(
            self._pick(["{}", "{}", '"{}"', "'{}'"]).format(text), json.dumps(text, ensure_ascii=False)
        )

    def start(self) -> Filled:
        cell = self._pick(self.column.values)
        return self._fragment(self._pick([cell[:1], cell[:1], cell[:3], cell.split()[0]]))

    def end(self) -> Filled:
        cell = self._pick(self.column.values)
        return self._fragment(self._pick([cell[-1:], cell[-3:], cell.split()[-1]]))

    def word(self) -> Filled:
        return self._fragment(self._pick(re.findall(r"[A-Za-z]{4,}", self._pick(self.column.values))))

    def _amount(self, number: float) -> Filled:
        if is_fraction(self.column.field) and re.search(
            "rate|percent|share|discount|margin", self.column.title
        ):
            return Filled(plain(number * 100) + "%" if self._style % 4 else plain(number), plain(number))
        return Filled(say_number(number, self.column.field.unit, self._random), plain(number))

    def limit(self) -> Filled:
        return self._amount(threshold(self.column.field.numbers, self._random))

    def higher(self) -> Filled:
        low, numbers = float(self.fill("limit").written), self.column.field.numbers
        high = threshold(numbers[numbers > low], self._random)
        return self._amount(self._pick([high] * (high > low)))

    def exact(self) -> Filled:
        return self._amount(float(self.column.cells[self._row] or self._pick(self.column.values)))

    def _adjective(self, forms: list[str], degree: int) -> Filled:
        return Filled(self._pick(forms[degree : degree + 1] if len(forms) == 3 else []))

    def high(self) -> Filled:
        return self._adjective(self.column.words.high, 0)

    def high_er(self) -> Filled:
        return self._adjective(self.column.words.high, 1)

    def high_est(self) -> Filled:
        return self._adjective(self.column.words.high, 2)

    def low_er(self) -> Filled:
        return self._adjective(self.column.words.low, 1)

    def low_est(self) -> Filled:
        return self._adjective(self.column.words.low, 2)

    def _partner(self, columns: Sequence[Subject]) -> Filled:
        other = self._pick([column for column in columns if column is not self.column])
        return Filled(self._noun(other), other.atom)

    def _on_the_same_scale(self) -> list[Subject]:
        own, summed = self.column.field, self._topic.roles["sum"]
        return [
            other
            for other in self._topic.roles["qty"]
            if other.field.unit == own.unit
            and (other in summed) == (self.column in summed)
            and own.extent[1] / 2.5 <= other.field.extent[1] <= own.extent[1] * 2.5
            and (own.unit or stems(other.title) & stems(self.column.title) - {"per", "of", "unit", "month"})
        ]

    def like(self) -> Filled:
        return self._partner(self._on_the_same_scale())

    def lesser(self) -> Filled:
        """A like column that is never the greater, so that the gap between the two has no sign."""
        own = self.column.field.numbers
        return self._partner([c for c in self._on_the_same_scale() if not (c.field.numbers > own).any()])

    def per(self) -> Filled:
        """Another column that adds up, in the singular."""
        said, written, _ = self._partner(self._topic.roles["add"])
        return Filled(re.sub(r"(?<=[^sue])s\b|(?<=[^il]e)s\b", "", said.removeprefix("number of ")), written)

    def price(self) -> Filled:
        self._pick(re.findall(r"quantity|units|stock|hours", self.column.title))
        return self._partner(
            [c for c in self._topic.roles["qty"] if re.search("price|unit cost|hourly", c.title)]
        )

    def later(self) -> Filled:
        own = self.column.field.numbers
        return self._partner([c for c in self._topic.roles["date"] if (c.field.numbers > own).mean() > 0.4])
