"""Labels as they would be under another cache mode."""

from collections.abc import Hashable

from dclint.model.assets import GLYPH_SHEET
from dclint.model.item import Item

_VERTICES_PER_GLYPH = 4
_SHEET_ROOM = GLYPH_SHEET.width * GLYPH_SHEET.height * 3 // 4  # a full sheet drops glyphs, so some is left free


class GlyphBudget:
    """Admits Labels to CHAR for as long as their glyphs fit on the sheet."""

    def __init__(self) -> None:
        self._glyphs: set[Hashable] = set()
        self._room = _SHEET_ROOM

    def takes(self, item: Item) -> bool:
        if item.label is None or item.page or not item.label.suits_char:
            return False
        needed = sum(area for glyph, area in item.label.glyph_areas.items() if glyph not in self._glyphs)
        if needed > self._room:
            return False
        self._room -= needed
        self._glyphs.update(item.label.glyph_areas)
        return True


def as_char(item: Item) -> Item:
    assert item.label is not None
    vertices = _VERTICES_PER_GLYPH * item.label.glyphs
    return item._replace(texture=GLYPH_SHEET, label=None, packable=False, vertices=vertices)


def as_bitmap(item: Item) -> Item:
    return item._replace(packable=True)
