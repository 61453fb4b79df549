"""An example, linked to its world so that programs can be written for it and rewarded."""

from collections.abc import Callable
from functools import cached_property

from denota.datasets.examples import Example
from denota.datasets.metrics import Target
from denota.language.computer import Computer
from denota.language.programs import parse, show
from denota.language.question import Question
from denota.language.terms import Call, Undefined
from denota.language.world import Context, World
from denota.learning.memory import Buffer, Program
from denota.learning.search import prior, reward_of, search
from denota.options import read_date
from denota.programmer.blueprint import Blueprint

OpenWorld = Callable[[Example], World]

FIRST_LESSON_OPERATOR = "hop"
FIRST_LESSON_EXPRESSIONS = 2


class Problem:
    def __init__(
        self, example: Example, world: World, blueprint: Blueprint, context: Context | None = None
    ) -> None:
        """`context` is that of an earlier problem for the same example."""
        self.example = example
        self.world = world
        self._blueprint = blueprint
        with example.placing_errors():
            self.context = context or world.link(Question(example.question), read_date(example.today))
            self._operators = blueprint.operators_of(world.language)

    @cached_property
    def computer(self) -> Computer:
        return Computer(self.context, self._operators, self._blueprint.max_expressions)

    @cached_property
    def first_lesson(self) -> Computer:
        """The computer of the curriculum's first stage."""
        others = frozenset(self._blueprint.operators) - {FIRST_LESSON_OPERATOR}
        expressions = min(FIRST_LESSON_EXPRESSIONS, self._blueprint.max_expressions)
        return Computer(self.context, self._operators, expressions, others)

    @cached_property
    def known(self) -> list[Call]:
        with self.example.placing_errors():
            return [parse(text, self.world.language, self.world.bind) for text in self.example.programs or ()]

    @cached_property
    def target(self) -> Target | None:
        """None for a question to decline."""
        if self.example.answer is not None or self.example.decline or not self.known:
            return self.example.target()
        try:
            return Target(self.world.answer(self.known[0]), self.example.scoring)
        except Undefined:
            return None

    def reward(self, program: Call | None) -> float:
        """None stands for a dead end."""
        return 0.0 if program is None else reward_of(program, self.world, self.target)

    def warm_start(self, steps: int, keep: int) -> list[Program]:
        """The example's own programs or, if the computer can write none of them, those of a search."""
        if self.example.programs == ():  # an earlier search found none
            return []
        # Programs that came with an example earn the same reward, so only the first is run.
        reward = self.reward(self.known[0]) if self.known and self.example.scoring == "f1" else 1.0
        return self._written([(program, reward or 1.0) for program in self.known]) or self._written(
            search(self.world, self.context, self.target, steps, keep).programs
        )

    def recalled(self, buffer: Buffer) -> Buffer:
        """A checkpoint's programs, numbered anew if their actions now write something else."""

        def is_unchanged(own: Program) -> bool:
            written = self.computer.program_of(own.actions)
            return written is not None and own.text in ("", show(written))

        if all(map(is_unchanged, buffer)):
            return buffer
        language, bind = self.world.language, self.world.bind
        with self.example.placing_errors():
            return tuple(self._written([(parse(z.text, language, bind), z.reward) for z in buffer if z.text]))

    def _written(self, programs: list[tuple[Call, float]]) -> list[Program]:
        return [
            Program(own.actions, reward, prior(own.program, self.context), show(own.program))
            for program, reward in programs
            if (own := self.computer.rewrite(program))
        ]
