"""All the safety tests on one tree. Each part is made when it is first asked for."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.safety.footprints import Footprints
from dclint.engines.cocos.safety.inventory import Inventory
from dclint.engines.cocos.safety.labels import Labels
from dclint.engines.cocos.safety.motion import SCROLLERS, Motion
from dclint.engines.cocos.safety.siblings import Siblings
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.engines.cocos.scripts.reach import Reach
from dclint.engines.cocos.scripts.texts import Texts
from dclint.model.order.origin import Origin, origin_of

if TYPE_CHECKING:
    from dclint.engines.cocos.safety.sorting import Sortings

_NOT_ART = ("cc.Layout", "cc.Label", "cc.RichText", *SCROLLERS)


class Review:
    def __init__(self, drawing: Drawing, inventory: Inventory) -> None:
        self.drawing = drawing
        self.nodes = list(drawing.root.walk(hidden_too=True))
        self.motion = Motion(self.nodes, drawing.library)
        self._inventory = inventory

    @cached_property
    def copies(self) -> dict[Origin, list[SceneNode]]:
        """The nodes that each saved node of a prefab has become."""
        copies: dict[Origin, list[SceneNode]] = {}
        for node in self.nodes:
            if not node.scope.document.is_scene:
                copies.setdefault(origin_of(node), []).append(node)
        return copies

    def copies_of(self, node: SceneNode) -> list[SceneNode]:
        is_single = node.scope is self.drawing.root.scope or node.scope.document.is_scene
        return [node] if is_single else self.copies[origin_of(node)]

    @cached_property
    def reach(self) -> Reach:
        drawing = self.drawing
        return Reach(drawing.root, drawing.scripts, self._inventory.scripts_that_copy(drawing.draw_list.path))

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.nodes, self.reach, self.motion, Texts(self.reach, self._inventory.scripts_that_find))

    @cached_property
    def _footprints(self) -> Footprints:
        return Footprints(self.nodes, self.drawing.project.screen, self.reach, self.motion)

    def is_still(self, mask: SceneNode) -> bool:
        """Whether it clips a few Sprites, and neither it nor they ever move."""
        if any(kind in node.typed for node in (mask, mask.parent or mask) for kind in SCROLLERS):
            return False
        nodes = list(mask.walk(hidden_too=True))
        has_more_than_art = any(kind in node.typed for node in nodes for kind in _NOT_ART)
        return not has_more_than_art and not any(map(self._footprints.is_loose, nodes))

    @cached_property
    def siblings(self) -> Siblings:
        return Siblings(self.nodes, self.reach, self._footprints)

    @cached_property
    def sortings(self) -> Sortings:
        from dclint.engines.cocos.safety.sorting import Sortings

        return Sortings(self.nodes, self.drawing.project.screen, self.reach, self.motion, self._footprints)
