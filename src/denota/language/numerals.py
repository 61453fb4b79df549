"""Numbers as questions say them and as answers write them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from denota.language.question import Question

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), 1)}
CARDINALS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_OTHER_WORDS = {"once": 1, "twice": 2, "thrice": 3, "single": 1, "dozen": 12, "half": 0.5}
SCALES = {
    "hundred": 10**2, "k": 10**3, "thousand": 10**3, "grand": 10**3, "m": 10**6, "mn": 10**6, "mil": 10**6,
    "million": 10**6, "b": 10**9, "bn": 10**9, "billion": 10**9, "trillion": 10**12, "lakh": 10**5,
    "lakhs": 10**5, "crore": 10**7, "crores": 10**7,
}  # fmt: skip
_SHARES = {
    "a third": 100 / 3,
    "one third": 100 / 3,
    "two thirds": 200 / 3,
    "three quarters": 75,
    "a fifth": 20,
}
_LENGTHS = {"double": 2, "triple": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
"""A sum of "six figures" starts at 100,000."""
_AFTER_A_COMPARISON = (
    "(?:" + "|".join(rf"(?<={word}\ )" for word in ("than", "over", "above", "below", "under", "least")) + ")"
)

_VERSION = re.compile(r"\bv\d+(?:\.\d+){2,}", re.IGNORECASE)
_WORDS = "|".join(sorted(CARDINALS | ORDINALS | _OTHER_WORDS, key=len, reverse=True))
_NUMERAL = re.compile(
    rf"""(?<![^\W_])(?:
        (?P<minus>(?<!\S)[-−]|(?<=[$€£¥])[-−]|\bminus\ |\bnegative\ )? [$€£¥]?
        (?P<digits>\d{{1,3}}(?:,\d{{3}})+(?!\d)(?:\.\d+)? | \d+(?:\.\d+)? | (?<![\w.])\.\d+)
        (?P<ordinal>st|nd|rd|th)?
      | (?P<tens>{_TENS.replace(" ", "|")})[-\ ](?P<units>{"|".join(_SMALL.split()[1:10])})\b
      | (?:(?P<halved>half\ )|(?:a\ |(?P<three>three[-\ ]))?(?P<quartered>quarters?\ of\ ))?
        a(?=\ (?:hundred|thousand|million|billion))
      | {_AFTER_A_COMPARISON}a(?=\ (?:day|month|year)\b(?!\ ago))
      | (?:{_AFTER_A_COMPARISON}|(?<=\bfor\ )|(?<=\bof\ )|(?<=\bexactly\ ))
        a(?=\ (?:week|fortnight|kilo|kilogram|mile|metre|meter|litre|liter)\b(?!\ ago))
      | (?<!\bthe\ )(?<!\btop\ )(?P<length>{"|".join(_LENGTHS)})[-\ ](?:figure|digit)s?\b
      | {_AFTER_A_COMPARISON}(?P<share>{"|".join(_SHARES).replace(" ", "[- ]")})\b
        (?![- ](?:place|time|final|of\ an\ hour))
      | (?P<negative>minus\ )?(?P<word>{_WORDS})\b
    )
    (?P<half>\ and\ a\ half\b)?
    (?:(?:\ (?!(?-i:m|b|B|MM)\b)|(?<=\d))
       (?P<scale>(?-i:MM)|{"|".join(sorted(SCALES, key=len, reverse=True))})\b
       (?P<thousands>(?<=hundred)\ thousand\b)?)?
    (?P<percent>\ ?(?:%|percent\b|per\ cent\b|pct\b))?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


class Numeral(NamedTuple):
    value: float
    words: tuple[int, ...]
    bare: float
    """The value without its scale, since `2m` may be two metres and a column may count in millions."""
    is_ordinal: bool
    is_percent: bool
    in_digits: bool


def numerals(question: Question) -> Iterator[Numeral]:
    found: list[Numeral] = []
    for numeral in _pieces(question):
        if found and (value := _joined(found[-1], numeral, question)):
            words = tuple(range(found.pop().words[0], numeral.words[-1] + 1))
            numeral = numeral._replace(value=value, bare=value / (numeral.value / numeral.bare), words=words)
        found.append(numeral)
    return iter(found)


def _joined(first: Numeral, second: Numeral, question: Question) -> float | None:
    """One number in `two hundred and fifty`, but not in `between two hundred and three hundred`."""
    between = question.words[first.words[-1] + 1 : second.words[0]]
    if (
        first.in_digits
        or second.in_digits
        or second.is_ordinal
        or not second.bare
        or between not in ([], ["and"])
    ):
        return None
    scale, next_scale = SCALES.get(question.words[first.words[-1]], 0), second.value / second.bare
    if (
        second.bare >= scale
        or next_scale == scale
        or (between and "between" in question.words[: first.words[0]])
    ):
        return None
    return first.value + second.value if next_scale < scale else (first.value + second.bare) * next_scale


def _pieces(question: Question) -> Iterator[Numeral]:
    versions = [match.span() for match in _VERSION.finditer(question.text)]
    for match in _NUMERAL.finditer(question.text):
        word = (match["word"] or "").lower()
        if match["digits"]:
            if len(match["digits"]) > 30 or any(start <= match.start() < end for start, end in versions):
                continue
            bare = Decimal(match["digits"].replace(",", "")) * (-1 if match["minus"] else 1)
        elif match["tens"]:
            bare = Decimal(CARDINALS[match["tens"].lower()] + CARDINALS[match["units"].lower()])
        elif match["length"]:
            bare = Decimal(10 ** (_LENGTHS[match["length"].lower()] - 1))
        elif match["share"]:
            bare = Decimal(plain(_SHARES[match["share"].lower().replace("-", " ")]))
        elif word:
            bare = Decimal((CARDINALS | ORDINALS | _OTHER_WORDS)[word]) * (-1 if match["negative"] else 1)
        else:
            bare = Decimal(3 if match["three"] else 1) / (
                4 if match["quartered"] else 2 if match["halved"] else 1
            )
        if match["half"]:
            bare += Decimal("0.5").copy_sign(bare)
        scale = (match["scale"] or "").lower().replace("mm", "m")
        yield Numeral(
            value=float(bare * SCALES.get(scale, 1) * (1000 if match["thousands"] else 1)),
            words=question.words_in(*match.span()),
            bare=float(bare),
            is_ordinal=bool(match["ordinal"]) or word in ORDINALS,
            is_percent=bool(match["percent"] or match["share"]),
            in_digits=bool(match["digits"]),
        )


def plain(number: float, digits: int = 12) -> str:
    """Without separators or an exponent: whole numbers in full, others to `digits` significant digits."""
    if float(number).is_integer() and abs(number) < 2**53:
        return str(int(number))
    text = f"{number:.{digits}g}"
    return format(Decimal(text), "f") if "e" in text else text
