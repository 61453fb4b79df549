"""Patterns that are compiled when first used, since most questions need few of them."""

import re
from collections.abc import Callable
from functools import cache


def lazy(pattern: str, flags: int = re.IGNORECASE | re.ASCII) -> Callable[[], re.Pattern[str]]:
    return cache(lambda: re.compile(pattern, flags))
