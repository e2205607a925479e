"""A UIStaticBatch that does nothing, or that holds what it cannot bake."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.model.remedy import Remedy, Step
from dclint.model.settings import RESTRUCTURE
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    for node, works, unbakeable in inspection.draw_list.static_batches:
        if not works:
            remove = Remedy.of(Step("remove", Text("static-batch.remove"), nodes=[node]))
            yield Suggestion(node, Text("static-batch.ignored", node=node), [remove], always=True)
        elif unbakeable:
            message = Text("static-batch.unbakeable", node=node, nodes=unbakeable)
            move_out = Step("move", Text("static-batch.move-out"), nodes=unbakeable, effort=RESTRUCTURE)
            yield Suggestion(node, message, [Remedy.of(move_out)], unbakeable, always=True)
