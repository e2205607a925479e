"""Which vertex buffer each 2D renderer fills. A batch never spans two."""

from collections.abc import Sequence

from dclint.engines.cocos.ui.painter import Load
from dclint.model.item import Item

VERTEX_BYTES = 36  # position, UV and colour, as floats
MAX_VERTICES = 65_535  # the most that 16-bit indices reach
MAX_BUFFER_KB = MAX_VERTICES * VERTEX_BYTES // 1024


def capacity_of(buffer_kb: int) -> int:
    return buffer_kb * 1024 // VERTEX_BYTES


def pooled_buffers(loads: Sequence[Load], capacity: int) -> dict[int, int]:
    """From 3.4.1, each renderer takes the first buffer with room as it loads. By load; the first buffer is left out."""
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


def streamed_buffers(items: Sequence[Item]) -> dict[int, int]:
    """Earlier engines fill one buffer in draw order, and then begin another. By item id, without the first buffer."""
    buffer = filled = 0
    found = {}
    for item in items:
        filled += item.vertices
        if filled > MAX_VERTICES:
            buffer, filled = buffer + 1, item.vertices
        if buffer and item.vertices:
            found[item.id] = buffer
    return found
