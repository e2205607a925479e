"""Which of several things must stay after which, because they may overlap."""

from collections.abc import Iterable, Sequence
from itertools import cycle
from typing import NamedTuple

from dclint.model.geometry import ROUNDING, Box, cells, contains, overlap, union

Footprint = Sequence[Box]  # where one thing is on each of several screens; one box if that is the same on all
Earlier = list[set[int]]  # for each thing: the numbers of those that must stay before it
_FEW = 12  # footprints, for which a grid does not pay


class _Mark(NamedTuple):
    owner: int
    box: Box  # around the footprint
    footprint: Footprint


_Marks = dict[int, _Mark]


def precedence(footprints: Iterable[tuple[int, Footprint]], earlier: Earlier) -> None:
    """Takes footprints by their owners' numbers, in rising order, and adds to the set of each owner."""
    unindexed: _Marks = {}
    grid: dict[tuple[int, int], _Marks] = {}
    for number, (owner, footprint) in enumerate(footprints):
        mark = _Mark(owner, footprint[0] if len(footprint) == 1 else union(footprint), footprint)
        spread = cells(mark.box) if number > _FEW else None
        if spread:
            homes = [grid.setdefault(cell, {}) for cell in spread]
            earlier[owner] |= _owners_under(mark, [unindexed, *homes])
        else:
            homes = [unindexed]
            earlier[owner] |= _owners_under(mark, [unindexed, *grid.values()])
            grid = {cell: marks for cell, marks in grid.items() if marks}
        for marks in homes:
            marks[number] = mark


def _owners_under(mark: _Mark, searched: list[_Marks]) -> set[int]:
    """Drops the marks that this one covers: whatever meets them meets this one, which already follows them."""
    near: _Marks = {}
    for marks in searched:
        near.update(marks)
    owners = set()
    for key, other in near.items():
        if overlap(other.box, mark.box) and may_meet(other.footprint, mark.footprint):
            owners.add(other.owner)
            if all(contains(outer, inner) for outer, inner in _pairs(mark.footprint, other.footprint)):
                for marks in searched:
                    marks.pop(key, None)
    return owners - {mark.owner}


def may_meet(one: Footprint, other: Footprint) -> bool:
    """False only if one side separates them on every screen, and so on all that lie between those too."""
    is_left = is_right = is_below = is_above = True
    for (left, bottom, right, top), (other_left, other_bottom, other_right, other_top) in _pairs(one, other):
        is_left = is_left and right <= other_left + ROUNDING
        is_right = is_right and other_right <= left + ROUNDING
        is_below = is_below and top <= other_bottom + ROUNDING
        is_above = is_above and other_top <= bottom + ROUNDING
    return not (is_left or is_right or is_below or is_above)


def _pairs(one: Footprint, other: Footprint) -> Iterable[tuple[Box, Box]]:
    if len(one) >= len(other):
        return zip(one, cycle(other), strict=False)
    return zip(cycle(one), other, strict=False)


def followers_of(earlier: Sequence[set[int]]) -> list[list[int]]:
    followers: list[list[int]] = [[] for _ in earlier]
    for number, firsts in enumerate(earlier):
        for first in firsts:
            followers[first].append(number)
    return followers
