"""Which vertex buffer and which dynamic atlas page each 2D item gets. Both are handed out in load order."""

from collections.abc import Hashable, Sequence

from dclint.engines.cocos.ui.painter import ON_DRAW, ON_ENABLE, Load
from dclint.model.assets import GLYPH_SHEET, Texture
from dclint.model.item import MASK, Item

VERTEX_BYTES = 36
MAX_BUFFER_KB = 2303  # 65,535 vertices, the most that 16-bit indices reach
_PAGE_SIZE, _PAGE_GAP, _MAX_PAGES = 2048, 2, 5


class Allocation:
    def __init__(self, buffer_kb: int, dynamic_atlas: bool) -> None:
        self.buffer_kb = buffer_kb
        self.dynamic_atlas = dynamic_atlas
        self.loads: list[Load] = []  # in tree order
        self.load_of: list[int] = []  # by item id

    def with_dynamic_atlas(self) -> "Allocation":
        other = Allocation(self.buffer_kb, dynamic_atlas=True)
        other.loads, other.load_of = self.loads, self.load_of
        return other

    def settle(self, items: Sequence[Item], buffer_kb: int | None = None) -> list[Item]:
        loads, load_of = self._current_loads(items), self.load_of
        buffers = _buffers(loads, (buffer_kb or self.buffer_kb) * 1024 // VERTEX_BYTES)
        pages = _pages(loads) if self.dynamic_atlas else {}
        settled = list(items)
        for position, item in enumerate(items):
            if item.id < len(load_of):
                buffer, page = buffers.get(load_of[item.id], 0), pages.get(load_of[item.id], 0)
                if buffer != item.buffer or page != item.page:
                    settled[position] = item._replace(buffer=buffer, page=page)
        return settled

    def _current_loads(self, items: Sequence[Item]) -> list[Load]:
        """The loads, with the changes that remedies made to their items."""
        loads, load_of = list(self.loads), self.load_of
        for item in items:
            if item.id < len(load_of) and item.kind != MASK:
                when, vertices, saved, frame = loads[load_of[item.id]]
                if saved and (saved.texture is not item.texture or saved.packable != item.packable):
                    if item.texture is GLYPH_SHEET:
                        when, vertices = ON_DRAW, item.vertices
                    own_frame = frame if saved.texture is item.texture else None
                    loads[load_of[item.id]] = Load(when, vertices, item, own_frame)
        return loads


def _buffers(loads: list[Load], capacity: int) -> dict[int, int]:
    """Each renderer takes the first buffer with room. Loads in the first buffer are left out."""
    if sum([load.vertices for load in loads]) <= capacity:
        return {}
    room: list[int] = []
    first_with_room: dict[int, int] = {}  # by size; room only shrinks, so no search starts over
    found = {}
    for number in sorted(range(len(loads)), key=lambda number: loads[number].when):
        size = min(loads[number].vertices, capacity)
        buffer = first_with_room.get(size, 0)
        while buffer < len(room) and room[buffer] < size:
            buffer += 1
        if buffer == len(room):
            room.append(capacity)
        room[buffer] -= size
        first_with_room[size] = found[number] = buffer
    return found


def _pages(loads: list[Load]) -> dict[int, int]:
    atlas = _DynamicAtlas()
    page_of: dict[Hashable, int] = {}
    found = {}
    for number in sorted(range(len(loads)), key=lambda number: loads[number].when != ON_ENABLE):
        _, _, item, frame = loads[number]
        if item and item.packable and item.texture and (frame or number) not in page_of:
            page_of[frame or number] = atlas.insert(item.texture)
        # A tiled sprite packs nothing, but follows a frame that an earlier sprite has packed.
        found[number] = page_of.get(frame or number, 0)
    return found


class _DynamicAtlas:
    """Whole textures in rows. A full page is never revisited, not even for a texture that is on it."""

    def __init__(self) -> None:
        self._page = 0
        self._turn_page()

    def _turn_page(self) -> None:
        self._page += 1
        self._held: set[Texture] = set()
        self._x = self._y = self._next_y = _PAGE_GAP

    def insert(self, texture: Texture) -> int:
        """The page, or 0 when there is no room."""
        if self._page <= _MAX_PAGES and not self._fits(texture):
            self._turn_page()
            if not self._fits(texture):
                return 0
        return self._page if self._page <= _MAX_PAGES else 0

    def _fits(self, texture: Texture) -> bool:
        if texture not in self._held:
            if self._x + texture.width + _PAGE_GAP > _PAGE_SIZE:
                self._x, self._y = _PAGE_GAP, self._next_y
            self._next_y = max(self._next_y, self._y + texture.height + _PAGE_GAP)
            if self._next_y > _PAGE_SIZE:
                return False
            self._x += texture.width + _PAGE_GAP
            self._held.add(texture)
        return True
