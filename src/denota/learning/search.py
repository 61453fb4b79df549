"""The warm start: exhaustive search for the programs that give an example's answer."""

from typing import NamedTuple

from denota.language.operators import ABSENT, UNKNOWN
from denota.language.terms import Call, Undefined
from denota.language.world import Budget, Context, Item, Target, World

SEARCH_STEPS = 4000
SEARCH_KEEP = 24
STEP_COST = 0.6
CUE_STRENGTH = 0.55
UNLINKED_COST = 0.3


class Found(NamedTuple):
    programs: list[tuple[Call, float]]
    """With their rewards, best first."""
    cut_short: bool


def prior(program: Call, context: Context) -> float:
    """How likely a program is to be what was meant, rather than right by luck: the question's words that
    it accounts for, less a cost for each step and for each item that the question never hints at."""
    explained: dict[int, float] = {}
    steps = program.steps()
    cues = context.question.cues
    score = -STEP_COST * len(steps)
    for item in dict.fromkeys(term for step in steps for term in step.arguments if isinstance(term, Item)):
        for word, strength in item.explains.items():
            explained[word] = max(explained.get(word, 0.0), strength)
        if not item.links and (item.phrase or item.parent):
            score -= UNLINKED_COST
    for step in steps:
        unexplained = [
            cues[cue] for cue in step.operator.cues.intersection(cues) if cues[cue] not in explained
        ]
        if unexplained:
            explained[min(unexplained)] = CUE_STRENGTH
    return score + sum(explained.values())


def reward_of(program: Call, world: World, target: Target | None) -> float:
    """With no target, the question is one to decline."""
    if target is None:
        return float(program.operator is ABSENT)
    try:
        return target.reward(world.answer(program))
    except Undefined:
        return 0.0


def search(world: World, context: Context, target: Target | None, steps: int, keep: int) -> Found:
    """The `keep` likeliest of the programs that earn the highest reward found within a budget of `steps`."""
    if target is None:
        return Found([(ABSENT(item), 1.0) for item in context.items if UNKNOWN in item.types][:keep], False)
    budget = Budget(steps)
    proposals = sorted(world.propose(context, target, budget), key=lambda program: -prior(program, context))
    best: list[tuple[Call, float]] = []
    for program in proposals:
        reward = reward_of(program, world, target)
        if best and reward > best[0][1]:
            best = []
        if reward > 0 and (not best or reward == best[0][1]):
            best.append((program, reward))
            if len(best) >= keep and reward == 1:
                break
    return Found(best[:keep], budget.left < 0)
