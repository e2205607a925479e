"""Splits that follow each other in one run, as in A B A B A."""

from collections.abc import Iterator
from typing import NamedTuple

from dclint.checks.shared.runs import Split
from dclint.model.geometry import Cover


class Chain(NamedTuple):
    splits: list[Split]
    # Whether all the halves can be drawn at the first one, or at the last, with the same nodes on top.
    can_pull: bool
    can_push: bool

    def part(self, start: int, stop: int) -> "Chain":
        return self._replace(splits=self.splits[start:stop])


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
        if growing.chain.splits and not growing.takes(split):
            yield growing.chain
            growing = _Growing()
        if not growing.chain.splits and not growing.takes(split):
            yield Chain([split], False, False)
            growing = _Growing()
    if growing.chain.splits:
        yield growing.chain


class _Growing:
    """Splits whose halves can all be pulled to the first, or all be pushed to the last, past nothing that overlaps."""

    def __init__(self) -> None:
        self.chain = Chain([], True, True)
        self._members, self._others = Cover(), Cover()

    def takes(self, split: Split) -> bool:
        for item in split.before.items:
            self._members.add(item.box)
        for item in split.between:
            self._others.add(item.box)
        splits, can_pull, can_push = self.chain
        can_pull = can_pull and not any(self._others.touches(item.box) for item in split.after.items)
        can_push = can_push and not any(self._members.touches(item.box) for item in split.between)
        if can_pull or can_push:
            splits.append(split)
            self.chain = Chain(splits, can_pull, can_push)
        return can_pull or can_push
