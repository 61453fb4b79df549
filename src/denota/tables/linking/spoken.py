"""Gathers the values that a question says, from the linkers of each kind."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date

from denota.language.question import Question
from denota.tables.fields import Field
from denota.tables.linking.ages import AgeLinker
from denota.tables.linking.bands import BandLinker
from denota.tables.linking.cells import cell_mentions
from denota.tables.linking.cycles import CycleLinker
from denota.tables.linking.days import DayLinker
from denota.tables.linking.index import WordIndex
from denota.tables.linking.ledgers import LedgerLinker
from denota.tables.linking.mentions import Mention
from denota.tables.linking.numbers import NumberLinker
from denota.tables.linking.periods import PeriodLinker
from denota.tables.linking.respellings import Respellings
from denota.tables.linking.rivals import without_rivals
from denota.tables.linking.short_forms import ShortForms
from denota.tables.linking.siblings import for_siblings
from denota.tables.linking.substitutes import surely_codes
from denota.tables.linking.tenures import TenureLinker
from denota.tables.linking.unmet import Unmet, UnmetFinder, statistics
from denota.tables.schema import Schema
from denota.tables.table import Kind


class ValueLinker:
    def __init__(self, schema: Schema, cues: Collection[str]) -> None:
        texts = [field for field in schema.columns if field.kind is Kind.TEXT]
        self._index, self._respellings, self._cues = WordIndex(texts), Respellings(texts), cues
        self._texts, self._short_forms = texts, ShortForms(texts)
        self.numbers = NumberLinker(schema.fields)
        self._periods, self._cycles = PeriodLinker(schema.fields), CycleLinker(schema.fields)
        self._ages, self._tenures = AgeLinker(schema.columns), TenureLinker(schema.columns)
        self._bands, self._ledger = BandLinker(schema.columns), LedgerLinker(schema.columns)
        self._days, self._unmet = DayLinker(schema.fields), UnmetFinder(schema.columns, self._index)

    def spoken(
        self,
        question: Question,
        today: date,
        headers: Mapping[int, Collection[Field]],
        abbreviated: Mapping[int, Collection[Field]],
        names_an_amount: bool,
    ) -> tuple[list[Mention], list[Unmet]]:
        """`headers` gives the columns that each word names, and `abbreviated` also those that it may name."""
        codes = surely_codes(question, headers)
        cells = cell_mentions(
            question, self._index, self._respellings, self._short_forms, headers, abbreviated, self._cues
        )
        mentions = without_rivals(
            [*cells, *for_siblings(question, cells, self._texts, headers)],
            [number for number in self.numbers.mentions(question, headers) if number.words not in codes],
            [
                *self._periods.mentions(question, today, {f for fields in headers.values() for f in fields}),
                *self._ages.mentions(question, today, names_an_amount),
                *self._tenures.mentions(question, today, names_an_amount),
            ],
            [*self._cycles.mentions(question, today)],
            question,
        )
        currencies = [*self._unmet.currencies(question)]
        if signs := {each.words[0] for each in currencies}:  # 2000 does not account for the € of "€2000"
            mentions = [
                replace(m, words=tuple(w for w in m.words if w not in signs) or m.words) for m in mentions
            ]
        vague = [*self._unmet.periods(question, mentions, names_an_amount)]
        mentions, cut_bands = self._bands.apply(question, mentions, headers)
        mentions, loose_days = self._days.apply(question, mentions)
        return self._ledger.apply(question, mentions), [
            *currencies,
            *vague,
            *cut_bands,
            *loose_days,
            *statistics(question, abbreviated),
        ]
