"""Labels that draw their text into a texture of their own."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from dclint.model.node import Node


class OwnTexture(NamedTuple):
    mode: str
    glyphs: int
    glyph_areas: dict[Hashable, int] | None = None
    suits_char: bool = False
    suits_bitmap: bool = False
    can_pack: bool = True  # whether the dynamic atlas would take it with the cache mode BITMAP


class SetCacheMode(NamedTuple):
    nodes: Sequence[Node]
    mode: str
