"""Mentions of text cells: said in full, in part, in other words, or misspelt."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from denota.language.numerals import CARDINALS, ORDINALS
from denota.language.question import STOP_WORDS, Question, fold
from denota.tables.cell_parts import MONTHS, WEEKDAYS
from denota.tables.fields import Field
from denota.tables.linking.equivalents import LONGEST, Equivalent, equivalents
from denota.tables.linking.index import Found, Run, WordIndex
from denota.tables.linking.mentions import Mention
from denota.tables.linking.respellings import Respellings
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import Texts, either

MAX_MENTIONS = 24
_COMMON_WORDS = STOP_WORDS | {"ok", "hi", "oh", "id"}
_SPELT_RIGHT = STOP_WORDS | {name.lower() for name in (*MONTHS, *WEEKDAYS, *CARDINALS, *ORDINALS)}
_LISTED = re.compile(r"[,/;\n(&]| and ")
_MARKERS = re.compile(r"^(?:@|(?:at|vs?\.?) |[*†‡]+) ?|(?: ?(?:[*†‡§^]|\[\w{1,3}\]))+$", re.IGNORECASE)
_CODE = re.compile(r"\b[A-Z]+(?:[-_/][A-Z\d]+)*[-_/]\d{2,}\b")

Words = tuple[int, ...]


def cell_mentions(
    question: Question,
    index: WordIndex,
    respellings: Respellings,
    headers: Mapping[int, Collection[Field]],
    known: Collection[str],
) -> list[Mention]:
    """`headers` gives the columns that each word names, and `known` the words that are never misspellings."""
    places = [place for place, word in enumerate(question.words) if word.isalnum()]
    phrases = [
        tuple(places[start:end])
        for start in range(len(places))
        for end in range(start + 1, min(start + LONGEST, len(places)) + 1)
    ]
    place_names = [
        words for words in phrases if tuple(question.words[word] for word in words) in equivalents().places
    ]
    tokens = {place: index.lookup(question.words[place]) for place in places}
    corrected = set()
    for place in places:
        word = question.words[place]
        is_doubtful = not tokens[place] and len(word) >= 4 and word.isalpha() and place not in headers
        if (
            is_doubtful
            and word not in known
            and word not in _SPELT_RIGHT
            and (place,) not in place_names
            and (meant := index.correct(word))
        ):
            tokens[place] = index.lookup(meant)
            corrected.add(place)

    mentions = []
    for (words, field), found in _spoken(places, tokens, index).items():
        for mention in _readings(
            question,
            words,
            field,
            found,
            any(field in headers.get(word, ()) for word in (words[0] - 1, words[-1] + 1)),
        ):
            mentions.append(
                _noted(mention, question, Feature.CORRECTED) if corrected.intersection(words) else mention
            )
    mentions += _respelt(question, respellings, mentions)
    mentions += _substitutes(question, phrases, index, mentions)
    explained = {word for mention in mentions for word in mention.words} | set(headers)
    kept = [
        mention
        for mention in mentions
        if not any(_outdoes(other, mention, question) for other in mentions)
        and not any(
            set(mention.words) < set(name)
            for name in place_names
            if mention.link is Link.NAMES_PART or not explained.issuperset(name)
        )
        and not (mention.link is Link.NAMES_PART and _is_inside_a_name(mention.words, question, explained))
    ]
    return sorted(kept, key=lambda mention: -mention.strength * len(mention.words))[:MAX_MENTIONS]


def _spoken(
    places: Sequence[int], tokens: Mapping[int, Mapping[int, bool]], index: WordIndex
) -> dict[tuple[Words, Field], list[tuple[Found, bool]]]:
    """Every run of the question's words that stands in a cell, with whether it has the very same forms."""
    found: dict[tuple[Words, Field], list[tuple[Found, bool]]] = defaultdict(list)
    for start, first in enumerate(places):
        runs = [(index.start(token), is_exact) for token, is_exact in tokens[first].items()]
        for end in range(start + 1, len(places) + 1):
            if not runs:
                break
            longer = [
                (extended, is_exact and is_same)
                for run, is_exact in runs
                for token, is_same in (tokens[places[end]].items() if end < len(places) else ())
                if (extended := index.extend(run, token))
            ]
            for run, is_exact in runs:
                for hit in index.by_field(run):
                    found[tuple(places[start:end]), hit.field].append((hit, is_exact))
            runs = longer
    return found


def _cells(field: Field, codes: Sequence[int]) -> tuple[str, ...]:
    values = field.sources[0].encoded[1]
    return tuple(values[code].as_py() for code in dict.fromkeys(codes))


def _readings(
    question: Question, words: Words, field: Field, found: Sequence[tuple[Found, bool]], follows_header: bool
) -> Iterator[Mention]:
    suits, said = frozenset({field}), [question.words[word] for word in words]
    is_exact = any(exact for _, exact in found)
    variant = () if is_exact else (Feature.VARIANT,)
    is_number = len(said) == 1 and said[0].isdigit()
    if is_number and field.sources[0].numbers is not None:
        return
    whole = [code for hit, exact in found if exact for code in hit.whole] or [
        code for hit, _ in found for code in hit.whole
    ]
    hits = [hit for hit, _ in found]
    if whole:
        cells = _cells(field, whole)
        # `C++` and `C#` have the same words, so the question's own marks choose between them.
        literal = [cell for cell in cells if fold(cell) in fold(question.text)]
        cells = tuple(cell for cell in literal if len(cell) == max(map(len, literal))) or cells
        is_emphasised = (
            words[0] > 0
            and not question.written[words[0]].islower()
            and question.written[words[0]] != "I"
            and not question.text.isupper()
        )
        is_code = cells[0].isupper() and not question.written[words[0]].isupper()
        if (
            not _COMMON_WORDS.issuperset(said)
            or len(said) > 2
            or (is_emphasised and not is_code)
            or (follows_header and len(said[0]) == 1)
        ):
            yield Mention(Texts(cells, suits=suits), words, Link.NAMES_CELL, (Feature.WHOLE_CELL, *variant))
        others = [code for hit in hits for code in hit.holding[:30].tolist() if code not in whole]
        longer = _cells(field, others)
        if not any(_LISTED.search(cell) for cell in longer):
            # A whole cell beats a contained word, unless other cells list it among several or only mark it.
            rest = [cell for cell in (*_cells(field, whole), *longer) if cell not in cells]
            marked = [cell for cell in rest if fold(_MARKERS.sub("", cell)) in map(fold, cells)]
            if not marked or _COMMON_WORDS.issuperset(said):
                return
            if len(marked) < len(rest):  # `Boston College` is not `at Boston`
                both = Texts((*cells, *marked), suits=suits)
                yield Mention(both, words, Link.NAMES_PART, (Feature.PHRASE, *variant), 0.8)
            else:
                yield _contained(field, hits, words, variant)
            return
    if said[0] in _COMMON_WORDS or (
        said[-1] in _COMMON_WORDS and not (len(said[-1]) == 1 and said[-1] != "s" and len(said) > 1)
    ):
        return
    if not is_number or len(said[0]) >= 3:
        yield _contained(field, hits, words, variant)


def _contained(field: Field, hits: Sequence[Found], words: Words, features: tuple[Feature, ...]) -> Mention:
    suits = frozenset({field})
    ends = {int(hit.holding[end]) for hit in hits for end in (0, -1)}
    if len(ends) == 1:
        return Mention(
            Texts(_cells(field, [*ends]), suits=suits),
            words,
            Link.NAMES_PART,
            (Feature.PART_OF_CELL, *features),
            0.8,
        )
    phrases = tuple(dict.fromkeys(hit.phrase for hit in hits))
    return Mention(
        Texts(phrases=phrases, suits=suits), words, Link.NAMES_PART, (Feature.PHRASE, *features), 0.8
    )


def _noted(mention: Mention, question: Question, feature: Feature) -> Mention:
    assert isinstance(mention.literal, Texts)
    meant = either(f'"{text}"' for text in mention.literal.cells + mention.literal.phrases)
    note = f'Read "{question.quote(mention.words)}" as {meant}.'
    return replace(mention, features=(*mention.features, feature), strength=0.9 * mention.strength, note=note)


def _respelt(question: Question, respellings: Respellings, spoken: Sequence[Mention]) -> list[Mention]:
    named = {(mention.words, mention.literal.suits) for mention in spoken if mention.link is Link.NAMES_CELL}
    mentions = []
    for words, field, cells in respellings.find(question):
        literal = Texts(cells, suits=frozenset({field}))
        if (words, literal.suits) not in named and not (
            len(words) == 1 and question.words[words[0]] in _COMMON_WORDS
        ):
            mention = Mention(literal, words, Link.NAMES_CELL, (Feature.WHOLE_CELL,))
            mentions.append(_noted(mention, question, Feature.SUBSTITUTE))
    return mentions


def _substitutes(
    question: Question, phrases: Sequence[Words], index: WordIndex, spoken: Sequence[Mention]
) -> list[Mention]:
    known = equivalents().of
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
        if said == ("us",) and question.words[words[0] - 1] == "the":
            others = known[("US",)]
        by_field: dict[Field, list[Found]] = defaultdict(list)
        for other in others or ():
            for hit in _find(other.words, index):
                if (words, frozenset({hit.field})) not in named and _is_plausible(other, hit):
                    by_field[hit.field].append(hit)
        for field, hits in by_field.items():
            if whole := [code for hit in hits for code in hit.whole]:
                mention = Mention(
                    Texts(_cells(field, whole), suits=frozenset({field})),
                    words,
                    Link.NAMES_CELL,
                    (Feature.WHOLE_CELL,),
                )
            else:
                mention = _contained(field, hits, words, ())
            mentions.append(_noted(mention, question, Feature.SUBSTITUTE))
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
    if not other.code_family:
        return other.words not in (("it",), ("ft",), ("pt",)) or bool(hit.whole)
    code = other.words[0].upper()
    if len(code) > 2 or not hit.whole:
        return (len(code) > 2 or other.code_family == "state") and bool(
            re.search(rf"(^|[(,] ?){code}\b", _cells(hit.field, hit.holding[:1].tolist())[0])
        )
    cells = [cell.upper() for cell in hit.field.sources[0].encoded[1][:60].to_pylist() if len(cell) == 2]
    fits = {family: sum(cell in codes for cell in cells) for family, codes in equivalents().codes.items()}
    if len(set(fits.values())) == 1:
        return (other.code_family == "country") == bool(
            re.search("countr|nation", hit.field.name, re.IGNORECASE)
        )
    return fits[other.code_family] == max(fits.values())


def _outdoes(other: Mention, mention: Mention, question: Question) -> bool:
    if other.literal.suits != mention.literal.suits or not set(mention.words) < set(other.words):
        return False
    if (
        mention.link is Link.NAMES_CELL
        and "," in question.quote(other.words)
        and "," not in str(other.literal)
    ):
        return False  # "North, West or East" is not about the `North West`
    return other.link is Link.NAMES_CELL or mention.link is Link.NAMES_PART


def codes_in(question: Question) -> list[Words]:
    """The letters and digits of each code such as `INV-0042`."""
    return [
        tuple(word for word in question.words_in(*match.span()) if question.words[word].isalnum())
        for match in _CODE.finditer(question.text)
    ]


def _is_inside_a_name(words: Words, question: Question, explained: Collection[int]) -> bool:
    """ "New Delhi" is not a mention of `New York`, nor "INV-99" of `INV-42`."""
    if any(set(words) < set(code) and not set(code) <= set(explained) for code in codes_in(question)):
        return True
    neighbours = [word for word in (words[0] - 1, words[-1] + 1) if 0 < word < len(question)]
    return question.is_capitalised(words[0]) and any(
        question.is_capitalised(word) and word not in explained for word in neighbours
    )
