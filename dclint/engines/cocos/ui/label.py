"""Label, and the Labels that a RichText makes."""

import unicodedata
from collections.abc import Hashable
from typing import Any

from dclint.engines.cocos.assets.fonts import SYSTEM_FONT, Font
from dclint.engines.cocos.assets.materials import CocosMaterial
from dclint.engines.cocos.scene.objects import Component
from dclint.engines.cocos.ui.painter import ON_DRAW, ON_ENABLE, ON_LOAD, Painter
from dclint.engines.cocos.ui.sprite import QUAD
from dclint.model.assets import GLYPH_SHEET, Texture
from dclint.model.item import LABEL, Instance, Item
from dclint.model.label import OwnTexture

CACHE_MODES = NONE, BITMAP, CHAR = "NONE", "BITMAP", "CHAR"
# CHAR draws each character alone, so it drops what spans several.
_LOST_IN_CHAR = ("_isItalic", "_isUnderline", "_enableShadow")
_JOINED_TAGS = ("<i>", "<u>")


def draw_label(label: Component, painter: Painter) -> list[Item]:
    text, font = label.data.get("_string", "label"), font_of(label, painter)
    if text in ("", None) or not label.enabled:
        painter.reserve(0 if font.is_bitmap or label.data.get("_cacheMode") == CACHE_MODES.index(CHAR) else QUAD)
        return []
    return draw_text(label, str(text), font, label.node.size, painter, *painter.material_of(label))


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
    mode, glyphs = CACHE_MODES[component.data.get("_cacheMode", 0)], text.replace("\n", "")
    fields: dict[str, Any]
    if font.page:
        drawn = sum(glyph in font.characters for glyph in glyphs) if font.characters is not None else len(glyphs)
        fields = {"when": ON_ENABLE, "vertices": QUAD * drawn, "packable": font.page.packable, "frame": font.page.uuid}
        texture = font.page.texture
    elif font.is_bitmap:
        return []
    elif mode == CHAR:
        fields, texture = {"when": ON_DRAW, "vertices": QUAD * len(glyphs)}, GLYPH_SHEET
    else:
        fields = {"when": ON_LOAD, "vertices": QUAD, "packable": mode == BITMAP}
        fields["label"] = _own_texture(component, mode, glyphs, painter)
        texture = Texture("Label", max(1, round(size[0])), max(1, round(size[1])))
    if (
        "label" not in fields
        and component.data.get("_overflow")
        and min(size) < component.data.get("_fontSize", 40) / 4
    ):
        painter.draw_list.assume("cocos.clipped-glyphs", node=component.node)
    item = painter.item(component.node, LABEL, material, texture, instance=instance, **fields)
    return [item] if item.vertices else []


def _own_texture(component: Component, mode: str, glyphs: str, painter: Painter) -> OwnTexture:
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
    return OwnTexture(mode, len(glyphs), areas, not (styled or typed_into or needs_shaping(glyphs)), stays_put)


def needs_shaping(text: str) -> bool:
    """Whether characters combine or join: Thai, Indic scripts, Arabic, Hebrew, accents and emoji sequences."""
    return not text.isascii() and any(
        unicodedata.category(glyph) in ("Mn", "Mc", "Me")
        or unicodedata.bidirectional(glyph) in ("R", "AL")
        or "\u0900" <= glyph <= "\u109f"
        or "\U0001f1e6" <= glyph <= "\U0001f1ff"
        or glyph == "\u200d"
        for glyph in text
    )
