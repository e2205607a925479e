"""UI controls that show, hide or add nodes as they load, as far as both versions agree."""

from collections.abc import Callable

from dclint.engines.cocos.scene.objects import Component

Control = Callable[[Component], None]

COLOUR_TRANSITION, SPRITE_TRANSITION = 1, 2  # of a Button
SPRITE_STENCIL = 3  # a type of Mask
_RICH_TEXT_PARTS = ("RICHTEXT_CHILD", "RICHTEXT_Image_CHILD")


def stencil_type(mask: Component) -> str:
    return "cc.Sprite" if mask.data.get("_type") == SPRITE_STENCIL else "cc.Graphics"


def add_own_shape(mask: Component) -> None:
    """Before 3.6.1 a Mask is itself a renderer. It is given the Graphics or Sprite that later engines draw it with."""
    node = mask.node
    fields = {"__type__": stencil_type(mask), "_enabled": mask.enabled, "_spriteFrame": mask.data.get("_spriteFrame")}
    shape = Component(fields, mask.scope, node)
    node.components.insert(node.components.index(mask), shape)
    node.typed.setdefault(shape.type, shape)


def show_text_or_placeholder(box: Component, label: Component | None, placeholder: Component | None) -> None:
    text = box.data.get("_string", "")
    if label:
        label.set(_string=text, edited=True)
        label.node.active = bool(text)
    if placeholder:
        placeholder.node.active = not text


def part_of(box: Component, field: str, name: str, kind: str = "cc.Label") -> Component:
    """An EditBox that links to no such part takes the child of this name, or makes it."""
    if part := box.component(field):
        return part
    node = next((child for child in box.node.children if child.name == name), None) or box.node.add_child(name)
    return node.typed.get(kind) or node.add_component(kind)


def _page_view(view: Component) -> None:
    indicator, content = view.component("_indicator"), view.linked_node("_content")
    if indicator and content:
        for _ in range(len(content.children)):
            dot = indicator.node.add_child("New Node")
            dot.add_component("cc.UITransform", _contentSize=indicator.data.get("_cellSize"))
            dot.add_component("cc.Sprite", _spriteFrame=indicator.data.get("_spriteFrame"))


def _rich_text(text: Component) -> None:
    if text.enabled:
        text.node.children = [child for child in text.node.children if child.name not in _RICH_TEXT_PARTS]


SHARED_CONTROLS: dict[str, Control] = {"cc.PageView": _page_view, "cc.RichText": _rich_text}
