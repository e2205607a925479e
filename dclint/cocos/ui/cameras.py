"""Cameras, and which layers each one sees."""

from typing import NamedTuple

from dclint.cocos.scene.objects import Component

ALL_LAYERS = 0xFFFFFFFF
# All but GIZMOS, EDITOR, SCENE_GIZMO, UI_2D and PROFILER.
DEFAULT_VISIBILITY = ALL_LAYERS & ~(1 << 21 | 1 << 22 | 1 << 24 | 1 << 25 | 1 << 28)
_SKYBOX_FLAG = 8


class Camera(NamedTuple):
    visibility: int
    component: Component | None = None

    @classmethod
    def of(cls, component: Component) -> "Camera":
        return cls(component.data.get("_visibility", DEFAULT_VISIBILITY) & ALL_LAYERS, component)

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
