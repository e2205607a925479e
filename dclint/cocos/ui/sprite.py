"""Sprite."""

from math import ceil

from dclint.cocos.assets.images import SpriteFrame
from dclint.cocos.assets.materials import GRAY_MATERIAL, SPRITE_MATERIAL
from dclint.cocos.scene.objects import Component
from dclint.cocos.ui.painter import ON_DRAW, ON_LOAD, Painter
from dclint.model.item import SPRITE, Instance, Item

QUAD, NINE_SLICES = 4, 16  # vertices
_SLICED, _TILED, _FILLED = 1, 2, 3
_RADIAL = 2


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
        vertices = _tile_vertices(sprite, frame) if kind == _TILED else _fan_vertices(fields.get("_fillRange") or 0)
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


def _fan_vertices(fill: float) -> int:
    """A triangle for each side of the rectangle that the fill reaches."""
    return 3 * (4 if abs(fill) >= 1 else ceil(abs(fill) * 4) + 1) if fill else 0
