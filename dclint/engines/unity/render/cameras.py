"""The cameras of a scene."""

import math
from typing import NamedTuple

from dclint.engines.unity.scene.objects import Component
from dclint.engines.unity.scene.transform import Matrix, dot
from dclint.engines.unity.scene.values import Vector, flag, integer, layer_mask, number
from dclint.engines.unity.scene.walk import Placed
from dclint.engines.unity.settings import DEFERRED_PATH, ProjectSettings

_SKYBOX = 1
_BY_DISTANCE, _BY_DEPTH, _BY_AXIS = 1, 2, 3  # Transparency Sort Mode; 0 goes by the projection


class Camera(NamedTuple):
    placed: Placed | None  # None for the stand-in of a file that has no camera
    layers: int = layer_mask(None)
    depth: float = 0.0
    orthographic: bool = True
    deferred: bool = False
    draws_skybox: bool = False

    @property
    def matrix(self) -> Matrix:
        return self.placed.matrix if self.placed else Matrix()

    def sees(self, layer: int) -> bool:
        return bool(self.layers >> layer & 1)

    def distance(self, point: Vector, settings: ProjectSettings) -> float:
        """What transparent objects are sorted by."""
        mode = settings.sort_mode or (_BY_DEPTH if self.orthographic else _BY_DISTANCE)
        if mode == _BY_DISTANCE:
            return math.dist(point, self.matrix.position)
        return dot(point, settings.sort_axis if mode == _BY_AXIS else self.matrix.forward)


def read_camera(placed: Placed, component: Component, settings: ProjectSettings) -> Camera:
    fields = component.fields
    orthographic, path = flag(fields.get("orthographic")), integer(fields.get("m_RenderingPath"), -1)
    deferred = settings.deferred if path < 0 or settings.scriptable else path == DEFERRED_PATH
    is_overlay = settings.scriptable and any(other.fields.get("m_CameraType") == "1" for other in placed.components)
    return Camera(
        placed,
        layer_mask(fields.get("m_CullingMask")),
        number(fields.get("m_Depth")),
        orthographic,
        deferred and not is_overlay and (settings.scriptable or not orthographic),
        integer(fields.get("m_ClearFlags"), _SKYBOX) == _SKYBOX and not is_overlay,
    )
