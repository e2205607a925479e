"""A file over the budget set for it."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    budget, total = inspection.settings.budget, inspection.recount.total
    if budget is not None and total > budget:
        message = Text("draw-call-budget.over", total=total, budget=budget)
        remedy = Remedy.of(Step("edit", Text("draw-call-budget.reduce")))
        yield Suggestion(inspection.draw_list.root, message, [remedy], cost=total - budget, about="file")
