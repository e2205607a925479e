"""World matrices and boxes."""

from typing import Any

from dclint.engines.cocos.scene.objects import Matrix, SceneNode
from dclint.model.geometry import Box

Bounds = tuple[float, ...]  # the least x, y and z, then the greatest

_IDENTITY: Matrix = (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0)
_NOTHING: dict[str, Any] = {}


def scale_of(node: SceneNode) -> tuple[float, float, float]:
    scale = node.data.get("_lscale") or _NOTHING
    return scale.get("x", 1) or 0, scale.get("y", 1) or 0, scale.get("z", 1) or 0


def world_matrix(node: SceneNode) -> Matrix:
    if node.world is None:
        unknown = [node]
        while unknown[-1].parent and unknown[-1].parent.world is None:
            unknown.append(unknown[-1].parent)
        for link in reversed(unknown):
            above = link.parent.world if link.parent else None
            link.world = _combined(above or _IDENTITY, link)
    assert node.world is not None
    return node.world


def _combined(parent: Matrix, node: SceneNode) -> Matrix:
    """The parent's matrix times the node's translation, rotation and scale. The letters go row by row."""
    a, b, c, d, e, f, g, h, i, j, k, m = parent
    px, py = node.position
    pz = (node.data.get("_lpos") or _NOTHING).get("z") or 0
    d, h, m = a * px + b * py + c * pz + d, e * px + f * py + g * pz + h, i * px + j * py + k * pz + m
    rotation = node.data.get("_lrot") or _NOTHING
    x, y, z = rotation.get("x") or 0, rotation.get("y") or 0, rotation.get("z") or 0
    if x or y or z:
        w = rotation.get("w", 1) or 0
        columns = (
            (1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)),
            (2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)),
            (2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)),
        )
        a, b, c = [a * u + b * v + c * t for u, v, t in columns]
        e, f, g = [e * u + f * v + g * t for u, v, t in columns]
        i, j, k = [i * u + j * v + k * t for u, v, t in columns]
    sx, sy, sz = scale_of(node)
    return a * sx, b * sy, c * sz, d, e * sx, f * sy, g * sz, h, i * sx, j * sy, k * sz, m


def world_box(node: SceneNode, margin_x: float = 0, margin_y: float = 0) -> Box:
    """The upright rectangle around the node's UITransform."""
    a, b, _, d, e, f, _, h = world_matrix(node)[:8]
    (width, height), (anchor_x, anchor_y) = node.size, node.anchor
    middle_x, middle_y = (0.5 - anchor_x) * width, (0.5 - anchor_y) * height
    half_x, half_y = abs(width) / 2 + margin_x, abs(height) / 2 + margin_y
    x, y = a * middle_x + b * middle_y + d, e * middle_x + f * middle_y + h
    reach_x, reach_y = abs(a) * half_x + abs(b) * half_y, abs(e) * half_x + abs(f) * half_y
    return x - reach_x, y - reach_y, x + reach_x, y + reach_y


def world_bounds(node: SceneNode, local: Bounds) -> Bounds:
    matrix = world_matrix(node)
    least, greatest = [], []
    for *factors, shift in (matrix[0:4], matrix[4:8], matrix[8:12]):
        ends = [(factor * local[axis], factor * local[axis + 3]) for axis, factor in enumerate(factors)]
        least.append(shift + sum(map(min, ends)))
        greatest.append(shift + sum(map(max, ends)))
    return (*least, *greatest)
