"""Reorders siblings, where neither a player nor a script can tell."""

from collections.abc import Hashable, Sequence

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.safety.containers import fixes_order
from dclint.engines.cocos.safety.siblings import Siblings, saved_children
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.fix.search import Block, best_order
from dclint.fix.workspace import Edits, Workspace
from dclint.model.item import Item
from dclint.model.node import Node, extents_of


def reorder(space: Workspace, drawing: Drawing, items: Sequence[Item], edits: Edits) -> list[Item]:
    """Plans for these items, which may have been changed from the drawing's, and gives them in their new order."""
    order = [item for item in items if item.ordered]
    extents = extents_of([item.node for item in order])
    limits = _Limits(space, drawing)
    # Children first: a subtree's ends are settled before it is placed, and it still lies where `extents` says.
    for parent in reversed(drawing.nodes):
        children = (
            saved_children(parent) if parent.file == drawing.draw_list.path and len(parent.children) > 1 else None
        )
        spans = [extents.get(child) for child in children or ()]
        drawn = [span for span in spans if span]
        if len(drawn) < 2 or fixes_order(parent) or not _side_by_side(drawn):
            continue
        start, stop = drawn[0].start, drawn[-1].stop
        blocks = [_block(drawing, order, span) for span in spans]
        around = (
            _block(drawing, order, range(max(0, start - 1), start)),
            _block(drawing, order, range(len(order))[stop : stop + 1]),
        )
        if not _has_twins([*blocks, *around]) or (earlier := limits.of(parent)) is None:
            continue
        best = best_order(blocks, earlier, *around)
        if best != sorted(best):
            edits.of(parent.file).permute([parent.entry, "_children"], best)
            order[start:stop] = [order[position] for number in best for position in spans[number] or ()]
    return order


def merge_key(drawing: Drawing, item: Item) -> Hashable:
    """Vertex buffers follow the load order, so a new order gets new ones."""
    return drawing.draw_list.batcher.key(item._replace(buffer=0) if item.buffer else item)


def _block(drawing: Drawing, order: list[Item], span: range | None) -> Block | None:
    if not span:
        return None
    first, last = order[span[0]], order[span[-1]]
    return Block(merge_key(drawing, first), merge_key(drawing, last), first.calls)


def _side_by_side(spans: list[range]) -> bool:
    """False under Sorting2D or a nested canvas, where the tree's order is not the draw order."""
    return all(spans[number].stop == span.start for number, span in enumerate(spans[1:]))


def _has_twins(blocks: list[Block | None]) -> bool:
    keys = [key for block in blocks if block for key in {block.first, block.last} if key is not None]
    return len(set(keys)) < len(keys)


class _Limits:
    """A prefab's order must hold in every file that uses it, with that file's overrides, clips and scripts."""

    def __init__(self, space: Workspace, drawing: Drawing) -> None:
        self._space = space
        self._path = drawing.draw_list.path
        self._own = Siblings(drawing)
        self._uses: dict[int, list[tuple[Siblings, SceneNode]]] | None = None

    def of(self, parent: SceneNode) -> list[set[int]] | None:
        earlier = self._own.constraints(parent)
        for siblings, twin in self._uses_of(parent) if earlier else ():
            theirs = siblings.constraints(twin)
            if earlier is None or theirs is None:
                return None
            earlier = [ours | more for ours, more in zip(earlier, theirs, strict=True)]
        return earlier

    def _uses_of(self, parent: Node) -> list[tuple[Siblings, SceneNode]]:
        if self._uses is None:
            self._uses = {}
            for drawing in self._space.drawings_using(self._path):
                siblings = Siblings(drawing)
                for node in drawing.root.walk(hidden_too=True):
                    if node.file == self._path and node.children:
                        self._uses.setdefault(node.entry, []).append((siblings, node))
        return self._uses.get(parent.entry, [])
