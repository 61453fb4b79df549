"""Answers questions about one kind of world, with one trained programmer."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from denota.answering.answer import Alternative, Answer, Evidence
from denota.answering.candidates import Candidate, run_candidate
from denota.answering.judge import Judge
from denota.answering.vocabulary import Term, translate
from denota.language.computer import Computer
from denota.language.operators import ABSENT, UNKNOWN, Absent
from denota.language.programs import reading, show
from denota.language.terms import Call, Undefined
from denota.language.world import Context, World, say_left_out
from denota.learning.backtranslation import reranker
from denota.programmer.folder import Stored
from denota.programmer.runtime import Programmer

BEAM = 8
FLOOR = 0.01
"""A program this much less likely than the best is not run."""
MAX_ALTERNATIVES = 3
LEAST_ALTERNATIVE = 0.02
NO_PROGRAM = "No reading of this question fits the data."
UNCLEAR = "The meaning of the question is not clear enough. Try wording it with the names in the data."


class Vote(NamedTuple):
    """The candidates that agree on a result."""

    best: Candidate
    confidence: float


class Answerer:
    def __init__(self, stored: Stored) -> None:
        self.programmer = Programmer(stored)
        self.judge = Judge(**stored.judge)
        self.vocabulary = tuple(Term(*term) for term in stored.vocabulary)
        self.reranker = reranker.Reranker(stored.graphs) if reranker.GRAPH in stored.graphs else None

    def candidates(self, world: World, question: str, today: date, always_answer: bool) -> list[Candidate]:
        """The beam, likeliest first."""
        translation, notes = translate(question, world, self.vocabulary)
        context = world.link(translation, today)
        return self.candidates_in(world, replace(context, notes=[*notes, *context.notes]), always_answer)

    def candidates_in(self, world: World, context: Context, always_answer: bool) -> list[Candidate]:
        blueprint = self.programmer.blueprint
        operators = blueprint.operators_of(world.language)
        computer = Computer(
            context, operators, blueprint.max_expressions, frozenset([ABSENT.name] * always_answer)
        )
        candidates = [
            run_candidate(draft.state.variables[-1], draft.log_probability, world, context)
            for draft in self.programmer.write(computer, BEAM, FLOOR)
        ]
        if self.reranker is None or len(candidates) == 1:
            return candidates
        scores = self.reranker.log_probabilities(context.question.text, [own.program for own in candidates])
        return [replace(own, reconstruction=score) for own, score in zip(candidates, scores, strict=True)]

    def ask(self, world: World, question: str, today: date, always_answer: bool) -> Answer:
        return self.decide(world, self.candidates(world, question, today, always_answer), always_answer)

    def decide(self, world: World, candidates: Sequence[Candidate], always_answer: bool) -> Answer:
        if not candidates:
            return Answer(declined=None if always_answer else NO_PROGRAM)
        votes = _votes(candidates, self.judge.chances(candidates, always_answer))
        if always_answer:
            votes.sort(key=lambda vote: vote.best.answer is None)
        best, confidence = votes[0]
        notes = [*best.context.notes, *(item.note for item in best.items if item.note)]
        if isinstance(best.refusal, Absent):
            answer = _declined(best.program, world.explain_absence(best.refusal.words, best.context))
        elif best.answer is None:
            answer = _declined(best.program, str(best.refusal))
        elif not always_answer and (doubt := self._doubt(votes)):
            return Answer(declined=doubt, notes=notes, alternatives=_alternatives(votes))
        else:
            answer = present(world, best.program, confidence, list(best.answer), always_answer)
        notes = [note for note in dict.fromkeys([*notes, *answer.notes]) if note != answer.declined]
        if always_answer and answer.declined:
            notes.append(answer.declined)
            answer = replace(answer, declined=None)
        return replace(answer, notes=notes, alternatives=_alternatives(votes[1:]))

    def _doubt(self, votes: Sequence[Vote]) -> str | None:
        best, confidence = votes[0]
        if not best.dropped:
            return best.objection or (UNCLEAR if confidence < self.judge.threshold else None)
        words = max(best.dropped, key=len)
        for item in best.context.items:
            if UNKNOWN in item.types and item.note and any(word in words for word, _ in item.links):
                return item.note
        if _alternatives(votes):  # the readings that are shown leave nothing out
            return UNCLEAR
        return say_left_out(best.context.question, words)


def present(
    world: World, program: Call, confidence: float, values: list[str] | None = None, insist: bool = False
) -> Answer:
    """Run a program, unless its `values` are given, and gather all that is shown with them. With `insist`,
    values that the source leaves in doubt are kept beside the reason."""
    try:
        values = world.answer(program) if values is None else values
        details = world.details(program)
    except Undefined as error:
        return replace(_declined(program, str(error)), answer=(values or []) if insist else [])
    return Answer(
        answer=values,
        table=details.table,
        unit=details.unit,
        notes=details.notes,
        confidence=confidence,
        reading=reading(program),
        program=show(program),
        query=details.query,
        cells=Evidence(details.evidence_count, details.evidence),
    )


def _declined(program: Call, reason: str) -> Answer:
    if program.operator is ABSENT:
        return Answer(declined=reason)
    return Answer(declined=reason, reading=reading(program), program=show(program))


def _votes(candidates: Sequence[Candidate], chances: Sequence[float]) -> list[Vote]:
    """Surest first. A sound program speaks for its vote, if there is one."""
    agreeing: dict[tuple[str, ...] | None, list[tuple[Candidate, float]]] = {}
    for candidate, chance in zip(candidates, chances, strict=True):
        agreeing.setdefault(candidate.answer, []).append((candidate, chance))
    votes = []
    for pool in agreeing.values():
        while pool:
            best, _ = max(pool, key=lambda pair: (pair[0].is_sound, pair[1]))
            confidence = sum(chance for own, chance in pool if own.agrees_with(best.figures))
            votes.append(Vote(best, round(confidence, 4)))
            pool = [(own, chance) for own, chance in pool if not own.agrees_with(best.figures)]
    return sorted(votes, key=lambda vote: -vote.confidence)


def _alternatives(votes: Sequence[Vote]) -> list[Alternative]:
    return [
        Alternative(list(best.answer), confidence, reading(best.program), show(best.program))
        for best, confidence in votes
        if best.answer is not None and best.is_sound and confidence >= LEAST_ALTERNATIVE
    ][:MAX_ALTERNATIVES]
