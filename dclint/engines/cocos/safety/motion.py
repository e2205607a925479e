"""The nodes that the engine's own components move or recolour while the game runs."""

from collections.abc import Iterator
from functools import cached_property

from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.safety.clips import ANIMATORS, animated_by
from dclint.engines.cocos.scene.objects import SceneNode

_IN_PLACE = {"active", "enabled", "color", "opacity", "spriteFrame", "fillRange", "fillStart", "grayscale"}
_RIGID = {"position", "x", "y", "eulerAngles", "rotation", "angle", "scale", "scaleX", "scaleY"}
_MOVING_PARTS = {"cc.Slider": "_handle", "cc.ScrollBar": "_handle", "cc.ProgressBar": "_barSprite"}
SCROLLERS = ("cc.ScrollView", "cc.PageView")
_HORIZONTAL, _VERTICAL = 0, 1  # modes of a ProgressBar, and the axes that they grow along


class Motion:
    def __init__(self, nodes: list[SceneNode], library: Library) -> None:
        self._nodes = nodes
        self._library = library

    @cached_property
    def _tracks(self) -> list[tuple[SceneNode, str]]:
        animators = [node.typed[kind] for node in self._nodes for kind in ANIMATORS if kind in node.typed]
        return [track for animator in animators for track in animated_by(animator, self._library)]

    @cached_property
    def recoloured(self) -> set[SceneNode]:
        return {node for node, field in self._tracks if field in ("color", "string", "fontSize")}

    @cached_property
    def moved(self) -> set[SceneNode]:
        moved = {node for node, field in self._tracks if field in _RIGID}
        for node, field in self._tracks:
            # A change of size reaches the node's descendants through their Widgets.
            if field not in _IN_PLACE and field not in _RIGID:
                moved.update(node.walk(hidden_too=True))
        parts = {part for node in self._nodes for part in _moving_parts(node)}
        return moved | self.scrolled | (parts - self.full_bars.keys())

    @cached_property
    def scrolled(self) -> set[SceneNode]:
        views = [node.typed[kind] for node in self._nodes for kind in SCROLLERS if kind in node.typed]
        return {content for view in views if (content := view.linked_node("_content"))}

    @cached_property
    def full_bars(self) -> dict[SceneNode, list[float]]:
        """The least size of each ProgressBar's bar when it is full, if it takes no other node along as it grows."""
        bars: dict[SceneNode, list[float]] = {}
        for node in self._nodes:
            progress = node.typed.get("cc.ProgressBar")
            if progress and (sprite := progress.component("_barSprite")) and not sprite.node.children:
                mode, length = progress.data.get("_mode", _HORIZONTAL), progress.data.get("_totalLength", 1)
                bars[sprite.node] = [length if mode == axis else 0 for axis in (_HORIZONTAL, _VERTICAL)]
        return bars


def _moving_parts(node: SceneNode) -> Iterator[SceneNode]:
    for kind, field in _MOVING_PARTS.items():
        if kind in node.typed and (part := node.typed[kind].component(field)):
            yield part.node
