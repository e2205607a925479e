"""Where a node is, and how much of it shows."""

from typing import Any

from dclint.engines.cocos.scene.objects import SceneNode
from dclint.engines.cocos.scene.transform import world_matrix
from dclint.engines.cocos.ui.renderers import renderer_of
from dclint.model.geometry import Box
from dclint.model.picture import Colour, Transform


def transform_of(node: SceneNode) -> Transform:
    a, c, _, x, b, d, _, y = world_matrix(node)[:8]
    return Transform(a, b, c, d, x, y)


def rect_of(node: SceneNode) -> Box:
    (width, height), (anchor_x, anchor_y) = node.size, node.anchor
    return -anchor_x * width, -anchor_y * height, (1 - anchor_x) * width, (1 - anchor_y) * height


def colour_of(saved: dict[str, Any] | None) -> Colour:
    return Colour(*(int((saved or {}).get(channel, 255)) for channel in "rgba"))


def opacity_of(node: SceneNode) -> float:
    """Both a UIOpacity and the alpha of a renderer's colour pass down to the children."""
    opacity = 1.0
    above: SceneNode | None = node
    while above:
        if component := above.enabled("cc.UIOpacity"):
            opacity *= component.data.get("_opacity", 255) / 255
        if renderer := renderer_of(above):
            opacity *= colour_of(renderer.data.get("_color")).alpha / 255
        above = above.parent
    return opacity
