"""The signs of a right or a wrong program, by which the judge weighs it."""

import math
from collections.abc import Sequence, Sized

from denota.answering.candidates import Candidate
from denota.language.operators import ABSENT, UNKNOWN
from denota.language.question import fold
from denota.language.terms import Call
from denota.language.world import Context

Signs = dict[str, float]

ASKING_WORDS = ("many", "much", "long", "number", "who", "when", "where", "which", "name", "list")


class _Words:
    """The places of the question's words, sorted by what the linker made of them."""

    def __init__(self, context: Context) -> None:
        question, items = context.question, context.items
        self.content = {word for word in range(len(question)) if question.is_content(word)}
        self.unknown = {word for item in items if UNKNOWN in item.types for word, _ in item.links}
        self.linked = {word for item in items for word, strength in item.explains.items() if strength >= 0.5}
        self.values = {word for item in items if not item.phrase and item.parent for word in item.explains}
        self.asking = next((word for word in ASKING_WORDS if word in question.words), "other")


def signs(candidates: Sequence[Candidate]) -> list[Signs]:
    """Each candidate's, and then those of the last option: that none is right."""
    words = _Words(candidates[0].context)
    rows = [_program_signs(own, words) | _result_signs(own, words) for own in candidates]
    if scores := [own.reconstruction for own in candidates if own.reconstruction is not None]:
        for row, score in zip(rows, scores, strict=True):
            row["reconstruction_gap"] = math.log1p(max(scores) - score)  # a name left out costs tens of nats
    none = {
        "none": 1.0,
        "none_missing_mass": 1 - sum(math.exp(own.log_probability) for own in candidates),
        "none_best": candidates[0].log_probability,
        "none_length": math.log(len(candidates[0].context.question)),
        "none_rivals": math.log(len(candidates)),
    }
    return [*rows, none]


def _program_signs(candidate: Candidate, words: _Words) -> Signs:
    question, steps = candidate.context.question, candidate.program.steps()
    if candidate.program.operator is ABSENT:
        is_name = any(question.is_capitalised(word) for word, _ in candidate.items[0].links)
        return {"log_probability": candidate.log_probability, "absent": 1.0, "absent_name": is_name}
    cued = [step.operator.cues.intersection(question.cues) for step in steps]
    explained = candidate.explained | {question.cues[cue] for cues in cued for cue in cues}
    left = words.content - explained
    return {
        "log_probability": candidate.log_probability,
        "sureness": -math.log(1.001 - min(math.exp(candidate.log_probability), 1)),
        "steps": len(steps),
        "uncued_steps": sum(
            bool(step.operator.cues) and not cues for step, cues in zip(steps, cued, strict=True)
        ),
        "dropped": min(len(candidate.dropped), 2),
        "objected": bool(candidate.objection),
        "words_left": math.log1p(len(left)),
        "linked_words_left": math.log1p(len(left & words.linked)),
        "values_left": math.log1p(len(left & words.values)),
        "unknown_words_left": math.log1p(len(left & words.unknown)),
        "unknown_name_left": any(map(question.is_capitalised, left & words.unknown)),
        "number_left": any(question.words[word][0].isdigit() for word in left),
        "tested_twice": _tests_twice(steps),
        "guessed_names": _guessed_names(candidate),
        **{f"uses:{step.operator.name}": 0.5 for step in steps},
    }


def _guessed_names(candidate: Candidate) -> int:
    """The columns or relations that are used though neither they nor one of their values is said."""
    implied = {item.parent for item in candidate.items if not item.phrase and item.explains}
    return sum(bool(item.phrase) and not item.explains and item not in implied for item in candidate.items)


def _tests_twice(steps: Sequence[Call]) -> bool:
    """Whether one column is put to the same test twice in a row, as when two limits land on it."""
    return any(
        isinstance(before := step.arguments[0], Call)
        and (before.operator, before.arguments[-1]) == (step.operator, step.arguments[-1])
        and "not" not in step.operator.cues  # to rule out two values is usual
        for step in steps
    )


def _result_signs(candidate: Candidate, words: _Words) -> Signs:
    answer, question = candidate.answer, candidate.context.question
    if answer is None:
        return {"undefined": candidate.program.operator is not ABSENT}
    narrowings = [
        (len(step.arguments[0].value), len(step.value))
        for step in candidate.program.steps()
        if isinstance(step.value, Sized) and type(step.value) is type(step.arguments[0].value)
    ]
    is_said = len(answer) == 1 and f" {fold(answer[0])} " in f" {' '.join(question.words)} "
    is_choice = "or" in question.words
    return {
        "empty_answer": not any(answer),
        "zero_answer": answer == ("0",),
        "one_answer": answer == ("1",),
        "negative_answer": len(answer) == 1 and answer[0].startswith("-"),
        "several_values": len(answer) > 1,
        "many_values": len(answer) > 4,
        "empty_step": any(after == 0 for _, after in narrowings),
        "idle_step": any(before == after for before, after in narrowings),
        "answer_offered" if is_choice else "answer_said": is_said,
        f"several_for:{'or' if is_choice else words.asking}": 0.5 * (len(answer) > 1),
        f"digits_for:{words.asking}": 0.5 * any(value[:1].isdigit() for value in answer[:1]),
    }
