"""Splits that follow each other in one run, as in A B A B A."""

from collections.abc import Iterator
from typing import NamedTuple

from dclint.checks.shared.runs import Split
from dclint.model.geometry import Cover


class Chain(NamedTuple):
    splits: list[Split]
    can_gather: bool  # False for one split that no move closes without changing which node is on top


def series_of(splits: list[Split], culprit: int) -> list[list[Split]]:
    found: list[list[Split]] = []
    open_series: dict[int, list[Split]] = {}
    for split in splits:
        if split.culprit == culprit:
            series = open_series.pop(split.before.head.id, [])
            if not series:
                found.append(series)
            series.append(split)
            open_series[split.after.head.id] = series
    return found


def chains_of(series: list[Split]) -> Iterator[Chain]:
    growing = _Growing()
    for split in series:
        if growing.splits and not growing.takes(split):
            yield Chain(growing.splits, True)
            growing = _Growing()
        if not growing.splits and not growing.takes(split):
            yield Chain([split], False)
            growing = _Growing()
    if growing.splits:
        yield Chain(growing.splits, True)


class _Growing:
    """Splits whose halves can all be pulled to the first, or all be pushed to the last, past nothing that overlaps."""

    def __init__(self) -> None:
        self.splits: list[Split] = []
        self._members, self._others = Cover(), Cover()
        self._can_pull = self._can_push = True

    def takes(self, split: Split) -> bool:
        for item in split.before.items:
            self._members.add(item.box)
        for item in split.between:
            self._others.add(item.box)
        self._can_pull = self._can_pull and not any(self._others.touches(item.box) for item in split.after.items)
        self._can_push = self._can_push and not any(self._members.touches(item.box) for item in split.between)
        if self._can_pull or self._can_push:
            self.splits.append(split)
        return self._can_pull or self._can_push
