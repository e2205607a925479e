"""UI that is drawn more than once: under a nested canvas, or by a second camera."""

from collections.abc import Iterator

from dclint.engines.cocos.scene.objects import SceneNode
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
        for item in items if len(cameras) > 1 else ():
            watchers = [camera for camera in cameras if camera.visibility & item.layer]
            if len(watchers) < 2:
                continue
            owner = next((camera for camera in watchers if camera.component is owners.get(root)), watchers[-1])
            for camera in watchers:
                if camera is not owner and camera.component and owner.component and camera.surface == owner.surface:
                    cause = "shared-layer" if camera.component in owners.values() else "camera"
                    node = camera.component.node
                    redraw = by_camera.setdefault(node, Redraw(cause, node, owner.component.node, {}))
                    redraw.calls[item.id] = item.calls - item.calls // len(watchers)
    yield from by_camera.values()
