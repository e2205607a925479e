"""What `dclint init` guesses about a list, in any engine."""

from math import ceil, floor

from dclint.model.node import Node

USUAL_COPIES = 10  # when the saved sizes do not tell
_FEWEST_COPIES = 2  # one copy would hide what the copies cost each other


def shown_for(parent: Node) -> list[str]:
    """The paths of the nodes that a script must activate before this one is seen, the outermost first."""
    return [node.path for node in reversed(list(parent.lineage())) if node.is_switched_off]


def items_in_view(view: tuple[float, float], pitch: tuple[float, float], across: bool, down: bool) -> int:
    """How many items fill a view, in a row, a column or a grid. One that shows in part counts."""
    (width, height), (item_width, item_height) = view, pitch
    if (across and min(width, item_width) <= 0) or (down and min(height, item_height) <= 0):
        return USUAL_COPIES
    if not down:
        return max(_FEWEST_COPIES, ceil(width / item_width))
    columns = max(1, floor(width / item_width)) if across else 1
    return max(_FEWEST_COPIES, columns * ceil(height / item_height))
