"""The scripts on one file's nodes, and the nodes that each may touch."""

from __future__ import annotations

from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.scene.objects import Component, Saved, SceneNode
from dclint.model.draw_list import ScriptCopy
from dclint.model.text import InputError

if TYPE_CHECKING:
    from dclint.engines.cocos.scripts.source import Source

_NESTING = 3  # a property may be a list of objects that hold lists


class AttachedScripts:
    def __init__(self, root: SceneNode, library: Library) -> None:
        self._root = root
        self._library = library
        self.all = [each for node in root.walk(hidden_too=True) for each in node.components if each.script]

    def bytes_of(self, script: Component) -> tuple[str, bytes]:
        """The script's path and content, both empty when the project does not hold it."""
        key = ("script", script.script)
        if key not in self._library.memo:
            try:
                path = self._library.index.path(uuid_of_class(script.script or "")) or ""
                self._library.memo[key] = path, self._library.tree.read(path) if path else b""
            except (InputError, ValueError):
                self._library.memo[key] = "", b""
        found: tuple[str, bytes] = self._library.memo[key]
        return found

    def source(self, script: Component) -> Source:
        from dclint.engines.cocos.scripts.source import Source

        key = ("source", script.script)
        if key not in self._library.memo:
            self._library.memo[key] = Source(*self.bytes_of(script))
        found: Source = self._library.memo[key]
        return found

    def material_copies(self) -> Iterator[ScriptCopy]:
        for script in self.all:
            data = self.bytes_of(script)[1]
            if script.enabled and (b".material" in data or b"getMaterialInstance" in data):
                from dclint.engines.cocos.scripts.material_reads import copies_made_by

                yield from copies_made_by(script, self.source(script))

    def reaches(self, node: SceneNode) -> bool:
        """Whether a script is on the node, refers to it or looks it up, and so may change it."""
        return node in self._within_reach

    @cached_property
    def _within_reach(self) -> set[SceneNode]:
        reached: set[SceneNode] = set()
        names: set[str] = set()
        for script in self.all:
            starts = [script.node, *referenced(script)]
            reached.update(starts)
            if self.bytes_of(script)[1]:
                source = self.source(script)
                names |= source.strings
                if "InChildren" in source.code or ".children" in source.code:
                    reached.update(node for start in starts for node in start.walk(hidden_too=True))
        return reached | {node for node in self._root.walk(hidden_too=True) if node.name in names} if names else reached


def referenced(script: Component) -> list[SceneNode]:
    """The nodes that the script's properties point at, directly or through a component."""
    return [node for field in script.data if field[:2] != "__" and field != "node" for node in nodes_in(script, field)]


def nodes_in(owner: Saved, field: str, depth: int = _NESTING) -> Iterator[SceneNode]:
    value: Any = owner.data.get(field)
    for element in owner.each(field) if isinstance(value, list) else [owner.scope.resolve(value)]:
        if isinstance(element, SceneNode | Component):
            yield element.node if isinstance(element, Component) else element
        elif isinstance(element, Saved) and depth and element.data.get("__type__") != "cc.Node":
            for inner in element.data:
                yield from nodes_in(element, inner, depth - 1)


def uuid_of_class(class_id: str) -> str:
    """A script's `__type__` is its uuid: five hex digits, then the other 27 in base64."""
    digits = class_id[:5] + a2b_base64(class_id[5:] + "AA").hex()[:27]
    return "-".join((digits[:8], digits[8:12], digits[12:16], digits[16:20], digits[20:]))


def class_of_uuid(uuid: str) -> str:
    digits = uuid.replace("-", "")
    return digits[:5] + b2a_base64(bytes.fromhex(digits[5:] + "000")).decode()[:18]
