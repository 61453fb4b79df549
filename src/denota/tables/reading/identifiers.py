"""Which columns hold ids and codes, which are matched and counted but never summed."""

import re

import numpy as np
import pyarrow as pa

from denota.tables.reading.grid import Floats, sample
from denota.tables.reading.shapes import shape_of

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
_CODE = r"[A-Z#][A-Z0]*(?:[-_/][A-Z0]+)*(?<=00)[A-Z]?|[a-f0-]{16,}"
_AMOUNT_WORDS = {"of", "per", "count", "total", "lines", "year"}


def is_identifier_name(name: str) -> bool:
    """Whether a header says id: `Order ID`, `zip`, `customerNumber`, but not `Number of orders`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.sub(r"\(.*\)", "", name))
    words = re.findall(r"[^\W\d_]+|#", spaced.lower())
    if not words or _AMOUNT_WORDS.intersection(words):
        return False
    if words[-1] in _ID_WORDS or words[0] == "id":
        return True
    if len(words) > 1 and words[-1] in _NUMBER_WORDS and words[-2] in _ID_WORDS:
        return True
    return any(_RUN_TOGETHER.fullmatch(ending) for ending in (words[-1], "".join(words[-2:])))


def is_amount_name(name: str) -> bool:
    """Whether a header says that `0004500` is an amount, padded to a fixed width."""
    return bool(re.search(r"(amount|amt|quantity|qty|price|cost|balance|units)$", name, re.IGNORECASE))


def are_numbered(name: str, numbers: Floats) -> bool:
    """Whether a column of numbers names things. A fraction is an amount, whatever its header says."""
    return is_identifier_name(name) and not (np.abs(numbers - np.round(numbers)) > 0).any()


def are_text_codes(name: str, cells: pa.Array) -> bool:
    """Whether a column of text is headed as an id, or holds mostly distinct codes such as `INV-0042`."""
    if is_identifier_name(name):
        return True
    texts = sample(cells)
    are_distinct = len(texts) > 2 and len(set(texts)) > len(texts) / 2
    return are_distinct and all(re.fullmatch(_CODE, shape_of(text)) for text in texts)
