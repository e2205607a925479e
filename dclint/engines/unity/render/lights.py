"""Real-time lights, and which of them reach a renderer."""

import math
from typing import NamedTuple

from dclint.engines.unity.scene.objects import Component, GameObject
from dclint.engines.unity.scene.values import Vector, flag, integer, layer_mask, number
from dclint.engines.unity.scene.walk import Placed

_SPOT, _DIRECTIONAL, _POINT = 0, 1, 2  # area lights are only baked
_AUTO, _IMPORTANT, _NOT_IMPORTANT = 0, 1, 2
_BAKED = 2


class Light(NamedTuple):
    node: GameObject
    type: int
    position: Vector
    range: float
    intensity: float
    layers: int
    render_mode: int
    casts_shadows: bool

    @property
    def directional(self) -> bool:
        return self.type == _DIRECTIONAL

    def shadow_view(self, point: Vector) -> int:
        """A point light renders six views; this is the one that holds the point."""
        if self.type != _POINT:
            return 0
        offsets = [sign * (point[axis] - self.position[axis]) for axis in range(3) for sign in (1, -1)]
        return offsets.index(max(offsets))


class Lighting(NamedTuple):
    """The lights that reach one renderer."""

    main: Light | None  # the brightest directional one, which the first pass applies
    others: list[Light]  # the most important first

    def per_pixel(self, pixel_lights: int) -> list[Light]:
        """Those of the others that cost a pass in the built-in forward renderer."""
        room = pixel_lights - bool(self.main)
        return [
            light
            for place, light in enumerate(self.others)
            if light.render_mode == _IMPORTANT or (light.render_mode == _AUTO and place < room)
        ]


def read_light(placed: Placed, component: Component, is_baked: bool) -> Light | None:
    """A Baked light works in real time for as long as the scene has no baked data."""
    fields = component.fields
    light = Light(
        placed.node,
        integer(fields.get("m_Type"), _DIRECTIONAL),
        placed.matrix.position,
        number(fields.get("m_Range"), 10.0),
        number(fields.get("m_Intensity"), 1.0),
        layer_mask(fields.get("m_CullingMask")),
        integer(fields.get("m_RenderMode")),
        flag((fields.get("m_Shadows") or {}).get("m_Type")),
    )
    in_lightmaps = is_baked and integer(fields.get("m_Lightmapping")) == _BAKED
    return light if light.type in (_SPOT, _DIRECTIONAL, _POINT) and light.intensity > 0 and not in_lightmaps else None


def lighting_at(lights: list[Light], layer: int, centre: Vector, radius: float) -> Lighting:
    reaching = []
    for light in lights:
        gap = 0.0 if light.directional else max(math.dist(centre, light.position) - radius, 0.0)
        if light.layers >> layer & 1 and gap <= light.range:
            reaching.append((light.render_mode != _IMPORTANT, -light.intensity / (1 + gap * gap), light))
    ranked = [light for _, _, light in sorted(reaching, key=lambda entry: entry[:2])]
    main = next((light for light in ranked if light.directional and light.render_mode != _NOT_IMPORTANT), None)
    return Lighting(main, [light for light in ranked if light is not main])
