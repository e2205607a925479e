"""Nested canvases, and cameras that draw the same UI layer again."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.model.change import Swap
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    for cause, node, other, calls in inspection.draw_list.redraws:
        items = [inspection.items[inspection.recount.position[id]] for id in calls]
        layers = [inspection.draw_list.layer_name(layer) for layer in sorted({item.layer for item in items})]
        once = Swap([item._replace(calls=calls[item.id]) for item in items])
        advice = Text(f"drawn-twice.{cause}-remedy", node=node, layers=layers)
        remedy = Remedy.of(Step("remove" if cause == "nested" else "set", advice, [once], [node]))
        message = Text(f"drawn-twice.{cause}", node=node, other=other, layers=layers)
        yield Suggestion(node, message, [remedy], [other], items)
