"""Cameras, and which layers each one sees."""

from typing import NamedTuple

from dclint.engines.cocos.scene.objects import Component, SceneNode

ALL_LAYERS = 0xFFFFFFFF
# All but GIZMOS, EDITOR, SCENE_GIZMO, UI_2D and PROFILER.
DEFAULT_VISIBILITY = ALL_LAYERS & ~(1 << 21 | 1 << 22 | 1 << 24 | 1 << 25 | 1 << 28)
_SKYBOX_FLAG, _DEFAULT_CLEAR_FLAGS = 8, 7


class Camera(NamedTuple):
    visibility: int
    component: Component | None = None

    @property
    def draws_skybox(self) -> bool:
        return bool(self.component and self.component.data.get("_clearFlags", _DEFAULT_CLEAR_FLAGS) & _SKYBOX_FLAG)

    @property
    def surface(self) -> object:
        """Equal for two cameras that draw to the same pixels."""
        if self.component is None:
            return None
        rect = self.component.data.get("_rect") or {}
        viewport = [rect.get(side, default) for side, default in (("x", 0), ("y", 0), ("width", 1), ("height", 1))]
        return self.component.uuid("_targetTexture"), viewport


ALL_SEEING = Camera(ALL_LAYERS)


def cameras_of(nodes: list[SceneNode]) -> list[Camera]:
    """The enabled ones, in the order in which they draw."""
    components = (component for node in nodes if "cc.Camera" in node.typed for component in node.components)
    found = [component for component in components if component.type == "cc.Camera" and component.enabled]
    found.sort(key=lambda camera: camera.data.get("_priority", 0))
    return [Camera(camera.data.get("_visibility", DEFAULT_VISIBILITY) & ALL_LAYERS, camera) for camera in found]
