"""Shelf packing: a quick and pessimistic answer to whether rectangles fit on one page, and how large it gets."""

from collections.abc import Sequence
from math import isqrt, prod

Size = tuple[int, int]


def fits(sizes: Sequence[Size], page: Size, may_turn: bool) -> bool:
    return _extent(_tallest_first(sizes, may_turn), page) is not None


def cropped_size(sizes: Sequence[Size], page: Size, may_turn: bool) -> Size | None:
    """Like Cocos Creator's packer, this tries a square and each power of two as the width, and keeps the densest."""
    ordered = _tallest_first(sizes, may_turn)
    square = isqrt(sum(width * height for width, height in sizes))
    widths = {square, page[0], *[2**power for power in range(page[0].bit_length())]}
    extents = [_extent(ordered, (width, page[1])) for width in sorted(widths) if width <= page[0]]
    return min(filter(None, extents), key=prod, default=None)


def _tallest_first(sizes: Sequence[Size], may_turn: bool) -> list[Size]:
    if may_turn:
        sizes = [(max(size), min(size)) for size in sizes]
    return sorted(sizes, key=lambda size: size[::-1], reverse=True)


def _extent(sizes: Sequence[Size], page: Size) -> Size | None:
    """Each rectangle goes on the first shelf with room. None when one finds no place."""
    page_width, page_height = page
    filled: list[int] = []  # the width that is taken on each shelf
    bottom = 0
    for width, height in sizes:
        for shelf, taken in enumerate(filled):
            if taken + width <= page_width:
                filled[shelf] += width
                break
        else:
            bottom += height
            if width > page_width or bottom > page_height:
                return None
            filled.append(width)
    return max(filled, default=0), bottom
