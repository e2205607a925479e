"""UI controls that show, hide or add nodes as they load."""

from collections.abc import Callable

from dclint.engines.cocos.scene.objects import Component

_COLOUR_TRANSITION = 1
_TINTED = ("cc.Sprite", "cc.Label", "cc.Graphics", "sp.Skeleton")
_SLICED, _TILED = 1, 2  # types of Sprite
_FILLED = 2  # the mode of a ProgressBar
_SPRITE_STENCIL = 3
_RICH_TEXT_PARTS = ("RICHTEXT_CHILD", "RICHTEXT_Image_CHILD")


def _button(button: Component) -> None:
    if button.data.get("_transition") == _COLOUR_TRANSITION and button.data.get("_interactable", True):
        target = button.linked_node("_target") or button.node
        if renderer := next((each for each in target.components if each.type in _TINTED), None):
            renderer.set(_color=button.data.get("_normalColor"))


def _toggle(toggle: Component) -> None:
    _button(toggle)
    if toggle.enabled and (mark := toggle.component("_checkMark")):
        mark.node.active = bool(toggle.data.get("_isChecked", True))


def _toggle_container(container: Component) -> None:
    toggles = [toggle for child in container.node.children if (toggle := child.enabled("cc.Toggle"))]
    if not container.enabled or not toggles:
        return
    fallback = None if container.data.get("_allowSwitchOff") else toggles[0]
    chosen = next((toggle for toggle in toggles if toggle.data.get("_isChecked", True)), fallback)
    for toggle in toggles:
        toggle.set(_isChecked=toggle is chosen)


def _edit_box(box: Component) -> None:
    if box.enabled:
        background = box.node.typed.get("cc.Sprite") or box.node.add_component("cc.Sprite")
        background.set(_type=_SLICED, _spriteFrame=box.data.get("_backgroundImage"))
    text = box.data.get("_string", "")
    label = _label_of(box, "_textLabel", "TEXT_LABEL")
    label.set(_string=text, edited=True)
    label.node.active = bool(text)
    _label_of(box, "_placeholderLabel", "PLACEHOLDER_LABEL").node.active = not text


def _label_of(box: Component, field: str, name: str) -> Component:
    if label := box.component(field):
        return label
    node = next((child for child in box.node.children if child.name == name), None) or box.node.add_child(name)
    return node.typed.get("cc.Label") or node.add_component("cc.Label")


def _page_view(view: Component) -> None:
    indicator, content = view.component("_indicator"), view.linked_node("_content")
    if indicator and content:
        for _ in range(len(content.children)):
            dot = indicator.node.add_child("New Node")
            dot.add_component("cc.UITransform", _contentSize=indicator.data.get("_cellSize"))
            dot.add_component("cc.Sprite", _spriteFrame=indicator.data.get("_spriteFrame"))


def _progress_bar(bar: Component) -> None:
    sprite = bar.component("_barSprite")
    if sprite is None:
        return
    length = (bar.data.get("_totalLength", 1) or 0) * min(1, max(0, bar.data.get("_progress", 0.1) or 0))
    mode, transform = bar.data.get("_mode", 0), sprite.node.typed.get("cc.UITransform")
    if mode == _FILLED:
        sprite.set(_fillRange=length)
    elif transform and sprite.data.get("_type") == _TILED:
        # Only a tiled bar's cost depends on its size. Any other keeps the saved rectangle.
        transform.set(_contentSize={**(transform.data.get("_contentSize") or {}), ("width", "height")[mode]: length})


def _rich_text(text: Component) -> None:
    if text.enabled:
        text.node.children = [child for child in text.node.children if child.name not in _RICH_TEXT_PARTS]


def _mask(mask: Component) -> None:
    """A Mask draws through a Graphics or a Sprite beside it, and adds that when the file has none."""
    kind = stencil_type(mask)
    shape = mask.node.typed.get(kind) or mask.node.add_component(kind)
    if mask.enabled or kind == "cc.Graphics":
        shape.set(_enabled=mask.enabled)


def stencil_type(mask: Component) -> str:
    return "cc.Sprite" if mask.data.get("_type") == _SPRITE_STENCIL else "cc.Graphics"


CONTROLS: dict[str, Callable[[Component], None]] = {
    "cc.Button": _button,
    "cc.Toggle": _toggle,
    "cc.ToggleContainer": _toggle_container,
    "cc.EditBox": _edit_box,
    "cc.PageView": _page_view,
    "cc.ProgressBar": _progress_bar,
    "cc.RichText": _rich_text,
    "cc.Mask": _mask,
}
