"""Stamps, by which any later edit of a file shows."""

import os
from collections.abc import Callable, Iterable
from operator import attrgetter

Stamp = tuple[int, int, int]  # the times of the last write and the last change of status, and the size
UNSTAMPED: Stamp = (0, 0, -1)

_SECOND = 1_000_000_000
_CLOCK_TICK = _SECOND // 50  # more than the 15.6 ms of Windows, and the 10 ms of Linux
_COARSEST_TICK = 2 * _SECOND  # of FAT

stamp_in: Callable[[os.stat_result], Stamp] = attrgetter("st_mtime_ns", "st_ctime_ns", "st_size")


def stamp_of(path: str) -> Stamp:
    try:
        return stamp_in(os.stat(path))
    except OSError:
        return UNSTAMPED


def is_settled(stamp: Stamp, now: int) -> bool:
    """False for a file so fresh that a second write could still get the same stamp."""
    written, changed, _ = stamp
    # On Windows the second time is that of creation. A write in the far future was not stamped by this clock.
    if changed < written < now + _COARSEST_TICK:
        changed = written
    tick = _CLOCK_TICK if changed % _SECOND else _COARSEST_TICK
    return changed + tick < now


def recent(stamps: Iterable[Stamp], now: int) -> list[Stamp]:
    """All the others are settled. This is quicker than asking `is_settled` about thousands of files."""
    limit = now - _COARSEST_TICK
    return [(written, changed, size) for written, changed, size in stamps if written >= limit or changed >= limit]


def written_at(path: str) -> int:
    """In nanoseconds. 0 for a missing file."""
    written, _, _ = stamp_of(path)
    return written
