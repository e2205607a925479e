"""Scroll bars show only while their content is larger than its view."""

from dclint.engines.cocos.load.arrange import Screen, arrange
from dclint.engines.cocos.scene.objects import Component, SceneNode

_BARS = (("_verticalScrollBar", 1), ("_horizontalScrollBar", 0))  # in the engine's order: one bar may be both
_OTHER_SCREENS = ((1280, 720), (720, 1280))
_TEXT = ("cc.Label", "cc.RichText")
_FONT_DOUBT = 0.25
_ROUNDING = 1e-6


def show_scroll_bars(nodes: list[SceneNode], screen: Screen) -> list[SceneNode]:
    """Sets the alpha of each bar's Sprites. Gives the bars for which another screen or font could decide otherwise."""
    contents: dict[Component, tuple[SceneNode, int]] = {}
    for node in nodes:
        view = node.enabled("cc.ScrollView") or node.enabled("cc.PageView")
        if view and (content := view.linked_node("_content")) and content.parent:
            contents |= {bar: (content, axis) for field, axis in _BARS if (bar := view.component(field))}
    answers: dict[Component, list[bool]] = {bar: [] for bar in contents}
    for each_screen in (*_OTHER_SCREENS, screen) if contents else ():
        arrange(nodes, each_screen)
        for bar, (content, axis) in contents.items():
            answers[bar] += _overflows(content, axis)
    for node in nodes:
        bar = node.enabled("cc.ScrollBar")
        # An auto-hiding bar counts as shown, as it is while scrolling, unless nothing ever shows it.
        if bar and bar.data.get("_enableAutoHide") and (bar not in answers or bar.data.get("_autoHideTime", 1) <= 0):
            answers[bar] = [False]
    for bar, shown in answers.items():
        handle = bar.component("_handle")
        for sprite in filter(None, (handle, bar.node.typed.get("cc.Sprite")) if handle else ()):
            sprite.set(_color={"a": 255 if shown[-1] else 0})
    return [bar.node for bar, shown in answers.items() if len(set(shown)) > 1]


def _overflows(content: SceneNode, axis: int) -> list[bool]:
    """The last answer is for the saved sizes. Content that text sizes gets two more, for other fonts."""
    assert content.parent is not None
    sizers = [content, *(content.children if content.enabled("cc.Layout") else ())]
    by_text = any(kind in node.typed for node in sizers for kind in _TEXT)
    scales = (1 - _FONT_DOUBT, 1 + _FONT_DOUBT, 1) if by_text else (1,)
    return [content.size[axis] * scale > content.parent.size[axis] + _ROUNDING for scale in scales]
