"""The order of transparent renderers, and where a sprite may be moved in it."""

from collections.abc import Hashable
from typing import Any

from dclint.engines.unity.assets.shaders import TRANSPARENT
from dclint.engines.unity.render.cameras import Camera
from dclint.engines.unity.render.renderers import Piece, Renderer
from dclint.engines.unity.scene.objects import Component
from dclint.engines.unity.scene.values import Vector, flag, integer, number, vector
from dclint.engines.unity.settings import ProjectSettings
from dclint.model.geometry import EVERYWHERE, Box, union
from dclint.model.item import SPRITE

_PIXELS_PER_UNIT = 100
_DIGITS = 4  # distances that agree this far are a tie
_FACING = 0.999


class Sorter:
    """Sorting layer, order in layer, render queue, then back to front. Within a tie, like draws with like."""

    def __init__(self, camera: Camera, settings: ProjectSettings) -> None:
        self._camera = camera
        self._settings = settings
        self._ranks: dict[Hashable, int] = {}

    def key(self, renderer: Renderer, piece: Piece) -> list[tuple[Any, ...]]:
        """A Sorting Group sorts as one, and its members within it."""
        placed, material = renderer.placed, piece.material
        groups = [self._step(group, matrix.position, TRANSPARENT, group) for group, matrix in placed.groups]
        own = self._step(renderer.component, placed.matrix.position, material.queue, material)
        return [*groups, (*own, self._rank(piece.sprite and piece.sprite.texture))]

    def scope(self, renderer: Renderer) -> Hashable:
        """Order in Layer moves a renderer within these bounds. Under perspective, boxes compare only in one plane."""
        placed = renderer.placed
        plane = None if self._camera.orthographic else round(placed.matrix.position[2], _DIGITS)
        return self._layer(renderer.component), placed.groups and placed.groups[-1].component, plane

    def box(self, renderer: Renderer, piece: Piece) -> Box:
        """Of a sprite that stays where it is, seen from the front."""
        placed, fields, sprite = renderer.placed, renderer.component.fields, piece.sprite
        if renderer.kind != SPRITE or not sprite or placed.animated or abs(self._camera.matrix.forward[2]) < _FACING:
            return EVERYWHERE
        # The saved size is what sliced and tiled sprites use. A simple one has that of its first sprite there.
        width, height = (not flag(fields.get("m_DrawMode")) and sprite.size) or vector(fields.get("m_Size"))[:2]
        if not (width and height):
            return EVERYWHERE
        width *= -1 if flag(fields.get("m_FlipX")) else 1
        height *= -1 if flag(fields.get("m_FlipY")) else 1
        local = [((x - sprite.pivot[0]) * width, (y - sprite.pivot[1]) * height, 0.0) for x in (0, 1) for y in (0, 1)]
        corners = [(x * _PIXELS_PER_UNIT, y * _PIXELS_PER_UNIT) for x, y, _ in map(placed.matrix.point, local)]
        return union((*corner, *corner) for corner in corners)

    def _step(self, component: Component, position: Vector, queue: int, like: Hashable) -> tuple[Any, ...]:
        fields = component.fields
        distance = self._camera.distance(position, self._settings) + number(fields.get("m_SortingFudge"))
        order = integer(fields.get("m_SortingOrder"))
        return self._layer(component), order, queue, -round(distance, _DIGITS), self._rank(like)

    def _layer(self, component: Component) -> int:
        """By the project's list, or else by the place that was saved with the component."""
        places, fields = self._settings.sorting_layers, component.fields
        place = places.get(integer(fields.get("m_SortingLayerID")) % 2**32)
        return integer(fields.get("m_SortingLayer")) if place is None else place - places.get(0, 0)

    def _rank(self, value: Hashable) -> int:
        return self._ranks.setdefault(value, len(self._ranks))
