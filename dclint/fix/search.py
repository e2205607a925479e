"""Finds the order of some blocks that costs the fewest batches, when some must stay before others."""

import heapq
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import pairwise
from typing import NamedTuple

# The search keeps this many partial orders at each step. That is all of them for up to ten blocks.
_WIDTHS = ((10, 2600), (24, 200), (80, 30))
_SHORT = 16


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
    ceiling = problem.ceiling()
    if problem.saving(given) == ceiling:
        return list(range(len(blocks)))
    width = next((width for most, width in _WIDTHS if len(drawn) <= most), 0)
    greedy = problem.greedy()
    # When nothing beats the greedy order, a search can only find a smaller diff. That repays it for short lists.
    is_settled = len(drawn) > _SHORT and problem.saving(greedy) == ceiling
    orders = [given, *([problem.search(width)] if width and not is_settled else []), greedy]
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
        ends = Counter(block.last for block in self.blocks)
        starts = Counter(block.first for block in self.blocks)
        loops = Counter(block.first for block in self.blocks if block.first == block.last)
        total = 0
        for key, calls in {block.first: block.calls for block in (*self.blocks, *filter(None, [self.after]))}.items():
            opens, closes = self.opening == key, self.after is not None and self.after.first == key
            merges = min(starts[key] + closes, ends[key] + opens)
            # Blocks that begin and end on one key cannot close a ring, nor join both sides while others lie between.
            only_loops = starts[key] == ends[key] == loops[key]
            if only_loops and opens == closes and not (opens and loops[key] == len(self.blocks)):
                merges -= 1
            total += calls * merges if key is not None else 0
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
