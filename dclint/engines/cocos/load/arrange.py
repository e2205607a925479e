"""Gives every node its position and size: the saved ones, then what Widget and Layout make of them."""

from typing import Any

from dclint.engines.cocos.load.layout import lay_out
from dclint.engines.cocos.load.widget import align
from dclint.engines.cocos.scene.objects import SceneNode

Screen = tuple[float, float]

_NOTHING: dict[str, Any] = {}
_DEFAULT_SIDE = 100  # of a UITransform
_ROUNDS = 2  # a Layout can resize the parent of a Widget, and the other way round


def arrange(nodes: list[SceneNode], screen: Screen | None = None) -> None:
    """`nodes` lists parents first. With no screen, what is aligned to the screen stays as the editor saved it."""
    for node in nodes:
        reset(node)
    widgets = [widget for node in nodes if "cc.Widget" in node.typed and (widget := node.enabled("cc.Widget"))]
    layouts = [layout for node in nodes if "cc.Layout" in node.typed and (layout := node.enabled("cc.Layout"))]
    rounds = _ROUNDS if widgets and layouts else 1
    for _ in range(rounds):
        for widget in widgets:
            align(widget, screen)
        # Inner containers first for their sizes, then outer ones first for the sizes that they hand down.
        for layout in [*layouts[::-1], *layouts[1:]]:
            lay_out(layout)


def reset(node: SceneNode) -> None:
    """The editor saves NaN as null, which the engine then takes for 0."""
    transform = node.typed.get("cc.UITransform")
    fields = transform.data if transform else _NOTHING
    position = node.data.get("_lpos") or _NOTHING
    size = fields.get("_contentSize") or _NOTHING
    anchor = fields.get("_anchorPoint") or _NOTHING
    node.position = [float(position.get("x") or 0), float(position.get("y") or 0)]
    node.size = [float(size.get("width", _DEFAULT_SIDE) or 0), float(size.get("height", _DEFAULT_SIDE) or 0)]
    node.anchor = (anchor.get("x", 0.5) or 0, anchor.get("y", 0.5) or 0)
    node.world = None
