"""The order of the steps: by what they save, but never before a step that makes their saving possible."""

from collections import Counter
from collections.abc import Collection, Mapping

from dclint.model.plan import PlanStep


def ranked(
    steps: Collection[PlanStep], needs: Mapping[str, Counter[str]], over_budget: Collection[str]
) -> list[PlanStep]:
    """`needs` has, for each step's id, how many of its calls each other step unlocks."""

    def worth(step: PlanStep) -> tuple[int, int, int]:
        urgent = sum(saving for name, saving in step.screens.items() if name in over_budget)
        return urgent, sum(step.screens.values()), step.saves

    def locked(step: PlanStep) -> int:
        return sum(calls for id, calls in needs[step.id].items() if id not in placed)

    waiting = sorted(steps, key=worth, reverse=True)
    placed: dict[str, PlanStep] = {}
    while waiting:
        # Of two that need each other, the one that needs less goes first.
        step = min(waiting, key=locked)
        waiting.remove(step)
        placed[step.id] = step._replace(needs=[id for id in placed if needs[step.id][id]])
    return list(placed.values())
