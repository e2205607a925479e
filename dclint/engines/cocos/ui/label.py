"""Label, and the Labels that a RichText makes."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from dclint.engines.cocos.assets.images import SpriteFrame
from dclint.engines.cocos.assets.library import SYSTEM_FONT, Font
from dclint.engines.cocos.assets.materials import CocosMaterial
from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.scene.transform import scale_of
from dclint.engines.cocos.ui.painter import ON_DRAW, ON_ENABLE, ON_LOAD, Painter
from dclint.engines.cocos.ui.sprite import QUAD
from dclint.engines.cocos.versions import LABEL_HAS_CACHE_MODE, RICH_TEXT_HAS_CACHE_MODE
from dclint.model.item import GLYPH_SHEET, LABEL, Item, MaterialInstance, OwnTexture, Texture

CACHE_MODES = NONE, BITMAP, CHAR = "NONE", "BITMAP", "CHAR"
HAS_CACHE_MODE = {"cc.Label": LABEL_HAS_CACHE_MODE, "cc.RichText": RICH_TEXT_HAS_CACHE_MODE}
DEFAULT_FONT_SIZE = 40
_DEFAULT_STRING = "label"
_CLIPPED_BELOW = 0.25  # of the font size: a rectangle narrower or lower than this may hold no glyph
_FAINTEST, _SMALLEST = 2, 1  # an alpha out of 255, and a height in pixels, at which no text can be made out
_KEPT_INSIDE = (1, 2)  # Overflow CLAMP and SHRINK
# In thousandths of an em, from the space to the tilde.
_ARIAL = (
    *(278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278),
    *(556,) * 10,
    *(278, 278, 584, 584, 584, 556, 1015),
    *(667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833),
    *(722, 778, 667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611),
    *(278, 278, 278, 469, 556, 333),
    *(556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833),
    *(556, 556, 556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500),
    *(334, 260, 334, 584),
)
_ADVANCES = {chr(code): advance for code, advance in enumerate(_ARIAL, ord(" "))}
_FIRST_WIDE = "\u2010"  # from the general punctuation on, most glyphs are an em wide
_EM, _OTHER_ADVANCE = 1000, 600  # the second is about that of a Greek or Cyrillic letter
BASELINE = 0.26  # of a line, which the engine adds to the height of text
# A line may break at any Chinese, Japanese or Korean character. So wide a range is slow to compile, and so that waits.
_WORD = r"[^\s\u2e80-\uffef]+|."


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
    painter.assumptions.note(font.assumption)
    return font


def draw_text(
    component: Component,
    text: str,
    font: Font,
    size: list[float],
    painter: Painter,
    material: CocosMaterial,
    instance: MaterialInstance | None = None,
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
        own = OwnTexture(mode, len(glyphs), can_pack=can_pack)
        fields = {"vertices": QUAD, "packable": can_pack and mode == BITMAP}
        return [painter.item(node, LABEL, material, texture, ON_LOAD, instance=instance, label=own, **fields)]
    font_size = component.data.get("_fontSize", DEFAULT_FONT_SIZE)
    if component.data.get("_overflow") and min(size) < font_size * _CLIPPED_BELOW:
        painter.assumptions.add("cocos.clipped-glyphs", node=node)
    return painter.submit(item)


def is_unreadable(node: SceneNode) -> bool:
    """Whether the node's own fields keep its Label from being seen, as they do for one that only holds a value."""
    fields, opacity = node.typed["cc.Label"].data, node.enabled("cc.UIOpacity")
    alphas = (fields.get("_color") or {}).get("a", 255), opacity.data.get("_opacity", 255) if opacity else 255
    if min(alphas) <= _FAINTEST or not str(fields.get("_string", _DEFAULT_STRING)).strip():
        return True
    # A bitmap font with a Font Size of 0 has the size that it was drawn at.
    font_size = fields.get("_fontSize", DEFAULT_FONT_SIZE) or (DEFAULT_FONT_SIZE if fields.get("_font") else 0)
    height = min(font_size, *map(abs, node.size)) if fields.get("_overflow") in _KEPT_INSIDE else font_size
    return bool(0 <= height * min(map(abs, scale_of(node)[:2])) <= _SMALLEST)


def text_width(text: str, font_size: float) -> float:
    return sum(map(_advance, text)) * font_size / _EM


def is_full_width(glyph: str) -> bool:
    return glyph >= _FIRST_WIDE


def _advance(glyph: str) -> int:
    return _EM if is_full_width(glyph) else _ADVANCES.get(glyph, _OTHER_ADVANCE)


class TextRun(NamedTuple):
    text: str
    width: float = 0
    size: float = 0
    image: SpriteFrame | None = None
    tags: tuple[str, ...] = ()  # those that are open around it, outermost first, in lower case


LINE_BREAK = TextRun("\n")


def wrapped(runs: list[TextRun], max_width: float) -> list[TextRun]:
    layout: list[TextRun] = []
    used = 0.0  # of the current line
    for run in runs:
        if run is LINE_BREAK:
            layout.append(run)
            used = 0
        elif used + run.width <= max_width:
            layout.append(run)
            used += run.width
        elif run.image:
            layout += [LINE_BREAK, run]
            used = run.width
        else:
            used = _add_in_pieces(run, layout, used, max_width)
    return layout


def _add_in_pieces(run: TextRun, layout: list[TextRun], used: float, max_width: float) -> float:
    """Gives how much of the last line is then used."""
    text, width = "", 0.0
    for word in _words(run, max_width):
        advance = text_width(word, run.size)
        if used + advance > max_width and used and not word.isspace():
            if text:
                layout.append(run._replace(text=text, width=width))
            layout.append(LINE_BREAK)
            text, width, used = "", 0, 0
        text += word
        width += advance
        used += advance
    layout.append(run._replace(text=text, width=width))
    return used


def _words(run: TextRun, max_width: float) -> Iterator[str]:
    for word in re.findall(_WORD, run.text):
        if text_width(word, run.size) <= max_width:
            yield word
        else:
            yield from word
