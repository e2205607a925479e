"""The copies that a screen adds to a list. Where no layout group places them, a script does: side by side."""

from collections.abc import Iterator

from dclint.engines.unity.scene.transform import add
from dclint.engines.unity.ugui.layout.element import Element
from dclint.engines.unity.ugui.layout.groups import group_of
from dclint.model.geometry import union


def spread_copies(root: Element) -> list[Element]:
    """In rows from their parent's top left corner. Gives the first of each list that it has spread."""
    spread = []
    for parent in root.subtree():
        for copies in _lists_under(parent):
            for copy in copies:
                copy.is_copy = True
            if not group_of(parent) and _spread(copies, parent):
                spread.append(copies[0])
    return spread


def _lists_under(parent: Element) -> Iterator[list[Element]]:
    """A saved instance has overrides, and so fields of its own. Only added copies share theirs."""
    alike: dict[int, list[Element]] = {}
    for child in parent.children:
        if child.node.transform:
            alike.setdefault(id(child.node.transform.fields), []).append(child)
    return (copies for copies in alike.values() if len(copies) > 1)


def _spread(copies: list[Element], parent: Element) -> bool:
    rects = [element.on_screen(element.rect) for element in copies[0].subtree() if element.graphic]
    if not rects:
        return False
    left, bottom, right, top = union(rects)
    start, _, end, ceiling = parent.on_screen(parent.rect)
    width, height = right - left, top - bottom
    columns = max(int((end - start) // width), 1) if width else 1
    for number, copy in enumerate(copies):
        row, column = divmod(number, columns)
        shift = start - left + column * width, ceiling - top - row * height, 0.0
        for element in copy.subtree():
            element.matrix = element.matrix._replace(position=add(element.matrix.position, shift))
    return True
