"""Which file each node of a screen came from."""

from collections.abc import Sequence
from typing import NamedTuple

from dclint.model.node import Node
from dclint.model.screen import Screen


class Added(NamedTuple):
    """What one entry of `add` has put into the tree."""

    file: str
    saved_path: str  # that of the copied node in `file`
    copies: Sequence[Node]  # the root of each


class Composition:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.added: list[Added] = []  # one for each of the screen's parts
        self._parts: dict[Node, int] = {}  # by the root of a copy

    def add_part(self, added: Added) -> None:
        self._parts.update(dict.fromkeys(added.copies, len(self.added)))
        self.added.append(added)

    def root_of(self, node: Node) -> Node | None:
        """The root of the added copy that holds the node. None for a node of the base."""
        return next((ancestor for ancestor in node.lineage() if ancestor in self._parts), None)

    def part_of(self, node: Node) -> int | None:
        """A position in `screen.parts`. None for a node of the base."""
        root = self.root_of(node)
        return self._parts[root] if root else None

    def file_of(self, node: Node) -> str:
        """The base, or the added prefab. `node.written_as` is an entry of this file."""
        part = self.part_of(node)
        return self.screen.base if part is None else self.added[part].file

    def path_in_file(self, node: Node) -> str:
        """The node's path as the editor shows it when `file_of(node)` is open."""
        root = self.root_of(node)
        if root is None:
            return node.path
        return self.added[self._parts[root]].saved_path + node.path.removeprefix(root.path)
