"""A table with the words for it, and the parts that each column can sensibly play in a question."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from denota.language.question import name_words, stem
from denota.synthesis.tables.english import plural
from denota.synthesis.tables.senses import SENSES
from denota.synthesis.tables.written import ColumnWords, WrittenTable
from denota.tables.fields import Field
from denota.tables.reading import read_table
from denota.tables.table import Kind
from denota.tables.world import TableWorld


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())})s?\b")


_NEVER_SUMMED = _any_of(
    """price rate ratio percent percentage pct % average avg mean median age score rating temperature height
    index per level grade rank gpa speed density bmi pressure humidity satisfaction star share max min maximum
    minimum highest lowest length width depth tenure experience expectancy mpg probability concentration
    elevation altitude size weight margin position cumulative limit high low ph"""
)
_ADDS_UP = _any_of(
    """sale revenue amount quantity unit profit spend spending expense cost total count donation goal click
    impression visit visitor view download sold hour budget payment turnover vote case death passenger
    attendance ticket conversion rainfall emission production win medal tip fee refund"""
)
_HEAD_COUNT = _any_of("sold num number count unit")
_JUDGED_BY_MEAN = _any_of("rating score satisfaction rate gpa star")
_NO_QUANTITY = _any_of("latitude longitude zip postcode code id phone rank ranking jersey")
_CALENDAR = re.compile(r"(month|day|week|quarter|hour|weekday|year|period|round|floor)( of .*| number)?")
_NO_EVENT = _any_of("birth born dob birthday birthdate last next due expiry expiration renewal deadline")
_NAME_TAIL = re.compile(r" (id|number|no|name|code|reference|ref|title|#)$")
_VAGUE_ADJECTIVES = {"highest", "lowest", "most", "least", "greatest", "fewest"}
_YES, _NO = {"yes", "y", "true", "t", "1"}, {"no", "n", "false", "f", "0"}


def stems(text: str) -> set[str]:
    return {stem(word) for word in name_words(text)}


def spelt_out(header: str) -> str:
    """A header as it would be said, without its unit."""
    return " ".join(name_words(re.sub(r"\(.*?\)|\[.*?\]", "", header))) or header


@dataclass(eq=False)
class Subject:
    """A column that questions can be about."""

    field: Field
    atom: str
    words: ColumnWords

    @cached_property
    def cells(self) -> list[str | None]:
        if not self.is_text:
            return [
                None if number != number else self.field.say(number) for number in self.field.numbers.tolist()
            ]
        return self.field.labels(np.arange(len(self.field.sources[0].cells)))

    @cached_property
    def values(self) -> list[str]:
        return [*dict.fromkeys(filter(None, self.cells))]

    @cached_property
    def repeats(self) -> float:
        """How many rows a value has on average."""
        return sum(map(bool, self.cells)) / max(len(self.values), 1)

    @cached_property
    def names(self) -> list[str]:
        return [name.lower() for name in (spelt_out(self.field.name), *self.words.nouns)]

    @cached_property
    def title(self) -> str:
        """The header and the leading nouns, in which to look for what kind of thing the column holds."""
        return ", ".join([" ".join(name_words(self.field.name)), *self.words.nouns[:2]]).lower()

    @cached_property
    def things(self) -> set[str]:
        """What the values are or stand for: an order number stands for an order."""
        return {plural(_NAME_TAIL.sub("", name)) for name in self.names}

    @cached_property
    def flag(self) -> tuple[str, str] | None:
        """The values for yes and no, if the column has just these."""
        yes, no = ([value for value in self.values if value.lower() in side] for side in (_YES, _NO))
        return (yes[0], no[0]) if len(self.values) == 2 and yes and no else None

    @property
    def is_text(self) -> bool:
        return self.field.kind is Kind.TEXT

    def literal(self, value: str) -> str:
        return json.dumps(value, ensure_ascii=False) if self.is_text else value


class Topic:
    def __init__(self, written: WrittenTable) -> None:
        self.written = written
        self.world = TableWorld(read_table(written.path))
        schema = self.world.schema
        described = {header.lower(): words for header, words in written.columns.items()}
        self.columns = {
            header: Subject(
                field, schema.constants[field].text, described.get(header, ColumnWords([], [], [], []))
            )
            for header, (field, *_) in schema.views.items()
        }
        self.subjects = [column for column in self.columns.values() if column.words.nouns and column.values]
        self.predicates = [
            (column, value, phrases)
            for (header, said), phrases in written.predicates.items()
            if phrases and (column := self.columns.get(header.lower()))
            for value in column.values
            if value.lower() == said.lower()
        ]

    @cached_property
    def row_nouns(self) -> list[str]:
        """Those that count rows: not "order" where order numbers repeat, nor "sale" beside a Sales column."""
        taken = {
            thing
            for column in self.columns.values()
            if column.repeats > 1 or _is_quantity(column)
            for thing in column.things
        }
        return [noun for noun in self.written.row_nouns if plural(noun.lower()) not in taken]

    @cached_property
    def uses(self) -> Counter[str]:
        """How many columns each noun, adjective and text value belongs to."""
        return Counter(
            word
            for column in self.columns.values()
            for word in {
                *(plural(name) for name in column.names),
                *column.words.high,
                *column.words.low,
                *(f"={value.lower()}" for value in column.values if column.is_text),
            }
        )

    def vocabulary(self, without: Subject | None = None) -> set[str]:
        """The stem of every word that has to do with this table."""
        texts = [*self.written.row_nouns, self.written.path.stem]
        for column in self.columns.values():
            if column is not without:
                words = column.words
                texts += [column.field.name, *words.nouns, *words.other_headers, *words.high, *words.low]
                texts += column.values[:300] if column.is_text else []
        texts += [
            phrase for column, _, phrases in self.predicates if column is not without for phrase in phrases
        ]
        return stems(" ".join(texts))

    @cached_property
    def known(self) -> set[str]:
        """The vocabulary, and every word of a written question that has an answer."""
        answered = [question for question, program, _ in self.written.questions if "(absent" not in program]
        return self.vocabulary() | stems(" ".join(answered))

    @cached_property
    def roles(self) -> dict[str, list[Subject]]:
        """The columns that can fill each slot of the grammar."""
        roles: dict[str, list[Subject]] = defaultdict(list)
        for column in self.subjects:
            for role in self._roles_of(column):
                roles[role].append(column)
        roles["name"] = self._naming()[:1]
        for sense, (role, pattern) in SENSES.items():
            found = [column for column in roles[role] if any(map(pattern.fullmatch, column.names[:3]))]
            roles[sense] = found if len(found) == 1 else []
        roles["revenue"] = [column for column in roles["revenue"] if not _HEAD_COUNT.search(column.title)]
        events = [column for column in roles["date"] if not _NO_EVENT.search(column.title)]
        roles["when"] = roles["on"] = events[:1]
        plain_years = [column for column in roles["year"] if column.things & {"years", "seasons"}]
        roles["era"] = roles["during"] = roles["when"] or plain_years[:1]
        return roles

    def _naming(self) -> list[Subject]:
        """The columns whose values name the rows, best first."""
        rows = {plural(noun.lower()) for noun in self.written.row_nouns} | {"names", "full names", "titles"}
        found = [
            column
            for column in self.subjects
            if column.repeats < 1.05
            and (column.is_text or column.field.sources[0].is_identifier or column.field.is_period)
            and column.things & rows
        ]
        return sorted(found, key=lambda column: any(map(str.isdigit, column.values[0])))

    def _roles_of(self, column: Subject) -> Iterator[str]:
        field, source, distinct = column.field, column.field.sources[0], len(column.values)
        yield "any"
        if source.cells.null_count:
            yield "gappy"
        if column.flag:
            yield from ("flag", "key")
        elif field.kind is Kind.DATE:
            yield from ("date", "year")
        elif field.is_year:
            yield "year"
        elif column.is_text and source.numbers is None and source.dates is None:
            if max(map(len, column.values)) <= 45 and distinct > 1:
                yield from ("label",) if column.repeats == 1 else ()
                yield from ("cat", "key", "kind") if column.repeats >= 1.3 else ()
            if distinct > 6:
                yield "text"
        elif field.kind is Kind.NUMBER:
            is_quantity = _is_quantity(column)
            is_scale = distinct <= 6 and field.extent[1] <= 10 and not _ADDS_UP.search(column.title)
            if column.repeats >= 2 and distinct > 1 and field.is_whole and (is_scale or not is_quantity):
                yield from ("step", "key")
            if is_quantity and distinct > 2:
                yield from ("num", "qty", *_ways_to_total(column))
        adjectives = column.words.high[2:3] + column.words.low[2:3]
        if adjectives and all(self.uses[word] == 1 and word not in _VAGUE_ADJECTIVES for word in adjectives):
            if field.kind is Kind.DATE or field.is_year:
                yield "aged"
            elif field.kind is Kind.NUMBER and not column.flag:
                yield "adj"


def _is_quantity(column: Subject) -> bool:
    field = column.field
    return (
        field.kind is Kind.NUMBER
        and not (field.is_year or field.sources[0].is_identifier or field.sources[0].mixed_units)
        and not _NO_QUANTITY.search(column.title)
        and not any(name.endswith((" number", " no")) for name in column.names[:2])
        and not _CALENDAR.fullmatch(spelt_out(field.name))
    )


def _ways_to_total(column: Subject) -> Iterator[str]:
    if _NEVER_SUMMED.search(column.title) or column.field.unit == "%":
        yield from ["level"] if _JUDGED_BY_MEAN.search(column.title) else []
    else:
        yield from ("sum", "add") if _ADDS_UP.search(column.title) else ("sum",)
