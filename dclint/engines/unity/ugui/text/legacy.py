"""The Text component."""

import math
from bisect import bisect_left

from dclint.engines.unity.scene.document import Fields, Ref
from dclint.engines.unity.scene.values import flag, integer, number
from dclint.engines.unity.ugui.text.faces import Face
from dclint.engines.unity.ugui.text.fonts import Fonts
from dclint.engines.unity.ugui.text.markup import NO_TAGS, TEXT_TAGS, runs_of
from dclint.engines.unity.ugui.text.typeset import Alignment, Letter, Line, Paragraph, Setting
from dclint.model.geometry import Box

_IMPORTED_SIZE = 16  # what a Font Size of 0 means, unless the font's import settings were changed
_MAX_SIZE = 300  # the Inspector's limit
_BOLD = 1  # a bit of FontStyle
_BOLD_WIDTH = 1.07  # Liberation Sans Bold against Regular, over the lower-case letters
# The author saw a line of the real font in the rectangle, so a stand-in's line may be this much too tall.
_GUESSED_HEIGHT = 1.4


class LegacyText:
    padding = 1.0  # around each glyph's quad

    def __init__(self, fields: Fields, fonts: Fonts) -> None:
        self._data: Fields = fields.get("m_FontData") or {}
        self.font: Ref | None = self._data.get("m_Font")
        self.face = fonts.file(self.font) if self.font else Face()
        self.text = str(fields.get("m_Text") or "")
        self._size = integer(self._data.get("m_FontSize")) or _IMPORTED_SIZE
        self._wraps = not flag(self._data.get("m_HorizontalOverflow"))

    def preferred_width(self) -> float:
        return math.ceil(max(line.width for line in self._paragraph(self._size).lines(math.inf)))

    def preferred_height(self, width: float) -> float:
        return round(self._lines(self._size, width)[-1].bottom)

    def setting(self, rect: Box) -> Setting:
        left, bottom, right, top = rect
        width, height = right - left, top - bottom
        if not self.font or width < 0 or height < 0:
            return Setting([], rect, Alignment(0.0, 0.0))
        size = self._best_size(width, height) if flag(self._data.get("m_BestFit")) else self._size
        lines = self._lines(size, width)
        if not flag(self._data.get("m_VerticalOverflow")):
            lines = self._truncated(lines, height)
        row, column = divmod(integer(self._data.get("m_Alignment")), 3)
        return Setting(lines, rect, Alignment(column / 2, row / 2, flag(self._data.get("m_AlignByGeometry"))))

    def _truncated(self, lines: list[Line], height: float) -> list[Line]:
        fitting = [line for line in lines if _fits(line, height)]
        if not fitting and self.face.guessed and _fits(lines[0], height * _GUESSED_HEIGHT):
            return lines[:1]
        return fitting

    def _best_size(self, width: float, height: float) -> int:
        def is_too_large(size: int) -> bool:
            lines = self._lines(size, width)
            return not _fits(lines[-1], height) or any(line.width > width for line in lines)

        smallest = max(integer(self._data.get("m_MinSize")), 1)
        sizes = range(smallest + 1, min(integer(self._data.get("m_MaxSize")), _MAX_SIZE) + 1)
        return smallest + bisect_left(sizes, True, key=is_too_large)

    def _lines(self, size: float, width: float) -> list[Line]:
        return self._paragraph(size).lines(width if self._wraps else math.inf)

    def _paragraph(self, size: float) -> Paragraph:
        tags = TEXT_TAGS if flag(self._data.get("m_RichText"), True) else NO_TAGS
        widening = _BOLD_WIDTH if integer(self._data.get("m_FontStyle")) & _BOLD else 1.0
        letters = []
        for run in runs_of(self.text, size, tags):
            for character in run.text:
                glyph = self.face.glyph(character)
                letters.append(Letter(character, glyph, run.size, glyph.advance * run.size * widening))
        return Paragraph(letters, self.face, size, line_scale=number(self._data.get("m_LineSpacing"), 1.0))


def _fits(line: Line, height: float) -> bool:
    """Lines are a whole number of pixels high."""
    return round(line.bottom) <= height + 0.01
