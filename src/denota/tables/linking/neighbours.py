"""The words that stand around a word of a question."""

from denota.language.question import Question


def word_before(place: int, question: Question) -> str:
    """Nothing at the question's start, where an index would come round to its last word."""
    return question.words[place - 1] if place > 0 else ""
