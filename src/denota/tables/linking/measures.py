"""Units of measure: those that headers and questions name, and which can be turned into which."""

import re

from denota.language.question import STOP_WORDS, name_words
from denota.tables.fields import Field
from denota.tables.reading.units import conversion, known_unit

_DEGREES = {"c": "°C", "celsius": "°C", "centigrade": "°C", "f": "°F", "fahrenheit": "°F"}
_SPELLINGS = {
    "d": "day", "nights": "day", "wk": "week", "wks": "week", "mos": "month", "mths": "month",
    "m2": "m²", "ft2": "sqft",
}  # fmt: skip
_IN_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
_LENGTHS_OF_TIME = re.compile(r"(?:sec|second|min|minute|hour|hr|day|night|week|wk|month|mth|year|yr)s")
_POINTS_IN_TIME = {"day", "week", "wk", "hour", "month", "year"}
_TEMPERATURE = re.compile(r"temp|deg|dew|^t(?:min|max|avg)?_", re.IGNORECASE)
CURRENCIES = {
    name: names.split()[0]
    for names in (
        "$ usd dollar dollars cad aud nzd", "€ eur euro euros", "£ gbp pound pounds quid sterling",
        "¥ jpy yen cny yuan", "₹ inr rupee rupees", "chf francs",
    )
    for name in names.split()
}  # fmt: skip
"""The sign that each of a currency's names stands for."""
_ALSO_OTHER_THINGS = {"pound", "pounds", "m", "second"}
# For each kind of unit, the headers that may be in it without saying so.
_MEASURED = {
    "g": "weigh|wt|mass|load|dose|size",
    "m": "len|height|width|depth|dist|size|alt|elev|range|mile|diam|rain|snow|odo",
    "m²": "area|size|floor|plot|lot|land",
    "s": "time|dur|len|wait|age|delay|lead|stay|term|period|pace|lap|day|week(?!ly)|wk|hour|night|finish",
    "l": "vol|cc|cap|size|fuel",
    "°C": "temp|high|low|min|max",
}


def unit_named(word: str) -> str:
    """The unit that a word names, or else nothing."""
    return "" if word in STOP_WORDS else _SPELLINGS.get(word) or known_unit(word) or ""


def area_named(words: list[str]) -> str:
    """One word for the "square feet" or "sq m" with which these words start, or else nothing."""
    first, side = [*words, "", ""][:2]
    return f"sq{unit}" if first in ("sq", "square") and (unit := known_unit(side)) in ("ft", "m") else ""


def unit_of(field: Field) -> str:
    """The unit in a header such as `Wait (min)`, `wt_kg`, `Days Late` or `Grams`."""
    name = field.sources[0].name
    words = name_words(name)
    # Alone, `Min` is a least value and `G` stands for goals. Nor is `pH` in hours.
    last = words[-1:] if len(name) > 3 and (len(words) > 1 or name.lower().endswith("s")) else []
    if rate := re.search(r"(/|[ _]per[ _])\w+\)?$", name):  # a rate is not in the unit below its line
        words, last = name_words(name[: rate.start()]), []
    elif words[1:][-1:] == ["wh"]:  # taken apart as if it were CamelCase
        last = [name[-3:]]
    elif area := area_named(words[-2:]):
        last = [area]
    elif last and last[0] in _DEGREES and _TEMPERATURE.search(name):
        return _DEGREES[last[0]]
    if not name.endswith(")"):  # `Start Day` and `Group D` hold no lengths of time
        last = [word for word in last if word not in _POINTS_IN_TIME and word != "d"]
    spelt = [*last, *filter(_LENGTHS_OF_TIME.fullmatch, words)]
    return field.unit or next(filter(None, (known_unit(word) or unit_named(word) for word in spelt)), "")


def converted(value: float, word: str, unit: str, is_a_limit: bool) -> float | None:
    """A number that came with `word`, in another unit. Months and years count in days only as limits,
    since "the top 3 months" is no length of time."""
    said = _DEGREES.get(word) or unit_named(word)
    if (said, unit) == ("°F", "°C"):
        return (value - 32) / 1.8
    if (said, unit) == ("°C", "°F"):
        return value * 1.8 + 32
    factor = conversion(said, unit)
    if not factor and said in _IN_DAYS and unit in _IN_DAYS and is_a_limit:
        factor = _IN_DAYS[said] / _IN_DAYS[unit]
    return value * factor if factor and factor != 1 else None


def base_of(unit: str) -> str | None:
    """One name for all the units of mass, of length, of area, of time, of volume or of temperature."""
    return "°C" if unit == "°F" else next((base for base in _MEASURED if conversion(unit, base)), None)


def base_said(word: str) -> str | None:
    return None if word in _ALSO_OTHER_THINGS else base_of(_DEGREES.get(word) or unit_named(word))


def may_measure(field: Field, base: str) -> bool:
    """Whether a header without a unit may still be in one of this kind."""
    return bool(re.search(_MEASURED[base], field.name, re.IGNORECASE))
