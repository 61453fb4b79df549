"""A team's own words, learned from taught examples, and what they stand for."""

from collections.abc import Sequence
from typing import NamedTuple

from denota.errors import InputError
from denota.language.question import Question
from denota.language.world import World


class Term(NamedTuple):
    stems: str
    """Those of its words, with spaces between."""
    meaning: str
    needs: str
    """The column or relation, as a program writes it, without which the term means nothing."""


def translate(text: str, world: World, vocabulary: Sequence[Term]) -> tuple[Question, list[str]]:
    """The question with each term's meaning in its place, and a note for each."""
    question, notes = Question(text), []
    for term in vocabulary:
        stems = term.stems.split()
        starts = [
            start for start in range(len(question)) if question.stems[start : start + len(stems)] == stems
        ]
        if starts and _has(world, term.needs):
            said = question.quote(range(starts[0], starts[0] + len(stems)))
            notes.append(f'Read "{said}" as "{term.meaning}", as taught.')
            text = question.text
            for start in reversed(starts):
                left, right = question.offsets[start][0], question.offsets[start + len(stems) - 1][1]
                text = text[:left] + term.meaning + text[right:]
            question = Question(text)
    return question, notes


def _has(world: World, atom: str) -> bool:
    try:
        world.bind(atom)
    except InputError:
        return False
    return True
