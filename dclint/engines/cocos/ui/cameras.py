"""Cameras, and which layers each one sees."""

from typing import NamedTuple

from dclint.engines.cocos.scene.objects import Component, SceneNode

ALL_LAYERS = 0xFFFFFFFF
# All but GIZMOS, EDITOR, SCENE_GIZMO, UI_2D and PROFILER.
DEFAULT_VISIBILITY = ALL_LAYERS & ~(1 << 21 | 1 << 22 | 1 << 24 | 1 << 25 | 1 << 28)
_SKYBOX_FLAG = 8


class Camera(NamedTuple):
    visibility: int
    component: Component | None = None

    @property
    def draws_skybox(self) -> bool:
        return bool(self.component and self.component.data.get("_clearFlags", 7) & _SKYBOX_FLAG)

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
    found = [
        each for node in nodes if "cc.Camera" in node.typed for each in node.components if each.type == "cc.Camera"
    ]
    found.sort(key=lambda camera: camera.data.get("_priority", 0))
    return [
        Camera(each.data.get("_visibility", DEFAULT_VISIBILITY) & ALL_LAYERS, each) for each in found if each.enabled
    ]
