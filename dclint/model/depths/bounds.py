"""What can be said of a count without knowing the order of the material and texture ids.

The order decides only whether the last draw of one layer meets an equal first draw of the next.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from dclint.model.depths.layers import Layer, Paint, Section, graphic_of


class Chance(NamedTuple):
    """Two draws that merge if their paint is sorted last among `lower` and first among `upper`."""

    paint: Paint
    lower: frozenset[Paint]
    upper: frozenset[Paint]

    def implies(self, other: "Chance") -> bool:
        return other.lower <= self.lower and other.upper <= self.upper


class Bounds(NamedTuple):
    most: int  # the count if no chance comes true
    chances: Sequence[Chance]


def bounds_of(sections: Iterable[Section]) -> Bounds:
    most, chances = 0, []
    for section in sections:
        most += sum(map(_draws_in, section))
        for lower, upper in pairwise(section):
            paint = _meeting_paint(lower, upper)
            if paint and len(lower) == len(upper) == 1:
                most -= 1
            elif paint:
                chances.append(Chance(paint, frozenset(lower), frozenset(upper)))
    return Bounds(most, chances)


def least_saving(before: Bounds, after: Bounds) -> int:
    """A saving that no order of ids falls short of. A chance that the change keeps counts on neither side."""
    kept: dict[Paint, list[Chance]] = {}
    for chance in reversed(after.chances):
        kept.setdefault(chance.paint, []).append(chance)
    lost = 0
    for chance in before.chances:
        candidates = kept.get(chance.paint)
        if candidates and chance.implies(candidates[-1]):
            candidates.pop()
        else:
            lost += 1
    return before.most - after.most - lost


def _draws_in(layer: Layer) -> int:
    return sum(1 for items in layer.values() for _ in groupby(graphic_of(item).clip for item in items))


def _meeting_paint(lower: Layer, upper: Layer) -> Paint | None:
    """Of two paints that both layers have, neither can be the last of one and the first of the other."""
    shared = lower.keys() & upper.keys()
    if len(shared) != 1:
        return None
    paint = shared.pop()
    return paint if graphic_of(lower[paint][-1]).clip == graphic_of(upper[paint][0]).clip else None
