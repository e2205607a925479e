"""The Layout component: rows, columns and grids. Axis 0 is x and axis 1 is y."""

from math import ceil
from typing import NamedTuple

from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.scene.transform import scale_of

_HORIZONTAL, _VERTICAL, _GRID = 1, 2, 3
_RESIZE_CONTAINER, _RESIZE_CHILDREN = 1, 2
_FIXED_ROW, _FIXED_COLUMN = 1, 2
_ROUNDING = 1e-6


class _Axis(NamedTuple):
    number: int
    backwards: bool
    lead: float  # the padding on the side where the first child goes
    padding: float
    spacing: float
    scaled: bool

    def extent(self, child: SceneNode) -> float:
        size = child.size[self.number]
        return size * abs(scale_of(child)[self.number]) if self.scaled else size

    def length(self, extents: list[float]) -> float:
        return sum(extents) + (len(extents) - 1) * self.spacing + self.padding

    def put(self, child: SceneNode, container: SceneNode, offset: float) -> None:
        length, anchor = container.size[self.number], child.anchor[self.number]
        if self.backwards:
            along = length - self.lead - offset - (1 - anchor) * self.extent(child)
        else:
            along = self.lead + offset + anchor * self.extent(child)
        child.position[self.number] = along - container.anchor[self.number] * length

    def line_up(self, children: list[SceneNode], container: SceneNode) -> None:
        offset = 0.0
        for child in children:
            self.put(child, container, offset)
            offset += self.extent(child) + self.spacing


def lay_out(layout: Component) -> None:
    fields, container = layout.data, layout.node
    kind, resize = fields.get("_layoutType", 0), fields.get("_resizeMode", 0)
    if kind not in (_HORIZONTAL, _VERTICAL, _GRID):
        return
    children = [child for child in container.children if child.active and "cc.UITransform" in child.typed]
    x_axis = _axis(layout, 0, fields.get("_horizontalDirection", 0) == 1, "_paddingLeft", "_paddingRight", "_spacingX")
    y_axis = _axis(layout, 1, fields.get("_verticalDirection", 1) == 1, "_paddingBottom", "_paddingTop", "_spacingY")
    if kind == _GRID:
        along, across = (y_axis, x_axis) if fields.get("_startAxis") else (x_axis, y_axis)
        _grid(layout, children, along, across)
        return
    axis = x_axis if kind == _HORIZONTAL else y_axis
    if resize == _RESIZE_CONTAINER:
        container.size[axis.number] = axis.length([axis.extent(child) for child in children])
    free = container.size[axis.number] - axis.length([0] * len(children))
    for child in children:
        if resize == _RESIZE_CHILDREN:
            child.size[axis.number] = free / len(children)
        if fields.get("_isAlign"):
            child.position[1 - axis.number] = 0
    axis.line_up(children, container)


def _axis(layout: Component, number: int, backwards: bool, low: str, high: str, spacing: str) -> _Axis:
    fields = layout.data
    at_low, at_high = fields.get(low) or 0, fields.get(high) or 0
    lead = at_high if backwards else at_low
    scaled = bool(fields.get("_affectedByScale"))
    return _Axis(number, backwards, lead, at_low + at_high, fields.get(spacing) or 0, scaled)


def _grid(layout: Component, children: list[SceneNode], along: _Axis, across: _Axis) -> None:
    container, resize = layout.node, layout.data.get("_resizeMode", 0)
    if resize == _RESIZE_CHILDREN:
        cell = layout.data.get("_cellSize") or {}
        for child in children:
            child.size = [cell.get("width", 40), cell.get("height", 40)]
    lines = _lines(layout, children, along)
    depths = [max(map(across.extent, line)) for line in lines]
    if resize == _RESIZE_CONTAINER:
        container.size[across.number] = across.length(depths or [0])
    offset = 0.0
    for line, depth in zip(lines, depths, strict=True):
        along.line_up(line, container)
        for child in line:
            across.put(child, container, offset)
        offset += depth + across.spacing


def _lines(layout: Component, children: list[SceneNode], along: _Axis) -> list[list[SceneNode]]:
    constraint, number = layout.data.get("_constraint", 0), layout.data.get("_constraintNum", 2)
    if constraint and number > 0 and children:
        counts_lines = constraint == (_FIXED_COLUMN if along.number else _FIXED_ROW)
        per_line = ceil(len(children) / number) if counts_lines else number
        return [children[start : start + per_line] for start in range(0, len(children), per_line)]
    lines: list[list[SceneNode]] = []
    room, used = layout.node.size[along.number] - along.padding, 0.0
    for child in children:
        if not lines or used + along.extent(child) > room + _ROUNDING:
            lines.append([])
            used = 0
        lines[-1].append(child)
        used += along.extent(child) + along.spacing
    return lines
