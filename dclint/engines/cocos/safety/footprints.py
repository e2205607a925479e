"""Where each node may be seen or touched, shown or hidden, on every shape of screen."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dclint.engines.cocos.drawing import ROOTS, Drawing
from dclint.engines.cocos.load.arrange import Screen, arrange
from dclint.engines.cocos.load.controls import stencil_type
from dclint.engines.cocos.safety.clips import ANIMATORS, moved_by
from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.scene.transform import scale_of, world_box
from dclint.engines.cocos.ui.metrics import BASELINE, text_width
from dclint.engines.cocos.ui.renderers import RENDERERS, renderer_of
from dclint.model.geometry import EVERYWHERE, Box
from dclint.model.precedence import Footprint
from dclint.model.text import WRONG_SHAPE

ANYWHERE = (EVERYWHERE,)

_BOUNDED = ("cc.Sprite", "cc.Label", "cc.RichText", "cc.Graphics", "cc.Mask", "cc.UIStaticBatch")
_UNBOUNDED = {*RENDERERS, *ROOTS, "cc.TiledMap", "cc.UISkew", "cc.RigidBody2D", "cc.SafeArea"} - {*_BOUNDED}
_TOUCHABLE = (
    "cc.Button",
    "cc.Toggle",
    "cc.BlockInputEvents",
    "cc.ScrollView",
    "cc.PageView",
    "cc.EditBox",
    "cc.Slider",
)
_MOVING_PARTS = {"cc.Slider": "_handle", "cc.ScrollBar": "_handle", "cc.ProgressBar": "_barSprite"}
_SCROLLERS = ("cc.ScrollView", "cc.PageView")
_STRETCH = 1.35  # from 16:9 to 4:3 one way, and past 21:9 the other
_SCALE_TRANSITION, _GRAPHICS_STENCIL, _RESIZE_HEIGHT = 3, 2, 3
_FONT_MARGIN = 1.1
_ENDLESS = 1e6
_FLAT = 1e-4


class Marks(NamedTuple):
    seen: Footprint | None
    touched: Footprint | None
    clips: bool  # whether nothing under the node shows outside `seen`


class Footprints:
    """Arranges the drawing's nodes anew, so its items must be built first."""

    def __init__(self, drawing: Drawing) -> None:
        self._scripts = drawing.scripts
        self.nodes = nodes = list(drawing.root.walk(hidden_too=True))
        screens = _screens(drawing.project.screen) if "cc.Widget" in drawing.types else [None]
        self._bars = dict(filter(None, map(_bar_of, nodes)))
        # A loose node may be anywhere, and so may all that is under it.
        self.loose = {node for node in nodes if self._is_loose(node)}
        for node in nodes:
            for component in node.components:
                self.loose.update(self._moved_by(component, drawing))
        marked = {node: marks for node in nodes if any(marks := (_is_seen(node), self._is_touched(node)))}
        boxes = [self._boxes_on(screen, list(marked)) for screen in screens]
        self.marks: dict[SceneNode, Marks] = {}
        for (node, (seen, touched)), on_each in zip(marked.items(), zip(*boxes, strict=True), strict=True):
            footprint = on_each[:1] if len(set(on_each)) == 1 else on_each
            self.marks[node] = Marks(footprint if seen else None, footprint if touched else None, _clips(node))

    def _boxes_on(self, screen: Screen | None, marked: list[SceneNode]) -> list[Box]:
        """Measured from the middle of the outermost Widget, so that what is centred has one box on all screens."""
        arrange(self.nodes, screen)
        for bar, full in self._bars.items():
            bar.size = list(map(max, bar.size, full))
        top = next((node for node in self.nodes if "cc.Widget" in node.typed), None)
        left, bottom, right, upper = world_box(top) if top else (0, 0, 0, 0)
        x, y = (left + right) / 2, (bottom + upper) / 2
        boxes = map(self._box, marked)
        return [
            (round(box[0] - x, 4), round(box[1] - y, 4), round(box[2] - x, 4), round(box[3] - y, 4)) for box in boxes
        ]

    def under(self, top: SceneNode, touch: bool) -> Iterator[Footprint]:
        """Where a subtree can be touched, or else seen."""
        pending = [top]
        while pending:
            node = pending.pop()
            marks = self.marks.get(node)
            if node in self.loose:
                yield ANYWHERE
            elif marks and marks.clips and marks.seen:
                yield marks.seen  # a Mask clips touches too
            else:
                if marks and (footprint := marks.touched if touch else marks.seen):
                    yield footprint
                pending += node.children

    def _is_touched(self, node: SceneNode) -> bool:
        """Any script may listen for touches on a node that it reaches."""
        listens = "cc.UITransform" in node.typed and self._scripts.reaches(node)
        return listens or any(kind in node.typed for kind in _TOUCHABLE)

    def _is_loose(self, node: SceneNode) -> bool:
        typed, position, turn = node.typed, node.data.get("_lpos") or {}, node.data.get("_lrot") or {}
        if not _UNBOUNDED.isdisjoint(typed):
            return True
        if "cc.UITransform" not in typed and not node.children and not _is_seen(node):
            return self._scripts.reaches(node) and not any("Camera" in kind or "Light" in kind for kind in typed)
        tilted = (
            max(abs(turn.get("x") or 0), abs(turn.get("y") or 0)) % 1 > _FLAT or abs(position.get("z") or 0) > _FLAT
        )
        if (tilted and "cc.Camera" not in typed) or min(map(abs, scale_of(node)[:2])) < _FLAT:
            return True
        if "cc.Layout" in typed and not all(child.active for child in node.children):
            return True
        # A script draws a Graphics where it likes, and fills a list or an empty node with whatever it likes.
        open_ended = "cc.Layout" in typed or not (node.children or _is_seen(node) or "cc.Camera" in typed)
        return (open_ended or ("cc.Graphics" in typed and not _clips(node))) and self._scripts.reaches(node)

    def _moved_by(self, component: Component, drawing: Drawing) -> list[SceneNode]:
        if component.type in ANIMATORS:
            return list(moved_by(component, drawing.library))
        if component.type in _SCROLLERS and (content := component.linked_node("_content")):
            return [content]
        part = component.component(_MOVING_PARTS[component.type]) if component.type in _MOVING_PARTS else None
        return [part.node] if part and part.node not in self._bars else []

    def _box(self, node: SceneNode) -> Box:
        grow = [0.0, 0.0]
        if text := node.typed.get("cc.Label") or node.typed.get("cc.RichText"):
            grow = self._text_growth(text)
        for button in (node.typed.get("cc.Button"), node.typed.get("cc.Toggle")):
            if button and button.data.get("_transition") == _SCALE_TRANSITION:
                zoom = max(0, button.data.get("_zoomScale", 1.2) - 1)
                grow = [margin + abs(length) * zoom / 2 for margin, length in zip(grow, node.size, strict=True)]
        return world_box(node, *grow) if 0 not in node.size or any(grow) else EVERYWHERE

    def _text_growth(self, text: Component) -> list[float]:
        """Text sizes its own node on load, unless it is clamped or shrunk to fit."""
        fields, node = text.data, text.node
        wraps = fields.get("_overflow") == _RESIZE_HEIGHT or fields.get("_maxWidth", 0) > 0
        if fields.get("_overflow") and not wraps:
            return [0, 0]
        string = str(fields.get("_string", "label"))
        lines = (
            re.sub(r"<[^<>]*>", "", re.sub(r"<br\s*/>", "\n", string)) if text.type == "cc.RichText" else string
        ).split("\n")
        size, scripted = fields.get("_fontSize", 40), self._scripts.reaches(node)
        widths = [text_width(line, size) * _FONT_MARGIN for line in lines]
        rows = sum(1 + width // max(1, node.size[0]) for width in widths) if wraps else len(lines)
        width = node.size[0] if wraps else _ENDLESS if scripted else max(widths)
        line = fields.get("_lineHeight", 40)
        height = _ENDLESS if scripted and wraps else max(rows * size, (rows + BASELINE) * line)
        # The rectangle grows away from its anchor.
        return [
            max(0, needed - saved) * max(anchor, 1 - anchor)
            for needed, saved, anchor in zip((width, height), node.size, node.anchor, strict=True)
        ]


def footprints_of(drawing: Drawing) -> Footprints | None:
    """None when a hidden node, which the count never reads, holds a value of the wrong type."""
    try:
        return Footprints(drawing)
    except WRONG_SHAPE:
        return None


def _bar_of(node: SceneNode) -> tuple[SceneNode, tuple[float, float]] | None:
    """A ProgressBar's bar and its size when full, if the bar takes no other node along as it grows."""
    progress = node.typed.get("cc.ProgressBar")
    sprite = progress and progress.component("_barSprite")
    if not progress or not sprite or sprite.node.children:
        return None
    length = progress.data.get("_totalLength", 1)
    return sprite.node, ((length, 0), (0, length), (0, 0))[progress.data.get("_mode", 0)]


def _screens(design: Screen) -> list[Screen | None]:
    """The saved layout, the design resolution stretched and squeezed each way, and a landscape screen."""
    width, height = design
    wider, taller = (width * _STRETCH, height), (width, height * _STRETCH)
    return [None, wider, taller, (width / _STRETCH, height), (width, height / _STRETCH), (1280, 720)]


def _is_seen(node: SceneNode) -> bool:
    return any(kind in node.typed for kind in _BOUNDED) or not _UNBOUNDED.isdisjoint(node.typed)


def _clips(node: SceneNode) -> bool:
    mask = node.enabled("cc.Mask")
    if mask is None or mask.data.get("_inverted") or mask.data.get("_type") == _GRAPHICS_STENCIL:
        return False
    shape = renderer_of(node)
    if shape is None:  # a hidden Mask has not added its Graphics yet
        return stencil_type(mask) == "cc.Graphics"
    return shape.type == stencil_type(mask) and (shape.type == "cc.Graphics" or shape.uuid("_spriteFrame") is not None)
