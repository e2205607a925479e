"""Chooses a Sorting Order for each node, so that like draws with like and what overlaps keeps its order."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple


class Unit(NamedTuple):
    origin: Hashable  # the copies of one prefab node share a component, and so a level
    key: Hashable  # None for a node that is hidden now
    level: int
    pinned: bool


def assign_levels(units: Sequence[Unit], earlier: Sequence[set[int]]) -> dict[Hashable, int]:
    """The units are in draw order. Each keeps its level unless the new ones make fewer batches."""
    given = {unit.origin: unit.level for unit in units}
    needs: dict[Hashable, set[Hashable]] = {origin: set() for origin in given}
    places: dict[Hashable, list[int]] = {origin: [] for origin in given}
    for place, unit in enumerate(units):
        needs[unit.origin].update(units[first].origin for first in earlier[place])
        places[unit.origin].append(place)
    # What lies under a pinned node cannot rise.
    settled = _with_all_under([unit.origin for unit in units if unit.pinned], needs)
    keys = {origin: next((units[at].key for at in ats if units[at].key), None) for origin, ats in places.items()}
    level = max([0, *[given[origin] for origin in settled]])
    reached = max([-1, *[places[origin][-1] for origin in settled if given[origin] == level]])
    opening = units[reached].key if reached >= 0 else None

    def levels_from(rounds: list[list[Hashable]], level: int, reached: int) -> dict[Hashable, int]:
        levels = dict(given)
        for origins in rounds:
            # Within a level the tree's order holds, so a round that comes later in the tree needs no new one.
            level += min(places[origin][0] for origin in origins) < reached
            reached = max(places[origin][-1] for origin in origins)
            levels |= dict.fromkeys(origins, level)
        return levels

    free = {origin: needs[origin] - settled - {origin} for origin in given if origin not in settled}
    plans = [levels_from(_rounds(free, keys, opening, patient), level, reached) for patient in (False, True)]
    return min([given, *plans], key=lambda levels: _batches(units, levels))


def _with_all_under(tops: list[Hashable], needs: dict[Hashable, set[Hashable]]) -> set[Hashable]:
    found = set(tops)
    while tops:
        fresh = needs[tops.pop()] - found
        found |= fresh
        tops += fresh
    return found


def _rounds(
    needs: dict[Hashable, set[Hashable]], keys: dict[Hashable, Hashable], key: Hashable, patient: bool
) -> list[list[Hashable]]:
    """Each round draws all that is free of one key. A patient plan prefers a key of which nothing has to wait."""
    waits = {origin: len(firsts) for origin, firsts in needs.items()}
    later: dict[Hashable, list[Hashable]] = {origin: [] for origin in needs}
    left: dict[Hashable, int] = {}
    free: dict[Hashable, list[Hashable]] = {}
    for origin, firsts in needs.items():
        left[keys[origin]] = left.get(keys[origin], 0) + 1
        for first in firsts:
            later[first].append(origin)
        if not firsts:
            free.setdefault(keys[origin], []).append(origin)
    rounds: list[list[Hashable]] = []
    while free:
        if key not in free and None not in free:
            whole = (each for each in free if len(free[each]) == left[each])
            key = next(whole if patient else iter(()), next(iter(free)))
        taken: list[Hashable] = []
        while origins := free.pop(key, None) or free.pop(None, None):
            taken += origins
            for origin in origins:
                left[keys[origin]] -= 1
                del waits[origin]
                for follower in later[origin]:
                    waits[follower] -= 1
                    if not waits[follower]:
                        free.setdefault(keys[follower], []).append(follower)
        rounds.append(taken)
    # Copies that overlap each other both ways stay together, in the tree's order.
    return [*rounds, list(waits)] if waits else rounds


def _batches(units: Sequence[Unit], levels: dict[Hashable, int]) -> int:
    keys = [unit.key for unit in sorted(units, key=lambda unit: levels[unit.origin]) if unit.key]
    return sum(key != previous for previous, key in zip([None, *keys], keys, strict=False))
