"""Labels that draw their text into a texture of their own."""

from collections.abc import Sequence
from typing import NamedTuple

from dclint.model.node import Node


class OwnTexture(NamedTuple):
    mode: str
    glyphs: int
    can_pack: bool = True  # whether the dynamic atlas would take it with the cache mode BITMAP


class SetCacheMode(NamedTuple):
    nodes: Sequence[Node]
    mode: str
