"""The two words between which a question asks to choose, the one for the greater number first."""

import re
from collections.abc import Iterator, Sequence

from denota.language.question import Question
from denota.tables.fields import Field
from denota.tables.table import Kind

_FIXED = """more/less more/fewer higher/lower greater/less larger/smaller bigger/smaller longer/shorter
taller/shorter above/below after/before later/earlier over/under increase/decrease increased/decreased
heavier/lighter dearer/cheaper pricier/cheaper costlier/cheaper expensive/cheaper wider/narrower
deeper/shallower thicker/thinner hotter/colder hotter/cooler warmer/colder warmer/cooler wetter/drier
richer/poorer farther/closer further/closer farther/nearer further/nearer rise/fall rose/fell"""
_AGE = re.compile(r"(?<![a-z])aged?(?![a-z])|years old", re.IGNORECASE)
_SPEED = re.compile(r"speed|velocity|mph|km/?h|kph|knots|m/s", re.IGNORECASE)
_TIME = re.compile(r"time|duration|pace|seconds|minutes|hours|latency", re.IGNORECASE)


def opposite_words(
    question: Question, columns: Sequence[Field], named: Sequence[Field]
) -> Iterator[list[str]]:
    """`named` are the columns that the question's words point to."""
    if "or" not in question.words:
        return
    pairs = [pair.split("/") for pair in _FIXED.split()]
    if "older" in question.words or "faster" in question.words:
        # A greater age is older and a greater year younger, so the columns must leave no doubt.
        on_named, on_any = _turning_pairs(named), _turning_pairs(columns)
        for words in ({"older", "younger"}, {"older", "newer"}, {"faster", "slower"}):
            found = [p for p in on_named if set(p) == words] or [p for p in on_any if set(p) == words]
            pairs += [list(found[0])] if len(found) == 1 else []
    yield from (pair for pair in pairs if all(word in question.words for word in pair))


def _turning_pairs(columns: Sequence[Field]) -> set[tuple[str, str]]:
    pairs = set()
    for field in (field for field in columns if field.kind is Kind.NUMBER):
        header = f"{field.sources[0].name} {field.unit}"
        if field.is_year:
            pairs |= {("younger", "older"), ("newer", "older")}
        elif field.view not in ("", "number", "duration"):
            continue
        elif _AGE.search(header):
            pairs |= {("older", "younger"), ("older", "newer")}
        elif _SPEED.search(header):
            pairs.add(("faster", "slower"))
        elif field.view == "duration" or _TIME.search(header):
            pairs.add(("slower", "faster"))
    return pairs
