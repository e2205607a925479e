"""The largest rectangle that a node can cover where it stands, on each shape of screen."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence

from dclint.engines.cocos.load.arrange import Screen, arrange
from dclint.engines.cocos.safety.labels import text_component
from dclint.engines.cocos.safety.lettering import (
    DEFAULT_FONT_SIZE,
    DEFAULT_LINE_HEIGHT,
    RESIZE_HEIGHT,
    outline_of,
    text_of,
)
from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.scene.transform import world_box
from dclint.engines.cocos.ui.metrics import BASELINE, text_width
from dclint.model.geometry import EVERYWHERE, Box
from dclint.model.order.precedence import Footprint

_STRETCH = 1.35  # from 16:9 to 4:3 one way, and past 21:9 the other
_LANDSCAPE = (1280, 720)  # the editor's default design resolution
_SCALE_TRANSITION, _DEFAULT_ZOOM = 3, 1.2  # of a Button
_FONT_MARGIN = 1.1  # for fonts that are wider than Arial
_ENDLESS = 1e6
_DIGITS = 4  # of a pixel that count, so that rounding does not tell two screens apart


def screens_around(design: Screen) -> list[Screen | None]:
    """The saved layout, the design resolution stretched and squeezed each way, and a landscape screen."""
    width, height = design
    wider, taller = (width * _STRETCH, height), (width, height * _STRETCH)
    return [None, wider, taller, (width / _STRETCH, height), (width, height / _STRETCH), _LANDSCAPE]


class Boxes:
    """The nodes are arranged once for each screen, and left as they were."""

    def __init__(
        self,
        nodes: list[SceneNode],
        screens: Sequence[Screen | None],
        least_sizes: Mapping[SceneNode, list[float]],
        is_scripted: Callable[[SceneNode], bool],
    ) -> None:
        self._nodes = nodes
        self._screens = screens
        self._least_sizes = least_sizes
        self._is_scripted = is_scripted
        self._margins: dict[Hashable, list[float]] = {}  # most nodes have one size on all screens

    def of(self, wanted: Sequence[SceneNode]) -> dict[SceneNode, Footprint]:
        loaded = [(node, node.position, node.size, node.world) for node in self._nodes if hasattr(node, "size")]
        try:
            boxes = [self._on(screen, wanted) for screen in self._screens]
        finally:
            for node, position, size, world in loaded:
                node.position, node.size, node.world = position, size, world
        footprints = zip(wanted, zip(*boxes, strict=True), strict=True)
        return {node: boxes[:1] if len(set(boxes)) == 1 else boxes for node, boxes in footprints}

    def _on(self, screen: Screen | None, wanted: Sequence[SceneNode]) -> list[Box]:
        """Measured from the middle of the outermost Widget, so that what is centred has one box on all screens."""
        arrange(self._nodes, screen)
        for node, least in self._least_sizes.items():
            node.size = list(map(max, node.size, least))
        outermost = next((node for node in self._nodes if "cc.Widget" in node.typed), None)
        left, bottom, right, top = world_box(outermost) if outermost else (0, 0, 0, 0)
        x, y = (left + right) / 2, (bottom + top) / 2
        return [_shifted(self._box(node), -x, -y) for node in wanted]

    def _box(self, node: SceneNode) -> Box:
        key = node, *node.size
        if key not in self._margins:
            self._margins[key] = self._margins_of(node)
        margins = self._margins[key]
        if 0 in node.size and not any(margins):
            return EVERYWHERE
        return world_box(node, *margins)

    def _margins_of(self, node: SceneNode) -> list[float]:
        text = text_component(node)
        margins = self._text_growth(text) if text else [0.0, 0.0]
        button = node.typed.get("cc.Button") or node.typed.get("cc.Toggle")
        if button and button.data.get("_transition") == _SCALE_TRANSITION:
            zoom = max(0, button.data.get("_zoomScale", _DEFAULT_ZOOM) - 1)
            margins = [margin + abs(length) * zoom / 2 for margin, length in zip(margins, node.size, strict=True)]
        return margins

    def _text_growth(self, text: Component) -> list[float]:
        """Text sizes its own node on load, unless it is clamped or shrunk to fit. It grows away from its anchor."""
        node = text.node
        wraps = text.data.get("_overflow") == RESIZE_HEIGHT or text.data.get("_maxWidth", 0) > 0
        if text.data.get("_overflow") and not wraps:
            return [0, 0]
        width, height = _text_size(text, wraps)
        if self._is_scripted(node) or not text_of(text.data):
            width, height = (width, _ENDLESS) if wraps else (_ENDLESS, height)
        sides = zip((width, height), node.size, node.anchor, strict=True)
        return [max(0, needed - saved) * max(anchor, 1 - anchor) for needed, saved, anchor in sides]


def _text_size(text: Component, wraps: bool) -> tuple[float, float]:
    string, saved_width = text_of(text.data), text.node.size[0]
    if text.type == "cc.RichText":
        string = re.sub(r"<[^<>]*>", "", re.sub(r"<br\s*/>", "\n", string))
    font_size, outline = text.data.get("_fontSize", DEFAULT_FONT_SIZE), 2 * outline_of(text.data)
    widths = [text_width(line, font_size) * _FONT_MARGIN + outline for line in string.split("\n")]
    rows = sum(1 + width // max(1, saved_width) for width in widths) if wraps else len(widths)
    height = max(rows * font_size, (rows + BASELINE) * text.data.get("_lineHeight", DEFAULT_LINE_HEIGHT)) + outline
    return saved_width if wraps else max(widths), height


def _shifted(box: Box, x: float, y: float) -> Box:
    left, bottom, right, top = box
    return round(left + x, _DIGITS), round(bottom + y, _DIGITS), round(right + x, _DIGITS), round(top + y, _DIGITS)
