"""The Widget component. Axis 0 is x and axis 1 is y."""

from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.scene.transform import scale_of

# For each axis, its low edge, its middle and its high edge: the bit in `_alignFlags`, the distance, and whether that
# is in pixels.
_EDGES = (
    ((8, "_left", "_isAbsLeft"), (16, "_horizontalCenter", "_isAbsHorizontalCenter"), (32, "_right", "_isAbsRight")),
    ((4, "_bottom", "_isAbsBottom"), (2, "_verticalCenter", "_isAbsVerticalCenter"), (1, "_top", "_isAbsTop")),
)


def align(widget: Component, screen: tuple[float, float] | None) -> None:
    node, fields, target = widget.node, widget.data, _target_of(widget)
    lengths = target.size if target else screen
    if lengths is None:
        return
    flags = fields.get("_alignFlags", 0)
    for axis, edges in enumerate(_EDGES):
        pinned = [bool(flags & flag) for flag, _, _ in edges]
        if not any(pinned):
            continue
        length = lengths[axis]
        start = -target.anchor[axis] * length if target else 0
        low, shift, high = [_pixels(fields.get(name) or 0, fields.get(unit, True), length) for _, name, unit in edges]
        marks = [start + low, start + length / 2 + shift, start + length - high]
        if target and target is not node.parent:
            marks = _in_parent_space(marks, node, target, axis)
        _pin(node, axis, marks, pinned)


def _target_of(widget: Component) -> SceneNode | None:
    """None stands for the screen."""
    target = widget.linked_node("_target")
    if target is None or target not in widget.node.lineage():
        target = widget.node.parent
    return target if target and "cc.UITransform" in target.typed else None


def _pixels(distance: float, is_absolute: bool, length: float) -> float:
    return distance if is_absolute else distance * length


def _in_parent_space(marks: list[float], node: SceneNode, target: SceneNode, axis: int) -> list[float]:
    between, ancestor = [], node.parent
    while ancestor and ancestor is not target:
        between.append(ancestor)
        ancestor = ancestor.parent
    for ancestor in reversed(between):
        marks = [(mark - ancestor.position[axis]) / (scale_of(ancestor)[axis] or 1) for mark in marks]
    return marks


def _pin(node: SceneNode, axis: int, marks: list[float], pinned: list[bool]) -> None:
    (low, middle, high), (at_low, at_middle, at_high) = marks, pinned
    scale = scale_of(node)[axis]
    anchor = node.anchor[axis] if scale >= 0 else 1 - node.anchor[axis]
    if at_low and at_high and scale:
        node.size[axis] = (high - low) / abs(scale)
    extent = node.size[axis] * abs(scale)
    if at_middle and not (at_low and at_high):
        node.position[axis] = middle + (anchor - 0.5) * extent
    elif at_low:
        node.position[axis] = low + anchor * extent
    else:
        node.position[axis] = high + (anchor - 1) * extent
