"""Lists, and how many items fill the part of one that a player sees. The nodes must have been arranged."""

from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.model.screens.lists import USUAL_COPIES, items_in_view

_SCROLLERS = ("cc.ScrollView", "cc.PageView")
_HORIZONTAL, _VERTICAL, _GRID = 1, 2, 3  # types of Layout
_RESIZE_CONTAINER, _RESIZE_CHILDREN = 1, 2


def content_of(node: SceneNode) -> SceneNode | None:
    """The node that takes the items, given a ScrollView or that node itself."""
    for kind in _SCROLLERS:
        if kind in node.typed:
            return node.typed[kind].linked_node("_content")
    return node if is_list(node) else None


def scrolled_contents(root: SceneNode) -> list[SceneNode]:
    """The content node of each ScrollView in the subtree."""
    scrollers = (node for node in root.walk(hidden_too=True) if any(kind in node.typed for kind in _SCROLLERS))
    return list(filter(None, map(content_of, scrollers)))


def is_list(node: SceneNode) -> bool:
    return _layout_type(node) in (_HORIZONTAL, _VERTICAL, _GRID) or _scroller_of(node) is not None


def count_in_view(item: SceneNode, container: SceneNode) -> int:
    if not is_list(container):  # its script places the items, and nothing shows how
        return USUAL_COPIES
    layout = container.enabled("cc.Layout")
    fields = layout.data if layout else {}
    size = item.size
    if _layout_type(container) == _GRID and fields.get("_resizeMode") == _RESIZE_CHILDREN:
        cell = fields.get("_cellSize") or {}
        size = [cell.get("width", 40), cell.get("height", 40)]
    view = _view_of(container)
    pitch = size[0] + (fields.get("_spacingX") or 0), size[1] + (fields.get("_spacingY") or 0)
    kind = _layout_type(container)
    return items_in_view((view.size[0], view.size[1]), pitch, across=kind != _VERTICAL, down=kind != _HORIZONTAL)


def _view_of(container: SceneNode) -> SceneNode:
    """A ScrollView shows its content through the content's parent. A Layout that grows has only its parent's room."""
    layout = container.enabled("cc.Layout")
    grows = layout is not None and layout.data.get("_resizeMode") == _RESIZE_CONTAINER
    if container.parent and (grows or _scroller_of(container)):
        return container.parent
    return container


def _layout_type(node: SceneNode) -> int:
    layout = node.enabled("cc.Layout")
    return int(layout.data.get("_layoutType", 0)) if layout else 0


def _scroller_of(content: SceneNode) -> Component | None:
    node = content.parent
    while node:
        for kind in _SCROLLERS:
            if kind in node.typed and node.typed[kind].linked_node("_content") is content:
                return node.typed[kind]
        node = node.parent
    return None
