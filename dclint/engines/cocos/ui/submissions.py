"""What each node hands to the 2D batcher. Every active renderer loads, whether or not a walk reaches it."""

from collections.abc import Mapping
from typing import NamedTuple

from dclint.engines.cocos.load.controls import stencil_type
from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.ui.painter import Painter
from dclint.engines.cocos.ui.renderers import Draw, renderer_of
from dclint.model.item import Item

_RESERVING = ("cc.Sprite", "cc.Label")  # they take their vertices even when they are disabled


class Submission(NamedTuple):
    items: list[Item]
    mask: Component | None  # set when the first item is the stencil for the node's children
    encloses: bool  # whether the batch ends after the node's children, as it does for a Mask


class Submissions:
    def __init__(self, nodes: list[SceneNode], painter: Painter, draw: Mapping[str, Draw]) -> None:
        self.by_node: dict[SceneNode, Submission] = {}
        self.hidden: set[SceneNode] = set()  # the nodes of opacity 0, which hide their subtrees
        self._nodes = nodes
        self._painter = painter
        self._draw = draw
        for node in nodes:
            self._load(node)

    def _load(self, node: SceneNode) -> None:
        renderer = renderer_of(node)
        items: list[Item] = []
        if renderer and renderer.type in self._draw and (renderer.enabled or renderer.type in _RESERVING):
            items = self._draw[renderer.type](renderer, self._painter)
        mask = node.typed.get("cc.Mask")
        if mask and not (items and renderer and renderer.type == stencil_type(mask)):
            mask = None
        if "cc.RichText" in node.typed and (rich := node.enabled("cc.RichText")):
            from dclint.engines.cocos.ui.rich_text import draw_rich_text

            items = items + draw_rich_text(rich, self._painter)
        if items:
            encloses = mask is not None or (self._painter.encloses_children(items[0]) and _has_renderers_under(node))
            self.by_node[node] = Submission(items, mask, encloses)
        if _is_transparent(node, renderer):
            self.hidden.add(node)

    def lie_outside(self, roots: list[SceneNode]) -> bool:
        """Whether any renderer is under none of these roots."""
        return bool(self.by_node.keys() - {node for root in roots for node in root.walk()})

    def transparent(self) -> list[SceneNode]:
        """The nodes of opacity 0 that hide a renderer."""
        tops = [node for node in self._nodes if node in self.hidden]
        return [top for top in tops if any(node in self.by_node for node in top.walk())]


def _has_renderers_under(parent: SceneNode) -> bool:
    return any(renderer_of(node) for child in parent.children for node in child.walk())


def _is_transparent(node: SceneNode, renderer: Component | None) -> bool:
    if renderer and (renderer.data.get("_color") or {}).get("a", 255) == 0:
        return True
    return "cc.UIOpacity" in node.typed and node.has_no_opacity
