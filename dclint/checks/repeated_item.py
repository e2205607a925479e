"""A prefab whose copies do not batch with each other."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.checks.shared.moves import move
from dclint.model.item import MASK, Item
from dclint.model.node import Node
from dclint.model.recount import Recount
from dclint.model.remedy import Move, Remedy
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    lists: dict[tuple[Node | None, str], list[Node]] = {}
    for root, prefab in inspection.frame.copies:
        lists.setdefault((root.parent, prefab), []).append(root)
    for (_, prefab), roots in lists.items():
        if len(roots) > 1:
            yield from _present(inspection, prefab, [root for root in roots if root in inspection.extents])
    if inspection.settings.copies > 1:
        yield from _declared(inspection)


def _present(inspection: Inspection, prefab: str, roots: list[Node]) -> Iterator[Suggestion]:
    extents = [inspection.extents[root] for root in roots]
    copies = [_units(inspection.items[extent.start : extent.stop]) for extent in extents]
    # Sorting2D or a nested canvas has already taken the copies apart if they share positions.
    apart = any(earlier.stop > later.start for earlier, later in pairwise(extents))
    if len(copies) < 2 or apart or len({item.scope for copy in copies for item in copy}) > 1:
        return
    steps = _level_by_level(copies)
    if (saving := inspection.recount.price(steps).saving) > 0:
        each = round(saving / (len(roots) - 1))
        message = Text("repeated-item.copies", prefab=prefab, copies=len(roots), each=max(1, each))
        items = [item for copy in copies for item in copy]
        yield Suggestion(roots[0], message, [Remedy(steps, _advice(items))], roots[1:], items)


def _declared(inspection: Inspection) -> Iterator[Suggestion]:
    """Judges the prefab beside one copy of itself, and multiplies."""
    frame, copies = inspection.frame, inspection.settings.copies
    first = [item for item in frame.items if item.ordered]
    if not first or len({item.scope for item in _units(first)}) > 1:
        return
    # A Label's own texture is its copy's too, so the twin must not merge with it.
    second = [
        item._replace(id=item.id + len(frame.items), solo="label" if item.label and not item.page else item.solo)
        for item in first
    ]
    steps = _level_by_level([_units(first), _units(second)])
    each = Recount([*first, *second], frame.batcher).price(steps).saving
    message = Text("repeated-item.copies", prefab=frame.path, copies=copies, each=each)
    yield Suggestion(frame.root, message, [Remedy([], _advice(first))], (), first, cost=each * (copies - 1))


def _advice(items: list[Item]) -> Text:
    """Sorting2D sorts nothing past a Mask."""
    return Text("repeated-item.containers" if any(item.kind == MASK for item in items) else "repeated-item.levels")


def _units(items: Sequence[Item]) -> list[Item]:
    """The items, without those that a Mask among them encloses."""
    units, position = [], 0
    while position < len(items):
        units.append(items[position])
        position += 1 + items[position].span
    return units


def _level_by_level(copies: list[list[Item]]) -> list[Move]:
    """Each node of the prefab is drawn for all copies before its next node is drawn for any."""
    levels: dict[Hashable, list[Item]] = {}
    for copy in copies:
        seen: Counter[Hashable] = Counter()
        for item in copy:
            origin = item.node.file, item.node.entry
            seen[origin] += 1
            levels.setdefault((origin, seen[origin]), []).append(item)
    return [move(rest, first, True) for first, *rest in levels.values() if rest]
