"""From draw items to batches, under an engine's rules."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from dclint.model.item import STAGES, Item

# A batch of unordered items is full at this load. An item's share of it is FULL_LOAD // capacity.
FULL_LOAD = 10**12


class Batcher(ABC):
    """What an engine knows about merging."""

    @abstractmethod
    def key(self, item: Item) -> Hashable:
        """Equal for items that can share a batch; None for one that shares with nothing."""

    @abstractmethod
    def reason(self, previous: Item, item: Item) -> str:
        """Why `item` does not join the batch of `previous`. Given equal keys: which limit that batch reached."""

    def capacity(self, item: Item) -> int:
        """How many unordered items like this one fit in a batch."""
        return FULL_LOAD

    def reallocates(self, old: Item, new: Item) -> bool:
        """Whether this change can push other items to another vertex buffer or atlas page."""
        return False

    def settle(self, items: Sequence[Item], buffer_kb: int | None = None) -> Sequence[Item]:
        """The items with their vertex buffers and atlas pages worked out afresh."""
        return items

    def place(self, item: Item) -> Item:
        """A changed item on its most likely atlas page, with every other item left where it is."""
        return item


class Batch(NamedTuple):
    calls: int
    reason: str
    items: list[Item]


def batches(items: Sequence[Item], batcher: Batcher) -> list[Batch]:
    """Every batch in draw order, those that no camera sees included."""
    groups: list[list[Item]] = []
    pools: dict[Hashable, tuple[list[Item], int]] = {}
    last_key: Hashable = None
    for item in items:
        key = batcher.key(item)
        if key is None:
            groups.append([item])
        elif item.ordered:
            if key != last_key:
                groups.append([])
            groups[-1].append(item)
        else:
            group, load = pools.get(key) or ([], FULL_LOAD)
            load += FULL_LOAD // batcher.capacity(item)
            if load > FULL_LOAD:
                group, load = [], load - FULL_LOAD
                groups.append(group)
            group.append(item)
            pools[key] = group, load
        last_key = key if item.ordered else None
    return _with_reasons(groups, batcher)


def _with_reasons(groups: list[list[Item]], batcher: Batcher) -> list[Batch]:
    found = []
    last_of_stage: dict[str, Item] = {}
    for group in groups:
        head = group[0]
        previous = last_of_stage.get(head.stage)
        reason = batcher.reason(previous, head) if previous else head.solo or "first"
        found.append(Batch(head.calls, reason, group))
        last_of_stage[head.stage] = group[-1]
    return found


def count(found: Sequence[Batch]) -> dict[str, int]:
    """The `draw_calls` of a report."""
    calls = dict.fromkeys(STAGES, 0)
    for batch in found:
        calls[batch.items[0].stage] += batch.calls
    return {"total": sum(calls.values()), **calls}
