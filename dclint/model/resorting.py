"""Subtrees that a plugin sorts at run time."""

from collections.abc import Hashable, Sequence
from itertools import groupby

from dclint.model.draw_list import DrawList
from dclint.model.globs import matches
from dclint.model.item import MASK, Item
from dclint.model.node import Node


def resort(draw_list: DrawList, globs: Sequence[str]) -> None:
    """Within each such subtree, and between the edges of its Masks, like is drawn with like."""
    if not globs:
        return
    tops: dict[Node | None, Node | None] = {None: None}

    def top_of(node: Node) -> Node | None:
        unknown = []
        for each in node.lineage():
            if each in tops:
                break
            unknown.append(each)
        for each in reversed(unknown):
            named = (each.parent or draw_list.is_prefab) and any(matches(glob, each.path) for glob in globs)
            tops[each] = tops[each.parent] or (each if named else None)
        return tops[node]

    items: list[Item] = []
    sorted_tops: dict[Node, None] = {}
    stretches = groupby(
        draw_list.items, lambda item: (item.ordered and item.kind != MASK and top_of(item.node), item.scope)
    )
    for (top, _), stretch in stretches:
        groups: dict[Hashable, list[Item]] = {}
        for item in stretch:
            alike = "label" if item.label and not item.page else draw_list.batcher.key(item) or item.id
            groups.setdefault(alike if top else None, []).append(item)
        items += [item for group in groups.values() for item in group]
        sorted_tops |= {top: None} if top else {}
    if sorted_tops:
        draw_list.items = items
        draw_list.assume("finding.resorted", nodes=list(sorted_tops))
