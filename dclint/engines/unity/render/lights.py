"""Real-time lights."""

import math
from typing import NamedTuple

from dclint.engines.unity.render.renderers import Renderer
from dclint.engines.unity.scene.bounds import POINT, Bounds, Frustum, Lens
from dclint.engines.unity.scene.objects import Component, GameObject
from dclint.engines.unity.scene.transform import Matrix, subtract
from dclint.engines.unity.scene.values import Vector, flag, integer, layer_mask, number
from dclint.engines.unity.scene.walk import Placed

_SPOT, _DIRECTIONAL, _POINT = 0, 1, 2  # area lights are only baked
AUTO, IMPORTANT, NOT_IMPORTANT = 0, 1, 2  # Render Mode
_BAKED = 2
_RANGE, _SPOT_ANGLE = 10.0, 30.0  # what a new light has
_FALLOFF = 25  # the built-in pipeline dims a light by 1 + 25 (distance / range) squared
_LUMINANCE = {"r": 0.3, "g": 0.59, "b": 0.11}


class Light(NamedTuple):
    node: GameObject
    type: int
    matrix: Matrix
    range: float
    cone: Frustum | None  # of a spot light
    brightness: float
    layers: int
    render_mode: int
    casts_shadows: bool

    @property
    def directional(self) -> bool:
        return self.type == _DIRECTIONAL

    @property
    def bounds(self) -> Bounds | None:
        return None if self.directional else Bounds(self.matrix.position, (self.range,) * 3)

    def reaches(self, renderer: Renderer) -> bool:
        if not self.layers >> renderer.layer & 1:
            return False
        if self.directional:
            return True
        if renderer.distance(self.matrix.position) > self.range:
            return False
        return not self.cone or self.cone.seen_from(renderer.placed.matrix).touches(renderer.local_bounds or POINT)

    def brightness_at(self, renderer: Renderer) -> float:
        if self.directional:
            return self.brightness
        return self.brightness / (1 + _FALLOFF * (math.dist(renderer.centre, self.matrix.position) / self.range) ** 2)

    def shadow_view(self, point: Vector) -> int:
        """A point light renders six views; this is the one that holds the point."""
        if self.type != _POINT:
            return 0
        offsets = [sign * offset for offset in subtract(point, self.matrix.position) for sign in (1, -1)]
        return offsets.index(max(offsets))


def read_light(placed: Placed, component: Component, is_baked: bool) -> Light | None:
    """None for one that lights nothing in real time. A Baked light does while the scene has no baked data."""
    fields, matrix = component.fields, placed.matrix.unscaled()
    light_type, light_range = integer(fields.get("m_Type"), _DIRECTIONAL), number(fields.get("m_Range"), _RANGE)
    intensity = number(fields.get("m_Intensity"), 1.0)
    if light_type not in (_SPOT, _DIRECTIONAL, _POINT) or intensity <= 0:
        return None
    if light_type != _DIRECTIONAL and light_range <= 0:
        return None
    if is_baked and integer(fields.get("m_Lightmapping")) == _BAKED:
        return None
    lens = Lens.perspective(number(fields.get("m_SpotAngle"), _SPOT_ANGLE))
    colour = fields.get("m_Color") or {}
    return Light(
        placed.node,
        light_type,
        matrix,
        light_range,
        cone=Frustum.of(matrix, lens, 0.0, light_range) if light_type == _SPOT else None,
        brightness=intensity * sum(share * number(colour.get(channel), 1.0) for channel, share in _LUMINANCE.items()),
        layers=layer_mask(fields.get("m_CullingMask")),
        render_mode=integer(fields.get("m_RenderMode")),
        casts_shadows=flag((fields.get("m_Shadows") or {}).get("m_Type")),
    )
