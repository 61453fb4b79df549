"""How the `wtq` metric reads one value: the WikiTableQuestions evaluator 1.0.2 (Pasupat and Liang 2015)."""

import math
import re
import unicodedata
from functools import lru_cache

from denota.datasets.values import DAY, MONTH, MONTHS, Value, iso_dates

_WTQ_SLACK = math.nextafter(1e-6, 0)  # strictly closer than 1e-6
_WTQ_PUNCTUATION = str.maketrans("‘’´`“”‐‑‒–—−", "''''\"\"------")
_CITATIONS = re.compile(r"(?:(?<!^)\[[^\]]*\]|^\[[0-9]+\]|[•♦†‡*#+])+$")
_ASIDES = re.compile(r"(?: \([^)]*\))+$")
_QUOTED = re.compile(r'^"([^"]*)"$')


@lru_cache(maxsize=1 << 17)
def wtq_value(raw: str, canonical: str = "") -> Value:
    text = _wtq_text(raw)
    typed = _wtq_typed(canonical or raw)
    if typed is None:
        return Value(text, (text,), (text,))
    forms = (text, typed)
    return Value(typed, forms, forms, None if isinstance(typed, tuple) else float(typed), _WTQ_SLACK)


def _wtq_text(raw: str) -> str:
    letters = (
        letter for letter in unicodedata.normalize("NFKD", raw) if unicodedata.category(letter) != "Mn"
    )
    text, before = "".join(letters).translate(_WTQ_PUNCTUATION), None
    while text != before:
        before = text
        text = _CITATIONS.sub("", text.strip())
        text = _ASIDES.sub("", text.strip())
        text = _QUOTED.sub(r"\1", text.strip())
    return " ".join(text.removesuffix(".").lower().split())


def _wtq_typed(text: str) -> float | tuple[int | None, ...] | None:
    """A number, or a year, month and day of which some may be unknown, or None for anything else."""
    if "_" in text:  # Python 3 would read 1_000; the evaluator's Python 2 does not
        return None
    try:
        number = float(text)
    except ValueError:
        pass
    else:
        # Truncating, so that 2.9999999 becomes 2, is the evaluator's quirk.
        return None if not math.isfinite(number) else int(number) if _is_nearly_whole(number) else number
    try:
        parts = re.sub("^xxxx-", "xx-", text.lower()).split("-")
        year, month, day = (None if part == "xx" else int(part) for part in parts)
    except ValueError:
        return None
    if month is None and day is None:
        return _wtq_typed(str(year))
    return (year, month, day) if month in (None, *range(1, 13)) and day in (None, *range(1, 32)) else None


def _is_nearly_whole(number: float) -> bool:
    return abs(number - round(number)) <= _WTQ_SLACK


_SCALES = {"hundred": 1e2, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_QUANTITY = re.compile(
    r"[#$€£¥]?(?P<digits>[-+]?(?:(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+))"
    rf"(?: (?P<scale>{'|'.join(_SCALES)}))?(?:st|nd|rd|th| ?%| (?P<unit>[a-z]+))?"
)
_YEARLESS = [re.compile(rf"{MONTH}(?: {DAY})?"), re.compile(rf"{DAY} {MONTH}")]


def canonical_value(raw: str) -> str:
    """The number or date that an answer stands for, written as the data set's tagged files write it.

    `10 years` is `10.0` and `October` is `xxxx-10-xx`. Anything else stays as it is.
    """
    if isinstance(number := _wtq_typed(_wtq_text(raw)), int | float):
        return str(number)
    text = " ".join(raw.lower().split())
    if text == "may":  # the tagger takes it for the verb
        return raw
    for match in filter(None, (spelling.fullmatch(text) for spelling in _YEARLESS)):
        return f"xxxx-{MONTHS[match['month']]:02}-{(match['day'] or 'xx').zfill(2)}"
    if re.search(r"\d{4}", text) and (dates := iso_dates(text)):
        return dates[0] if len(dates[0]) > len("2012-02") else dates[0] + "-xx"
    quantity = _QUANTITY.fullmatch(text)
    # A capital marks a name, such as `2012 Olympics`, where a unit would be in lower case.
    if quantity and not re.search(r"\d [A-Z][A-Za-z]{2}", raw if quantity["unit"] else ""):
        return str(float(quantity["digits"].replace(",", "")) * _SCALES.get(quantity["scale"], 1))
    return raw
