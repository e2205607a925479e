"""Label, and the Labels that a RichText makes."""

from collections.abc import Hashable
from typing import Any

from dclint.engines.cocos.assets.fonts import SYSTEM_FONT, Font
from dclint.engines.cocos.assets.materials import CocosMaterial
from dclint.engines.cocos.scene.objects import Component
from dclint.engines.cocos.ui.metrics import needs_shaping
from dclint.engines.cocos.ui.painter import ON_DRAW, ON_ENABLE, ON_LOAD, Painter
from dclint.engines.cocos.ui.sprite import QUAD
from dclint.model.assets import GLYPH_SHEET, Texture
from dclint.model.item import LABEL, Instance, Item
from dclint.model.label import OwnTexture

CACHE_MODES = NONE, BITMAP, CHAR = "NONE", "BITMAP", "CHAR"
DEFAULT_FONT_SIZE = 40
_DEFAULT_STRING = "label"
_CLIPPED_BELOW = 0.25  # of the font size: a rectangle narrower or lower than this may hold no glyph
# CHAR draws each character alone, so it drops what spans several.
_LOST_IN_CHAR = ("_isItalic", "_isUnderline", "_enableShadow")
_JOINED_TAGS = ("<i>", "<u>")


def draw_label(label: Component, painter: Painter) -> list[Item]:
    text = label.data.get("_string", _DEFAULT_STRING)
    if text in ("", None) or not label.enabled:
        reference = label.data.get("_font")
        is_bitmap = bool(reference) and painter.library.font(label.data["_font"]).is_bitmap
        painter.reserve(0 if is_bitmap or label.data.get("_cacheMode") == CACHE_MODES.index(CHAR) else QUAD)
        return []
    return draw_text(label, str(text), font_of(label, painter), label.node.size, painter, *painter.material_of(label))


def font_of(component: Component, painter: Painter) -> Font:
    reference = component.data.get("_font")
    font = painter.library.font(reference) if reference else SYSTEM_FONT
    painter.note(font.assumption)
    return font


def draw_text(
    component: Component,
    text: str,
    font: Font,
    size: list[float],
    painter: Painter,
    material: CocosMaterial,
    instance: Instance | None = None,
) -> list[Item]:
    node, mode, glyphs = component.node, CACHE_MODES[component.data.get("_cacheMode", 0)], text.replace("\n", "")
    if page := font.page:
        fields: dict[str, Any] = {"vertices": QUAD * font.visible_glyphs(glyphs), "packable": page.packable}
        item = painter.item(node, LABEL, material, page.texture, ON_ENABLE, page.uuid, instance=instance, **fields)
    elif font.is_bitmap:
        return []
    elif mode == CHAR:
        item = painter.item(node, LABEL, material, GLYPH_SHEET, ON_DRAW, instance=instance, vertices=QUAD * len(glyphs))
    else:
        width, height = size
        texture = Texture("Label", max(1, round(width)), max(1, round(height)))
        can_pack = painter.packs_label(component, texture)
        own = _own_texture(component, mode, glyphs, painter, can_pack)
        fields = {"vertices": QUAD, "packable": can_pack and mode == BITMAP}
        return [painter.item(node, LABEL, material, texture, ON_LOAD, instance=instance, label=own, **fields)]
    font_size = component.data.get("_fontSize", DEFAULT_FONT_SIZE)
    if component.data.get("_overflow") and min(size) < font_size * _CLIPPED_BELOW:
        painter.draw_list.assume("cocos.clipped-glyphs", node=node)
    return painter.submit(item)


def _own_texture(component: Component, mode: str, glyphs: str, painter: Painter, can_pack: bool) -> OwnTexture:
    fields = component.data
    size, colour = fields.get("_fontSize", 40), fields.get("_color") or {}
    # The sheet holds a glyph once for each size, font and colour.
    style = (size, component.uuid("_font"), colour.get("r"), colour.get("g"), colour.get("b"))
    areas: dict[Hashable, int] = {
        (glyph, style): int(size * size * (0.8 if glyph < "\u2e80" else 1.4)) for glyph in glyphs
    }
    styled = any(map(fields.get, _LOST_IN_CHAR)) or bool(component.node.enabled("cc.LabelShadow"))
    if component.type == "cc.RichText":
        styled = any(tag in fields.get("_string", "") for tag in _JOINED_TAGS)
    typed_into = bool(fields.get("edited"))
    stays_put = painter.draw_list.dynamic_atlas and not typed_into and not painter.scripts.reaches(component.node)
    return OwnTexture(
        mode,
        len(glyphs),
        areas,
        not (styled or typed_into or needs_shaping(glyphs)),
        stays_put and can_pack,
        can_pack=can_pack,
    )
