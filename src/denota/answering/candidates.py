"""A program from the beam, run and checked against its question."""

from dataclasses import dataclass
from functools import cached_property

from denota.language.terms import Call, Undefined
from denota.language.world import Context, Item, Target, World


@dataclass(frozen=True, eq=False)
class Candidate:
    program: Call
    log_probability: float
    context: Context
    answer: tuple[str, ...] | None
    """None if the program has no result."""
    refusal: Undefined | None = None
    """Why it has none."""
    figures: bytes | None = None
    """See `World.figures`."""
    reconstruction: float | None = None
    """log p(question | program), if the model has a reranker."""

    def gives(self, target: Target | None) -> bool:
        """With no target, the question is one to decline."""
        if target is None or self.answer is None:
            return target is None and self.answer is None
        return target.reward(self.answer) == 1

    def agrees_with(self, figures: bytes | None) -> bool:
        return self.figures is None or figures is None or self.figures == figures

    @cached_property
    def items(self) -> list[Item]:
        return [*dict.fromkeys(term for term in self.program.constants() if isinstance(term, Item))]

    @cached_property
    def explained(self) -> set[int]:
        """The question's words that the program's constants account for."""
        return {word for item in self.items for word in item.explains}

    @cached_property
    def dropped(self) -> list[tuple[int, ...]]:
        """The plainly stated conditions that the program leaves out."""
        return [words for words in self.context.conditions if self.explained.isdisjoint(words)]

    @cached_property
    def objection(self) -> str | None:
        """Why the program plainly means something else, though it may use every condition."""
        check = self.context.objection
        return check(self.program) if check and self.answer is not None else None

    @property
    def is_sound(self) -> bool:
        return not self.dropped and not self.objection


def run_candidate(program: Call, log_probability: float, world: World, context: Context) -> Candidate:
    try:
        answer = tuple(world.answer(program))
    except Undefined as error:
        return Candidate(program, log_probability, context, None, error.with_traceback(None))
    return Candidate(program, log_probability, context, answer, figures=world.figures(program))
