"""A graphic that lies on one with another texture, and so cannot join an earlier draw."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.checks.ugui.overlaps import BY_TEXTURE, split_by


def check(inspection: Inspection) -> Iterator[Suggestion]:
    return split_by(inspection, BY_TEXTURE)
