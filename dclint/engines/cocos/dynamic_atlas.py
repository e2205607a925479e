"""The dynamic atlas: whole textures in rows. A full page is never revisited, not even for a texture that is on it."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from dclint.engines.cocos.ui.painter import Load
from dclint.model.assets import Texture

DEFAULT_PAGES = 5
_GAP = 2  # pixels between textures


class Pages(NamedTuple):
    side: int  # the `textureSize` of the engine's DynamicAtlasManager
    most: int  # its `maxAtlasCount`
    has_spare: bool = False  # whether the texture that overflows the last page gets one more, as in 2.x


def pages_of(loads: Sequence[Load], order: Iterable[int], limits: Pages) -> dict[int, int]:
    """The page of each load that is in `order`, by its number. 0 stands for none."""
    atlas = _Atlas(limits)
    page_of: dict[Hashable, int] = {}
    found = {}
    for number in order:
        _, _, item, frame = loads[number]
        if item and item.packable and item.texture and (frame or number) not in page_of:
            page_of[frame or number] = atlas.insert(item.texture)
        # A sprite that packs nothing itself still follows a frame that an earlier sprite has packed.
        found[number] = page_of.get(frame or number, 0)
    return found


class _Atlas:
    def __init__(self, limits: Pages) -> None:
        self._limits = limits
        self._page = 0
        self._turn_page()

    def _turn_page(self) -> None:
        self._page += 1
        self._held: set[Texture] = set()
        self._x = self._y = self._next_y = _GAP

    def insert(self, texture: Texture) -> int:
        """The page, or 0 when there is no room."""
        if self._page > self._limits.most:
            return 0
        if self._fits(texture):
            return self._page
        self._turn_page()
        has_page = self._page <= self._limits.most or self._limits.has_spare
        return self._page if has_page and self._fits(texture) else 0

    def _fits(self, texture: Texture) -> bool:
        if texture in self._held:
            return True
        if self._x + texture.width + _GAP > self._limits.side:
            self._x, self._y = _GAP, self._next_y
        self._next_y = max(self._next_y, self._y + texture.height + _GAP)
        if self._next_y > self._limits.side:
            return False
        self._x += texture.width + _GAP
        self._held.add(texture)
        return True
