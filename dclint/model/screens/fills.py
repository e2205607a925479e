"""The polygons that filled sprites show."""

from math import cos, sin, tau

from dclint.model.geometry import Box
from dclint.model.picture import Point

_FAN_STEPS = 8  # no step spans more than 45 degrees, so no edge cuts a corner of the sprite


def strip(rect: Box, start: float, end: float, vertical: bool) -> list[Point]:
    """`start` and `end` are shares of the length, from the left or from the bottom."""
    left, bottom, right, top = rect
    if vertical:
        bottom, top = (bottom + (top - bottom) * share for share in (start, end))
    else:
        left, right = (left + (right - left) * share for share in (start, end))
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def fan(centre: Point, reach: Point, start: float, turns: float) -> list[Point]:
    """A slice of the ellipse with the half axes `reach`. Angles are in whole turns, anticlockwise from the right."""
    (x, y), (reach_x, reach_y) = centre, reach
    angles = [tau * (start + max(-1, min(1, turns)) * step / _FAN_STEPS) for step in range(_FAN_STEPS + 1)]
    return [centre, *((x + reach_x * cos(angle), y + reach_y * sin(angle)) for angle in angles)]


def point_in(rect: Box, share_x: float, share_y: float) -> Point:
    left, bottom, right, top = rect
    return left + (right - left) * share_x, bottom + (top - bottom) * share_y
