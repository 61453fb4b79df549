"""Several days that share one month's name."""

import re
from typing import NamedTuple

from denota.language.question import Question
from denota.tables.cell_parts import MONTH
from denota.tables.linking.patterns import lazy

YEAR = r"(?:1\d|20)\d\d"
TH = r"(?:st|nd|rd|th)?"
_UP_TO = r"(?: ?[-–] ?| (?:to|through|until|and) (?:the )?)"
_DAY_AFTER = lazy(rf"{_UP_TO}(\d\d?){TH}\b(?![ .-]*(?:of )?{MONTH}|[:.]\d)(?:,? ({YEAR})\b)?")
_DAY_BEFORE = lazy(rf"(?<![\w,.])(\d\d?){TH}{_UP_TO}$")


class RunOfDays(NamedTuple):
    first: int
    last: int
    year: int
    words: tuple[int, ...]


def run_of_days(match: re.Match[str], question: Question) -> RunOfDays | None:
    """The days that share one month's name, as in "March 1-15" and "between 1 and 15 March"."""
    day, text = int(match["day"]), question.text
    if match.start("day") == match.start():
        other = _DAY_BEFORE().search(text, 0, match.start())
        if other and re.search(rf"{MONTH}\.? $", text[: other.start()], re.IGNORECASE):
            return None  # "March 3 to 21 April"
    else:
        other = _DAY_AFTER().match(text, match.end())
    if other is None or ("and" in other[0] and "between" not in question.words):
        return None
    words = tuple(word for word in question.words_in(*other.span()) if question.words[word][0].isdigit())
    if other.re is _DAY_BEFORE():
        return RunOfDays(int(other[1]), day, 0, words)
    return RunOfDays(day, int(other[1]), int(other[2] or 0), words)
