"""Bitmap fonts. Any other font draws like the system's."""

from typing import NamedTuple

from dclint.engines.cocos.assets.images import Images, SpriteFrame
from dclint.engines.cocos.assets.index import UNUSABLE, Index, built_in
from dclint.model.assets import Texture
from dclint.model.text import Text


class Font(NamedTuple):
    is_bitmap: bool
    page: SpriteFrame | None = None  # a bitmap font with no page draws nothing
    characters: frozenset[str] | None = None  # those with a visible glyph; None when not known
    assumption: Text | None = None

    def visible_glyphs(self, text: str) -> int:
        return len(text) if self.characters is None else sum(glyph in self.characters for glyph in text)


SYSTEM_FONT = Font(is_bitmap=False)


def read_font(uuid: str, index: Index, images: Images) -> Font:
    if uuid in built_in("fonts"):
        page = built_in("fonts")[uuid]
        return Font(True, images.frame(page)) if page else SYSTEM_FONT
    try:
        asset = index.asset(uuid)
        if asset.meta.get("importer") not in ("bitmap-font", "label-atlas"):
            return SYSTEM_FONT
        image = asset.settings.get("spriteFrameUuid") or asset.settings.get("textureUuid")
        if not image:
            return Font(is_bitmap=True)
        page = images.frame(image) if asset.settings.get("spriteFrameUuid") else images.frame_of_image(image)
        glyphs = (asset.settings.get("_fntConfig") or {}).get("fontDefDictionary")
        visible = (chr(int(code)) for code, glyph in (glyphs or {}).items() if _has_area(glyph.get("rect") or {}))
        return Font(True, page, frozenset(visible) if glyphs else None, page.assumption)
    except UNUSABLE as error:
        return Font(is_bitmap=False, assumption=index.trouble("font", uuid, error))


def unknown_bitmap_font(uuid: str, assumption: Text | None) -> Font:
    return Font(True, SpriteFrame(uuid, Texture(uuid)), assumption=assumption)


def _has_area(rect: dict[str, float]) -> bool:
    return rect.get("width", 1) > 0 and rect.get("height", 1) > 0
