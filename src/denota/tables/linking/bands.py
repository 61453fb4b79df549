"""Columns of bands such as `25-34` and `65+`, where "under 35" is some of the cells."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from denota.language.numerals import numerals
from denota.language.question import Question, name_words
from denota.tables.fields import Field
from denota.tables.linking.ages import OLDEST
from denota.tables.linking.cell_values import cells_of, substitute
from denota.tables.linking.limits import Limits, limits
from denota.tables.linking.mentions import Mention
from denota.tables.linking.scales import subject_of
from denota.tables.linking.signals import Link
from denota.tables.linking.unmet import Unmet
from denota.tables.table import Kind

MAX_BANDS = 20
_OF_PEOPLE = (
    r"\b(?:people|aged?|many|\w+(?:ors|[^m]ents|ants|yees|omers|mbers|sers))(?: who)?(?: are)?(?: between)? $"
)
_OPEN_BELOW = {"under", "below", "less", "fewer", "up", "<", "≤", "younger"}
_OPEN_ABOVE = {"over", "above", "more", "plus", "+", ">", "≥", "older"}


class Band(NamedTuple):
    low: float
    high: float
    cell: str


class BandLinker:
    def __init__(self, columns: Sequence[Field]) -> None:
        self._bands = {field: bands for field in columns if (bands := _bands_of(field))}

    def apply(
        self, question: Question, spoken: Sequence[Mention], headers: Mapping[int, Collection[Field]]
    ) -> tuple[list[Mention], list[Unmet]]:
        """A limit stays a number where comparing it with each band's first number gives the right bands.
        Elsewhere it stands for their cells, and a limit that falls inside a band is unmet."""
        mentions, unmet = [*spoken], []
        for said in limits(question) if self._bands else ():
            for field, bands in self._bands.items():
                own = [mention for mention in mentions if mention.words[0] in said.words]
                mentions = [mention for mention in mentions if mention not in own]
                # As people speak, `55-64` is "over 55".
                inside = [band for band in bands if said.low <= band.low and band.high <= said.high]
                is_cut = any(band not in inside and _overlaps(said, band) for band in bands)
                is_exact = not is_cut and inside == [band for band in bands if _passes(said, band)]
                if any(_is_cell(mention, said, field) for mention in own):
                    mentions += own
                elif not _is_about(said, field, question, headers):
                    mentions += own if is_exact else _narrowed(own, field, to_it=False)
                elif is_exact and (numbers := [*_narrowed(_numbers(own), field, to_it=True)]):
                    mentions += numbers
                elif is_cut or not inside:
                    reason = f'The bands of {field.name} do not divide at "{question.quote(said.words)}".'
                    unmet.append(Unmet(said.words, said.words, reason))
                else:
                    mentions.append(substitute(field, [band.cell for band in inside], said.words, question))
        return mentions, unmet


def _bands_of(field: Field) -> list[Band]:
    if field.kind is not Kind.TEXT or not 3 <= field.coded[1] <= MAX_BANDS:
        return []
    # Cells without digits, such as `Unknown`, belong to no band.
    cells = [cell for cell in cells_of(field, range(field.coded[1])) if re.search(r"\d", cell)]
    bands = []
    for cell in cells:
        if (band := _band(cell)) is None:
            return []
        bands.append(band)
    bands.sort()
    # Scores and seasons are written alike, but leave gaps, overlap, or are years.
    is_tiled = all(0 <= after.low - before.high <= 1 for before, after in pairwise(bands))
    return bands if len(bands) >= 3 and is_tiled and not 1800 < bands[1].low < 2100 else []


def _band(cell: str) -> Band | None:
    if len(cell) > 40:
        return None
    text = Question(cell)
    ends = [abs(numeral.value) for numeral in numerals(text) if numeral.in_digits]
    if len(ends) == 2 and ends[0] < ends[1] and not {"-", "–", "to"}.isdisjoint(text.words):
        return Band(ends[0], ends[1], cell)
    if len(ends) == 1 and not _OPEN_BELOW.isdisjoint(text.words):
        return Band(-math.inf, ends[0], cell)
    if len(ends) == 1 and not _OPEN_ABOVE.isdisjoint(text.words):
        return Band(ends[0], math.inf, cell)
    return None


def _overlaps(said: Limits, band: Band) -> bool:
    return max(said.low, band.low) < min(said.high, band.high)


def _passes(said: Limits, band: Band) -> bool:
    """Whether the band's first number, as the cell writes it, is within the limits."""
    first = float(re.findall(r"\d[\d,]*(?:\.\d+)?", band.cell)[0].replace(",", ""))
    return said.low < first < said.high if said.is_strict else said.low <= first <= said.high


def _is_cell(mention: Mention, said: Limits, field: Field) -> bool:
    is_whole = mention.link is Link.NAMES_CELL and mention.literal.suits == frozenset({field})
    return is_whole and said.numeral.words[-1] in mention.words and len(mention.words) > 1


def _numbers(mentions: Sequence[Mention]) -> list[Mention]:
    return [mention for mention in mentions if mention.link is Link.NAMES_NUMBER]


def _narrowed(mentions: Sequence[Mention], field: Field, to_it: bool) -> Iterator[Mention]:
    """The mentions for this column and its views alone, or for all but them."""
    for mention in mentions:
        if suits := {own for own in mention.literal.suits or () if (own.sources == field.sources) == to_it}:
            yield replace(mention, literal=replace(mention.literal, suits=frozenset(suits)))


def _is_about(
    said: Limits, field: Field, question: Question, headers: Mapping[int, Collection[Field]]
) -> bool:
    subject = subject_of(said.numeral, question, headers)
    if any(other.kind is Kind.NUMBER and not other.view for other in subject):
        return False
    lead = question.text[: question.offsets[said.words[0]][0]].lower()
    is_an_age = re.search(_OF_PEOPLE, lead) or re.search("older|younger", question.quote(said.words))
    is_bare = question.words[said.numeral.words[0]].isdigit() and said.numeral.value < OLDEST
    return field in subject or bool(is_an_age and is_bare and "age" in name_words(field.name))
