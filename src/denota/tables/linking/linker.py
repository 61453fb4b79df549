"""Puts the items for one question together: columns, mentions, and words that match nothing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import partial

import numpy as np

from denota.language.aliases import Aliases
from denota.language.question import Question, name_words, stem
from denota.language.world import Context, Item
from denota.tables.fields import MEASURE, Field
from denota.tables.linking import mentions as combine
from denota.tables.linking.ages import BIRTH
from denota.tables.linking.cells import sign_after
from denota.tables.linking.columns import profiles
from denota.tables.linking.conditions import conditions, qualifiers
from denota.tables.linking.exemptions import Exemption, numbers_in_headers, reads_a_column, takes_one_amount
from denota.tables.linking.headers import Headers
from denota.tables.linking.mentions import Mention
from denota.tables.linking.objections import objection
from denota.tables.linking.opposites import opposite_words
from denota.tables.linking.signals import Feature, Link
from denota.tables.linking.spoken import ValueLinker
from denota.tables.linking.unknowns import grammar_for, unknown_items
from denota.tables.linking.unspoken import UnspokenValues
from denota.tables.literals import FRAGMENT, Texts, constant, opposites
from denota.tables.operators import TABLE
from denota.tables.operators.types import QUANTITY
from denota.tables.schema import Schema
from denota.tables.table import Kind

_FILE_ORDER_CUES = {
    "listed", "list", "row", "rows", "table", "chart", "file", "top", "bottom", "above", "below", "entry",
}  # fmt: skip
_FRAGMENT = re.compile(
    r"""(?<!\w)["“'‘](?P<quoted>[^"”]+?)["”'’](?!\w)"""
    r"""|\b(?:(?:start|begin|beginn|began|end)(?:s|ed|ing)? (?:with|in)"""
    r"""|contain(?:s|ing)?|letter|word|substring)"""
    r"""(?: (?:the|an?)(?= \S))?(?: (?:letters?|word|substring|text|string|digit))?"""
    r""" (?!(?:the|letters?) )(?P<bare>[\w@.-]*\w)(?: or (?P<other>\w)\b)?""",
    re.IGNORECASE,
)


class Linker:
    def __init__(self, schema: Schema, aliases: Mapping[str, str]) -> None:
        self.schema = schema
        self._aliases = Aliases(aliases, self._spoken)
        self._profiles = profiles(schema)
        self._headers = Headers([field.name for field in schema.columns])
        self._title = {
            stem(word) for word in name_words(schema.table.name.partition(".")[0]) if word.isalpha()
        }
        self._cues = frozenset().union(*(operator.cues for operator in TABLE.operators.values()))
        self._values = ValueLinker(schema, self._cues)
        self._grammar = grammar_for(schema.fields, self._cues)
        self._is_dated = any(f.kind is Kind.DATE and not BIRTH.search(f.name) for f in schema.columns)
        self._unspoken = UnspokenValues(self._profiles)

    def link(self, question: Question, today: date) -> Context:
        question, notes = self._aliases.apply(question)
        columns = self._column_items(question)
        headers = _named_by_word(columns, 0.5)
        names_an_amount = any(
            QUANTITY in columns[field].types and not field.view
            for fields in headers.values()
            for field in fields
        )
        spoken, unmet = self._values.spoken(
            question, today, headers, _named_by_word(columns, 0.3), names_an_amount
        )
        ordered = [mention for mention in spoken if not isinstance(mention.literal, Texts)]
        mentions = [
            *spoken,
            *combine.ranges(ordered, question),
            *combine.lists(spoken, question),
            *self._values.numbers.unspoken(),
        ]
        values = self._value_items(mentions, columns)
        items = [
            *self._built_ins(question),
            *columns.values(),
            *values,
            *self._unspoken.items(question, values, columns),
            *_text_items(question),
            *_opposite_items(question, columns),
        ]
        items += unknown_items(question, items, self._grammar, {each.phrase: each.reason for each in unmet})
        # "Open" may be a status, though a column is `Opened`.
        named = {
            word
            for word, fields in headers.items()
            if not all(_is_only_a_participle(question.words[word], field) for field in fields)
        } | {*items[0].explains}
        stated = conditions(question, spoken, named, self._cues)
        stated += [
            (word,) for word in question.places if sign_after(word, question) and (word,) not in stated
        ]
        narrowing = [*qualifiers(question, items, named)]
        exemptions = [
            *numbers_in_headers(stated, spoken, self.schema.columns),
            *(Exemption(each.words, takes_one_amount, each.reason) for each in unmet if each.may_be_a_row),
            *(Exemption(each.words, reads_a_column) for each in narrowing if each.may_be_a_column),
        ]
        stated += [*(each.words for each in unmet), *(each.words for each in narrowing)]
        exempt = {each.words for each in exemptions}
        stated = [words for words in stated if words not in exempt]
        return Context(question, items, stated, notes, partial(objection, question, items, exemptions))

    def _spoken(self, meant: str) -> str:
        return " ".join(name_words(meant)) if meant.lower() in self.schema.views else meant

    def _built_ins(self, question: Question) -> Iterator[Item]:
        rows = Item(self.schema.all_rows, "", [Feature.ALL_ROWS])
        rows.link(
            [
                word
                for word, root in enumerate(question.stems)
                if root in self._title and question.is_content(word)
            ],
            Link.TABLE_NAME,
            0.5,
        )
        yield rows
        yield Item(self.schema.constants[MEASURE], "", [Feature.MEASURE])
        # Where rows have dates, "first" goes by date, so that shuffling the file changes nothing.
        if not self._is_dated or not _FILE_ORDER_CUES.isdisjoint(question.words[1:]):
            yield Item(self.schema.constants[self.schema.position], "", [Feature.POSITION])

    def _column_items(self, question: Question) -> dict[Field, Item]:
        matches = {
            self.schema.columns[column]: match for column, match in self._headers.match(question).items()
        }
        merits = {
            own: (sum(strength for _, _, strength in match.links), match.share)
            for own, match in matches.items()
        }
        best: dict[int, tuple[float, float]] = {}
        for own, match in matches.items():
            for word, _, _ in match.links:
                best[word] = max(best.get(word, (0, 0)), merits[own])
        items: dict[Field, Item] = {}
        for profile in self._profiles:
            if not profile.field.view:
                own = profile.field
            item = items[profile.field] = Item(
                self.schema.constants[profile.field], profile.phrase, profile.features, items.get(own)
            )
            item.sample = profile.sample
            if own in matches:
                links, share = matches[own]
                for word, kind, strength in links:
                    item.link([word], kind, strength)
                if share >= 0.5:
                    item.features.append(
                        Feature.WHOLE_HEADER_SAID if share >= 1 else Feature.HALF_HEADER_SAID
                    )
                if any(best[word] == merits[own] for word, _, _ in links):
                    item.features.append(Feature.BEST_HEADER)
            if profile.field.view and (named := stem(profile.field.view.partition("_")[0])) in question.stems:
                item.link([question.stems.index(named)], Link.HEADER_WORD, 0.6)
        return items

    def _value_items(self, mentions: Sequence[Mention], columns: Mapping[Field, Item]) -> list[Item]:
        items: dict[object, Item] = {}
        for mention in mentions:
            literal = mention.literal
            assert literal.suits is not None
            if not mention.words and literal in (other.literal for other in mentions if other.words):
                continue
            parent = columns.get(next(iter(literal.suits))) if len(literal.suits) == 1 else None
            # Two parts of one name are one item; a number said twice is two.
            key = literal if isinstance(literal, Texts) else (literal, mention.words)
            item = items.setdefault(key, Item(constant(literal), "", mention.features, parent))
            item.link(mention.words, mention.link, mention.strength)
            item.note = item.note or mention.note
            if mention.only_as:
                item.types = frozenset({mention.only_as})
            if isinstance(literal, Texts):
                assert parent
                parent.link(
                    mention.words, Link.HOLDS_CELL if mention.link is Link.NAMES_CELL else Link.HOLDS_WORDS
                )
                if Feature.ALL_DIFFERENT in parent.features and len(literal.cells) == 1:
                    item.features.append(Feature.ONE_ROW)
                elif Feature.ONE_VALUE in parent.features:
                    item.features.append(Feature.EVERY_ROW)
            elif mention.words:
                low, high = literal.spans[0]
                for field in literal.suits - {MEASURE}:
                    if low <= field.extent[1] and high >= field.extent[0]:
                        columns[field].link(mention.words, Link.SPANS_NUMBER)
                        if field.distinct[np.searchsorted(field.distinct, low)] <= high:
                            columns[field].link(mention.words, Link.HOLDS_NUMBER)
        return [*items.values()]


def _named_by_word(columns: Mapping[Field, Item], least: float) -> dict[int, set[Field]]:
    named: dict[int, set[Field]] = defaultdict(set)
    for field, item in columns.items():
        for word, strength in item.explains.items():
            if strength >= least:
                named[word].add(field)
    return named


def _is_only_a_participle(word: str, field: Field) -> bool:
    return field.sources[0].kind is Kind.DATE and not {word + "ed", word + "d"}.isdisjoint(
        name_words(field.sources[0].name)
    )


def _text_items(question: Question) -> Iterator[Item]:
    for match in _FRAGMENT.finditer(question.text):
        for group in (name for name, text in match.groupdict("").items() if text.strip()):
            item = Item(constant(Texts((match[group],))), "", [Feature.FRAGMENT])
            item.types = frozenset({FRAGMENT})
            item.link(question.words_in(*match.span(group)), Link.NAMES_TEXT, 0.9)
            yield item


def _opposite_items(question: Question, columns: Mapping[Field, Item]) -> Iterator[Item]:
    named = [field for field, item in columns.items() if max(item.explains.values(), default=0) >= 0.5]
    for pair in opposite_words(question, [*columns], named):
        item = Item(opposites(*pair), "", [Feature.OPPOSITES])
        item.link([question.words.index(word) for word in pair], Link.NAMES_TEXT, 0.9)
        yield item
