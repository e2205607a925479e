"""MaxRects packing, for the page that each frame lands on. No maintained library packs onto several fixed pages."""

Size = tuple[int, int]
_Rect = tuple[int, int, int, int]  # left, top, right, bottom


def pack(sizes: list[Size], page: Size, may_turn: bool) -> list[int | None]:
    """The page of each rectangle, or None for one that fits on no page."""
    if _fits_on_shelves(sizes, page):
        return [0] * len(sizes)
    pages: list[list[_Rect]] = []  # the free rectangles of each
    found: list[int | None] = [None] * len(sizes)
    for index in sorted(range(len(sizes)), key=lambda index: (-max(sizes[index]), -min(sizes[index]))):
        shapes = [sizes[index], sizes[index][::-1]] if may_turn else [sizes[index]]
        for number, free in enumerate([*pages, [(0, 0, *page)]]):
            if spot := _best_spot(free, shapes):
                pages[number : number + 1] = [_without(free, spot)]
                found[index] = number
                break
    return found


def _fits_on_shelves(sizes: list[Size], page: Size) -> bool:
    """A quick and pessimistic test, which most atlases pass."""
    x, bottom = page[0], 0
    for width, height in sorted(sizes, key=lambda size: -size[1]):
        if x + width > page[0]:
            x, bottom = 0, bottom + height
        x += width
        if x > page[0] or bottom > page[1]:
            return False
    return True


def _best_spot(free: list[_Rect], shapes: list[Size]) -> _Rect | None:
    """Where the shorter leftover side is least."""
    spots = [
        (min(right - left - width, bottom - top - height), (left, top, left + width, top + height))
        for left, top, right, bottom in free
        for width, height in shapes
        if width <= right - left and height <= bottom - top
    ]
    return min(spots)[1] if spots else None


def _without(free: list[_Rect], used: _Rect) -> list[_Rect]:
    kept: list[_Rect] = []
    cut: set[_Rect] = set()
    for rect in free:
        left, top, right, bottom = rect
        if used[0] >= right or used[2] <= left or used[1] >= bottom or used[3] <= top:
            kept.append(rect)
        else:
            sides = (left, top, used[0], bottom), (used[2], top, right, bottom)
            ends = (left, top, right, used[1]), (left, used[3], right, bottom)
            cut.update(part for part in (*sides, *ends) if part[0] < part[2] and part[1] < part[3])
    everything = [*kept, *cut]
    return kept + [part for part in sorted(cut) if not any(_holds(other, part) for other in everything)]


def _holds(outer: _Rect, inner: _Rect) -> bool:
    return (
        outer[0] <= inner[0]
        and outer[1] <= inner[1]
        and outer[2] >= inner[2]
        and outer[3] >= inner[3]
        and outer != inner
    )
