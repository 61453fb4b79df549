"""The numbers and dates with which a question may compare a measure."""

import calendar
import re
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import product

from denota.graphs import atoms
from denota.graphs.graph import Relation
from denota.graphs.signals import Feature, Link
from denota.language.numerals import numerals, plain
from denota.language.question import Question, word_before
from denota.language.world import Item

MAX_THRESHOLDS = 60

_MONTHS = {
    name.lower(): n
    for names in (calendar.month_name, calendar.month_abbr)
    for n, name in enumerate(names)
    if n
}
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_DATES = [
    re.compile(rf"\b{pattern}\b", re.IGNORECASE | re.ASCII)
    for pattern in (
        r"(?P<year>\d{4})-(?P<month>\d\d)(?:-(?P<day>\d\d))?",
        rf"{_DAY} (?:of )?{_MONTH},? (?P<year>\d{{4}})",
        rf"{_MONTH}(?: {_DAY})?,? (?P<year>\d{{4}})",
    )
]
_YEARS_AGO = {"last": 1, "this": 0, "next": -1}
_DECADE = re.compile(
    r"(?i)\b(?:(?P<full>(?:1\d|20)\d0)|(?:(?<=the )|(?<=['’]))(?P<short>\d0))['’]?s\b", re.ASCII
)
_BEFORE_A_YEAR = frozenset({"in", "before", "after", "since", "until", "till", "during"})
_UNITS = frozenset(
    """second minute min hour hr day week month year mm cm m km metre meter kilometre kilometer centimetre
    centimeter mile inch inche foot feet ft g gram kg kilo kilogram tonne ton lb pound ounce oz litre liter ml
    kb mb gb tb""".split()  # noqa: SIM905
)
VAGUE = frozenset({"major", "minor", "big", "large", "small", "sizeable", "significant"})
_ROUND = [step * 10.0**power for power in range(13) for step in (1, 1.5, 2.5, 5, 7.5)]


def spoken(question: Question, today: date) -> list[Item]:
    items: list[Item] = []
    taken = {word for words in ranks(question) for word in words}
    for text, words in _dates(question, today):
        if taken.isdisjoint(words):
            taken.update(words)
            features = [Feature.NUMERAL, Feature.YEAR_LIKE] if text.endswith("s") else [Feature.DATE]
            items.append(Item(atoms.limit(text, is_time=True), "", features))
            items[-1].link(words, Link.NAMES_NUMBER, 1.0)
    for numeral in numerals(question):
        if taken.isdisjoint(numeral.words) and not numeral.is_ordinal:
            is_year = numeral.in_digits and numeral.value.is_integer() and 1000 <= numeral.value <= 2100
            features = [
                Feature.NUMERAL,
                *[Feature.YEAR_LIKE] * is_year,
                *[Feature.IN_WORDS] * (not numeral.in_digits),
            ]
            before, after = _beside(question, numeral.words)
            unit = after if after.removesuffix("s") in _UNITS else ""
            is_time = is_year and before in _BEFORE_A_YEAR and not unit
            items.append(Item(atoms.limit(plain(numeral.value), None, is_time, unit), "", features))
            items[-1].link(numeral.words, Link.NAMES_NUMBER, 1.0 if numeral.in_digits else 0.7)
    return items


def tie_to_times(limits: Sequence[Item], relations: Sequence[Item]) -> None:
    """In `came out before 1980`, only the year says which measure is meant."""
    for limit, relation in product(limits, relations):
        if limit.value.is_time and relation.value.is_time and (first := min(limit.explains)) > 0:
            relation.link([first - 1], Link.DIMENSION, 0.2)


def ranks(question: Question) -> Iterator[tuple[int, ...]]:
    """The number in `second longest`, `the three longest` or `top 5`, for which there is no operator."""
    for numeral in numerals(question):
        before, after = _beside(question, numeral.words)
        is_superlative = after in ("most", "least", "worst") or (after.endswith("est") and after != "west")
        is_ranked = before in ("top", "bottom") or (
            is_superlative and (numeral.is_ordinal or before == "the")
        )
        if is_ranked and 1 < numeral.value < 1000:
            yield numeral.words


def _beside(question: Question, words: Sequence[int]) -> tuple[str, str]:
    after = question.words[words[-1] + 1 :]
    return word_before(words[0], question), next((word for word in after if word != "-"), "")


def _dates(question: Question, today: date) -> Iterator[tuple[str, tuple[int, ...]]]:
    for match in (match for pattern in _DATES for match in pattern.finditer(question.text)):
        month = _MONTHS.get(match["month"].lower()) or int(match["month"])
        try:
            iso = date(int(match["year"]), month, int(match["day"] or 1)).isoformat()
        except ValueError:
            continue
        yield iso if match["day"] else iso[:7], question.words_in(*match.span())
    for match in _DECADE.finditer(question.text):
        first = match["full"] or today.year - (today.year - int(match["short"])) % 100
        yield f"{first}s", question.words_in(*match.span())
    for place, word in enumerate(question.words[:-1]):
        if word in _YEARS_AGO and question.words[place + 1] == "year":
            yield str(today.year - _YEARS_AGO[word]), (place, place + 1)


def unspoken(question: Question, relations: Sequence[Item]) -> list[Item]:
    """A word such as `major` implies a threshold, which training picks from a measure's round numbers."""
    words = [
        place
        for place, word in enumerate(question.words)
        if word in VAGUE and question.words[place - 1] != "how" and not question.is_capitalised(place)
    ]
    items = []
    for parent in relations if words else ():
        if atoms.QUANTITY in parent.types and Feature.COMPOUND not in parent.features:
            measure: Relation = parent.value
            sizes = sorted(measure.magnitudes(measure.sample))
            for size in [size for size in _ROUND if sizes[0] < size < sizes[-len(sizes) // 6]][-12:]:
                constant = atoms.number(size, measure)
                item = Item(constant, f"{parent.phrase} {constant.text}", [Feature.UNSPOKEN], parent)
                item.link(words, Link.VAGUE, 0.9)
                item.note = (
                    f'Took "{question.words[words[0]]}" to set a limit of {size:,.12g} on "{parent.wording}".'
                )
                items.append(item)
    return items[:MAX_THRESHOLDS]
