"""Whether CHAR breaks a Label's text into the same lines as the other cache modes do.

Those break between words, and keep closing punctuation off the start of a line. CHAR breaks at a space, and on either
side of any Chinese, Japanese or Korean character. The facts are those of the engine's text-utils.ts and
text-processing.ts.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from dclint.engines.cocos.ui.label import is_full_width, text_width

_CLOSING = frozenset("!,.:;'}]%?>、‘“》？。，！")
# So wide ranges are slow to compile, and so that waits for a text that wraps.
_IN_A_WORD = r"[0-9A-Za-z\u00c0-\u024f\u0400-\u04ff\u1ea0-\u1ef9]{2}"
_BREAKS_CHAR = r"[\s\u2190-\u2195\u2605\u2606\u203b\u3000-\u30ff\u3400-\u9fff\uac00-\ud7ff\uff00-\uffef]"
_FONT_WIDTHS = (1, 0.9, 0.95, 1.05, 1.1)  # beside Arial's, since the device or a font file decides them
_SHRINKING = [percent / 100 for percent in range(100, 0, -4)]


class TextBox(NamedTuple):
    text: str
    font_size: float
    line_height: float
    width: float
    height: float
    wraps: bool
    shrinks: bool
    outline: float
    widening: float  # what CHAR adds to each character's advance


class _Breaker(NamedTuple):
    may_break: Callable[[str], bool]  # between two characters
    widening: float = 0
    overhang: float = 0  # the room that the last character needs past its advance

    def lines(self, box: TextBox, scale: float, widths: Mapping[str, float]) -> list[str]:
        advances = {glyph: (width + self.widening) * scale for glyph, width in widths.items()}
        paragraphs = map(str.rstrip, box.text.split("\n"))
        return [line for text in paragraphs for line in self._lines_of(text, box, advances)]

    def _lines_of(self, text: str, box: TextBox, advances: Mapping[str, float]) -> Iterator[str]:
        edges = [0, *accumulate(map(advances.__getitem__, text))]
        start = 0
        while (fitting := bisect_right(edges, edges[start] + box.width - self.overhang) - 1) < len(text):
            fitting = max(fitting, start + 1)
            breaks = (at for at in range(fitting, start, -1) if self.may_break(text[at - 1 : at + 1]))
            end = next(breaks, fitting)
            if end == len(text):
                break
            yield text[start:end].strip()
            start = len(text) - len(text[end:].lstrip())
        yield text[start:].strip()


def _may_break_whole_text(pair: str) -> bool:
    return pair[-1] not in _CLOSING and not re.match(_IN_A_WORD, pair)


def _may_break_in_char(pair: str) -> bool:
    return bool(re.search(_BREAKS_CHAR, pair))


def breaks_alike(box: TextBox) -> bool:
    """CHAR takes a width of 0 for no limit."""
    arial = {glyph: text_width(glyph, box.font_size) for glyph in set(box.text)}
    return box.width > 0 and all(_breaks_alike(box, _in_font(arial, font_width)) for font_width in _FONT_WIDTHS)


def _in_font(arial: Mapping[str, float], font_width: float) -> dict[str, float]:
    return {glyph: width if is_full_width(glyph) else width * font_width for glyph, width in arial.items()}


def _breaks_alike(box: TextBox, widths: Mapping[str, float]) -> bool:
    overhang = box.outline - box.widening
    whole, in_char = _Breaker(_may_break_whole_text), _Breaker(_may_break_in_char, box.widening, overhang)
    if not box.wraps:  # what would go on another line is cut off
        written = box.text.count("\n") + 1
        is_cut, is_cut_in_char = (len(each.lines(box, 1, widths)) > written for each in (whole, in_char))
        return box.shrinks or is_cut == is_cut_in_char
    for scale in _SHRINKING if box.shrinks else [1]:
        lines = whole.lines(box, scale, widths)
        if lines != in_char.lines(box, scale, widths):
            return False
        if len(lines) * box.line_height * scale <= box.height:
            break
    return True
