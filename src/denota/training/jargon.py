"""Learns what unknown words stand for, by trying each column and value in their place.

A few examples cannot move a network far without harming it. They can settle a word, and a term changes no
question that lacks it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from denota.answering.answerer import Answerer
from denota.answering.vocabulary import Term, translate
from denota.datasets.examples import Example
from denota.language.operators import UNKNOWN
from denota.language.world import Context
from denota.learning.problems import OpenWorld, Problem
from denota.options import read_date

MAX_EXAMPLES = 500
"""More than this are enough to teach the network itself."""
MAX_TRIALS = 5000
"""Questions asked in search of a word's meaning, which bounds the time."""
CLEAR_GAIN = 0.25
"""By how much a term must change an example's chance of the right answer to have helped or harmed it."""
LEAST_HELPED = 2
"""One example can be helped by luck."""


def learn_vocabulary(
    answerer: Answerer, examples: Sequence[Example], open_world: OpenWorld
) -> tuple[Term, ...]:
    """The answerer's terms, and the new ones that the examples bear out."""
    vocabulary = answerer.vocabulary
    if len(examples) > MAX_EXAMPLES:
        return vocabulary
    trials = _Trials(answerer, examples, open_world)
    while proposals := dict.fromkeys(trials.proposals(vocabulary)):
        before = vocabulary
        for term in sorted(proposals, key=lambda term: (-trials.merit(term, before), -len(term.stems))):
            if trials.merit(term, vocabulary):
                vocabulary += (term,)
        if vocabulary == before:
            break
    return vocabulary


def translated(example: Example, vocabulary: Sequence[Term], open_world: OpenWorld) -> Example:
    if not vocabulary:
        return example
    return replace(example, question=translate(example.question, open_world(example), vocabulary)[0].text)


class _Trials:
    def __init__(self, answerer: Answerer, examples: Sequence[Example], open_world: OpenWorld) -> None:
        self._answerer = answerer
        self._open_world = open_world
        self._problems = [self._problem(example) for example in examples]
        self._chances: dict[tuple[Problem, str], float] = {}

    def proposals(self, vocabulary: tuple[Term, ...]) -> Iterator[Term]:
        """Terms that help some example which is still answered wrongly."""
        for problem in self._problems:
            if problem.target is not None and (before := self._chance(problem, vocabulary)) < 0.5:
                context = self._problem(translated(problem.example, vocabulary, self._open_world)).context
                for term in _guesses(context):
                    is_shared = len(self._using(term)) >= LEAST_HELPED
                    if (
                        is_shared
                        and len(self._chances) < MAX_TRIALS
                        and self._chance(problem, (*vocabulary, term)) > before + CLEAR_GAIN
                    ):
                        yield term

    def merit(self, term: Term, vocabulary: tuple[Term, ...]) -> float:
        """The term's whole gain, or 0 if it is not borne out."""
        gains = [
            self._chance(own, (*vocabulary, term)) - self._chance(own, vocabulary)
            for own in self._using(term)
        ]
        helped = sum(gain > CLEAR_GAIN for gain in gains)
        return sum(gains) if helped >= LEAST_HELPED and min(gains) > -CLEAR_GAIN else 0.0

    def _using(self, term: Term) -> list[Problem]:
        return [
            own for own in self._problems if f" {term.stems} " in f" {' '.join(own.context.question.stems)} "
        ]

    def _problem(self, example: Example) -> Problem:
        return Problem(example, self._open_world(example), self._answerer.programmer.blueprint)

    def _chance(self, problem: Problem, vocabulary: Sequence[Term]) -> float:
        question, _ = translate(problem.example.question, problem.world, vocabulary)
        if (problem, question.text) not in self._chances:
            context = problem.world.link(question, read_date(problem.example.today))
            candidates = self._answerer.candidates_in(problem.world, context, always_answer=False)
            chances = self._answerer.judge.chances(candidates) if candidates else []
            self._chances[problem, question.text] = sum(
                chance for own, chance in zip(candidates, chances, strict=True) if own.gives(problem.target)
            )
        return self._chances[problem, question.text]


def _guesses(context: Context) -> Iterator[Term]:
    """Each unknown word or pair of words, as each column, relation or value that no word names."""
    runs = [sorted({word for word, _ in item.links}) for item in context.items if UNKNOWN in item.types]
    runs += [first + second for first, second in pairwise(sorted(runs)) if first[-1] + 1 == second[0]]
    meanings = {}
    for item in context.items:
        if item.phrase and max(item.explains.values(), default=0.0) < 0.5:
            is_value = item.parent is not None and item.phrase != item.parent.phrase
            meanings[item.wording.strip('"') if is_value else item.phrase] = (item.parent or item).text
    for run in runs:
        stems = " ".join(context.question.stems[word] for word in run)
        yield from (Term(stems, meaning, needs) for meaning, needs in meanings.items())
