"""Which columns hold ids and codes, which are matched and counted but never summed."""

import re

import numpy as np
import pyarrow as pa

from denota.language.identifier_names import is_identifier_name
from denota.tables.reading.grid import Floats, sample
from denota.tables.reading.shapes import shape_of

_CODE = r"[A-Z#][A-Z0]*(?:[-_/][A-Z0]+)*(?<=00)[A-Z]?|[a-f0-]{16,}"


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
