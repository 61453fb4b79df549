"""A user's own terms for the names in a source."""

import re
from collections.abc import Callable, Mapping

from denota.language.question import Question


class Aliases:
    def __init__(self, meanings: Mapping[str, str], spoken: Callable[[str], str]) -> None:
        """`spoken` gives the words with which a question would say a meaning."""
        self._meanings = {term.lower(): meaning for term, meaning in meanings.items()}
        self._spoken = spoken

    def apply(self, question: Question) -> tuple[Question, list[str]]:
        """The terms give way to what they stand for, so that the model reads those words. Each is noted."""
        if not self._meanings:
            return question, []
        notes = []

        def meaning(match: re.Match[str]) -> str:
            meant = self._meanings.get(match[1].lower(), match[1])
            notes.append(f'Read "{match[0]}" as "{meant}", by your aliases.')
            return self._spoken(meant)

        terms = "|".join(map(re.escape, sorted(self._meanings, key=len, reverse=True)))
        return Question(re.sub(rf"(?i)(?<!\w)({terms})s?(?!\w)", meaning, question.text)), notes
