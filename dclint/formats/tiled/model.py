"""A Tiled map. Lengths are in pixels, and images are named by their paths in the project."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

_WITHOUT_FLIPS = 0x0FFFFFFF  # the top four bits of a gid say how the tile is turned


class Tileset(NamedTuple):
    first_gid: int
    image: str
    tile_width: float
    tile_height: float


class TileLayer(NamedTuple):
    columns: int
    rows: int
    gids: Sequence[int]  # row by row from the top; 0 for an empty cell


class ImageLayer(NamedTuple):
    image: str
    width: float
    height: float


class MapObject(NamedTuple):
    id: str
    visible: bool
    x: float
    y: float  # downward
    width: float
    height: float
    rotation: float  # clockwise, in degrees
    gid: int
    text: str | None


class ObjectGroup(NamedTuple):
    objects: list[MapObject]  # in draw order


class Layer(NamedTuple):
    name: str
    visible: bool
    opacity: float
    offset: tuple[float, float]
    content: TileLayer | ImageLayer | ObjectGroup


class TileMap(NamedTuple):
    cells: tuple[int, int]
    step: tuple[float, float]  # from one column, and one row, of the screen's grid to the next
    isometric: bool
    render_order: str
    tilesets: list[Tileset]  # by first gid
    layers: list[Layer]

    @property
    def size(self) -> tuple[float, float]:
        (columns, rows), (step_x, step_y) = self.cells, self.step
        if self.isometric:
            columns = rows = columns + rows
        return columns * step_x, rows * step_y

    def tileset(self, gid: int) -> Tileset | None:
        later = bisect(self.tilesets, gid & _WITHOUT_FLIPS, key=lambda tileset: tileset.first_gid)
        return self.tilesets[later - 1] if later and gid else None
