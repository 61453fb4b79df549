"""Conditions that no value can express: "mid March", "last night", or euros on a table in dollars."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from denota.language.question import Question, name_words, word_before
from denota.tables.fields import Field
from denota.tables.linking.index import WordIndex
from denota.tables.linking.measures import CURRENCIES, base_of, may_measure, unit_of
from denota.tables.linking.mentions import Mention
from denota.tables.linking.signals import Feature, Link
from denota.tables.table import Kind

_VAGUE = re.compile(
    r"\b(?:(?P<always>mid|middle of|around)|(?P<timely>early|late)"
    r"|(?:at|in|near|towards?) the (?P<edge>start|beginning|end) of)[- ](?:the )?$",
    re.IGNORECASE,
)
# In each, the group is the word that a column could still account for, as `Night Of` or `FY` would.
_UNPLACED = re.compile(
    r"\b(?:(?<!the )last (night)|(tonight)|(?P<year>tax|fiscal|financial) year|(business|office) hours)\b",
    re.I,
)
_STATISTIC = (
    r"\b(?:standard (?:deviation|error)s?|st(?:d|and)?\.? ?dev|(?:percent|quart|quint|dec)iles?|correlat\w+"
    r"|(?:moving|rolling|weighted|geometric) (?:average|mean)s?)\b"
)
"""What no operator computes."""
_BEING = {"is", "are", "was", "were", "been", "be"}


class Unmet(NamedTuple):
    words: tuple[int, ...]
    """What a program would have to account for."""
    phrase: tuple[int, ...]
    """What a refusal quotes."""
    reason: str = ""
    """What it says, if not that the phrase is missing."""
    may_be_a_row: bool = False
    """As "the end of March" may be the month's last."""


class UnmetFinder:
    def __init__(self, columns: Sequence[Field], index: WordIndex) -> None:
        numeric = [field for field in columns if field.kind is Kind.NUMBER]
        marks = {word for field in numeric for word in (*name_words(field.name), *field.name, *field.unit)}
        marks.update(field.unit.lower() for field in numeric)
        self._currencies = {CURRENCIES[mark] for mark in marks if mark in CURRENCIES}
        if self._currencies:  # a column may give each row's own
            self._currencies.update(sign for name, sign in CURRENCIES.items() if index.lookup(name))
        self._has_weights = any(base_of(unit_of(f)) == "g" or may_measure(f, "g") for f in numeric)
        self._has_dates = any(field.kind is Kind.DATE for field in columns)
        self._has_years = any(f.is_year or re.search("year|fy", f.name, re.IGNORECASE) for f in columns)
        self._has_spans = sum(field.kind is Kind.DATE for field in columns) > 1

    def currencies(self, question: Question) -> Iterator[Unmet]:
        for place, word in enumerate(question.words) if self._currencies else ():
            if word in CURRENCIES and CURRENCIES[word] not in self._currencies:
                before = word_before(place, question)
                is_code = len(word) == 3 and question.written[place].isupper()
                is_money = (
                    is_code or not word.isalpha() or before == "in" or before[:1].isdigit() or word[-1] == "s"
                )
                if is_money and not (word.startswith("pound") and self._has_weights):
                    yield Unmet((place,), (place,), self._in_other_money(question.written[place]))

    def _in_other_money(self, said: str) -> str:
        return f'No "{said}" in this table, whose amounts are in {" and ".join(sorted(self._currencies))}.'

    def periods(
        self, question: Question, spoken: Sequence[Mention], names_an_amount: bool
    ) -> Iterator[Unmet]:
        """With `names_an_amount`, "at the end of March" may ask for that month's last row."""
        times = [
            mention.words
            for mention in spoken
            if (mention.link is Link.NAMES_DATE and Feature.SUBSTITUTE not in mention.features)
            or Feature.YEAR_LIKE in mention.features
        ]
        for words in {words[0]: words for words in sorted(times, key=len)}.values():
            vague = _VAGUE.search(question.text, 0, question.offsets[words[0]][0])
            if vague and not self._has_another_sense(vague, words[0], question, names_an_amount):
                own = question.words_in(*vague.span(vague.lastgroup or 0))
                yield _undated(own[:1], (*own, *words), question)._replace(may_be_a_row=bool(vague["edge"]))
        for match in _UNPLACED.finditer(question.text) if self._has_dates else ():
            if not (match["year"] and self._has_years):
                own = question.words_in(*match.span(match.lastindex or 0))
                yield _undated(own, question.words_in(*match.span()), question)

    def _has_another_sense(
        self, vague: re.Match[str], period: int, question: Question, names_an_amount: bool
    ) -> bool:
        """As in "were late last month", and "around 2000" of a price."""
        if vague["timely"]:
            is_relative = question.words[period] in ("last", "this", "next", "yesterday", "today")
            return is_relative and (self._has_spans or not _BEING.isdisjoint(question.words[:period]))
        return names_an_amount and (bool(vague["edge"]) or vague["always"].lower() == "around")


def _undated(words: tuple[int, ...], phrase: tuple[int, ...], question: Question) -> Unmet:
    return Unmet(words, phrase, f'It is not clear when "{question.quote(phrase)}" starts and ends. Say when.')


def statistics(question: Question, in_headers: Container[int]) -> Iterator[Unmet]:
    for match in re.finditer(_STATISTIC, question.text, re.IGNORECASE | re.ASCII):
        words = question.words_in(*match.span())
        if words[0] not in in_headers:
            yield Unmet(words[:1], words, f'"{match[0]}" is not among the things that can be computed.')
