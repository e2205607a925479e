"""From draw items to batches, by one scan in draw order."""

from collections.abc import Hashable, Sequence

from dclint.model.batching import Batch
from dclint.model.item import Item
from dclint.model.neighbours.recount import NeighbourRecount
from dclint.model.neighbours.rules import FULL_LOAD, MergeRules


class NeighbourBatcher(MergeRules):
    """An engine extends this with its rules."""

    def batches(self, items: Sequence[Item]) -> list[Batch]:
        batches = []
        last_of_stage: dict[str, Item] = {}
        for group in self._groups(items):
            head = group[0]
            if head.stage in last_of_stage:
                reason = self.reason(last_of_stage[head.stage], head)
            else:
                reason = head.solo or "first"
            batches.append(Batch(head.calls, reason, group))
            last_of_stage[head.stage] = group[-1]
        return batches

    def recount(self, items: Sequence[Item]) -> NeighbourRecount:
        return NeighbourRecount(items, self)

    def _groups(self, items: Sequence[Item]) -> list[list[Item]]:
        groups: list[list[Item]] = []
        pools: dict[Hashable, tuple[list[Item], int]] = {}
        last_key: Hashable = None
        for item in items:
            key = self.key(item)
            if key is None:
                groups.append([item])
            elif item.ordered:
                if key != last_key:
                    groups.append([])
                groups[-1].append(item)
            else:
                group, load = pools.get(key) or ([], FULL_LOAD)
                load += FULL_LOAD // self.capacity(item)
                if load > FULL_LOAD:
                    group, load = [], load - FULL_LOAD
                    groups.append(group)
                group.append(item)
                pools[key] = group, load
            last_key = key if item.ordered else None
        return groups
