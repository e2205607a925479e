"""A prefab whose copies do not batch with each other."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from dclint.checks.shared.caching import GlyphBudget, as_char
from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.checks.shared.moves import move
from dclint.model.assets import Texture
from dclint.model.batching import Recount
from dclint.model.change import Move, Swap
from dclint.model.item import MASK, Item
from dclint.model.node import Node
from dclint.model.remedy import Remedy, Step
from dclint.model.settings import RESTRUCTURE
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    lists: dict[tuple[Node | None, str], list[Node]] = {}
    for root, prefab in inspection.draw_list.copies:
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
    if best := _best_remedy(copies, inspection.recount):
        saving, remedy = best
        message = Text(
            "repeated-item.copies", prefab=prefab, copies=len(roots), each=max(1, round(saving / (len(roots) - 1)))
        )
        yield Suggestion(roots[0], message, [remedy], roots[1:], [item for copy in copies for item in copy])


def _declared(inspection: Inspection) -> Iterator[Suggestion]:
    """Judges the prefab beside one copy of itself, and multiplies."""
    draw_list, copies = inspection.draw_list, inspection.settings.copies
    first = [item for item in draw_list.items if item.ordered]
    if len({item.scope for item in _units(first)}) != 1:
        return
    second = [
        item._replace(id=item.id + len(draw_list.items), texture=Texture("twin") if item.label else item.texture)
        for item in first
    ]
    if best := _best_remedy([_units(first), _units(second)], draw_list.batcher.recount([*first, *second])):
        each, remedy = best
        message = Text("repeated-item.copies", prefab=draw_list.path, copies=copies, each=each)
        yield Suggestion(
            draw_list.root,
            message,
            [Remedy([step._replace(changes=()) for step in remedy.steps])],
            (),
            first,
            cost=each * (copies - 1),
        )


def _best_remedy(copies: list[list[Item]], recount: Recount) -> tuple[int, Remedy] | None:
    """Level by level, and with the Labels cached if that saves more."""
    items, moves, sheet = [item for copy in copies for item in copy], _level_by_level(copies), GlyphBudget()
    # Sorting2D sorts nothing past a Mask.
    advice = Text("repeated-item.containers" if any(item.kind == MASK for item in items) else "repeated-item.levels")
    levels = Step("move", advice, moves, effort=RESTRUCTURE)
    remedies = [Remedy.of(levels)]
    if cached := [as_char(item) for item in items if sheet.takes(item)]:
        remedies.append(Remedy.of(Step("set", Text("repeated-item.char"), [Swap(cached)]), levels))
    saving, remedy = max(((recount.price(each.changes).saving, each) for each in remedies), key=lambda each: each[0])
    return (saving, remedy) if saving > 0 else None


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
