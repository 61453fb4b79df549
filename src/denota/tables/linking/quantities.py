"""A question's numbers with their units, in the ranges and lists that they form."""

import re
from collections.abc import Iterator
from itertools import pairwise

from denota.language.numerals import Numeral, numerals
from denota.language.question import Question
from denota.tables.linking.measures import area_named

MAX_NUMBERS = 12

Said = tuple[Numeral, str]
"""A number and the word after it, which may be its unit."""

_RATED = re.compile(r"\b(?:scor|rat(?:ed|ing)|stars?\b|mark(?:s|ed)?\b|gave\b)", re.IGNORECASE)
_JOINERS = {"to", "and", "or", ",", "-", "–", "through", "$", "€", "£"}


def quantities(question: Question) -> list[list[Said]]:
    found = _without_scales_of_marks([*numerals(question)][:MAX_NUMBERS], question)
    runs: list[list[Said]] = []
    for numeral, unit in _with_shared_marks(found, question):
        if unit.startswith("fortnight"):
            numeral, unit = numeral._replace(value=2 * numeral.value, bare=2 * numeral.bare), "weeks"
        if runs:
            last, last_unit = runs[-1][-1]
            if {*question.words[last.words[-1] + 1 : numeral.words[0]]} <= {*_JOINERS, last_unit}:
                runs[-1].append((numeral, unit))
                continue
        runs.append([(numeral, unit)])
    return runs


def _unit_after(numeral: Numeral, question: Question) -> str:
    """The `kg` of `5kg` or of `5 kg`, but not the `mg` of `5 mg/kg`."""
    last = numeral.words[-1]
    attached = question.words[last].lstrip("0123456789") if numeral.in_digits else ""
    following = question.words[last + 1 : last + 3]
    if area := area_named([attached] * bool(attached) + following):
        return area
    is_half_a = question.words[last] == "half" and following[:1] == ["a"]
    start = last + 1 + (is_half_a or question.is_hyphenated(last) or following[:1] in (["°"], ["degrees"]))
    word, *after = [attached] * bool(attached) + question.words[start : start + 2] or [""]
    return "" if after[:1] == ["/"] else word


def _without_scales_of_marks(found: list[Numeral], question: Question) -> list[Numeral]:
    """A mark of "7 out of 10" is 7."""
    kept = found[:1]
    for first, second in pairwise(found):
        between = question.words[first.words[-1] + 1 : second.words[0]]
        is_mark = (
            between in (["out", "of"], ["/"]) and first.value <= second.value and second.value in (5, 10, 100)
        )
        if is_mark and _RATED.search(question.text):
            kept[-1] = first._replace(words=(*first.words, *second.words))
        else:
            kept.append(second)
    return kept


def _with_shared_marks(found: list[Numeral], question: Question) -> Iterator[Said]:
    """Each number with its unit. In "2 to 3 million" or "10-20 kg", the last one's marks are shared."""
    units = [_unit_after(numeral, question) for numeral in found]
    for place, (first, second) in enumerate(pairwise(found[:])):
        between = question.words[first.words[-1] + 1 : second.words[0]]
        is_range = between in (["to"], ["-"], ["–"]) or (
            between == ["and"] and "between" in question.words[: first.words[0]]
        )
        if is_range and first.value == first.bare < second.bare:
            found[place] = first._replace(
                value=first.bare * second.value / second.bare if second.bare else first.value,
                is_percent=first.is_percent or second.is_percent,
            )
            units[place] = units[place + 1] if units[place] == between[0] else units[place]
    return zip(found, units, strict=True)
