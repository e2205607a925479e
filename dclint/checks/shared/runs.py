"""The draw order as runs of items that batch, and the places where one run is cut in two."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from dclint.model.item import GRAPHICS, MASK, Item

_REACH = 16  # the most runs that may lie between the two halves of a split

# What can cut a run. When several things do, the earliest here is blamed.
BY_MASK, BY_GRAPHICS, BY_RENDERER, BY_INSTANCE, BY_LABEL, BY_MATERIAL, BY_LAYER, BY_TEXTURE = range(8)
_BY_KIND = {MASK: BY_MASK, GRAPHICS: BY_GRAPHICS}


class Run(NamedTuple):
    key: Hashable
    items: list[Item]  # a Mask is one item here, and stands for all that it encloses

    @property
    def head(self) -> Item:
        return self.items[0]

    @property
    def tail(self) -> Item:
        return self.items[-1]


class Split(NamedTuple):
    before: Run
    between: list[Item]
    after: Run
    culprit: int
    blamed: list[Item]  # those of `between` that are of the culprit's kind


def stretches_of(items: Sequence[Item], keys: Sequence[Hashable]) -> list[list[Run]]:
    """The runs of each scope."""
    scopes: dict[int, list[Run]] = {}
    for item, key in zip(items, keys, strict=True):
        if item.ordered:
            runs = scopes.setdefault(item.scope, [])
            if key is not None and runs and runs[-1].key == key:
                runs[-1].items.append(item)
            else:
                runs.append(Run(key, [item]))
    return list(scopes.values())


def splits_of(runs: list[Run]) -> Iterator[Split]:
    latest: dict[Hashable, int] = {}
    for number, run in enumerate(runs):
        if run.key is None:
            continue
        previous, latest[run.key] = latest.get(run.key), number
        if previous is not None and number - previous <= _REACH + 1 and run.head.calls:
            yield _split(runs[previous], runs[previous + 1 : number], run)


def _split(before: Run, others: list[Run], after: Run) -> Split:
    kinds = [_culprit(other.head, after.head) for other in others]
    culprit = min(kinds)
    blamed = [other for other, kind in zip(others, kinds, strict=True) if kind == culprit]
    return Split(before, items_of(others), after, culprit, items_of(blamed))


def items_of(runs: Sequence[Run]) -> list[Item]:
    return [item for run in runs for item in run.items]


def _culprit(other: Item, victim: Item) -> int:
    if other.solo:
        return _BY_KIND.get(other.kind, BY_RENDERER)
    if other.instance:
        return BY_INSTANCE
    if other.label and not other.page:
        return BY_LABEL
    if other.material is not victim.material and not other.part:
        if not other.vertices:
            return BY_RENDERER  # a skeleton with Enable Batch, which fills a buffer of its own
        if other.material.custom or victim.material.custom:
            return BY_MATERIAL
    return BY_LAYER if other.layer != victim.layer else BY_TEXTURE


def outermost(items: Sequence[Item]) -> list[Item]:
    """The items, without those that a Mask among them encloses."""
    found, position = [], 0
    while position < len(items):
        found.append(items[position])
        position += 1 + items[position].span
    return found
