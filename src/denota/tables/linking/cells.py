"""Mentions of text cells: said in full, in part, in other words, or misspelt."""

import re
from collections import defaultdict
from collections.abc import Collection, Container, Iterator, Mapping, Sequence

from denota.language.numerals import CARDINALS, ORDINALS
from denota.language.question import STOP_WORDS, Question, fold, word_before
from denota.tables.cell_parts import MONTHS, WEEKDAYS
from denota.tables.fields import Field
from denota.tables.linking.abbreviations import acronym_at
from denota.tables.linking.cell_values import COMMON_WORDS, Words, cells_of, contained, noted
from denota.tables.linking.equivalents import LONGEST, equivalents
from denota.tables.linking.index import Found, WordIndex
from denota.tables.linking.measures import unit_named
from denota.tables.linking.mentions import Mention
from denota.tables.linking.respellings import Respellings
from denota.tables.linking.short_forms import ShortForms
from denota.tables.linking.signals import Feature, Link
from denota.tables.linking.substitutes import derived, numbered, respelt, substitutes
from denota.tables.literals import Texts

MAX_MENTIONS = 24
_SPELT_RIGHT = STOP_WORDS | {name.lower() for name in (*MONTHS, *WEEKDAYS, *CARDINALS, *ORDINALS)}
_LISTED = re.compile(r"[,/;\n(&]| and ")
_MARKERS = re.compile(r"^(?:@|(?:at|vs?\.?) |[*†‡]+) ?|(?: ?(?:[*†‡§^]|\[\w{1,3}\]))+$", re.IGNORECASE)
_CODE = re.compile(r"\b[A-Z]+(?:[-_/][A-Z\d]+)*[-_/]\d{2,}\b|\b\w[\w.+-]{0,63}@[\w-]+(?:\.\w+)+")
_PLURAL_CODE = re.compile(r"[a-z]+\d+s|\d{3}s|[a-z]{2,}us")
_LETTERS_AND_DIGITS = re.compile(r"([a-z]+)(\d+)")
_VERSION = re.compile(r"[vV]\d+\.\d")
_SIGNED = {"a", "b", "c", "d", "e", "f", "o", "ab"}
_SIGN = re.compile(r"(?:\+\+?|[#−-])(?![\w+-])|[ -](?:plus|minus)\b(?! [a-z]\b)", re.IGNORECASE)
_SPELT_SIGNS = {"plus": "+", "minus": "-", "−": "-"}


def cell_mentions(
    question: Question,
    index: WordIndex,
    respellings: Respellings,
    short_forms: ShortForms,
    headers: Mapping[int, Collection[Field]],
    abbreviated: Mapping[int, Collection[Field]],
    known: Collection[str],
) -> list[Mention]:
    """`headers` gives the columns that each word names, `abbreviated` also those that it may name, and
    `known` the words that are never misspellings."""
    places = question.places
    phrases = [
        tuple(places[start:end])
        for start in range(len(places))
        for end in range(start + 1, min(start + LONGEST, len(places)) + 1)
    ]
    is_open = any(_may_be_a_country(place, question, headers, known) for place in places)
    others = equivalents(with_countries=is_open)
    place_names = [
        words for words in phrases if tuple(question.words[word] for word in words) in others.places
    ]
    tokens = {place: _tokens(place, question, index) for place in places}
    unmatched = [
        place
        for place in places
        if not tokens[place]
        and (word := question.words[place]).isalpha()
        and place not in headers
        and word not in known
        and word not in _SPELT_RIGHT
        and (place,) not in place_names
    ]
    mentions = [*derived(question, unmatched, index)]
    corrected = set()
    for place in set(unmatched).difference(mention.words[0] for mention in mentions):
        if (
            len(word := question.words[place]) >= 4
            and not unit_named(word)
            and (meant := index.correct(word))
        ):
            tokens[place] = index.lookup(meant)
            corrected.add(place)

    for (words, field), found in _spoken(places, tokens, index).items():
        for mention in _readings(
            question,
            words,
            field,
            found,
            any(field in headers.get(word, ()) for word in (words[0] - 1, words[-1] + 1)),
        ):
            mentions.append(
                noted(mention, question, Feature.CORRECTED) if corrected.intersection(words) else mention
            )
    mentions += respelt(question, respellings, mentions)
    mentions += substitutes(question, phrases, others, index, mentions)
    taken = {word for mention in mentions for word in mention.words}
    mentions += short_forms.mentions(question, [place for place in unmatched if place not in taken])
    named = {mention.literal for mention in mentions if mention.link is Link.NAMES_CELL}
    mentions[:0] = (
        mention for mention in numbered(question, abbreviated, index) if mention.literal not in named
    )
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


def _may_be_a_country(place: int, question: Question, headers: Container[int], known: Container[str]) -> bool:
    word = question.words[place]
    is_plain = word in _SPELT_RIGHT or word in known or place in headers or word.endswith("est")
    return word.isalpha() and (not is_plain or word == "us" or bool(acronym_at(place, question)))


def _tokens(place: int, question: Question, index: WordIndex) -> Mapping[int, bool]:
    word = question.words[place]
    if word == "t" and word_before(place, question) in ("'", "’"):  # "haven't started" is `Not Started`
        return index.lookup(word) | index.lookup("not")
    tokens = index.lookup(word)
    if not any(tokens.values()) and question.words[place + 1 : place + 3] in (["'", "s"], ["’", "s"]):
        return tokens | index.lookup(word + "s")  # a till writes `MCDONALDS`
    if not tokens and _VERSION.match(question.text, question.offsets[place][0]):
        return index.lookup(word[1:])
    if not tokens and (code := _LETTERS_AND_DIGITS.fullmatch(word)):  # "E17" is `E017`
        padded = (index.lookup(code[1] + "0" * zeros + code[2]) for zeros in range(1, 5))
        return dict.fromkeys(next(filter(None, padded), ()), False)
    if not tokens and (_PLURAL_CODE.fullmatch(word) or acronym_at(place, question) == word[:-1] != ""):
        return index.lookup(word[:-1])
    return tokens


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


def sign_after(place: int, question: Question) -> str:
    """The mark that belongs to a grade, a blood group or a name such as `C++`."""
    word = question.words[place]
    sign = word in _SIGNED and _SIGN.match(question.text, question.offsets[place][1])
    if not sign or (sign[0][-1].isalpha() and not question.written[place].isupper()):
        return ""
    return _SPELT_SIGNS.get(sign[0].lower().lstrip(" -"), sign[0])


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
        cells = cells_of(field, whole)
        # `C++` and `C#` have the same words, so the question's own marks choose between them.
        sign = sign_after(words[-1], question)
        signed = tuple(cell for cell in cells if fold(cell).replace("−", "-") == " ".join(said) + sign)
        if sign and len(said) == 1:
            if signed:  # or else nothing: an A+ is no A
                yield Mention(Texts(signed, suits=suits), words, Link.NAMES_CELL, (Feature.WHOLE_CELL,))
            return
        literal = (len(said[0]) <= 2 and signed) or [
            cell for cell in cells if fold(cell) in fold(question.text)
        ]
        cells = tuple(cell for cell in literal if len(cell) == max(map(len, literal))) or cells
        is_emphasised = (
            (words[0] > 0 or bool(acronym_at(0, question)))
            and not question.written[words[0]].islower()
            and question.written[words[0]] != "I"
            and not question.text.isupper()
        )
        is_code = cells[0].isupper() and not question.written[words[0]].isupper()
        if (
            not COMMON_WORDS.issuperset(said)
            or len(said) > 2
            or (is_emphasised and not is_code)
            or (follows_header and len(said[0]) == 1)
        ):
            yield Mention(Texts(cells, suits=suits), words, Link.NAMES_CELL, (Feature.WHOLE_CELL, *variant))
        others = [code for hit in hits for code in hit.holding[:30].tolist() if code not in whole]
        longer = cells_of(field, others)
        if not any(_LISTED.search(cell) for cell in longer):
            # A whole cell beats a contained word, unless other cells list it among several or only mark it.
            rest = [cell for cell in (*cells_of(field, whole), *longer) if cell not in cells]
            marked = [cell for cell in rest if fold(_MARKERS.sub("", cell)) in map(fold, cells)]
            if not marked or COMMON_WORDS.issuperset(said):
                return
            if len(marked) < len(rest):  # `Boston College` is not `at Boston`
                both = Texts((*cells, *marked), suits=suits)
                yield Mention(both, words, Link.NAMES_PART, (Feature.PHRASE, *variant), 0.8)
            else:
                yield contained(field, hits, words, variant)
            return
    is_compound = len(said) > 1 and question.is_hyphenated(words[0])
    if len(said) == 1 and said[0] in COMMON_WORDS and _is_a_first_name(words[0], question, field, hits):
        yield contained(field, hits, words, variant)
    if (said[0] in COMMON_WORDS and not is_compound) or (
        said[-1] in COMMON_WORDS and not (len(said[-1]) == 1 and said[-1] != "s" and len(said) > 1)
    ):
        return
    if not is_number or len(said[0]) >= 3:
        yield contained(field, hits, words, variant)


def _is_a_first_name(place: int, question: Question, field: Field, hits: Sequence[Found]) -> bool:
    """As "Will" is, where it has the only capital around and every cell that holds it is like `Will Hart`."""
    around = range(max(place - 1, 0), min(place + 2, len(question)))
    capitals = [*filter(question.is_capitalised, around)]
    if capitals != [place] or not question.written[place][1:].islower() or question.words[place] == "the":
        return False
    cells = cells_of(field, [code for hit in hits for code in hit.holding[:30].tolist()])
    return all(cell.istitle() and cell.split()[:-1] == [question.written[place]] for cell in cells)


def _outdoes(other: Mention, mention: Mention, question: Question) -> bool:
    if (
        other.words == mention.words
        and Feature.VARIANT in mention.features
        and mention.link is other.link is Link.NAMES_CELL
    ):
        # "Engineering" is the department and not the `Engineer`, but "engineers" may be either.
        return other.features == (Feature.WHOLE_CELL,) and not question.words[mention.words[-1]].endswith("s")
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
    """The letters and digits of each code such as `INV-0042`, and of each email address."""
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
