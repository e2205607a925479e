"""Moves that close a split, and how to ask for them in the editor."""

from collections.abc import Iterator, Sequence

from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.checks.shared.runs import Split
from dclint.model.change import Move
from dclint.model.geometry import Cover
from dclint.model.item import Item
from dclint.model.node import Node
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text


def move(items: Sequence[Item], anchor: Item, after: bool) -> Move:
    return Move([item.id for item in items], anchor.id, after)


def moving(change: Move, text: Text) -> Step:
    return Step("move", text, [change])


def advice(inspection: Inspection, items: Sequence[Item], anchor: Item, after: bool) -> Text:
    side = Text("move.after" if after else "move.before")
    if siblings := as_siblings(inspection, items, anchor, after):
        return Text("move.siblings", nodes=siblings[0], side=side, anchor=siblings[1])
    key = "move.reparent" if inspection.has_mask_among([anchor, *items]) else "move.regroup"
    return Text(key, nodes=nodes_of(items), side=side, anchor=anchor.node)


def as_siblings(
    inspection: Inspection, items: Sequence[Item], anchor: Item, after: bool
) -> tuple[list[Node], Node] | None:
    """The nodes to drag in the Hierarchy, and where to, if that alone makes the move."""
    extents, position = inspection.extents, inspection.recount.position
    pivot, at = anchor.node, position[anchor.id]
    while pivot.parent and position[items[0].id] not in extents[pivot.parent]:
        pivot = pivot.parent
    if (extents[pivot][-1] != at + anchor.span) if after else (extents[pivot][0] != at):
        return None
    tops: dict[Node, None] = {}
    for item in items:
        top = next((node for node in item.node.lineage() if node.parent is pivot.parent), None)
        if top is None or top is pivot or not inspection.draw_list.can_reorder(top):
            return None
        tops[top] = None
    whole = sum(len(extents[top]) for top in tops) == sum(1 + item.span for item in items)
    return (list(tops), pivot) if whole else None


def closing(inspection: Inspection, split: Split) -> list[Remedy]:
    """The second half joins the first, or the first joins the second."""
    first, between, second = split.before.items, split.between, split.after.items
    return [
        Remedy.of(
            moving(
                move(second, first[-1], True),
                _easier(inspection, (between, second[-1], True), (second, between[0], False)),
            ),
        ),
        Remedy.of(
            moving(
                move(first, second[0], False),
                _easier(inspection, (between, first[0], False), (first, between[-1], True)),
            )
        ),
    ]


def _easier(inspection: Inspection, *ways: tuple[Sequence[Item], Item, bool]) -> Text:
    """Of two ways to say one exchange: that which needs no new node, then that which moves less."""
    ways = tuple(sorted(ways, key=lambda way: len(way[0])))
    return advice(inspection, *next((way for way in ways if as_siblings(inspection, *way)), ways[0]))


def split_by(inspection: Inspection, culprit: int, key: str, across_overlap: bool = False) -> Iterator[Suggestion]:
    """A suggestion for each split that this kind of thing causes."""
    for split in inspection.splits:
        if split.culprit == culprit:
            yield _suggestion([split], key, closing(inspection, split))._replace(
                across_overlap=across_overlap and len(split.blamed) == len(split.between)
            )


def chains_split_by(inspection: Inspection, culprit: int, key: str) -> Iterator[Suggestion]:
    """Like `split_by`, but A B A B A is one suggestion for as long as its parts can be gathered."""
    open_chains: dict[int, _Chain] = {}
    chains = []
    for split in inspection.splits:
        if split.culprit == culprit:
            chain = open_chains.pop(split.before.items[0].id, None)
            if chain is None or not chain.extend(split):
                chain = _Chain()
                if not chain.extend(split):
                    continue
                chains.append(chain)
            open_chains[split.after.items[0].id] = chain
    for chain in chains:
        splits = chain.splits
        between = [item for split in splits for item in split.between]
        later = [item for split in splits for item in split.after.items]
        earlier = [item for split in splits for item in split.before.items]
        head, tail = splits[0].before.items, splits[-1].after.items
        remedies = [
            Remedy.of(moving(move(later, head[-1], True), advice(inspection, between, tail[-1], True))),
            Remedy.of(moving(move(earlier, tail[0], False), advice(inspection, between, head[0], False))),
        ]
        yield _suggestion(splits, key, remedies if len(splits) > 1 else closing(inspection, splits[0]))


class _Chain:
    def __init__(self) -> None:
        self.splits: list[Split] = []
        self._members, self._others = Cover(), Cover()
        self._can_pull = self._can_push = True

    def extend(self, split: Split) -> bool:
        for item in split.before.items:
            self._members.add(item.box)
        for item in split.between:
            self._others.add(item.box)
        self._can_pull = self._can_pull and not any(self._others.touches(item.box) for item in split.after.items)
        self._can_push = self._can_push and not any(self._members.touches(item.box) for item in split.between)
        if self._can_pull or self._can_push:
            self.splits.append(split)
        return self._can_pull or self._can_push


def _suggestion(splits: list[Split], key: str, remedies: list[Remedy]) -> Suggestion:
    blamed = [item for split in splits for item in split.blamed]
    nodes, first, second = nodes_of(blamed), splits[0].before.items[-1], splits[0].after.items[0]
    message = Text(
        key, nodes=nodes, first=first.node, second=second.node, kind=blamed[0].kind, material=blamed[0].material
    )
    return Suggestion(nodes[0], message, remedies, [first.node, second.node, *nodes[1:]], [first, *blamed, second])
