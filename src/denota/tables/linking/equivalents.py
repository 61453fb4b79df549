"""Other ways in which a table may write what a question says: places, codes, months and small numbers."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from denota.language.numerals import CARDINALS, ORDINALS
from denota.language.question import fold
from denota.tables.cell_parts import MONTHS, WEEKDAYS
from denota.tables.literals import ordinal, words_of

LONGEST = 4
"""The most words in a phrase that has equivalents."""

_STATES = """AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut,
DE Delaware, DC District of Columbia, FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois, IN Indiana,
IA Iowa, KS Kansas, KY Kentucky, LA Louisiana, ME Maine, MD Maryland, MA Massachusetts, MI Michigan,
MN Minnesota, MS Mississippi, MO Missouri, MT Montana, NE Nebraska, NV Nevada, NH New Hampshire,
NJ New Jersey, NM New Mexico, NY New York, NC North Carolina, ND North Dakota, OH Ohio, OK Oklahoma,
OR Oregon, PA Pennsylvania, PR Puerto Rico, RI Rhode Island, SC South Carolina, SD South Dakota,
TN Tennessee, TX Texas, UT Utah, VT Vermont, VA Virginia, WA Washington, WV West Virginia, WI Wisconsin,
WY Wyoming, AB Alberta, BC British Columbia, MB Manitoba, NB New Brunswick, NS Nova Scotia, ON Ontario,
QC Quebec, SK Saskatchewan"""

# Names and sporting codes that the country data lacks.
_COUNTRIES = """United States/usa/u s/u s a/US/USA/america/american/united states of america,
United Kingdom/uk/u k/UK/GB/GBR/britain/great britain/british/brit/brits/briton,
England/english/ENG, Scotland/scottish/SCO,
Wales/welsh/WAL, Northern Ireland/NIR, Soviet Union/soviet/ussr/URS, Germany/german/GER,
Netherlands/holland/dutch/NED/NL, Switzerland/swiss/SUI, Denmark/danish/DEN, Portugal/portuguese/POR,
Greece/greek/GRE, Croatia/croatian/CRO, Bulgaria/bulgarian/BUL, South Africa/south african/RSA,
Czech Republic/czechia/czech/CZ, Yugoslavia/yugoslavian/YUG, Argentina/argentinian, Spain/spaniard,
South Korea/korea/korean/KR/KOR, United Arab Emirates/uae/AE,
Europe/european/EU, Asia/asian, Africa/african,
North America/north american, South America/south american, New York City/nyc, Los Angeles/LA,
Ivory Coast/cote d ivoire, Russia/russian federation, Turkey/turkiye, Vietnam/viet nam, Myanmar/burma,
San Francisco/SF, Washington DC/district of columbia"""

_WORDS = """win/won/winner/victory/victories, loss/lost/lose/defeat, draw/drew/drawn/tie/tied,
female/woman/women, male/man/men, gray/grey, phd/doctorate,
democratic/democrat/dem, republican/rep/gop, street/st, saint/st,
september/sept, tuesday/tues, thursday/thur/thurs, avenue/ave, road/rd, boulevard/blvd, mount/mt, fort/ft,
human resources/hr, information technology/IT, research and development/r d, quality assurance/qa,
vice president/vp, senior/sr, junior/jr, manager/mgr, extra large/xl, extra small/xs,
corporation/corp, limited/ltd, incorporated/inc, full time/full timer/FT, part time/part timer/PT"""

# These go one way, from the question's word to the cell's: a girl is `Female`, but not every female a girl.
_LETTERS = {
    "sex": "M male man men boy boys, F female woman women girl girls",
    "size": "S small, M medium, L large",
    "side": "CR credit, DR debit",
    "": "male boy boys, female girl girls",
}
LETTER_CODES = {
    "sex": {"M", "F", "X", "U", "O", "NB", "OTHER", "UNKNOWN"},
    "size": {"XXS", "XS", "S", "M", "L", "XL", "XXL", "2XL", "3XL"},
    "side": {"CR", "DR"},
}
"""Such a code has its meaning only in a column that holds nothing else."""

_ENDINGS = {
    "y": ("", "e"), "ern": ("",), "en": ("",), "al": ("", "e"), "ic": ("", "y", "ia"), "tic": ("", "tes"),
    "ical": ("y", "ery"), "ant": ("ancy", "ance"), "ent": ("ency", "ence"), "ed": ("y",), "ves": ("f", "fe"),
}  # fmt: skip
_NOT_DERIVED = frozenset(
    """party county army body busy early entry fairy factory forty grocery irony tiny tally holy lady marry
    carry belly bully copy pity ready story study treaty penalty policy modern pattern intern garden listen
    token final total metal medal moral signal capital general local normal topic basic""".split()  # noqa: SIM905
)


class Equivalent(NamedTuple):
    words: tuple[str, ...]
    code_family: str
    """For a code, such as `CA`, the list that it is from."""


class Equivalents(NamedTuple):
    of: dict[tuple[str, ...], list[Equivalent]]
    """By phrase. A code is a key in capitals only."""
    codes: dict[str, set[str]]
    places: set[tuple[str, ...]]


def _countries() -> Iterator[list[str]]:
    from countryinfo import CountryInfo

    for country in CountryInfo("France").all().values():
        codes = country.get("ISO", {})
        names = (country["name"], country.get("demonym"), codes.get("alpha2"), codes.get("alpha3"))
        yield [name for name in names if name]


def _groups(with_countries: bool) -> Iterator[tuple[str, list[str]]]:
    for state in _STATES.split(","):
        yield "state", state.strip().split(" ", 1)
    yield from (("country", names) for names in (_countries() if with_countries else ()))
    yield from (("country", group.strip().split("/")) for group in _COUNTRIES.split(","))
    yield from (("", group.strip().split("/")) for group in _WORDS.split(","))
    yield from (("", [name, name[:3]]) for name in MONTHS + WEEKDAYS)
    yield from (("", [word, ordinal(value)]) for word, value in ORDINALS.items())
    yield from (("", [word, str(value)]) for word, value in CARDINALS.items() if value > 1)


@cache
def equivalents(*, with_countries: bool) -> Equivalents:
    """The world's countries take long to load, so they can be left out where none may be meant."""
    known = Equivalents(defaultdict(list), defaultdict(set), set())
    for family, names in _groups(with_countries):
        members = [Equivalent(tuple(words_of(fold(name))), family * name.isupper()) for name in names]
        for name, member in zip(names, members, strict=True):
            if member.code_family:
                known.codes[family].add(name)
            elif family:
                known.places.add(member.words)
            others = known.of[(name,) if name.isupper() else member.words]
            others += [other for other in members if other.words != member.words and other not in others]
    for family, groups in _LETTERS.items():
        for cell, *words in map(str.split, groups.split(",")):
            for word in words:
                known.of[word,].append(Equivalent((cell.lower(),), family))
    return known


def roots_of(word: str) -> list[str]:
    """The nouns that a word may be made from: `fog` for `foggy`, `allergy` for `allergic`."""
    roots = []
    for ending, others in _ENDINGS.items() if word not in _NOT_DERIVED else ():
        if word.endswith(ending) and len(base := word.removesuffix(ending)) > 1:
            roots += [base + other for other in others] + [base[:-1]] * (base[-1] == base[-2])
    return [root for root in dict.fromkeys(roots) if len(root) > 2 and root != word]
