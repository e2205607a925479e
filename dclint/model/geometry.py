"""World-space rectangles, in pixels, and the test for what covers what."""

from collections.abc import Iterable

Box = tuple[float, float, float, float]  # left, bottom, right, top

EVERYWHERE: Box = (-1e12, -1e12, 1e12, 1e12)
_CELL = 128
_MAX_CELLS = 256
_FEW = 16
ROUNDING = 1e-3  # boxes that only share an edge do not overlap


def overlap(a: Box, b: Box) -> bool:
    return a[0] + ROUNDING < b[2] and b[0] + ROUNDING < a[2] and a[1] + ROUNDING < b[3] and b[1] + ROUNDING < a[3]


def union(boxes: Iterable[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


class Cover:
    """A growing set of boxes that answers "does this touch any of them?" without visiting them all."""

    __slots__ = ("_grid", "_loose")

    def __init__(self) -> None:
        self._loose: set[Box] = set()
        self._grid: dict[tuple[int, int], set[Box]] = {}

    def add(self, box: Box) -> None:
        spread = cells(box) if len(self._loose) >= _FEW else None
        if spread is None:
            self._loose.add(box)
        else:
            for cell in spread:
                self._grid.setdefault(cell, set()).add(box)

    def touches(self, box: Box) -> bool:
        for other in self._loose:
            if overlap(box, other):
                return True
        if not self._grid:
            return False
        for cell in cells(box) or self._grid:
            for other in self._grid.get(cell, ()):
                if overlap(box, other):
                    return True
        return False


def cells(box: Box) -> list[tuple[int, int]] | None:
    """The grid cells under a box, or None when it is too large to be worth indexing."""
    left, bottom, right, top = box[0] // _CELL, box[1] // _CELL, box[2] // _CELL, box[3] // _CELL
    if not (right - left + 1) * (top - bottom + 1) <= _MAX_CELLS:
        return None
    return [(x, y) for x in range(int(left), int(right) + 1) for y in range(int(bottom), int(top) + 1)]
