"""Currencies, magnitudes and units of measure, and how they convert."""

import re

_SYMBOLS = "$€£¥₹₩₽₺₪₫₱฿₦₴¢"
_CODES = """USD EUR GBP JPY CNY RMB INR CHF CAD AUD NZD SEK NOK DKK PLN CZK HUF BRL MXN ZAR SGD HKD KRW AED
RUB TRY THB IDR MYR PHP VND TWD ILS SAR QAR EGP NGN KES PKR BDT LKR COP CLP ARS RON BGN UAH ISK"""
CURRENCY = rf"(?:[A-Z]{{1,2}}\$|[{_SYMBOLS}]|{'|'.join(_CODES.split())}|kr\.?|zł|Kč|R[sp]\.?)"
LEDGER_SIDES = ("CR", "DR")
"""Credit and debit. Which of them is negative depends on whose books these are."""

MAGNITUDES = {
    **dict.fromkeys(["k", "K", "thousand", "Thousand", "Tsd", "Tsd."], 1e3),
    **dict.fromkeys(["lakh", "lakhs", "Lakh", "Lakhs"], 1e5),
    **dict.fromkeys(["m", "M", "mn", "Mn", "MM", "mln", "Mio", "Mio.", "million", "Million"], 1e6),
    **dict.fromkeys(["crore", "crores", "Crore", "Crores"], 1e7),
    **dict.fromkeys(["b", "B", "bn", "Bn", "bln", "Mrd", "Mrd.", "billion", "Billion"], 1e9),
    **dict.fromkeys(["T", "tn", "trillion", "Trillion"], 1e12),
}

# For each quantity, a unit's spellings (the first is the one shown) and its size.
_MEASURES: dict[str, dict[str, float]] = {
    "mass": {
        "mg": 1e-3,
        "g gram gr": 1,
        "kg kgs kilo kilogram": 1e3,
        "t tonne": 1e6,
        "oz ounce": 28.349523125,
        "lb lbs pound": 453.59237,
    },
    "length": {
        "mm": 1e-3,
        "cm": 1e-2,
        "m metre meter": 1,
        "km kms kilometre kilometer": 1e3,
        "in inch inches": 0.0254,
        "ft foot feet": 0.3048,
        "yd yds yard": 0.9144,
        "mi mile": 1609.344,
    },
    "area": {"m² sqm": 1, "km²": 1e6, "ha hectare": 1e4, "acre": 4046.8564224, "sqft ft²": 0.09290304},
    "volume": {"ml cc": 1e-3, "cl": 1e-2, "dl": 0.1, "l L litre liter": 1, "m³": 1e3},
    "time": {
        "ms": 1e-3,
        "s sec secs second": 1,
        "min mins minute": 60,
        "h hr hrs hour": 3600,
        "day": 86400,
        "week": 604800,
    },
    "calendar": {"month": 1, "year yr yrs": 12},
    "speed": {"km/h kph": 1, "mph": 1.609344, "m/s": 3.6},
    "power": {"W": 1, "kW": 1e3, "MW": 1e6, "GW": 1e9},
    "energy": {"Wh": 1, "kWh": 1e3, "MWh": 1e6, "GWh": 1e9},
    "frequency": {"Hz": 1, "kHz": 1e3, "MHz": 1e6, "GHz": 1e9},
    "data": {"KB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30},
}
_SIZES = {
    spellings.split()[0]: (quantity, size)
    for quantity, units in _MEASURES.items()
    for spellings, size in units.items()
}
_NAMES = {
    **{word: words.split()[0] for units in _MEASURES.values() for words in units for word in words.split()},
    **{unit: unit for unit in ("%", "‰", "°", "°C", "°F", "kcal", "hp", "rpm", "pcs", "pts", "gal")},
    **{side: side for side in LEDGER_SIDES},
    "bps": "bps",
    "percent": "%",
    "℃": "°C",
    "sq ft": "sqft",
    "EUR": "€",
    "GBP": "£",
    "USD": "$",
    "US$": "$",
}
_ANY_CASE = {word.lower(): unit for word, unit in _NAMES.items() if len(word) > 1}


def known_unit(word: str) -> str | None:
    """The usual name of a unit or currency, if it is one."""
    lower = word.lower().rstrip(".")
    singular = lower.removesuffix("s") if len(lower) > 3 else lower
    unit = _NAMES.get(word) or _ANY_CASE.get(lower) or _ANY_CASE.get(singular)
    return unit or (word if re.fullmatch(CURRENCY, word) else None)


def unit_in_header(header: str) -> str:
    """The unit in a name such as `Weight (kg)` or `Share %`, or else nothing."""
    match = re.search(rf"[(\[](?:in )?([^()\[\]]+)[)\]]$|([%{_SYMBOLS}])$", header)
    if not match or re.search(r"[ @(]\d{1,2}(\.\d+)?%$", header):  # `Tax 5%` holds amounts
        return ""
    return known_unit(match[1] or match[2]) or ""


def conversion(unit: str, target: str) -> float | None:
    """What to multiply by to get from one unit to another, if they measure the same thing."""
    if unit == target:
        return 1.0
    if unit in _SIZES and target in _SIZES and _SIZES[unit][0] == _SIZES[target][0]:
        return _SIZES[unit][1] / _SIZES[target][1]
    return None
