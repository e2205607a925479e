"""Which of several things must stay after which, because they may overlap."""

from collections.abc import Iterable, Sequence

from dclint.model.geometry import ROUNDING, Box, cells, union

Footprint = Sequence[Box]  # where one thing is in each of several situations
_FEW = 12


def precedence(footprints: Iterable[tuple[int, Footprint]], earlier: list[set[int]]) -> None:
    """Takes footprints by their owners' numbers, in rising order, and adds to the set of each owner."""
    loose: list[tuple[int, Footprint]] = []
    grid: dict[tuple[int, int], list[tuple[int, Footprint]]] = {}
    for mark in footprints:
        owner, footprint = mark
        spread = cells(footprint[0] if len(footprint) == 1 else union(footprint))
        near = [grid.setdefault(cell, []) for cell in spread] if spread and (grid or len(loose) > _FEW) else None
        for marks in (loose, *(grid.values() if near is None else near)):
            met = [each for each in marks if may_meet(each[1], footprint)]
            if met:
                earlier[owner].update([other for other, _ in met if other != owner])
                # Whatever meets a covered footprint meets this one, which already follows it.
                if covered := {id(each) for each in met if _covers(footprint, each[1])}:
                    marks[:] = [each for each in marks if id(each) not in covered]
        for marks in near or [loose]:
            marks.append(mark)


def may_meet(one: Footprint, other: Footprint) -> bool:
    """False only if one side separates them in every situation, and so in all that lie between those too."""
    left = right = below = above = True
    for a, b in zip(one, other, strict=True):
        left, right = left and a[2] <= b[0] + ROUNDING, right and b[2] <= a[0] + ROUNDING
        below, above = below and a[3] <= b[1] + ROUNDING, above and b[3] <= a[1] + ROUNDING
    return not (left or right or below or above)


def _covers(outer: Footprint, inner: Footprint) -> bool:
    return all(
        a[0] <= b[0] and a[1] <= b[1] and a[2] >= b[2] and a[3] >= b[3] for a, b in zip(outer, inner, strict=True)
    )
