"""Finds the root canvases of a file, and gives each its size."""

from collections.abc import Sequence

from dclint.engines.unity.scene.document import Fields
from dclint.engines.unity.scene.objects import Component, GameObject
from dclint.engines.unity.scene.transform import Matrix
from dclint.engines.unity.scene.values import flag, integer
from dclint.engines.unity.ugui.layout.element import AXES, Element, build
from dclint.engines.unity.ugui.scaler import Size, scale_factor

OVERLAY, CAMERA, WORLD = range(3)  # Render Mode


class RootCanvas:
    def __init__(self, element: Element, node: GameObject, is_stand_in: bool = False) -> None:
        self.element = element
        self.node = node
        self.is_stand_in = is_stand_in  # for the canvas that a script will put a prefab under
        self.fields: Fields = element.fields("Canvas")
        self.scaler: Fields = element.fields("CanvasScaler")
        camera = None if is_stand_in else element.parts["Canvas"].follow(self.fields.get("m_Camera"))
        self.camera = camera if isinstance(camera, Component) else None
        self._saved_mode = integer(self.fields.get("m_RenderMode"))
        is_as_saved = self._saved_mode == WORLD or (self._saved_mode == CAMERA and self.camera)
        self.mode = self._saved_mode if is_as_saved else OVERLAY
        self.scale = 1.0

    @property
    def has_perspective(self) -> bool:
        if self.mode == CAMERA and self.camera:
            return not flag(self.camera.fields.get("orthographic"))
        # A prefab cannot refer to the camera that a script will give it.
        return self._saved_mode in (CAMERA, WORLD)

    def fit(self, screen: Size, in_prefab: bool) -> None:
        """The saved RectTransform counts only in World Space, which is also how a nested canvas's prefab is saved."""
        element = self.element
        assert element.parent
        if self.mode != WORLD:
            self.scale = scale_factor(self.scaler, screen)
            element.parts.pop("ContentSizeFitter", None)
            for span in element.spans:
                span.stretch()
                span.pivot = 0.5
        if self.mode != WORLD or in_prefab:
            for axis in AXES:
                element.parent.spans[axis].size = screen[axis] / self.scale
        width, height = screen
        element.matrix = Matrix((self.scale, 0.0, 0.0), (0.0, self.scale, 0.0), position=(width / 2, height / 2, 0.0))


def root_canvases(roots: Sequence[GameObject], in_prefab: bool) -> list[RootCanvas]:
    """Under no canvas, a RectTransform draws nothing in a scene, and gets a stand-in in a prefab."""
    canvases, loose = [], []
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        if canvas := node.find("Canvas"):
            if canvas.enabled:
                canvases.append(RootCanvas(build(node, _blank(node)), node))
        elif in_prefab and node.transform and node.transform.kind == "RectTransform":
            loose.append(node)
        else:
            pending += [child for child in reversed(node.children) if child.active_self]
    return [_stand_in(loose), *canvases] if loose else canvases


def _stand_in(nodes: list[GameObject]) -> RootCanvas:
    canvas = _blank(nodes[0], _blank(nodes[0]))
    canvas.children = [build(node, canvas) for node in nodes]
    for root in canvas.children:  # whatever places an instance also sets its z
        root.transform = {**root.transform, "m_LocalPosition": None}
    return RootCanvas(canvas, nodes[0], is_stand_in=True)


def _blank(beside: GameObject, parent: Element | None = None) -> Element:
    return Element(GameObject({}, "", beside.file, beside.entry), parent)
