"""A question in the words that the programmer learned, where it would misread the usual ones."""

import re

from denota.graphs.graph import Relation
from denota.graphs.linking.schema import Said
from denota.language.question import Question

_EXTREME = re.compile(
    r"(?i)what(?: is| was|'s) the (?:highest|lowest|(?:larg|bigg|small|great|long|short|earli|lat)est|"
    r"maximum|minimum|max|min) "
)


def value_of_extreme(question: Question, said: Said) -> Question:
    """`What is the highest salary?` asks for the salary, and not for whoever has it."""
    if not (opening := _EXTREME.match(question.text)):
        return question
    start = len(question.words_in(*opening.span()))
    for thing, words in said.items():
        is_asked_for = min(words) == start and not question.is_followed_by_content(max(words))
        if is_asked_for and isinstance(thing, Relation) and thing.is_measure:
            extreme = question.text[question.offsets[start - 1][0] :]
            # A class that leaves out some holders would add a condition to the question.
            kinds = (kind for kind in thing.reverse.target_classes if kind.covers(thing.path[0]))
            holder = next((kind.words for kind in kinds), "thing")
            return Question(f"What is the {question.quote(words)} of the {holder} with the {extreme}")
    return question
