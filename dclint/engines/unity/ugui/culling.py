"""With `--cull`: the root canvases that nothing draws. A camera drops a canvas whole, or not at all."""

from collections.abc import Sequence

from dclint.engines.unity.render.cameras import Camera
from dclint.engines.unity.scene.bounds import Bounds
from dclint.engines.unity.scene.objects import GameObject
from dclint.engines.unity.scene.transform import Matrix
from dclint.engines.unity.scene.values import integer, layer_mask
from dclint.engines.unity.ugui.roots import OVERLAY, WORLD, RootCanvas
from dclint.engines.unity.ugui.scaler import Size
from dclint.model.geometry import Box, overlap


def is_seen(canvas: RootCanvas, content: Box, screen: Size, cameras: Sequence[Camera]) -> bool:
    layer = integer(canvas.node.fields.get("m_Layer"))
    if canvas.mode == OVERLAY:
        return not integer(canvas.fields.get("m_TargetDisplay"))
    if canvas.mode == WORLD:
        bounds = _in_world(canvas, content)
        return not cameras or any(camera.sees(layer) and camera.frustum().touches(bounds) for camera in cameras)
    assert canvas.camera
    layers = layer_mask(canvas.camera.fields.get("m_CullingMask"))
    return bool(layers >> layer & 1) and overlap(content, (0.0, 0.0, *screen))


def _in_world(canvas: RootCanvas, content: Box) -> Bounds:
    matrix = Matrix()
    for node in reversed(list(canvas.node.lineage())):
        if isinstance(node, GameObject) and node.transform:
            fields = node.transform.fields
            position = (fields.get("m_LocalPosition") or {}) | (fields.get("m_AnchoredPosition") or {})
            matrix = matrix.child({**fields, "m_LocalPosition": position})
    left, bottom, right, top = content
    x, y, _ = canvas.element.matrix.position
    return Bounds.around([(left - x, bottom - y, 0.0), (right - x, top - y, 0.0)]).transformed(matrix)
