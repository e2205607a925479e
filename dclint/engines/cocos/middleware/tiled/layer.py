"""TiledLayer: one call for each run of tiles with the same texture, among those in view."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import NamedTuple

from dclint.engines.cocos.assets.index import UNUSABLE
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.assets.materials import SPRITE_MATERIAL
from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.scene.transform import world_box, world_matrix
from dclint.engines.cocos.ui.painter import Painter
from dclint.engines.cocos.ui.sprite import QUAD
from dclint.formats.tiled.model import TileLayer, TileMap
from dclint.model.assets import Texture
from dclint.model.geometry import Box
from dclint.model.item import Item
from dclint.model.limits import MAX_DRAW_ITEMS
from dclint.model.text import InputError

TILED_MAP = "TiledMap"
UNREADABLE = object()  # in place of the Tiles of a map that could not be read
_PREFAB_VIEW: Box = (-640, -360, 640, 360)


class Tiles(NamedTuple):
    """What a TiledMap hands to a layer on load."""

    map: TileMap
    layer: TileLayer
    offset: tuple[float, float]
    culled: bool


def frame_of(image: str, library: Library) -> str:
    """The uuid of an image's sprite frame. The path stands in when there is none, and is then reported as missing."""
    try:
        return library.images.frame_of_image(library.index.at(f"{image}.meta").meta["uuid"]).uuid
    except UNUSABLE:
        return image


def draw_tiled_layer(layer: Component, painter: Painter) -> list[Item]:
    node, tiles = layer.node, layer.data.get("tiles")
    material = painter.material(layer.uuid("_customMaterial") or SPRITE_MATERIAL)
    if not isinstance(tiles, Tiles):
        return [painter.item(node, TILED_MAP, material, solo="renderer")] if tiles is UNREADABLE else []

    @cache
    def texture_of(gid: int) -> Texture | None:
        tileset = tiles.map.tileset(gid)
        return painter.sprite_frame(frame_of(tileset.image, painter.library)).texture if tileset else None

    whole = _grid(tiles)
    columns, rows = _in_view(tiles, node, whole) if tiles.culled else whole
    if (columns, rows) != whole:
        painter.draw_list.assume("middleware.culled-map", node=node.parent)
    items = []
    for texture, run in groupby(filter(None, map(texture_of, _gids(tiles, columns, rows)))):
        vertices = 0 if painter.has_whole_tile_layers else QUAD * len(list(run))
        items.append(painter.item(node, TILED_MAP, material, texture, solo="renderer", vertices=vertices))
        if len(items) > MAX_DRAW_ITEMS:
            raise InputError("error.too-many-items", limit=MAX_DRAW_ITEMS)
    if painter.has_whole_tile_layers and len(items) > 1:
        painter.draw_list.assume("middleware.whole-map", node=node.parent)
    return items


def _grid(tiles: Tiles) -> tuple[range, range]:
    """The columns and rows on screen, from the bottom left. An isometric map is a diamond in a grid of half tiles."""
    columns, rows, _ = tiles.layer
    return (range(columns + rows - 1),) * 2 if tiles.map.isometric else (range(columns), range(rows))


def _gids(tiles: Tiles, across: range, up: range) -> Iterator[int]:
    (columns, rows, gids), order = tiles.layer, tiles.map.render_order
    for y in up if order.endswith("up") else up[::-1]:
        for x in across[::-1] if order.startswith("left") else across:
            column, row, between = x, rows - 1 - y, 0
            if tiles.map.isometric:
                column, between = divmod(x - y + columns - 1, 2)
                row = column - x + rows - 1
            if not between and 0 <= column < columns and 0 <= row * columns + column < len(gids):
                yield gids[row * columns + column]


def _in_view(tiles: Tiles, node: SceneNode, whole: tuple[range, range]) -> tuple[range, range]:
    """The part of the grid that the engine keeps: what is on screen, and a margin."""
    view = _view(node)
    a, b, _, x, c, d, _, y = world_matrix(node)[:8]
    determinant = a * d - b * c
    if view is None or not determinant:
        return whole
    corners = [(view[side] - x, view[end] - y) for side in (0, 2) for end in (1, 3)]
    local = [(d * u - b * v) / determinant for u, v in corners], [(a * v - c * u) / determinant for u, v in corners]
    margin, kept = 2 if tiles.map.isometric else 1, []
    for axis in (0, 1):
        origin, step = tiles.offset[axis] - node.size[axis] * node.anchor[axis], tiles.map.step[axis]
        first, last = (int((pick(local[axis]) - origin) // step) for pick in (min, max))
        kept.append(whole[axis][max(0, first - margin) : last + 2 if last >= 0 else 0])
    return kept[0], kept[1]


def _view(node: SceneNode) -> Box | None:
    """The Canvas stands for what its camera sees. Under a RenderRoot2D, all is taken to be in view."""
    ancestor: SceneNode | None = node
    while ancestor:
        if "cc.Canvas" in ancestor.typed:
            return world_box(ancestor)
        if "cc.RenderRoot2D" in ancestor.typed:
            return None
        ancestor = ancestor.parent
    return _PREFAB_VIEW
