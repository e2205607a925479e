"""The answers for one drawing. An edit of a prefab reaches every file that uses it, so each of those has its say."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.safety import uses
from dclint.engines.cocos.safety.admission import Admission, admission_of
from dclint.engines.cocos.safety.other_files import OtherFiles, Question
from dclint.engines.cocos.safety.review import Review
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.engines.cocos.screens.empty import empty_renderers
from dclint.engines.cocos.users import Users
from dclint.model.node import Node
from dclint.model.order.origin import Origin, origin_of
from dclint.model.order.precedence import Earlier
from dclint.model.settings import Settings


class Verdicts:
    def __init__(self, drawing: Drawing, users: Users, settings: Settings) -> None:
        if OtherFiles not in users.memo:
            users.memo[OtherFiles] = OtherFiles(drawing, users, settings)
        self._drawing = drawing
        self._users = users
        self._others: OtherFiles = users.memo[OtherFiles]
        self.review = Review(drawing, self._others.inventory)

    def constraints(self, parent: SceneNode) -> Earlier | None:
        own = uses.constraints_of(self.review.copies_of(parent), self.review)
        if own is None or not parent.scope.document.data:
            return None
        return uses.joined([own, *[other["earlier"] for other in self._elsewhere(uses.parents, parent)]])

    def costs_other_copies(self, parent: SceneNode, order: Sequence[int]) -> bool:
        return any(uses.saving(other["rows"], order) < 0 for other in self._elsewhere(uses.parents, parent))

    def what_char_spoils(self, label: SceneNode) -> str | None:
        if spoiled := uses.what_char_spoils(self.review.copies_of(label), self.review):
            return spoiled
        if origin_of(label) not in self.admission_for(label).admitted:
            return "sheet"
        return next(iter(self._elsewhere(uses.spoiled_by_char, label)), None)

    def admission_for(self, label: SceneNode) -> Admission:
        """A file outside a project has a glyph sheet to itself."""
        outside = None if label.file in self._others.inventory.files else label.scope.document
        key = Admission, outside.path if outside else None
        if key not in self._users.memo:
            self._users.memo[key] = admission_of(self._drawing, self._others, outside)
        admission: Admission = self._users.memo[key]
        return admission

    def _elsewhere(self, question: Question, node: SceneNode) -> list[Any]:
        if node.scope.document.is_scene:
            return []
        answers = self._others.prefab_says(question, node.file, self.review)
        answers = answers + self._others.users_say(question, node.file, self.review)
        return [answer[str(node.entry)] for answer in answers if str(node.entry) in answer]

    def sorting_orders(self, mask: SceneNode, keys: Mapping[Node, Hashable]) -> dict[Node, int]:
        from dclint.engines.cocos.safety.sorting import can_take_sorting
        from dclint.model.order.sorting_orders import Drawn, choose_orders

        sortings = self.review.sortings
        if not mask.children or sortings.list_of.get(mask.children[0]) is not mask:
            return {}
        nodes, earlier = sortings.stretch(mask)
        outside, overlaps = self._lists_elsewhere({node.file for node in nodes})
        drawn = [
            Drawn(origin_of(node), keys.get(node), origin_of(node) in outside or not can_take_sorting(node))
            for node in nodes
        ]
        orders = choose_orders(drawn, earlier)
        if any(orders.get(under, 0) > orders.get(over, 0) for under, over in overlaps):
            return {}
        return {node: orders[origin_of(node)] for node in nodes if origin_of(node) in orders}

    def _lists_elsewhere(self, files: set[str]) -> tuple[set[Origin], list[tuple[Origin, Origin]]]:
        """The nodes of these files that are also shown outside a list, and what overlaps in all the lists."""
        outside = set(self.review.sortings.outside_lists)
        overlaps: list[tuple[Origin, Origin]] = list(self.review.sortings.overlaps)
        for file in files:
            for answer in self._others.users_say(uses.lists, file, self.review):
                outside.update(Origin(file, entry) for entry in answer.get("outside", ()))
                overlaps += [(Origin(*under), Origin(*over)) for under, over in answer.get("overlaps", ())]
        return outside, overlaps

    @cached_property
    def after_empty_sprites(self) -> set[Node]:
        """The nodes that are drawn right after a Sprite that is saved empty, and that a script reaches."""
        nodes = self._drawing.nodes
        empty = {renderer.node for renderer in empty_renderers(nodes) if renderer.type == "cc.Sprite"}
        if not empty:
            return set()
        filled = empty & self.review.reach.reached
        drawn = {item.node for item in self._drawing.draw_list.items}
        order = [node for node in nodes if node in drawn or node in filled]
        return {node for previous, node in pairwise(order) if previous in filled}
