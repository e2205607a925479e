"""The fonts of a project: font files for Text, and font assets for TextMeshPro."""

import io
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from dclint.engines.unity.assets.database import AssetDatabase, blaming
from dclint.engines.unity.assets.materials import BUILT_IN
from dclint.engines.unity.root import FONTS
from dclint.engines.unity.scene.document import Fields, Ref, integer, number
from dclint.engines.unity.settings import TEXT_SETTINGS
from dclint.model.text import InputError
from dclint.project.queries import Subject, memo

_ASSET_ID = 11400000
# TextMeshPro's own font, "LiberationSans SDF": the characters that it holds, and the fallback that has the others.
STOCK_FONT = Ref(_ASSET_ID, "8f586378b4e144a9851e7b34d9b748ee")
_STOCK_CHARACTERS = frozenset(map(chr, (*range(127), *range(160, 256), *range(8192, 8304), 8364, 8482, 9633)))
_STOCK_FALLBACK = Ref(_ASSET_ID, "2e498d1c8094910479dc3e1b768306a4")
_STOCK_SPRITES = Ref(_ASSET_ID, "c41005c129ba4d66911b75229fd70b45")
_METRICS = ("m_HorizontalAdvance", "m_HorizontalBearingX", "m_HorizontalBearingY", "m_Width", "m_Height")
_OLD_METRICS = ("xAdvance", "xOffset", "yOffset", "width", "height")


# Typefaces. Every length is a share of the font size.


class Glyph(NamedTuple):
    advance: float
    left: float = 0.0  # of the ink, from the pen
    bottom: float = 0.0
    right: float = 0.0
    top: float = 0.0


# Unity's built-in font has the metrics of Liberation Sans. These are its glyphs from space to tilde, in thousandths.
_ASCII = """
278,0,0,0,0 278,90,0,187,688 355,42,0,313,688 556,4,0,552,684 556,10,-69,541,740 889,35,-6,854,694 667,35,-10,652,692
191,50,0,141,688 333,62,-207,328,725 333,5,-207,271,725 389,16,0,374,688 584,48,0,535,577 278,89,-128,188,107
333,44,0,289,305 278,91,0,187,107 278,0,-10,278,725 556,39,-10,518,698 556,76,0,508,688 556,50,0,506,698
556,38,-10,513,698 556,22,0,527,688 556,40,-10,515,688 556,50,-10,513,698 556,51,0,506,688 556,43,-10,513,698
556,46,-10,509,698 278,91,0,187,528 278,89,-128,188,528 584,49,0,536,583 584,48,0,535,490 584,49,0,536,583
556,41,0,520,698 1015,78,-138,929,725 667,2,0,665,688 667,82,0,615,688 722,50,-10,685,698 722,82,0,675,688
667,82,0,625,688 611,82,0,571,688 778,50,-10,704,698 722,82,0,641,688 278,92,0,186,688 500,15,-10,426,688
667,82,0,656,688 556,82,0,523,688 833,82,0,751,688 722,82,0,641,688 778,47,-10,730,698 667,82,0,615,688
778,47,-189,730,698 722,82,0,676,688 667,45,-10,622,698 611,22,0,588,688 722,77,-10,646,688 667,4,0,663,688
944,4,0,941,688 667,22,0,646,688 667,22,0,645,688 611,31,0,580,688 278,71,-208,271,725 278,0,-10,278,725
278,7,-208,207,725 469,4,0,465,688 556,-16,-198,568,0 333,51,0,259,736 556,42,-10,557,538 556,64,-10,515,725
500,42,-10,474,538 556,42,-10,492,725 556,42,-10,512,538 278,14,0,280,724 556,42,-208,492,537 556,69,0,492,725
222,66,0,155,725 222,-25,-208,155,725 500,67,0,502,725 222,67,0,156,725 833,66,0,768,538 556,66,0,492,538
556,42,-10,515,538 556,64,-208,515,538 556,42,-208,493,538 333,66,0,317,538 500,27,-10,464,537 278,15,-8,271,646
556,64,-10,490,528 500,3,0,497,528 722,-2,0,725,528 500,11,0,490,528 500,2,-208,498,528 500,23,0,464,528
334,16,-208,317,725 260,89,-212,171,725 334,16,-208,316,725 584,44,0,540,394
"""
_STANDARD = {
    chr(code): Glyph(*(int(length) / 1000 for length in glyph.split(",")))
    for code, glyph in enumerate(_ASCII.split(), ord(" "))
}
_WIDE = Glyph(1.0, 0.05, -0.09, 0.95, 0.83)  # a Chinese, Japanese or Korean character
_MEASURED_AT = 200  # pixels
_NO_CHARACTER = "\uffff"


class Face:
    """The built-in font. It also stands in for a font that cannot be read."""

    ascent, descent, line_height = 0.905, 0.212, 1.149

    def __init__(self, guessed: bool = False) -> None:
        self.guessed = guessed

    def has(self, character: str) -> bool:
        return True

    def glyph(self, character: str) -> Glyph:
        return _STANDARD.get(character) or _similar_glyph(character)


class FileFace(Face):
    """A TrueType or OpenType file."""

    def __init__(self, data: bytes) -> None:
        from PIL import ImageFont

        super().__init__()
        self._font = ImageFont.FreeTypeFont(io.BytesIO(data), _MEASURED_AT, layout_engine=ImageFont.Layout.BASIC)
        self._glyphs: dict[str, Glyph] = {}
        self.ascent, self.descent = (length / _MEASURED_AT for length in self._font.getmetrics())
        self.line_height = self.ascent + self.descent

    def has(self, character: str) -> bool:
        return character.isspace() or self._measured(character) != self._measured(_NO_CHARACTER)

    def glyph(self, character: str) -> Glyph:
        return self._measured(character) if self.has(character) else super().glyph(character)

    def _measured(self, character: str) -> Glyph:
        if character not in self._glyphs:
            left, top, right, bottom = self._font.getbbox(character, anchor="ls")
            lengths = self._font.getlength(character), left, -bottom, right, -top
            self._glyphs[character] = Glyph(*(length / _MEASURED_AT for length in lengths))
        return self._glyphs[character]


def is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF"


@cache
def _similar_glyph(character: str) -> Glyph:
    if unicodedata.category(character) in ("Cc", "Cf", "Mn"):  # controls, zero-width marks and accents
        return Glyph(0.0)
    if is_wide(character):
        return _WIDE
    unaccented = unicodedata.normalize("NFKD", character)[0]
    return _STANDARD.get(unaccented) or _STANDARD["H" if character.isupper() else "a"]


class FontAsset(Face):
    """Without fields: one that the project does not hold."""

    def __init__(self, reference: Ref, fields: Fields, fonts: "Fonts") -> None:
        super().__init__(guessed=not fields and reference != STOCK_FONT)
        self.reference = reference
        self.material: Ref | None = fields.get("material") or fields.get("m_Material")
        self.fallbacks: list[Ref] = list(
            filter(None, fields.get("m_FallbackFontAssetTable") or fields.get("fallbackFontAssets") or ())
        )
        self._fields = fields
        self._fonts = fonts
        self._unit = 0.0  # one unit of the saved metrics, as a share of the font size
        info, old_info = fields.get("m_FaceInfo") or {}, fields.get("m_fontInfo") or {}
        if number(info.get("m_PointSize")):
            self._read_lines(info, "m_PointSize", "m_Scale", "m_AscentLine", "m_DescentLine", "m_LineHeight")
        elif number(old_info.get("PointSize")):
            self._read_lines(old_info, "PointSize", "Scale", "Ascender", "Descender", "LineHeight")
        if not fields and reference == STOCK_FONT:
            self.fallbacks = [_STOCK_FALLBACK]

    def has(self, character: str) -> bool:
        if self.reference == _STOCK_FALLBACK and is_wide(character):  # known, even where its font file cannot be read
            return False
        if not self._fields:
            return self.reference != STOCK_FONT or character in _STOCK_CHARACTERS
        if character in self._glyphs:
            return True
        return self._source is not None and self._source.has(character)

    def glyph(self, character: str) -> Glyph:
        if character in self._glyphs:
            return self._glyphs[character]
        return self._source.glyph(character) if self._source else super().glyph(character)

    @property
    def _source(self) -> Face | None:
        """The font file from which a dynamic asset takes further characters."""
        source = self._fields.get("m_SourceFontFile")
        return self._fonts.file(source) if source and integer(self._fields.get("m_AtlasPopulationMode")) else None

    @cached_property
    def _glyphs(self) -> dict[str, Glyph]:
        fields = self._fields
        metrics = {glyph["m_Index"]: glyph["m_Metrics"] for glyph in fields.get("m_GlyphTable") or ()}
        glyphs = {chr(int(old["id"])): self._glyph(old, _OLD_METRICS) for old in fields.get("m_glyphInfoList") or ()}
        for entry in fields.get("m_CharacterTable") or ():
            glyphs[chr(int(entry["m_Unicode"]))] = self._glyph(metrics.get(entry["m_GlyphIndex"], {}), _METRICS)
        return glyphs

    def _glyph(self, saved: Fields, names: tuple[str, ...]) -> Glyph:
        advance, left, top, width, height = (number(saved.get(name)) * self._unit for name in names)
        return Glyph(advance, left, top - height, left + width, top)

    def _read_lines(self, info: Fields, *names: str) -> None:
        point_size, scale, ascent, descent, line_height = (number(info.get(name)) for name in names)
        self._unit = (scale or 1.0) / point_size
        self.ascent, self.descent = ascent * self._unit, -descent * self._unit
        self.line_height = line_height * self._unit


class Fonts(Subject):
    def __init__(self, database: AssetDatabase) -> None:
        self._database = database

    @memo
    def asset(self, reference: Ref) -> FontAsset:
        with blaming(self._database.path(reference) or reference.guid):
            return FontAsset(reference, self._database.optional_asset(reference, "MonoBehaviour") or {}, self)

    @memo
    def holder(self, font: FontAsset, character: str) -> FontAsset | None:
        """The font itself, or the first of its fallbacks that has the character."""
        return next((candidate for candidate in self._search_order(font) if candidate.has(character)), None)

    @property
    def default_font(self) -> Ref:
        return self._settings().get("m_defaultFontAsset") or STOCK_FONT

    @property
    def default_sprites(self) -> Ref:
        return self._settings().get("m_defaultSpriteAsset") or _STOCK_SPRITES

    @memo
    def _settings(self) -> Fields:
        paths = [path for path in self._database.index.ending_in((".asset",)) if path.endswith(TEXT_SETTINGS)]
        return (paths and self._database.optional_asset(Ref(_ASSET_ID, "", paths[0]), "MonoBehaviour")) or {}

    def _search_order(self, font: FontAsset) -> Iterator[FontAsset]:
        seen: set[Ref] = set()
        yield from self._with_fallbacks([font.reference], seen)
        yield from self._with_fallbacks(
            [*(self._settings().get("m_fallbackFontAssets") or ()), self.default_font], seen
        )

    def _with_fallbacks(self, references: list[Ref], seen: set[Ref]) -> Iterator[FontAsset]:
        pending = references[::-1]
        while pending:
            reference = pending.pop()
            if reference and reference not in seen:
                seen.add(reference)
                yield self.asset(reference)
                pending += reversed(self.asset(reference).fallbacks)

    @memo
    def file(self, reference: Ref) -> Face:
        path = self._database.path(reference) or ""
        if not path.lower().endswith(FONTS):
            return Face(guessed=reference.guid not in BUILT_IN)
        try:
            data = self._database.index.read(path)
            return FileFace(data) if data else Face(guessed=True)
        except (InputError, OSError):
            return Face(guessed=True)
