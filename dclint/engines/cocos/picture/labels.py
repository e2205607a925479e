"""How a Label looks."""

from collections.abc import Iterator
from typing import Any

from dclint.engines.cocos.assets.index import UNUSABLE, Index
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.picture.frames import frame_of
from dclint.engines.cocos.picture.nodes import colour_of, rect_of
from dclint.engines.cocos.scene.objects import Component
from dclint.model.fills import point_in
from dclint.model.picture import Label, Region, Sprite

_NONE, _CLAMP, _SHRINK, _RESIZE_HEIGHT = range(4)  # Label.Overflow
_BLACK = {"r": 0, "g": 0, "b": 0}


def label_of(component: Component, library: Library) -> Label:
    fields, node = component.data, component.node
    text, overflow = str(fields.get("_string", "label") or ""), fields.get("_overflow", _NONE)
    size = float(fields.get("_fontSize", 40))
    align_x, align_y = fields.get("_horizontalAlign", 1) / 2, fields.get("_verticalAlign", 1) / 2
    if overflow == _NONE:  # the node grows around its anchor to fit the text, whatever size was saved
        align_y = 0.5
        if "\n" not in text:
            align_x, _ = node.anchor
    label = Label(
        text,
        rect_of(node),
        size,
        float(fields.get("_lineHeight", 40) or size),
        (align_x, align_y),
        wrap=overflow == _RESIZE_HEIGHT or (overflow != _NONE and bool(fields.get("_enableWrapText", True))),
        shrink=overflow == _SHRINK,
        clamp=overflow == _CLAMP,
        bold=bool(fields.get("_isBold")),
        italic=bool(fields.get("_isItalic")),
    )
    return with_font(_outlined(label, component), component, library)


def _outlined(label: Label, component: Component) -> Label:
    """Before 3.8.2 the outline was a component of its own."""
    fields, old = component.data, component.node.enabled("cc.LabelOutline")
    if fields.get("_enableOutline"):
        width, colour = fields.get("_outlineWidth", 2), fields.get("_outlineColor")
    elif old and "_enableOutline" not in fields:
        width, colour = old.data.get("_width", 2), old.data.get("_color")
    else:
        return label
    return label._replace(outline=float(width), outline_colour=colour_of(colour or _BLACK))


def with_font(label: Label, component: Component, library: Library) -> Label:
    """The component's font file or, of a bitmap font, its glyphs."""
    uuid = component.uuid("_font")
    path = library.index.path(uuid) if uuid else None
    if uuid is None or path is None:
        return label
    if not library.font(component.data["_font"]).is_bitmap:
        return label._replace(font=library.tree.absolute(path))
    try:
        glyphs = list(_BitmapFont(uuid, library.index).lay_out(label, component.data.get("_spacingX") or 0))
    except UNUSABLE:
        return label
    return label._replace(glyphs=glyphs)


class _BitmapFont:
    def __init__(self, uuid: str, index: Index) -> None:
        settings = index.asset(uuid).settings
        self._config: dict[str, Any] = settings["_fntConfig"]
        page = frame_of(settings.get("spriteFrameUuid") or settings["textureUuid"], index)
        self._page = page.region if page.in_sheet else Region(page.region.path)

    def lay_out(self, label: Label, spacing: float) -> Iterator[Sprite]:
        """Breaks lines only where the text does."""
        lines = [self._glyphs(line) for line in label.text.split("\n")]
        widths = [sum(glyph["xAdvance"] + spacing for glyph in line) for line in lines]
        left, _, right, _ = label.rect
        scale = label.size / abs(self._config["fontSize"])
        if label.shrink and max(widths):
            scale = min(scale, (right - left) / max(widths))
        align_x, align_y = label.align
        start_x, start_y = point_in(label.rect, align_x, 1 - align_y)
        line_top = start_y + align_y * label.line_height * len(lines)
        line_top -= (label.line_height - self._config["commonHeight"] * scale) / 2
        for line, width in zip(lines, widths, strict=True):
            pen = start_x - align_x * width * scale
            for glyph in line:
                if glyph["rect"]["width"] and glyph["rect"]["height"]:
                    yield self._sprite(glyph, pen, line_top, scale)
                pen += (glyph["xAdvance"] + spacing) * scale
            line_top -= label.line_height

    def _glyphs(self, line: str) -> list[dict[str, Any]]:
        known = self._config["fontDefDictionary"]
        return [known[code] for letter in line if (code := str(ord(letter))) in known]

    def _sprite(self, glyph: dict[str, Any], pen: float, line_top: float, scale: float) -> Sprite:
        x, y, width, height = (glyph["rect"][side] for side in ("x", "y", "width", "height"))
        left, top = pen + glyph["xOffset"] * scale, line_top - glyph["yOffset"] * scale
        region = Region(self._page.path, self._page.left + x, self._page.top + y, width, height)
        return Sprite(region, (left, top - height * scale, left + width * scale, top))
