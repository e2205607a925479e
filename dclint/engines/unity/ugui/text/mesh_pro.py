"""The TextMeshProUGUI component. Each fallback font and sprite asset that a text uses is a sub-mesh."""

import math

from dclint.engines.unity.scene.document import Fields, Ref
from dclint.engines.unity.scene.values import flag, integer, number
from dclint.engines.unity.ugui.text.faces import Glyph
from dclint.engines.unity.ugui.text.fonts import Fonts
from dclint.engines.unity.ugui.text.markup import NO_TAGS, SPRITE, TEXT_MESH_PRO_TAGS, runs_of
from dclint.engines.unity.ugui.text.typeset import Alignment, Letter, Line, Paragraph, Setting
from dclint.model.geometry import Box

_DEFAULT_SIZE = 36
_BOLD, _LOWER_CASE, _UPPER_CASE, _SMALL_CAPS = 1, 8, 16, 32  # bits of FontStyles
_BOLD_SPACING = 7  # a font asset's default, in hundredths of the font size like every spacing
_SPLIT_ALIGNMENT = 65535  # m_textAlignment once it has become two fields
_ACROSS = {2: 0.5, 4: 1.0, 32: 0.5}  # Center, Right and Geometry; the others begin on the left
_DOWN = {256: 0.0, 1024: 1.0}  # Top and Bottom; the others are about the middle
_BY_INK = (4096, 8192)  # Midline and Capline
_CUTTING = (1, 3, 5, 6)  # the Overflow modes Ellipsis, Truncate, Page and Linked
_WRAPPING = (1, 2)  # of TextWrappingModes
_SPRITE_GLYPH = Glyph(0.9, 0.0, -0.1, 0.9, 0.8)  # a square as high as the font's ascent
_MISSING = "\u25a1"
_INVISIBLE = "\u200b\u200d\u2060\ufe0f\xad"


class MeshProText:
    def __init__(self, fields: Fields, fonts: Fonts) -> None:
        self._fields = fields
        self._fonts = fonts
        self.font: Ref = fields.get("m_fontAsset") or fonts.default_font
        self.face = fonts.asset(self.font)
        self.text = str(fields.get("m_text") or "")
        self._size = number(fields.get("m_fontSize"), _DEFAULT_SIZE)  # auto-sizing saves the size that it found
        self.padding = self._size / 70  # the stock material's 1.25 texels, at its 86 points
        self._margins = [number((fields.get("m_margin") or {}).get(side)) for side in "xyzw"]

    @property
    def sprites(self) -> Ref:
        return self._fields.get("m_spriteAsset") or self._fonts.default_sprites

    def preferred_width(self) -> float:
        left, _, right, _ = self._margins
        return max(line.width for line in self._paragraph().lines(math.inf)) + max(left, 0) + max(right, 0)

    def preferred_height(self, width: float) -> float:
        left, top, right, bottom = self._margins
        if not self.text:
            return 0.0
        return self._lines(width - left - right)[-1].bottom + max(top, 0) + max(bottom, 0)

    def setting(self, rect: Box) -> Setting:
        left_margin, top_margin, right_margin, bottom_margin = self._margins
        left, bottom, right, top = rect
        left, bottom, right, top = left + left_margin, bottom + bottom_margin, right - right_margin, top - top_margin
        lines = self._lines(right - left)
        if integer(self._fields.get("m_overflowMode")) in _CUTTING:
            lines = [_cut(line, right - left) for line in lines if line.bottom <= top - bottom + self.padding]
        return Setting(lines, (left, bottom, right, top), self._alignment())

    def _alignment(self) -> Alignment:
        both = integer(self._fields.get("m_textAlignment"), _SPLIT_ALIGNMENT)
        if both == _SPLIT_ALIGNMENT:
            both = integer(self._fields.get("m_HorizontalAlignment"))
            both |= integer(self._fields.get("m_VerticalAlignment"), 256)
        across, down = both & 0xFF, both & 0xFF00
        return Alignment(_ACROSS.get(across, 0.0), _DOWN.get(down, 0.5), down in _BY_INK)

    def _lines(self, width: float) -> list[Line]:
        mode = self._fields.get("m_TextWrappingMode") or self._fields.get("m_enableWordWrapping")
        return self._paragraph().lines(width if integer(mode, 1) in _WRAPPING else math.inf)

    def _paragraph(self) -> Paragraph:
        fields, text = self._fields, self.text
        if flag(fields.get("m_parseCtrlCharacters"), True):
            text = text.replace("\\n", "\n")
        style, spacing = integer(fields.get("m_fontStyle")), number(fields.get("m_characterSpacing"))
        if style & _BOLD:
            spacing += _BOLD_SPACING
        tags = TEXT_MESH_PRO_TAGS if flag(fields.get("m_isRichText"), True) else NO_TAGS
        letters = [
            self._letter(character, run.size, spacing / 100)
            for run in runs_of(text, self._size, tags)
            for character in _cased(run.text, style)
            if character not in _INVISIBLE
        ]
        return Paragraph(
            letters, self.face, self._size, line_gap=number(fields.get("m_lineSpacing")) * self._size / 100
        )

    def _letter(self, character: str, size: float, spacing: float) -> Letter:
        sheet = None
        if character == SPRITE:
            glyph, sheet = _SPRITE_GLYPH, self.sprites
        elif character.isspace() or self.face.has(character):
            glyph = self.face.glyph(character)
        elif fallback := self._fonts.holder(self.face, character):
            glyph, sheet = fallback.glyph(character), fallback.reference
        else:  # TextMeshPro draws a square if it has one, and a space if not
            glyph = self.face.glyph(_MISSING if self.face.has(_MISSING) else " ")
        return Letter(character, glyph, size, (glyph.advance + spacing) * size, sheet)


def _cased(text: str, style: int) -> str:
    if style & (_UPPER_CASE | _SMALL_CAPS):
        return text.upper()
    return text.lower() if style & _LOWER_CASE else text


def _cut(line: Line, width: float) -> Line:
    pen = 0.0
    for position, letter in enumerate(line.letters):
        if pen + letter.advance > width and position:
            return line._replace(letters=line.letters[:position], width=pen)
        pen += letter.advance
    return line
