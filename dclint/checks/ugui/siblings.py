"""The one change of order that helps in uGUI and keeps the picture: what cuts a canvas goes to the end."""

from collections.abc import Iterable, Iterator, Sequence

from dclint.checks.ugui.cures import Cure
from dclint.model.change import Move
from dclint.model.depths.layers import graphic_of
from dclint.model.item import Item
from dclint.model.node import Node, extents_of


def made_last(nodes: Iterable[Node], items: Sequence[Item]) -> Iterator[Cure]:
    """The items are those of one top canvas."""
    extents = extents_of([item.node for item in items])
    behaviour = graphic_of(items[0]).canvas.display.behaviour
    for node in nodes:
        if node.parent is None:
            continue
        own, last = extents[node], extents[node.parent][-1]
        if items[last].node is node.parent:  # a Mask erases its shape after all its children
            last -= 1
        if last not in own and behaviour.can_be_last(node):
            moved = items[own.start : own.stop]
            caution = "unity.ui-scripts-may-move" if behaviour.is_handled(node.parent) else ""
            yield Cure([node], moved, Move([item.id for item in moved], items[last].id, after=True), caution)
