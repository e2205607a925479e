"""The answers for one drawing. An edit of a prefab reaches every file that uses it, so each of those has its say."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property, partial
from itertools import pairwise
from typing import TypeVar

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.safety.glyph_sheet import GlyphSheets, view_scale
from dclint.engines.cocos.safety.inventory import Inventory
from dclint.engines.cocos.safety.review import Review
from dclint.engines.cocos.safety.saved_texts import Entries, SavedTexts, texts_in
from dclint.engines.cocos.safety.sorting import can_take_sorting
from dclint.engines.cocos.safety.uses import Lists, Uses, constraints_of, joined, what_char_spoils
from dclint.engines.cocos.scene.objects import SceneNode
from dclint.engines.cocos.screens.empty import empty_renderers
from dclint.engines.cocos.users import Users
from dclint.model.node import Node
from dclint.model.origin import origin_of
from dclint.model.precedence import Earlier
from dclint.model.settings import Settings
from dclint.model.sorting_orders import Drawn, choose_orders
from dclint.model.text import InputError

_BITMAP_FONTS = (".fnt", ".labelatlas")
_Fact = TypeVar("_Fact")


class Verdicts:
    def __init__(self, drawing: Drawing, users: Users, settings: Settings) -> None:
        self._drawing = drawing
        self._users = users
        self._settings = settings
        self._inventory = _remembered(users, "inventory", lambda: Inventory(drawing.library, users))
        self.review = Review(drawing, self._inventory)

    def constraints(self, parent: SceneNode) -> Earlier | None:
        origin = origin_of(parent)
        own = constraints_of(self.review.copies[origin], self.review)
        if own is None or not parent.scope.document.data:
            return None
        others = self._elsewhere(origin.file, lambda uses: uses.parents)
        return joined([own, *[parents[origin].earlier for parents in others if origin in parents]])

    def costs_other_copies(self, parent: SceneNode, order: Sequence[int]) -> bool:
        origin = origin_of(parent)
        others = self._elsewhere(origin.file, lambda uses: uses.parents)
        if len(self.review.copies[origin]) > 1:
            others.append(self._own.parents)
        return any(parents[origin].saving(order) < 0 for parents in others if origin in parents)

    def what_char_spoils(self, label: SceneNode) -> str | None:
        origin = origin_of(label)
        if spoiled := what_char_spoils(self.review.copies[origin], self.review):
            return spoiled
        if origin not in self.sheets_for(label).admitted:
            return "sheet"
        others = self._elsewhere(origin.file, lambda uses: uses.spoiled_by_char)
        return next((spoiled[origin] for spoiled in others if origin in spoiled), None)

    def sheets_for(self, label: SceneNode) -> GlyphSheets:
        """A file outside a project has a sheet to itself."""
        if label.file in self._inventory.texts:
            return _remembered(self._users, "sheets", lambda: self._filled(self._inventory.texts))
        entries = label.scope.document.entries
        own = partial(self._filled_from, label.file, entries)
        return _remembered(self._users, ("sheets", label.file), own)

    def _filled_from(self, file: str, entries: list[dict[str, object]]) -> GlyphSheets:
        return self._filled({file: texts_in(Entries.of(entries))})

    def _filled(self, files: Mapping[str, SavedTexts]) -> GlyphSheets:
        drawing = self._drawing

        def is_bitmap_font(uuid: str) -> bool:
            return (drawing.library.index.path(uuid) or "").lower().endswith(_BITMAP_FONTS)

        side = drawing.draw_list.traits.glyph_sheet_side
        sheets = GlyphSheets(self._inventory, side, view_scale(drawing.project), is_bitmap_font)
        sheets.fill(files)
        return sheets

    def sorting_orders(self, mask: SceneNode, keys: Mapping[Node, Hashable]) -> dict[Node, int]:
        sortings = self.review.sortings
        if not mask.children or sortings.list_of.get(mask.children[0]) is not mask:
            return {}
        nodes, earlier = sortings.stretch(mask)
        uses = [self._own.lists]
        for file in sorted({node.file for node in nodes}):
            others = self._elsewhere(file, lambda uses: uses.lists, with_itself=False)
            uses += [lists for lists in others if not any(lists is known for known in uses)]
        drawn = [Drawn(origin_of(node), keys.get(node), self._is_pinned(node, uses)) for node in nodes]
        orders = choose_orders(drawn, earlier)
        for lists in uses:
            if any(orders.get(under, 0) > orders.get(over, 0) for under, over in lists.overlaps):
                return {}
        return {node: orders[origin_of(node)] for node in nodes if origin_of(node) in orders}

    @staticmethod
    def _is_pinned(node: SceneNode, uses: list[Lists]) -> bool:
        return not can_take_sorting(node) or any(origin_of(node) in lists.outside for lists in uses)

    @cached_property
    def _own(self) -> Uses:
        return Uses(lambda: self.review)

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

    def _elsewhere(self, file: str, ask: Callable[[Uses], _Fact], with_itself: bool = True) -> list[_Fact]:
        """The answer of each other file that shows this one. The editor refuses a prefab with an unreadable user."""
        draw_list = self._drawing.draw_list
        paths = self._users.of(file)
        if with_itself and file.lower().endswith(".prefab"):
            paths = [file, *paths]
        answers = []
        for path in paths:
            if path != draw_list.path or draw_list.composition:
                uses = self._uses_in(path)
                try:
                    answers.append(ask(uses))
                except InputError:
                    continue
        return answers

    def _uses_in(self, path: str) -> Uses:
        review = partial(_review_of, path, self._settings, self._inventory)
        return _remembered(self._users, ("uses", path), lambda: Uses(review))


def _review_of(path: str, settings: Settings, inventory: Inventory) -> Review:
    return Review(inventory.users.drawing_of(path, settings), inventory)


def _remembered(users: Users, key: Hashable, make: Callable[[], _Fact]) -> _Fact:
    if key not in users.memo:
        users.memo[key] = make()
    fact: _Fact = users.memo[key]
    return fact
