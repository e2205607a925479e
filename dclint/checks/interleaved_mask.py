"""A Mask inside a run that would batch."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.checks.shared.moves import split_by
from dclint.checks.shared.runs import BY_MASK
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    for suggestion in split_by(inspection, BY_MASK, "interleaved-mask.splits", across_overlap=True):
        clear = suggestion.items[1]
        own_cost = clear.calls + inspection.items[inspection.recount.position[clear.id] + 1].calls
        yield suggestion._replace(aside=Text("interleaved-mask.own-cost", calls=own_cost))
