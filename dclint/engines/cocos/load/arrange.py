"""Gives every node its position and size: the saved ones, then what Widget and Layout make of them."""

from typing import Any

from dclint.engines.cocos.load.layout import lay_out
from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.scene.transform import scale_of

Screen = tuple[float, float]

_NOTHING: dict[str, Any] = {}
# For each axis: a Widget's flag and field for the low edge, the middle and the high edge.
_EDGES = (((8, "Left"), (16, "HorizontalCenter"), (32, "Right")), ((4, "Bottom"), (2, "VerticalCenter"), (1, "Top")))
_ROUNDS = 2  # a Layout can resize the parent of a Widget, and the other way round


def arrange(nodes: list[SceneNode], screen: Screen | None = None) -> None:
    """`nodes` lists parents first. With no screen, what is aligned to the screen stays as the editor saved it."""
    widgets, layouts = [], []
    for node in nodes:
        reset(node)
        if widget := node.enabled("cc.Widget"):
            widgets.append(widget)
        if layout := node.enabled("cc.Layout"):
            layouts.append(layout)
    for _ in range(_ROUNDS if widgets and layouts else 1):
        for widget in widgets:
            _align(widget, screen)
        # Inner containers first for their sizes, then outer ones first for the sizes that they hand down.
        for layout in [*layouts[::-1], *layouts[1:]]:
            lay_out(layout)


def reset(node: SceneNode) -> None:
    """The editor saves NaN as null, which the engine then takes for 0."""
    transform = node.typed.get("cc.UITransform")
    fields = transform.data if transform else _NOTHING
    position = node.data.get("_lpos") or _NOTHING
    size = fields.get("_contentSize") or _NOTHING
    anchor = fields.get("_anchorPoint") or _NOTHING
    node.position = [float(position.get("x") or 0), float(position.get("y") or 0)]
    node.size = [float(size.get("width", 100) or 0), float(size.get("height", 100) or 0)]
    node.anchor = (anchor.get("x", 0.5) or 0, anchor.get("y", 0.5) or 0)
    node.world = None


def _align(widget: Component, screen: Screen | None) -> None:
    node, fields = widget.node, widget.data
    target = widget.linked_node("_target")
    if target is None or target not in node.lineage():
        target = node.parent
    if target and "cc.UITransform" not in target.typed:
        target = None
    if target is None and screen is None:
        return
    flags = fields.get("_alignFlags", 0)
    for axis, edges in enumerate(_EDGES):
        low, middle, high = (flags & flag for flag, _ in edges)
        if not (low or middle or high):
            continue
        length = target.size[axis] if target else screen[axis] if screen else 0
        start = -target.anchor[axis] * length if target else 0
        inset_low, shift, inset_high = (
            (fields.get(f"_{name[0].lower()}{name[1:]}") or 0) * (1 if fields.get(f"_isAbs{name}", True) else length)
            for _, name in edges
        )
        marks = [start + inset_low, start + length / 2 + shift, start + length - inset_high]
        _pin(node, axis, _in_parent_space(marks, node, target, axis), (low, middle, high))


def _in_parent_space(marks: list[float], node: SceneNode, target: SceneNode | None, axis: int) -> list[float]:
    between, ancestor = [], node.parent
    while target and ancestor and ancestor is not target:
        between.append(ancestor)
        ancestor = ancestor.parent
    for ancestor in reversed(between):
        marks = [(mark - ancestor.position[axis]) / (scale_of(ancestor)[axis] or 1) for mark in marks]
    return marks


def _pin(node: SceneNode, axis: int, marks: list[float], pinned: tuple[int, int, int]) -> None:
    scale = scale_of(node)[axis]
    anchor = node.anchor[axis] if scale >= 0 else 1 - node.anchor[axis]
    low, middle, high = pinned
    if low and high and scale:
        node.size[axis] = (marks[2] - marks[0]) / abs(scale)
    edge = 0 if low and (high or not middle) else 1 if middle else 2
    node.position[axis] = marks[edge] + (anchor - edge / 2) * node.size[axis] * abs(scale)
