"""The sprites of a Tilemap, and the chunks by which Unity culls them."""

from typing import NamedTuple

from dclint.engines.unity.scene.bounds import Bounds
from dclint.engines.unity.scene.document import Fields, Ref
from dclint.engines.unity.scene.objects import Component, GameObject
from dclint.engines.unity.scene.values import Vector, integer, vector

_HEXAGON, _ISOMETRIC = 1, (2, 3)  # Cell Layout
_HEXAGON_ROW = 0.75  # of a cell's height
_CHUNK_SIZE = (32.0, 32.0, 32.0)


class Grid(NamedTuple):
    layout: int
    step: Vector  # a cell and its gap

    def point(self, column: float, row: float) -> Vector:
        width, height, _ = self.step
        if self.layout in _ISOMETRIC:
            return (column - row) * width / 2, (column + row) * height / 2, 0.0
        if self.layout == _HEXAGON:
            return column * width, row * height * _HEXAGON_ROW, 0.0
        return column * width, row * height, 0.0


def tile_sprites(renderer: Component) -> list[Ref]:
    entries = _tilemap(renderer).get("m_TileSpriteArray") or ()
    return [entry["m_Data"] for entry in entries if entry["m_Data"] and integer(entry.get("m_RefCount"), 1)]


def chunks_by_sprite(renderer: Component) -> dict[Ref, set[Bounds]]:
    """In the tilemap's own space. Chunks are counted from the cell 0, 0. Empty when their places are not known."""
    tilemap, grid = _tilemap(renderer), _grid_above(renderer.node)
    if not grid:
        return {}
    columns, rows, _ = (max(side, 1.0) for side in vector(renderer.fields.get("m_ChunkSize"), _CHUNK_SIZE))
    used = set()
    for tile in tilemap.get("m_Tiles") or ():
        column, row, _ = vector(tile["first"])
        used.add((integer(tile["second"].get("m_TileSpriteIndex")), column // columns, row // rows))
    sprites = dict(enumerate(entry["m_Data"] for entry in tilemap.get("m_TileSpriteArray") or ()))
    chunks: dict[Ref, set[Bounds]] = {}
    for index, x, y in used:
        if sprite := sprites.get(index):
            corners = [grid.point(column * columns, row * rows) for column in (x, x + 1) for row in (y, y + 1)]
            chunks.setdefault(sprite, set()).add(Bounds.around(corners))
    return chunks


def _tilemap(renderer: Component) -> Fields:
    tilemap = renderer.node.find("Tilemap")
    return tilemap.fields if tilemap else {}


def _grid_above(node: GameObject) -> Grid | None:
    """None too for a grid whose Cell Swizzle turns it out of the XY plane."""
    grids = (ancestor.find("Grid") for ancestor in node.lineage() if isinstance(ancestor, GameObject))
    grid = next(filter(None, grids), None)
    if not grid or integer(grid.fields.get("m_CellSwizzle")):
        return None
    width, height, _ = vector(grid.fields.get("m_CellSize"), (1.0, 1.0, 0.0))
    gap_x, gap_y, _ = vector(grid.fields.get("m_CellGap"))
    return Grid(integer(grid.fields.get("m_CellLayout")), (width + gap_x, height + gap_y, 0.0))
