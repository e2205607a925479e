"""Scroll bars show only while their content is larger than its view."""

from typing import NamedTuple

from dclint.engines.cocos.load.arrange import Screen, arrange
from dclint.engines.cocos.scene.objects import Component, SceneNode

_AXES = {"_verticalScrollBar": 1, "_horizontalScrollBar": 0}  # in the engine's order: one bar may be both
_OTHER_SCREENS = ((1280, 720), (720, 1280))
_TEXT = ("cc.Label", "cc.RichText")
_FONT_DOUBT = 0.25  # how much larger or smaller text may be in the player's font
_ROUNDING = 1e-6


class Overflow(NamedTuple):
    is_so: bool  # with the saved sizes, at the design resolution
    is_certain: bool  # whether other screens and fonts agree


def overflows_of(nodes: list[SceneNode], screen: Screen, when_equal: bool) -> dict[Component, Overflow]:
    """For each bar that a view drives. `when_equal` is the answer for content that is just as large as the view."""
    contents = _contents(nodes)
    if not contents:
        return {}
    threshold = -_ROUNDING if when_equal else _ROUNDING
    answers: dict[Component, list[bool]] = {bar: [] for bar in contents}
    for tried in (*_OTHER_SCREENS, screen):
        arrange(nodes, tried)
        for bar, (content, axis) in contents.items():
            answers[bar] += [excess > threshold for excess in _excesses(content, axis)]
    return {bar: Overflow(found[-1], len(set(found)) == 1) for bar, found in answers.items()}


def _contents(nodes: list[SceneNode]) -> dict[Component, tuple[SceneNode, int]]:
    """Each bar's content and axis."""
    contents: dict[Component, tuple[SceneNode, int]] = {}
    for node in nodes:
        view = node.enabled("cc.ScrollView") or node.enabled("cc.PageView")
        if view and (content := view.linked_node("_content")) and content.parent:
            contents |= {bar: (content, axis) for field, axis in _AXES.items() if (bar := view.component(field))}
    return contents


def _excesses(content: SceneNode, axis: int) -> list[float]:
    """How much larger than its view the content is. The last is for the saved sizes; text adds two, for other fonts."""
    assert content.parent is not None
    sizers = [content, *content.children] if content.enabled("cc.Layout") else [content]
    by_text = any(kind in node.typed for node in sizers for kind in _TEXT)
    scales = (1 - _FONT_DOUBT, 1 + _FONT_DOUBT, 1) if by_text else (1,)
    return [content.size[axis] * scale - content.parent.size[axis] for scale in scales]
