"""A UIStaticBatch that does nothing, or that holds what it cannot bake."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.model.remedy import Remedy
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    for node, works, unbakeable in inspection.frame.static_batches:
        if not works:
            remove = Remedy([], Text("static-batch.remove"))
            yield Suggestion(node, Text("static-batch.ignored", node=node), [remove], always=True)
        elif unbakeable:
            message = Text("static-batch.unbakeable", node=node, nodes=unbakeable)
            yield Suggestion(node, message, [Remedy([], Text("static-batch.move-out"))], unbakeable, always=True)
