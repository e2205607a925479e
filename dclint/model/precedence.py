"""Which of several things must stay after which, because they may overlap."""

from collections.abc import Iterable, Sequence
from itertools import cycle

from dclint.model.geometry import ROUNDING, Box, cells, union

Footprint = Sequence[Box]  # where one thing is in each of several situations; one box if that is the same in all
_Marks = dict[int, tuple[int, Box, Footprint]]  # the owner, the box around the footprint, and the footprint
_FEW = 12


def precedence(footprints: Iterable[tuple[int, Footprint]], earlier: list[set[int]]) -> None:
    """Takes footprints by their owners' numbers, in rising order, and adds to the set of each owner."""
    unindexed: _Marks = {}
    grid: dict[tuple[int, int], _Marks] = {}
    for number, (owner, footprint) in enumerate(footprints):
        left, bottom, right, top = box = footprint[0] if len(footprint) == 1 else union(footprint)
        spread = cells(box) if number > _FEW else None
        homes = [grid.setdefault(cell, {}) for cell in spread] if spread else [unindexed]
        searched = [unindexed, *(homes if spread else grid.values())]
        near: _Marks = {}
        for marks in searched:
            near.update(marks)
        for key, (other, (x0, y0, x1, y1), theirs) in near.items():
            if x0 < right and left < x1 and y0 < top and bottom < y1 and may_meet(theirs, footprint):
                if other != owner:
                    earlier[owner].add(other)
                # Whatever meets a covered footprint meets this one, which already follows it.
                if left <= x0 and x1 <= right and bottom <= y0 and y1 <= top and _covers(footprint, theirs):
                    for marks in searched:
                        marks.pop(key, None)
        for marks in homes:
            marks[number] = owner, box, footprint
        if not spread:
            grid = {cell: marks for cell, marks in grid.items() if marks}


def may_meet(one: Footprint, other: Footprint) -> bool:
    """False only if one side separates them in every situation, and so in all that lie between those too."""
    left = right = below = above = True
    for a, b in _pairs(one, other):
        left, right = left and a[2] <= b[0] + ROUNDING, right and b[2] <= a[0] + ROUNDING
        below, above = below and a[3] <= b[1] + ROUNDING, above and b[3] <= a[1] + ROUNDING
    return not (left or right or below or above)


def _covers(outer: Footprint, inner: Footprint) -> bool:
    return all(a[0] <= b[0] and a[1] <= b[1] and a[2] >= b[2] and a[3] >= b[3] for a, b in _pairs(outer, inner))


def _pairs(one: Footprint, other: Footprint) -> Iterable[tuple[Box, Box]]:
    return zip(one, cycle(other), strict=False) if len(one) >= len(other) else zip(cycle(one), other, strict=False)
