"""Sets Label cache modes."""

from collections.abc import Sequence
from itertools import pairwise

from dclint.checks.shared.caching import GlyphBudget, as_bitmap, as_char
from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.engines.cocos.ui.label import BITMAP, CACHE_MODES, CHAR
from dclint.fix.reorder import merge_key
from dclint.fix.workspace import Edits, Workspace
from dclint.model.item import Item
from dclint.model.node import Node


class Caching:
    """Supposes that every Label is cached that may be, and then edits only those that gained by it."""

    def __init__(self, space: Workspace, drawing: Drawing, own_only: bool) -> None:
        self._drawing = drawing
        self.modes: dict[int, str] = {}  # by item
        draw_list, sheet = drawing.draw_list, GlyphBudget()
        labels = [item for item in draw_list.items if item.label and not item.page and not item.instance]
        labels = [item for item in labels if item.node.file == draw_list.path or not own_only]
        # One Label of a prefab is many on screen, and the mode must suit the text of them all.
        others = [each for file in sorted({item.node.file for item in labels}) for each in space.drawings_using(file)]
        uses = [item for each in (drawing, *others) for item in each.draw_list.items if item.label]
        no_char = {_origin(item.node) for item in uses if item.label and not item.label.suits_char}
        no_bitmap = {_origin(item.node) for item in uses if item.label and not item.label.suits_bitmap}
        cached = {}
        for item in labels:
            if _origin(item.node) not in no_bitmap and not item.packable:
                self.modes[item.id], cached[item.id] = BITMAP, as_bitmap(item)._replace(page=1)
            elif _origin(item.node) not in no_char and sheet.takes(item):
                self.modes[item.id], cached[item.id] = CHAR, as_char(item)
        self.items = [cached.get(item.id, item) for item in draw_list.items]

    def write(self, order: Sequence[Item], edits: Edits) -> None:
        keys = [merge_key(self._drawing, item) for item in order]
        joins = [
            (one, other)
            for (one, key), (other, next_key) in pairwise(zip(order, keys, strict=True))
            if key and key == next_key
        ]
        gainers = {_origin(item.node): item for pair in joins for item in pair if item.id in self.modes}
        for item in gainers.values():
            assert isinstance(item.node, SceneNode)
            text = item.node.enabled("cc.RichText") or item.node.typed["cc.Label"]
            if text.entry >= 0:
                edits.of(text.scope.document.path).set(
                    [text.entry, "_cacheMode"], CACHE_MODES.index(self.modes[item.id])
                )


def _origin(node: Node) -> tuple[str, int]:
    return node.file, node.entry
