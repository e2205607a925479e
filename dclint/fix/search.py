"""Finds the order of some blocks that costs the fewest batches, when some must stay before others."""

import heapq
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

# The search keeps this many partial orders at each step. That is all of them for up to ten blocks.
_WIDTHS = ((10, 2600), (24, 200), (80, 30))


class Block(NamedTuple):
    """A subtree, as its neighbours see it. A key of None merges with nothing."""

    first: Hashable
    last: Hashable
    calls: int  # saved when it merges with what is drawn before it


def best_order(
    blocks: Sequence[Block | None], earlier: Sequence[set[int]], before: Block | None, after: Block | None
) -> list[int]:
    """A block that draws nothing is None. The given order comes back unless another is strictly better."""
    numbers = [number for number, block in enumerate(blocks) if block]
    drawn = [block for block in blocks if block]
    problem = _Problem(drawn, _among(numbers, earlier), before.last if before else None, after)
    given = list(range(len(drawn)))
    if problem.saving(given) == problem.ceiling():
        return list(range(len(blocks)))
    width = next((width for most, width in _WIDTHS if len(drawn) <= most), 0)
    orders = [given, *([problem.search(width)] if width else []), problem.greedy()]
    best = max(orders, key=problem.saving)
    return list(range(len(blocks))) if best is given else _with_the_rest([numbers[each] for each in best], earlier)


class _Problem(NamedTuple):
    blocks: list[Block]
    earlier: list[set[int]]
    opening: Hashable
    after: Block | None

    def saving(self, order: list[int]) -> int:
        total, key = 0, self.opening
        for block in (*[self.blocks[number] for number in order], *filter(None, [self.after])):
            total += block.calls if key is not None and block.first == key else 0
            key = block.last
        return total

    def ceiling(self) -> int:
        """No order saves more: each block's end can take up only one other's start."""
        ends: dict[Hashable, int] = {}
        for key in (self.opening, *[block.last for block in self.blocks]):
            ends[key] = ends.get(key, 0) + 1
        starts: dict[Hashable, list[Block]] = {}
        for block in (*self.blocks, *filter(None, [self.after])):
            starts.setdefault(block.first, []).append(block)
        total = 0
        for key, blocks in starts.items():
            # Blocks that begin and end on one key cannot close a ring among themselves.
            ring = all(block.last == key for block in blocks) and ends.get(key) == len(blocks) and self.opening != key
            ring = ring and not (self.after and self.after.first == key)
            total += blocks[0].calls * (min(len(blocks), ends.get(key, 0)) - ring) if key is not None else 0
        return total

    def search(self, width: int) -> list[int]:
        """Builds orders block by block. Of those that save alike, the one with the fewest exchanges wins."""
        needs = [sum(1 << first for first in firsts) for firsts in self.earlier]
        states: dict[tuple[int, Hashable], tuple[int, int, list[int]]] = {(0, self.opening): (0, 0, [])}
        for _ in self.blocks:
            longer: dict[tuple[int, Hashable], tuple[int, int, list[int]]] = {}
            for (placed, key), (loss, exchanges, order) in states.items():
                waiting = [number for number in range(len(needs)) if not placed >> number & 1]
                for passed, number in enumerate(waiting):
                    if not needs[number] & ~placed:
                        block = self.blocks[number]
                        gain = block.calls if key is not None and block.first == key else 0
                        state, known = (
                            (placed | 1 << number, block.last),
                            longer.get((placed | 1 << number, block.last)),
                        )
                        if known is None or (loss - gain, exchanges + passed, order) < known:
                            longer[state] = loss - gain, exchanges + passed, [*order, number]
            states = (
                dict(heapq.nsmallest(width, longer.items(), lambda each: each[1][:2]))
                if len(longer) > width
                else longer
            )
        return min(states.values(), key=lambda each: (-self.saving(each[2]), *each[1:]))[2]

    def greedy(self) -> list[int]:
        """For long lists: stay on one key for as long as any free block begins with it."""
        waits, later = _dependencies(self.earlier)
        free: dict[Hashable, list[tuple[bool, int]]] = {}
        oldest: list[tuple[bool, int]] = []
        closing = self.after.first if self.after else None

        def release(number: int) -> None:
            block = self.blocks[number]
            heapq.heappush(free.setdefault(block.first, []), (block.last != block.first, number))
            heapq.heappush(oldest, (closing is not None and block.last == closing, number))

        for number in range(len(waits)):
            if not waits[number]:
                release(number)
        order: dict[int, None] = {}
        key = self.opening
        while oldest:
            number = heapq.heappop((key is not None and free.get(key)) or oldest)[1]
            if number not in order:
                order[number], key = None, self.blocks[number].last
                for follower in later[number]:
                    waits[follower] -= 1
                    if not waits[follower]:
                        release(follower)
        return list(order)


def _among(numbers: list[int], earlier: Sequence[set[int]]) -> list[set[int]]:
    """The constraints between some blocks, with those that pass through the others."""
    place = {number: index for index, number in enumerate(numbers)}
    reach: list[set[int]] = []
    for firsts in earlier:
        reach.append({each for first in firsts for each in ((place[first],) if first in place else reach[first])})
    return [reach[number] for number in numbers]


def _with_the_rest(order: list[int], earlier: Sequence[set[int]]) -> list[int]:
    """Puts the blocks that draw nothing back, each as near its old place as the constraints allow."""
    constraints = [set(firsts) for firsts in earlier]
    for first, second in pairwise(order):
        constraints[second].add(first)
    waits, later = _dependencies(constraints)
    free = [number for number, count in enumerate(waits) if not count]
    merged = []
    while free:
        merged.append(heapq.heappop(free))
        for follower in later[merged[-1]]:
            waits[follower] -= 1
            if not waits[follower]:
                heapq.heappush(free, follower)
    return merged


def _dependencies(earlier: Sequence[set[int]]) -> tuple[list[int], list[list[int]]]:
    later: list[list[int]] = [[] for _ in earlier]
    for number, firsts in enumerate(earlier):
        for first in firsts:
            later[first].append(number)
    return [len(firsts) for firsts in earlier], later
