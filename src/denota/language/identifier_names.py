"""The names of columns and relations that hold ids and codes."""

import re

_ID_WORDS = {
    *("id", "ids", "uid", "uuid", "guid", "identifier", "code", "key", "ref", "reference", "serial"),
    *("zip", "zipcode", "postcode", "postal", "fips", "phone", "telephone", "tel", "fax"),
    *("sku", "upc", "ean", "gtin", "isbn", "issn", "barcode", "ssn", "iban", "vin"),
}
_NUMBER_WORDS = {"number", "no", "num", "nr", "nbr", "#"}
_NUMBERED = (
    "account|acct|badge|batch|booking|card|case|claim|client|contract|customer|emp|employee|flight|invoice|item|"
    "licen[cs]e|lot|member|mobile|model|order|part|patient|po|policy|product|receipt|record|registration|room|"
    "staff|store|student|ticket|tracking|transaction|user|vendor"
)
_RUN_TOGETHER = re.compile(rf"(?:{_NUMBERED})(?:id|code|number|no|num|nr|nbr|#)")
_AMOUNT_WORDS = {"of", "per", "count", "total", "lines", "year"}


def is_identifier_name(name: str) -> bool:
    """Whether a name says id: `Order ID`, `zip`, `customerNumber`, but not `Number of orders`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\(.*\)", "", name))
    words = re.findall(r"[^\W\d_]+|#", spaced.lower())
    if not words or _AMOUNT_WORDS.intersection(words):
        return False
    if words[-1] in _ID_WORDS or words[0] == "id":
        return True
    if len(words) > 1 and words[-1] in _NUMBER_WORDS and words[-2] in _ID_WORDS:
        return True
    return any(_RUN_TOGETHER.fullmatch(ending) for ending in (words[-1], "".join(words[-2:])))
