"""Lists, and how many items fill the part of one that a player sees."""

from dclint.engines.unity.scene.objects import Component, GameObject, node_of
from dclint.engines.unity.scene.values import vector
from dclint.engines.unity.ugui.components import class_of
from dclint.model.screens.lists import USUAL_COPIES, items_in_view

_ROW, _COLUMN, _GRID = _LAYOUTS = "HorizontalLayoutGroup", "VerticalLayoutGroup", "GridLayoutGroup"
_USUAL_SCREEN = (1280.0, 720.0)  # a root canvas is saved with no size of its own


def component_of(node: GameObject, *classes: str) -> Component | None:
    return next((part for part in node.components if not part.removed and class_of(part) in classes), None)


def content_of(node: GameObject) -> GameObject | None:
    scroll = component_of(node, "ScrollRect")
    return node_of(scroll.follow(scroll.fields.get("m_Content"))) if scroll else None


def is_list(node: GameObject) -> bool:
    return component_of(node, *_LAYOUTS) is not None or _is_scrolled(node)


def count_in_view(item: GameObject, container: GameObject) -> int:
    if not is_list(container):  # its script places the items, and nothing shows how
        return USUAL_COPIES
    layout = component_of(container, *_LAYOUTS)
    kind = class_of(layout) if layout else None
    grows = _is_scrolled(container) or component_of(container, "ContentSizeFitter")
    view = container.parent if grows and isinstance(container.parent, GameObject) else container
    width, height = _size_of(item)
    if layout and kind == _GRID:
        width, height, _ = vector(layout.fields.get("m_CellSize"))
    return items_in_view(_size_of(view), (width, height), across=kind != _COLUMN, down=kind != _ROW)


def _is_scrolled(node: GameObject) -> bool:
    return any(isinstance(outer, GameObject) and content_of(outer) is node for outer in node.lineage())


def _size_of(node: GameObject) -> tuple[float, float]:
    """From the saved anchors alone: no layout group has run."""
    width, height = _USUAL_SCREEN
    for outer in reversed(list(node.lineage())):
        if isinstance(outer, GameObject) and outer.transform and not outer.find("Canvas"):
            fields = outer.transform.fields
            left, bottom, _ = vector(fields.get("m_AnchorMin"))
            right, top, _ = vector(fields.get("m_AnchorMax"))
            wider, higher, _ = vector(fields.get("m_SizeDelta"))
            width, height = width * (right - left) + wider, height * (top - bottom) + higher
    return width, height
