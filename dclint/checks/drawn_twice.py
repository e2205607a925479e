"""Nested canvases, and cameras that draw the same UI layer again."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.model.remedy import Remedy, Swap
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    for cause, node, other, calls in inspection.frame.redraws:
        items = [inspection.items[inspection.recount.position[id]] for id in calls]
        layers = [inspection.frame.layer_name(layer) for layer in sorted({item.layer for item in items})]
        once = Swap([item._replace(calls=calls[item.id]) for item in items])
        remedy = Remedy([once], Text(f"drawn-twice.{cause}-remedy", node=node, layers=layers))
        message = Text(f"drawn-twice.{cause}", node=node, other=other, layers=layers)
        yield Suggestion(node, message, [remedy], [other], items)
