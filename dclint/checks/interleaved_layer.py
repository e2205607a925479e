"""Layers that alternate: A B A, which could be A A B."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.checks.shared.moves import chains_split_by
from dclint.checks.shared.runs import BY_LAYER


def check(inspection: Inspection) -> Iterator[Suggestion]:
    return chains_split_by(inspection, BY_LAYER, "interleaved-layer.splits")
