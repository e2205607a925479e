"""A file or screen over the budget set for it."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    draw_list, budget = inspection.draw_list, inspection.settings.budget
    total = max(inspection.recount.total, draw_list.calls_of_copies or 0)
    if budget is None or total <= budget:
        return
    if draw_list.composition:
        message = Text("draw-call-budget.screen", name=draw_list.composition.screen.name, total=total, budget=budget)
    elif total > inspection.recount.total:
        message = Text("draw-call-budget.copies", copies=inspection.settings.copies, total=total, budget=budget)
    else:
        message = Text("draw-call-budget.over", total=total, budget=budget)
    remedy = Remedy.of(Step("edit", Text("draw-call-budget.reduce")))
    yield Suggestion(draw_list.root, message, [remedy], cost=total - budget, about="file")
