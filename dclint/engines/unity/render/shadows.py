"""The shadow maps of one camera: which of them a renderer is drawn into."""

from itertools import pairwise

from dclint.engines.unity.render.cameras import Camera
from dclint.engines.unity.render.lights import Light
from dclint.engines.unity.render.renderers import Renderer
from dclint.engines.unity.settings import Shadows


class ShadowMaps:
    def __init__(self, camera: Camera, shadows: Shadows) -> None:
        self._camera = camera
        self._distance = min(shadows.distance, camera.far)
        splits = () if camera.orthographic else shadows.splits
        edges = [camera.near, *(share * self._distance for share in splits), self._distance]
        self._cascades = [camera.between(near, far) for near, far in pairwise(edges)]

    def views(self, light: Light, caster: Renderer) -> list[int]:
        """The cascades of a directional light that draw this caster, or the one view of another light."""
        if not (light.directional and self._camera.lens):
            return [light.shadow_view(caster.centre)] if self._is_within_distance(caster) else []
        bounds, direction = caster.bounds, light.matrix.forward
        return [number for number, cascade in enumerate(self._cascades) if cascade.touches_shadow(bounds, direction)]

    def fall_on(self, receiver: Renderer) -> bool:
        """Where this splits a batch depends on the view, so it does only for a camera that culls."""
        return not self._camera.lens or self._is_within_distance(receiver)

    def _is_within_distance(self, renderer: Renderer) -> bool:
        if not (self._camera.placed and renderer.bounds):
            return True
        return renderer.distance(self._camera.matrix.position) <= self._distance
