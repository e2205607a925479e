"""Finds the same nodes and draw items in two states of a file."""

from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence

from dclint.model.item import Item
from dclint.model.node import Node

# The surest first. Pasting can repeat an id, and making a prefab of some nodes gives them new ids.
_NODE_KEYS: Sequence[Callable[[Node], Hashable]] = (
    lambda node: (node.identity, node.name),
    lambda node: node.identity,
    lambda node: node.path,
)


def earlier_nodes(earlier: Iterable[Node], present: Iterable[Node]) -> dict[Node, Node]:
    """For each present node that was there before, what it was."""
    pairs: dict[Node, Node] = {}
    old, new = list(earlier), list(present)
    for key in _NODE_KEYS:
        waiting: dict[Hashable, deque[Node]] = {}
        for node in old:
            waiting.setdefault(key(node), deque()).append(node)
        for node in new:
            if alike := waiting.get(key(node)):
                pairs[node] = alike.popleft()
        taken = set(pairs.values())
        old = [node for node in old if node not in taken]
        new = [node for node in new if node not in pairs]
    return pairs


def earlier_items(earlier: Iterable[Item], present: Iterable[Item], nodes: dict[Node, Node]) -> dict[int, Item]:
    """For each present item that was drawn before, by its id, what it was."""
    waiting: dict[Hashable, deque[Item]] = {}
    for item in earlier:
        waiting.setdefault((item.node, item.kind, item.stage), deque()).append(item)
    pairs = {}
    for item in present:
        if alike := waiting.get((nodes.get(item.node), item.kind, item.stage)):
            pairs[item.id] = alike.popleft()
    return pairs


def out_of_order(numbers: Sequence[int]) -> set[int]:
    """The fewest of these distinct numbers without which the rest would rise: the longest increasing subsequence."""
    ends: list[int] = []  # of the best run of each length
    previous: dict[int, int | None] = {}
    for number in numbers:
        length = bisect_left(ends, number)
        previous[number] = ends[length - 1] if length else None
        ends[length : length + 1] = [number]
    others = set(numbers)
    kept = ends[-1] if ends else None
    while kept is not None:
        others.remove(kept)
        kept = previous[kept]
    return others
