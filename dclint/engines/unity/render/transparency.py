"""The order of transparent renderers, and where a sprite may be moved in it."""

from collections.abc import Hashable
from typing import NamedTuple

from dclint.engines.unity.assets.shaders import TRANSPARENT
from dclint.engines.unity.render.cameras import Camera
from dclint.engines.unity.render.renderers import Piece, Renderer
from dclint.engines.unity.scene.objects import Component
from dclint.engines.unity.scene.values import Vector, flag, integer, number
from dclint.engines.unity.settings import ProjectSettings, layer_id
from dclint.model.geometry import EVERYWHERE, Box
from dclint.model.item import SPRITE

_BOX_SCALE = 100  # boxes are in pixels, at Unity's default Pixels Per Unit
_DIGITS = 4  # distances that agree this far are a tie
_FACING = 0.999  # the cosine from which a camera counts as looking along Z


class SortKey(NamedTuple):
    layer: int
    order: int
    queue: int
    nearness: float
    ties: tuple[int, ...]  # these put like with like


class Sorter:
    """Sorting layer, order in layer, render queue, then back to front. Within a tie, like draws with like."""

    def __init__(self, camera: Camera, settings: ProjectSettings) -> None:
        self._camera = camera
        self._settings = settings
        self._ranks: dict[Hashable, int] = {}

    def key(self, renderer: Renderer, piece: Piece) -> list[SortKey]:
        """A Sorting Group sorts as one, and its members within it."""
        placed, material = renderer.placed, piece.material
        groups = [self._key(group, matrix.position, TRANSPARENT, [group]) for group, matrix in placed.groups]
        by_pivot = flag(renderer.component.fields.get("m_SpriteSortPoint"))
        point = placed.matrix.position if by_pivot else renderer.centre
        texture = piece.sprite.texture if piece.sprite else None
        return [*groups, self._key(renderer.component, point, material.queue, [material, renderer.kind, texture])]

    def scope(self, renderer: Renderer) -> Hashable:
        """Order in Layer moves a renderer within these bounds. Under perspective, boxes compare only in one plane."""
        placed = renderer.placed
        _, _, z = placed.matrix.position
        plane = None if self._camera.orthographic else round(z, _DIGITS)
        group = placed.groups[-1].component if placed.groups else None
        return self._layer(renderer.component), group, plane

    def box(self, renderer: Renderer) -> Box:
        """Of a sprite that stays where it is, seen from the front."""
        _, _, facing = self._camera.matrix.forward
        if renderer.kind != SPRITE or renderer.placed.animated or abs(facing) < _FACING or not renderer.bounds:
            return EVERYWHERE
        (x, y, _), (half_width, half_height, _) = renderer.bounds
        sides = x - half_width, y - half_height, x + half_width, y + half_height
        left, bottom, right, top = (round(side * _BOX_SCALE, _DIGITS) for side in sides)
        return left, bottom, right, top

    def _key(self, component: Component, point: Vector, queue: int, likeness: list[Hashable]) -> SortKey:
        fields = component.fields
        distance = self._camera.distance(point, self._settings) + number(fields.get("m_SortingFudge"))
        ties = tuple(self._ranks.setdefault(value, len(self._ranks)) for value in likeness)
        order = integer(fields.get("m_SortingOrder"))
        return SortKey(self._layer(component), order, queue, -round(distance, _DIGITS), ties)

    def _layer(self, component: Component) -> int:
        """By the project's list, or else by the place that was saved with the component."""
        places, fields = self._settings.sorting_layers, component.fields
        place = places.get(layer_id(fields.get("m_SortingLayerID")))
        return integer(fields.get("m_SortingLayer")) if place is None else place - places.get(0, 0)
