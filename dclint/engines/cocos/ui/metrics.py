"""How wide text is, without its font: Arial's advances for ASCII, and a full em for wide scripts."""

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


def text_width(text: str, font_size: float) -> float:
    return sum(map(_advance, text)) * font_size / _EM


def _advance(glyph: str) -> int:
    if glyph >= _FIRST_WIDE:
        return _EM
    return _ADVANCES.get(glyph, _OTHER_ADVANCE)
