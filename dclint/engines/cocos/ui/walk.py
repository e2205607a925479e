"""The 2D batcher's walk: each render root depth first, parents before children."""

from collections.abc import Callable
from functools import cache
from itertools import count

from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.ui.sorting import SortKey
from dclint.engines.cocos.ui.submissions import Submissions
from dclint.model.assets import Material
from dclint.model.geometry import EVERYWHERE
from dclint.model.item import MASK, Item
from dclint.model.limits import MAX_DRAW_ITEMS
from dclint.model.node import Node
from dclint.model.text import InputError

# How many times the cameras draw a batch of this layer and material.
Repeats = Callable[[int, Material], int]


class Walk:
    def __init__(self, submissions: Submissions, repeats: Repeats, sort_key: SortKey | None = None) -> None:
        self._submissions = submissions
        self._repeats = cache(repeats)
        self._sort_key = sort_key
        self._scopes = count(1)
        self._scope = 0
        self._clears: list[int] = []  # the position of the stencil clear of each Mask that is open
        self.items: list[Item] = []
        self.load_of: list[int] = []  # by item id
        self.unmasked: list[Node] = []  # children that Sorting2D draws before their Mask

    def render(self, root: SceneNode) -> list[Item]:
        """What one root draws, which is also added to `items`."""
        first = len(self.items)
        self._scope = next(self._scopes)
        by_node, hidden = self._submissions.by_node, self._submissions.hidden
        # Sorting2D sorts the stretch from one edge of a Mask to the next. The Mask's shape begins its stretch.
        stretch: list[Item] = []
        mask: Component | None = None
        pending: list[SceneNode | None] = [root]  # None stands for the way out of a Mask
        while pending:
            node = pending.pop()
            if node is None:
                self._submit(stretch, mask)
                self._close_mask()
                stretch, mask = [], None
            elif node.active and node not in hidden:
                submission = by_node.get(node)
                if submission and submission.mask:
                    self._submit(stretch, mask)
                    stretch, mask = [], submission.mask
                    pending.append(None)
                if submission:
                    stretch += submission.items
                pending += node.children[::-1]
        self._submit(stretch, mask)
        return self.items[first:]

    def _submit(self, stretch: list[Item], mask: Component | None) -> None:
        if len(self.items) + len(stretch) > MAX_DRAW_ITEMS:
            raise InputError("error.too-many-items", limit=MAX_DRAW_ITEMS)
        shape = stretch[0] if mask else None
        for item in sorted(stretch, key=self._sort_key) if self._sort_key else stretch:
            if mask and item is shape:
                self._open_mask(mask, item)
                mask = None
                continue
            if mask:
                self.unmasked.append(item.node)
            self._add(item)

    def _open_mask(self, mask: Component, shape: Item) -> None:
        box = EVERYWHERE if mask.data.get("_inverted") else shape.box
        self._clears.append(len(self.items))
        self._add(Item(shape.id, shape.node, MASK, shape.material, layer=shape.layer, box=box, solo="stencil-clear"))
        self._scope = next(self._scopes)
        self._add(shape._replace(kind=MASK, solo="mask", instance=None))

    def _close_mask(self) -> None:
        position = self._clears.pop()
        clear = self.items[position]
        self.items[position] = clear._replace(span=len(self.items) - position - 1)
        self._scope = clear.scope

    def _add(self, item: Item) -> None:
        self.load_of.append(item.id)
        calls = item.calls * self._repeats(item.layer, item.material)
        self.items.append(item._replace(id=len(self.items), scope=self._scope, calls=calls))
