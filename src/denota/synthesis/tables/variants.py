"""Copies of a table under other headers, and its written questions as they apply to each copy."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from random import Random

import numpy as np

from denota.files import replacing
from denota.language.programs import STRING
from denota.language.question import name_words
from denota.synthesis.tables.english import plural
from denota.synthesis.tables.strangers import Strangers
from denota.synthesis.tables.topic import Subject, Topic, spelt_out, stems
from denota.synthesis.tables.written import WrittenTable

_ATOM = re.compile(rf"{STRING}|\[((?:[^\]\\]|\\.)*)\]")
_STYLES: list[Callable[[list[str]], str]] = [
    "_".join,
    "_".join,
    " ".join,
    "".join,
    ".".join,
    lambda words: " ".join(words).title(),
    lambda words: " ".join(words).capitalize(),
    lambda words: "".join(map(str.capitalize, words)),
    lambda words: words[0] + "".join(map(str.capitalize, words[1:])),
    lambda words: "_".join(words).upper(),
    lambda words: "".join(words).upper(),
]


@dataclass
class Variant:
    original: Topic
    topic: Topic
    atoms: dict[str, str]
    """Each kept column's new atom, by its old header in lower case."""

    def questions(self, strangers: Strangers, random: Random) -> Iterator[tuple[str, str]]:
        """The written questions, some with other values, and unanswerable where their column has gone."""
        for question, program, _ in self.original.written.questions:
            headers = dict.fromkeys(_header(atom) for atom in _ATOM.finditer(program) if atom[1] is not None)
            if not headers.keys() <= self.original.columns.keys():
                continue
            used = [self.original.columns[header] for header in headers]
            lost = [column for column in used if column.field.name.lower() not in self.atoms]
            if lost:
                if len(lost) == 1 and (word := self._word_for(lost[0], question, program, strangers)):
                    yield question, _absent(word)
                continue
            question, program = self._with_other_values(question, program, used, strangers, random)
            yield (
                question,
                _ATOM.sub(lambda atom: atom[0] if atom[1] is None else self.atoms[_header(atom)], program),
            )

    def _word_for(self, column: Subject, question: str, program: str, strangers: Strangers) -> str | None:
        """The word that asks for a lost column, unless what is left could stand in for it."""
        left = self.original.vocabulary(without=column)
        if _can_be_computed(column, self.original):
            return None
        for value in _spoken_values(column, question, program):
            if value.istitle() and left.isdisjoint(stems(value)):
                return value
        for noun in (spelt_out(column.field.name), *column.words.nouns):
            said = re.search(rf"\b({re.escape(noun)}|{re.escape(plural(noun))})\b", question, re.IGNORECASE)
            if said and noun.isalpha() and strangers.is_foreign(noun, left):
                return said[0]
        return None

    def _with_other_values(
        self, question: str, program: str, used: list[Subject], strangers: Strangers, random: Random
    ) -> tuple[str, str]:
        for column in used:
            for value in _spoken_values(column, question, program):
                if self.original.uses[f"={value.lower()}"] > 1 or len(column.values) < 4:
                    continue
                chance = random.random()
                stranger = strangers.value(column, self.original.known, random) if chance < 0.08 else None
                other = stranger.values[0] if stranger else random.choice(column.values)
                is_new = (
                    stems(other).isdisjoint(stems(question)) and self.original.uses[f"={other.lower()}"] < 2
                )
                if chance < 0.7 and is_new and re.fullmatch(r"[\w .&'-]{3,30}", other):
                    said = other.lower() if question.islower() else other
                    question = _whole(value).sub(said, question)
                    if stranger:
                        return question, _absent(other)
                    program = program.replace(column.literal(value), column.literal(other))
        return question, program


def vary(topic: Topic, path: Path, random: Random) -> Variant:
    """Writes a copy at `path`, with its headers changed and perhaps its columns shuffled or one dropped."""
    columns = [*topic.columns.values()]
    spare = [column for column in topic.subjects if column not in topic.roles["name"]]
    if len(spare) > 4 and random.random() < 0.5:
        columns.remove(random.choice(spare))
    if random.random() < 0.5:
        start = random.randrange(2)
        columns[start:] = random.sample(columns[start:], len(columns[start:]))
    headers = _headers(columns, topic, random)
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="") as file:
        cells = (column.field.sources[0].cells.to_pylist() for column in columns)
        csv.writer(file).writerows([headers, *zip(*cells, strict=True)])
    renamed = dict(zip(columns, headers, strict=True))
    written = WrittenTable(
        path,
        topic.written.row_nouns,
        {header: column.words for column, header in renamed.items()},
        {
            (renamed[column], value): phrases
            for column, value, phrases in topic.predicates
            if column in renamed
        },
    )
    copy = Topic(written)
    copy.known = topic.known | copy.vocabulary()
    atoms = {
        column.field.name.lower(): copy.columns[header.lower()].atom
        for column, header in renamed.items()
        if header.lower() in copy.columns
    }
    return Variant(topic, copy, atoms)


def _headers(columns: list[Subject], topic: Topic, random: Random) -> list[str]:
    style = random.choice(_STYLES) if random.random() < 0.7 else None
    headers: list[str] = []
    for column in columns:
        own = column.field.name
        others = {spelt_out(name) for name in (*headers, *(c.field.name for c in topic.columns.values()))}
        free = [header for header in column.words.other_headers if spelt_out(header) not in others]
        header = random.choice(free) if free and random.random() < 0.7 else own
        if style and re.fullmatch(r"[A-Za-z][\w .]{,30}", header):
            header = style(name_words(header))
        headers.append(own if header.lower() in map(str.lower, headers) else header)
    return headers


def _header(atom: re.Match[str]) -> str:
    return re.sub(r"\\(.)", r"\1", atom[1]).lower()


def _absent(word: str) -> str:
    return f"(absent {json.dumps(word, ensure_ascii=False)})"


def _whole(value: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-]){re.escape(value)}(?![\w-])", re.IGNORECASE)


def _spoken_values(column: Subject, question: str, program: str) -> list[str]:
    """The column's values that the program tests for and that the question spells out, just once."""
    tested = re.findall(rf"(?<!~)({STRING})(?=(?: {STRING})*\}}? {re.escape(column.atom)}\))", program)
    return [
        value
        for literal in dict.fromkeys(tested)
        if len(value := literal[1:-1]) > 2
        and value in column.values
        and len(_whole(value).findall(question)) == 1
    ]


def _can_be_computed(column: Subject, topic: Topic) -> bool:
    """Whether it is about the sum, difference, product or ratio of two other columns."""
    others = [other.field.numbers[:20] for other in topic.roles["qty"][:12] if other is not column]
    own = column.field.numbers[:20]
    with np.errstate(all="ignore"):
        return column in topic.roles["qty"] and any(
            np.isclose(own, result, rtol=0.2).mean() > 0.7
            for a, b in permutations(others, 2)
            for result in (a + b, a - b, a * b, a / b, 100 * a / b)
        )
