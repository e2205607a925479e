"""Sprite."""

from itertools import pairwise
from math import atan2, ceil, tau

from dclint.engines.cocos.assets.images import SpriteFrame
from dclint.engines.cocos.assets.materials import GRAY_MATERIAL, SPRITE_MATERIAL
from dclint.engines.cocos.scene.objects import Component
from dclint.engines.cocos.ui.painter import ON_DRAW, ON_LOAD, Painter
from dclint.model.item import SPRITE, Instance, Item

QUAD, NINE_SLICES = 4, 16  # vertices
_SLICED, _TILED, _FILLED = 1, 2, 3
_RADIAL = 2
_SIDES = list(pairwise([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]))  # of a unit square, anticlockwise


def draw_sprite(sprite: Component, painter: Painter) -> list[Item]:
    fields = sprite.data
    kind, uuid = fields.get("_type", 0), sprite.uuid("_spriteFrame")
    grows = kind == _TILED or (kind == _FILLED and fields.get("_fillType") == _RADIAL)
    vertices = 0 if grows else NINE_SLICES if kind == _SLICED else QUAD
    if uuid is None or not sprite.enabled:
        painter.reserve(vertices)
        return []
    frame = painter.sprite_frame(uuid)
    if grows:
        vertices = _tile_vertices(sprite, frame) if kind == _TILED else _fan_vertices(sprite)
    material, instance = painter.material_of(sprite, GRAY_MATERIAL if fields.get("_useGrayscale") else SPRITE_MATERIAL)
    if frame.rendered and not fields.get("_customMaterial"):
        instance = Instance("render-texture", (material.id, "rendered"))
    item = painter.item(
        sprite.node,
        SPRITE,
        material,
        frame.texture,
        ON_DRAW if grows else ON_LOAD,
        uuid,
        instance=instance,
        vertices=vertices,
        packable=frame.packable and kind != _TILED,
    )
    return [item] if vertices else []


def _tile_vertices(sprite: Component, frame: SpriteFrame) -> int:
    if not frame.width or not frame.height:
        return QUAD
    left, right, top, bottom = frame.borders
    edges = 2 if any(frame.borders) else 0
    tiles = 1
    for length, tile, border in zip(
        sprite.node.size, (frame.width, frame.height), (left + right, top + bottom), strict=True
    ):
        tiles *= ceil(max(0, abs(length) - border) / ((tile - border) or 1) + edges)
    return QUAD * max(0, tiles)


def _fan_vertices(sprite: Component) -> int:
    """A triangle for each side that the fill reaches. An empty fill still has one, unless it points at no side."""
    start, fill = sprite.data.get("_fillStart") or 0, sprite.data.get("_fillRange") or 0
    if abs(fill) >= 1:
        return 3 * len(_SIDES)
    start = min(start, start + fill) % 1
    centre = [min(1, max(0, (sprite.data.get("_fillCenter") or {}).get(axis) or 0)) for axis in "xy"]
    (x, y), (width, height) = centre, sprite.node.size
    triangles = 0
    for side in _SIDES:
        # The engine folds a side that the centre lies on into the first corner.
        on_it = any(one == other == at for one, other, at in zip(*side, centre, strict=True))
        first, last = (atan2((v - y) * height, (u - x) * width) / tau for u, v in ([(0, 0)] * 2 if on_it else side))
        last += last < first
        spans = [(first + turn, last + turn) for turn in (-1, 0, 1, 2)]
        triangles += sum(begin < start + abs(fill) and (begin >= start or end > start) for begin, end in spans)
    return 3 * triangles
