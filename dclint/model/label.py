"""Labels that draw their text into a texture of their own."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from dclint.model.node import Node


class OwnTexture(NamedTuple):
    """A Label that draws its text into a texture of its own, and which cache modes would suit it."""

    mode: str
    glyphs: int
    glyph_areas: dict[Hashable, int]  # the pixels that each distinct glyph would take on the glyph sheet
    suits_char: bool
    suits_bitmap: bool


class SetCacheMode(NamedTuple):
    nodes: Sequence[Node]
    mode: str
