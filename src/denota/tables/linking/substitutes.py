"""Cells that a question says in other words: respelt, by a code, or by a word made from them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from denota.language.question import Question, word_before
from denota.tables.fields import Field
from denota.tables.linking.cell_values import (
    COMMON_WORDS,
    MAX_KINDS,
    Words,
    cells_of,
    contained,
    noted,
    substitute,
)
from denota.tables.linking.equivalents import LETTER_CODES, Equivalent, Equivalents, equivalents, roots_of
from denota.tables.linking.index import Found, Run, WordIndex
from denota.tables.linking.mentions import Mention
from denota.tables.linking.respellings import Respellings
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import words_of
from denota.tables.table import Kind

MAX_OTHERS = 8

_NUMBERED = re.compile(r"([A-Za-z]+)([-_ ]?)(\d+)")


def respelt(question: Question, respellings: Respellings, spoken: Sequence[Mention]) -> list[Mention]:
    named = {(mention.words, mention.literal.suits) for mention in spoken if mention.link is Link.NAMES_CELL}
    mentions = []
    for words, field, cells in respellings.find(question):
        if (words, frozenset({field})) not in named and not (
            len(words) == 1 and question.words[words[0]] in COMMON_WORDS
        ):
            mentions.append(substitute(field, cells, words, question))
    return mentions


def substitutes(
    question: Question,
    phrases: Sequence[Words],
    equivalent: Equivalents,
    index: WordIndex,
    spoken: Sequence[Mention],
) -> list[Mention]:
    known = equivalent.of
    named = {(mention.words, mention.literal.suits) for mention in spoken if mention.link is Link.NAMES_CELL}
    mentions = []
    for words in phrases:
        said = tuple(question.words[word] for word in words)
        singular = (*said[:-1], said[-1].removesuffix("s"))
        others = (
            known.get(said)
            or known.get((question.written[words[0]],) * (len(words) == 1))
            or (len(said[-1]) > 4 and known.get(singular))
        )
        if said == ("us",) and word_before(words[0], question) == "the":
            others = known[("US",)]
        if not others:
            continue
        by_field: dict[Field, list[Found]] = defaultdict(list)
        for other in others:
            for hit in _find(other.words, index):
                if (words, frozenset({hit.field})) not in named and _is_plausible(other, hit):
                    by_field[hit.field].append(hit)
        for field, hits in by_field.items():
            if whole := [code for hit in hits for code in hit.whole]:
                mentions.append(substitute(field, cells_of(field, whole), words, question))
            else:
                mentions.append(noted(contained(field, hits, words, ()), question, Feature.SUBSTITUTE))
    return mentions


def _find(words: Sequence[str], index: WordIndex) -> Iterator[Found]:
    runs: list[Run] = [index.start(token) for token, is_exact in index.lookup(words[0]).items() if is_exact]
    for word in words[1:]:
        runs = [
            longer for run in runs for token in index.lookup(word) if (longer := index.extend(run, token))
        ]
    return (hit for run in runs for hit in index.by_field(run))


def _is_plausible(other: Equivalent, hit: Found) -> bool:
    """`CA` is Canada only among countries' codes, and California only among states'."""
    if other.words[0].isdigit():
        return False
    if codes := LETTER_CODES.get(other.code_family):
        cells = {cell.upper() for cell in cells_of(hit.field, range(min(hit.field.coded[1], len(codes) + 1)))}
        return bool(hit.whole) and len(cells) > 1 and cells <= codes
    if not other.code_family:
        return other.words not in (("it",), ("ft",), ("pt",)) or bool(hit.whole)
    code = other.words[0].upper()
    if len(code) > 2 or not hit.whole:
        return (len(code) > 2 or other.code_family == "state") and bool(
            re.search(rf"(^|[(,] ?){code}\b", cells_of(hit.field, hit.holding[:1].tolist())[0])
        )
    pairs = [cell.upper() for cell in hit.field.sources[0].encoded[1][:60].to_pylist() if len(cell) == 2]
    fits = {
        family: sum(cell in codes for cell in pairs)
        for family, codes in equivalents(with_countries=True).codes.items()
    }
    if len(set(fits.values())) == 1:
        return (other.code_family == "country") == bool(
            re.search("countr|nation", hit.field.name, re.IGNORECASE)
        )
    return fits[other.code_family] == max(fits.values())


def derived(question: Question, unmatched: Sequence[int], index: WordIndex) -> Iterator[Mention]:
    """ "Foggy" is `Fog` and "knives" are `Knife`. "Unpaid" is every value of its column but `Paid`."""
    for place in unmatched:
        word = question.words[place]
        for hit in (hit for root in roots_of(word) for hit in _find((root,), index)):
            if hit.whole and hit.field.coded[1] <= MAX_KINDS:
                yield substitute(hit.field, cells_of(hit.field, hit.whole), (place,), question)
            elif word.endswith(("ves", "en")) and not question.is_capitalised(place):
                yield noted(contained(hit.field, [hit], (place,), ()), question, Feature.SUBSTITUTE)
        for hit in _find((word[2:],), index) if re.fullmatch("un.{2,}(?:ed|id|en|ld|nt|ad)", word) else ():
            cells = cells_of(hit.field, range(min(hit.field.coded[1], MAX_OTHERS)))
            others = [cell for code, cell in enumerate(cells) if code not in hit.whole]
            if any(word[2:] in words_of(cell) and words_of(cell)[0] != "not" for cell in others):
                continue  # `Partly paid` may count either way
            # A blank is not `Paid` either, and no list of values can say so.
            if hit.whole and others and hit.field.coded[1] <= MAX_OTHERS and not hit.field.has_blanks:
                yield substitute(hit.field, others, (place,), question)


def _code_numbers(
    question: Question, headers: Mapping[int, Collection[Field]]
) -> Iterator[tuple[int, int, Field, re.Match[str]]]:
    """Each number that follows the name of a column of codes, with that name's place and one of the codes."""
    name = -1
    for place, word in enumerate(question.words):
        if word.isascii() and word.isdigit():
            for field in sorted(headers.get(name, ()), key=lambda field: field.name):
                is_text = field.kind is Kind.TEXT and not field.view and field.coded[1]
                if is_text and (code := _NUMBERED.fullmatch(cells_of(field, [0])[0])):
                    yield place, name, field, code
        elif not (
            word in ("#", "no", "number", "id")
            or (word in (",", "and", "or") and word_before(place, question).isdigit())
        ):
            name = place


def numbered(
    question: Question, headers: Mapping[int, Collection[Field]], index: WordIndex
) -> Iterator[Mention]:
    """ "Patient 7" is `P007`, and the 2 of "sprints 1 and 2" is `Sprint 2`."""
    for place, _, field, code in _code_numbers(question, headers):
        number = question.words[place]
        for digits in dict.fromkeys((number, number.zfill(len(code[3])))):
            for hit in _find(words_of(code[1] + code[2] + digits), index):
                if hit.field is field and hit.whole:
                    yield substitute(field, cells_of(field, hit.whole), (place,), question)


def surely_codes(question: Question, headers: Mapping[int, Collection[Field]]) -> set[Words]:
    """The numbers that can only be codes, so that a missing "sensor 9" is not taken for some other 9."""
    return {
        (place,)
        for place, name, field, code in _code_numbers(question, headers)
        if " " not in code[0]  # "after round 3" compares numbers
        and all(other.sources == field.sources for other in headers[name])
        and place == name + 1
        and not question.words[name].endswith("s")
        and len(question.words[place]) != 4  # a year
        and not question.is_followed_by_content(place)
        and field.sources[0].is_identifier
    }
