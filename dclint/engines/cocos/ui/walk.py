"""The 2D batcher's walk: each render root depth first, parents before children."""

from itertools import count, groupby
from typing import NamedTuple

from dclint.engines.cocos.load.controls import stencil_type
from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.ui.cameras import Camera
from dclint.engines.cocos.ui.painter import Painter
from dclint.engines.cocos.ui.renderers import draw, renderer_of
from dclint.engines.cocos.ui.sorting import SortKey
from dclint.model.geometry import EVERYWHERE
from dclint.model.item import MASK, Item
from dclint.model.limits import MAX_DRAW_ITEMS
from dclint.model.text import InputError


class Submission(NamedTuple):
    """What one node submits."""

    items: list[Item]
    mask: Component | None  # set when the first item is the stencil for the node's children


_NOTHING = Submission([], None)


class Walk:
    def __init__(
        self, nodes: list[SceneNode], painter: Painter, cameras: list[Camera], sort_key: SortKey | None
    ) -> None:
        self._cameras = cameras
        self._sort_key = sort_key
        self._scopes = count(1)
        self._watchers: dict[int, int] = {}
        self._hidden: set[SceneNode] = set()
        self._submissions: dict[SceneNode, Submission] = {}
        self.items: list[Item] = []
        self.load_of: list[int] = []  # by item id
        # Every active renderer loads, in tree order, whether or not a walk reaches it.
        for node in nodes:
            self._load(node, painter)

    def _load(self, node: SceneNode, painter: Painter) -> None:
        renderer, items, mask = renderer_of(node), [], node.typed.get("cc.Mask")
        if renderer:
            items = draw(renderer, painter)
            if (renderer.data.get("_color") or {}).get("a", 255) == 0:
                self._hidden.add(node)
        if not (mask and items and renderer and renderer.type == stencil_type(mask)):
            mask = None
        if rich := node.enabled("cc.RichText"):
            from dclint.engines.cocos.ui.rich_text import draw_rich_text

            items = items + draw_rich_text(rich, painter)
        if (opacity := node.enabled("cc.UIOpacity")) and opacity.data.get("_opacity", 255) <= 0:
            self._hidden.add(node)
        if items:
            self._submissions[node] = Submission(items, mask)

    def render(self, root: SceneNode) -> list[Item]:
        """What one root draws, which is also added to `items`."""
        found: list[Item] = []
        scope = next(self._scopes)
        # A number stands for the way out of the Mask whose stencil clear is at that position.
        pending: list[SceneNode | int] = [root]
        while pending:
            node = pending.pop()
            if isinstance(node, int):
                found[node] = found[node]._replace(span=len(found) - node - 1)
                scope = found[node].scope
            elif node.active and node not in self._hidden:
                items, mask = self._submissions.get(node, _NOTHING)
                if mask:
                    pending.append(len(found))
                    found.append(self._stencil_clear(items[0], mask)._replace(scope=scope))
                    scope = next(self._scopes)
                    items = [items[0]._replace(kind=MASK, solo="mask", instance=None), *items[1:]]
                found += [item._replace(scope=scope) for item in items]
                pending += node.children[::-1]
        return self._submit(self._sorted(found, self._sort_key) if self._sort_key else found)

    def unreached(self, roots: list[SceneNode]) -> bool:
        """Whether any renderer lies outside all of these roots."""
        return bool(self._submissions.keys() - {node for root in roots for node in root.walk()})

    @staticmethod
    def _stencil_clear(shape: Item, mask: Component) -> Item:
        box = EVERYWHERE if mask.data.get("_inverted") else shape.box
        return Item(shape.id, shape.node, MASK, shape.material, layer=shape.layer, box=box, solo="stencil-clear")

    @staticmethod
    def _sorted(items: list[Item], key: SortKey) -> list[Item]:
        """Sorting2D sorts each stretch between the edges of Masks."""
        stretches = groupby(items, lambda item: (item.scope, item.kind == MASK))
        return [item for (_, mask), stretch in stretches for item in (stretch if mask else sorted(stretch, key=key))]

    def _submit(self, items: list[Item]) -> list[Item]:
        first = len(self.items)
        if first + len(items) > MAX_DRAW_ITEMS:
            raise InputError("error.too-many-items", limit=MAX_DRAW_ITEMS)
        for id, item in enumerate(items, first):
            if item.layer not in self._watchers:
                self._watchers[item.layer] = sum(bool(camera.visibility & item.layer) for camera in self._cameras)
            self.load_of.append(item.id)
            self.items.append(item._replace(id=id, calls=item.calls * self._watchers[item.layer]))
        return self.items[first:]
