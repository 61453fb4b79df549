"""Bounds the time that a question takes. A thread cannot be killed, so the work itself watches the clock."""

import time
from collections.abc import Iterator
from datetime import date
from typing import Any

from starlette.exceptions import HTTPException

from denota.language.question import Question
from denota.language.terms import Call, Constant
from denota.language.world import Budget, Context, Details, Target, World


class _TimedBudget(Budget):
    def __init__(self, budget: Budget, world: "TimedWorld") -> None:
        super().__init__(budget.left)
        self._budget = budget
        self._world = world

    def spend(self, steps: int = 1) -> bool:
        self._world.check()
        going_on = self._budget.spend(steps)
        self.left = self._budget.left
        return going_on


class TimedWorld:
    """A world that gives up, between any two steps of a program or a search, once its time is over."""

    def __init__(self, world: World, seconds: float) -> None:
        self.name, self.language = world.name, world.language
        self._world = world
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds

    def check(self) -> None:
        if time.monotonic() >= self._deadline:
            raise HTTPException(503, f"stopped at the limit of {self._seconds:g} seconds for a question")

    def link(self, question: Question, today: date) -> Context:
        return self._world.link(question, today)

    def bind(self, atom: str) -> Constant:
        self.check()
        return self._world.bind(atom)

    def answer(self, program: Call) -> list[str]:
        for step in program.steps():
            self.check()
            _ = step.value
        return self._world.answer(program)

    def figures(self, program: Call) -> bytes | None:
        return self._world.figures(program)

    def details(self, program: Call) -> Details:
        self.check()
        return self._world.details(program)

    def explain_absence(self, words: str, context: Context) -> str:
        self.check()
        return self._world.explain_absence(words, context)

    def propose(self, context: Context, target: Target, budget: Budget) -> Iterator[Call]:
        return self._world.propose(context, target, _TimedBudget(budget, self))

    def describe(self) -> dict[str, Any]:
        return self._world.describe()
