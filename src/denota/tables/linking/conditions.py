"""Which words of a question are conditions whatever else they are, so that no program may leave them out."""

from collections.abc import Collection, Sequence

from denota.language.question import Question
from denota.tables.linking.mentions import Mention
from denota.tables.linking.signals import Feature, Link
from denota.tables.literals import Number, Texts

_BEFORE_A_COLUMN = {"which", "what", "each", "every", "per"}
_NOT_ALWAYS_DATES = {"today", "current", "previous", "prior"}


def conditions(
    question: Question, mentions: Sequence[Mention], otherwise_meant: Collection[int], cues: Collection[str]
) -> list[tuple[int, ...]]:
    """`otherwise_meant` are the words that name a column or the table."""
    wholes = [mention.literal for mention in mentions if mention.link is Link.NAMES_CELL]
    # "Men or women?" names every value of its column, and so rules no row out.
    idle = {
        literal.suits
        for literal in wholes
        for field in literal.suits or ()
        if 1 < field.coded[1] == len({other for other in wholes if other.suits == literal.suits})
    }
    found = (
        mention.words
        for mention in mentions
        if _is_plain(mention, question, cues)
        and not (mention.literal.suits in idle and {"or", "vs", "versus"}.intersection(question.words))
        and (Feature.PERIOD in mention.features or not all(word in otherwise_meant for word in mention.words))
    )
    return [*dict.fromkeys(found)]


def _is_plain(mention: Mention, question: Question, cues: Collection[str]) -> bool:
    features, literal, first = mention.features, mention.literal, mention.words[0]
    before = question.words[first - 1] if first else ""
    if isinstance(literal, Texts):
        if any(map(question.is_capitalised, mention.words)):
            return mention.link is Link.NAMES_CELL or Feature.VARIANT not in features
        if Feature.CORRECTED in features and len(question.quote(mention.words)) < 7:
            return False  # a short word is often a slip away from a cell by chance
        is_only_grammar = all(
            question.words[word] in cues or question.words[word] == "a" for word in mention.words
        )
        return mention.link is Link.NAMES_CELL and not is_only_grammar and before not in _BEFORE_A_COLUMN
    if Feature.SUBSTITUTE in features:
        return False  # what a season or "overdue" means is a guess
    if Feature.PERIOD in features:
        # "The last day" and "the previous year" may count from the table's rows, and "today" may mean "now".
        word = question.words[first]
        return (before, word) not in (("the", "last"), ("the", "next")) and word not in _NOT_ALWAYS_DATES
    if Feature.IN_WORDS in features:
        # "One", "first", "half" and "the two" are as often grammar as numbers.
        is_small = isinstance(literal, Number) and literal.value <= 2
        return Feature.ORDINAL not in features and not is_small
    return not (Feature.ONE in features and before == "least")  # "at least 1" can be said without the 1
