"""The 2D batcher's walk: each render root depth first, parents before children."""

from collections.abc import Callable
from itertools import count

from dclint.engines.cocos.scene.objects import SceneNode
from dclint.engines.cocos.ui.sorting import SortKey
from dclint.engines.cocos.ui.submissions import Submission, Submissions
from dclint.model.assets import Material
from dclint.model.geometry import EVERYWHERE
from dclint.model.item import MASK, Item
from dclint.model.limits import MAX_DRAW_ITEMS
from dclint.model.node import Node
from dclint.model.text import InputError

# How many times the cameras draw a batch of this layer and material.
Repeats = Callable[[int, Material], int]


class Walk:
    """A node that encloses its children, as a Mask does, gives them a scope of their own."""

    def __init__(self, submissions: Submissions, repeats: Repeats, sort_key: SortKey | None = None) -> None:
        self._submissions = submissions
        self._repeats = repeats
        self._known_repeats: dict[tuple[int, Material], int] = {}
        self._sort_key = sort_key
        self._scopes = count(1)
        self._scope = 0
        self._open: list[int] = []  # the position of the item that began each scope around the current one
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
        opener: Submission | None = None
        pending: list[SceneNode | None] = [root]  # None stands for the way out of a scope
        while pending:
            node = pending.pop()
            if node is None:
                self._submit(stretch, opener)
                self._close_scope()
                stretch, opener = [], None
            elif node.active and node not in hidden:
                submission = by_node.get(node)
                if submission and submission.encloses:
                    self._submit(stretch, opener)
                    stretch, opener = [], submission
                    pending.append(None)
                if submission:
                    stretch += submission.items
                pending += node.children[::-1]
        self._submit(stretch, opener)
        return self.items[first:]

    def _submit(self, stretch: list[Item], opener: Submission | None) -> None:
        if len(self.items) + len(stretch) > MAX_DRAW_ITEMS:
            raise InputError("error.too-many-items", limit=MAX_DRAW_ITEMS)
        if self._sort_key:
            stretch.sort(key=self._sort_key)
        for item in stretch:
            if opener and item is opener.items[0]:
                self._open_scope(opener, item)
                opener = None
                continue
            if opener:
                self.unmasked.append(item.node)
            self._add(item)

    def _open_scope(self, opener: Submission, item: Item) -> None:
        self._open.append(len(self.items))
        if opener.mask is None:
            self._add(item)
            self._scope = next(self._scopes)
            return
        box = EVERYWHERE if opener.mask.data.get("_inverted") else item.box
        self._add(Item(item.id, item.node, MASK, item.material, layer=item.layer, box=box, solo="stencil-clear"))
        self._scope = next(self._scopes)
        self._add(item._replace(kind=MASK, solo="mask", instance=None))

    def _close_scope(self) -> None:
        position = self._open.pop()
        first = self.items[position]
        self.items[position] = first._replace(span=len(self.items) - position - 1)
        self._scope = first.scope

    def _add(self, item: Item) -> None:
        self.load_of.append(item.id)
        key = item.layer, item.material
        if key not in self._known_repeats:
            self._known_repeats[key] = self._repeats(*key)
        calls = item.calls * self._known_repeats[key]
        self.items.append(item._replace(id=len(self.items), scope=self._scope, calls=calls))
