"""UI that is drawn more than once: under a nested canvas, or by a second camera."""

from collections.abc import Iterator

from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.ui.cameras import Camera
from dclint.model.draw_list import Redraw
from dclint.model.item import Item


def redraws(walks: dict[SceneNode, list[Item]], cameras: list[Camera]) -> Iterator[Redraw]:
    by_camera: dict[SceneNode, Redraw] = {}
    owners = {root: canvas.component("_cameraComponent") for root in walks if (canvas := root.typed.get("cc.Canvas"))}
    for root, items in walks.items():
        outer = next((node for node in root.lineage() if node is not root and node in walks), None)
        if outer and items:
            yield Redraw("nested", root, outer, {item.id: 0 for item in items})
            continue
        if len(cameras) < 2:
            continue
        for item in items:
            watchers = [camera for camera in cameras if camera.visibility & item.layer]
            for extra, owner in _extra_cameras(watchers, owners.get(root)):
                cause = "shared-layer" if extra in owners.values() else "camera"
                redraw = by_camera.setdefault(extra.node, Redraw(cause, extra.node, owner.node, {}))
                redraw.calls[item.id] = item.calls - item.calls // len(watchers)
    yield from by_camera.values()


def _extra_cameras(watchers: list[Camera], of_canvas: Component | None) -> Iterator[tuple[Component, Component]]:
    """Each camera that draws to the same pixels as the canvas's own one, with that one. By default it is the last."""
    if len(watchers) < 2:
        return
    owner = next((camera for camera in watchers if camera.component is of_canvas), watchers[-1])
    for camera in watchers:
        if camera is not owner and camera.component and owner.component and camera.surface == owner.surface:
            yield camera.component, owner.component
