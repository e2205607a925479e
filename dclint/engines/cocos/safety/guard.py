"""The one safety test of `check` and `fix`. Nothing is loaded or worked out until a finding asks."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.safety.containers import fixes_order
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.engines.cocos.users import Users
from dclint.model.node import Node
from dclint.model.order.origin import Origin, origin_of
from dclint.model.ordering import SiblingOrder
from dclint.model.safety import Safety
from dclint.model.settings import RESTRUCTURE, Settings
from dclint.model.text import WRONG_SHAPE, Text

if TYPE_CHECKING:
    from dclint.engines.cocos.safety.verdicts import Verdicts
    from dclint.model.order.precedence import Earlier

_SORTING_2D_FROM = (3, 8, 7)  # the first Creator that has the component


class CocosSafety(Safety):
    """A hidden node, which the count never reads, may hold a value of the wrong type. Then nothing is safe."""

    move_effort = RESTRUCTURE

    def __init__(self, drawing: Drawing, users: Users, settings: Settings) -> None:
        self._drawing = drawing
        self._users = users
        self._settings = settings
        project = drawing.project
        self.can_sort = project.has_sorting_2d and (project.version or _SORTING_2D_FROM) >= _SORTING_2D_FROM
        self._constraints: dict[Origin, Earlier | None] = {}
        self._orders: dict[Node, SiblingOrder] = {}
        self._spoiled: dict[Origin, str | None] = {}

    @cached_property
    def verdicts(self) -> Verdicts:
        from dclint.engines.cocos.safety.verdicts import Verdicts

        return Verdicts(self._drawing, self._users, self._settings)

    def sibling_order(self, parent: Node) -> SiblingOrder | None:
        assert isinstance(parent, SceneNode)
        origin = origin_of(parent)
        if origin not in self._constraints:
            try:
                self._constraints[origin] = self.verdicts.constraints(parent)
            except WRONG_SHAPE:
                self._constraints[origin] = None
        earlier = self._constraints[origin]
        if earlier is None:
            return None
        if parent not in self._orders:
            self._orders[parent] = SiblingOrder(parent.children[: len(earlier)], earlier)
        return self._orders[parent]

    def lays_out_children(self, parent: Node) -> bool:
        assert isinstance(parent, SceneNode)
        return fixes_order(parent)

    def clips_still_art(self, mask: Node) -> bool:
        assert isinstance(mask, SceneNode)
        try:
            return self.verdicts.review.is_still(mask)
        except WRONG_SHAPE:
            return False

    def sorting_orders(self, mask: Node, keys: Mapping[Node, Hashable]) -> Mapping[Node, int]:
        assert isinstance(mask, SceneNode)
        try:
            return self.verdicts.sorting_orders(mask, keys) if self.can_sort else {}
        except WRONG_SHAPE:
            return {}

    def objection_to_char(self, label: Node) -> Text | None:
        assert isinstance(label, SceneNode)
        origin = origin_of(label)
        if origin not in self._spoiled:
            try:
                self._spoiled[origin] = self.verdicts.what_char_spoils(label)
            except WRONG_SHAPE:
                self._spoiled[origin] = "unreadable"
        spoiled = self._spoiled[origin]
        return Text(f"cocos.no-char-{spoiled}", node=label) if spoiled else None

    def suits_bitmap(self, label: Node) -> bool:
        """Scripts may open a prefab again and again, and each copy takes new room."""
        assert isinstance(label, SceneNode)
        try:
            return label.scope.document.is_scene and self.verdicts.review.labels.stays_as_loaded(label)
        except WRONG_SHAPE:
            return False

    def follows_empty_sprite(self, node: Node) -> bool:
        try:
            return node in self.verdicts.after_empty_sprites
        except WRONG_SHAPE:
            return True


def safety_of(drawing: Drawing) -> CocosSafety:
    safety = drawing.draw_list.safety
    assert isinstance(safety, CocosSafety)
    return safety
