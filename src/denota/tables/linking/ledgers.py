"""A bank statement's signs: where money out is negative, "spent more than 100" is below -100."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from denota.language.question import Question
from denota.tables.fields import Field
from denota.tables.linking.limits import Limits, limits
from denota.tables.linking.mentions import Mention
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import CONDITION, LIMIT, Number, Ranges, Texts
from denota.tables.table import Kind

CENT = 0.01
VAST = 1e12

_OUT = {"spend", "purchas", "payment", "expens", "expenditur", "outgo", "withdraw", "debit", "charg"}
_IN = {"incom", "earn", "deposit"}


class LedgerLinker:
    def __init__(self, columns: Sequence[Field]) -> None:
        self._signed = frozenset(
            field
            for field in columns
            if field.kind is Kind.NUMBER
            and re.search("amount|amt", field.name, re.IGNORECASE)
            and np.count_nonzero(field.numbers < 0) > np.count_nonzero(field.numbers > 0)
        )

    def apply(self, question: Question, spoken: Sequence[Mention]) -> list[Mention]:
        """Limits on spending become ranges of negative amounts. Without a limit or a cell to choose the
        rows, a word for money in or out stands for a comparison with 0."""
        if not self._signed:
            return [*spoken]
        cells = {word for mention in spoken if isinstance(mention.literal, Texts) for word in mention.words}
        flows = [word for word, root in enumerate(question.stems) if root in _OUT | _IN and word not in cells]
        is_out = bool(flows) and all(question.stems[word] in _OUT for word in flows)
        amounts = {m.words[0] for m in spoken if self._signed & (m.literal.suits or frozenset())}
        ranges = [
            self._negated(said, question)
            for said in (limits(question) if is_out else ())
            if said.numeral.words[0] in amounts
            and max(said.low, 0) < said.high
            and not question.is_followed_by_content(said.words[-1])
            and not any(Feature.YEAR_LIKE in m.features and m.words[0] in said.words for m in spoken)
        ]
        if ranges:
            taken = {word for mention in ranges for word in mention.words}
            return [*(mention for mention in spoken if taken.isdisjoint(mention.words)), *ranges]
        if flows and not cells and not amounts:
            zero, features = Number(0, suits=self._signed), (Feature.NUMERAL, Feature.ZERO)
            return [*spoken, Mention(zero, tuple(flows), Link.NAMES_NUMBER, features, only_as=LIMIT)]
        return [*spoken]

    def _negated(self, said: Limits, question: Question) -> Mention:
        margin = CENT * said.is_strict
        least, most = max(said.low + margin, CENT), min(said.high - margin, VAST)
        literal = Ranges(((-round(most, 2), -round(least, 2)),), suits=self._signed)
        note = f'Read "{question.quote(said.words)}" as money out, which this table writes as negative.'
        mention = Mention(literal, said.words, Link.NAMES_NUMBER, (Feature.NUMERAL, Feature.RANGE), note=note)
        return replace(mention, only_as=CONDITION)
