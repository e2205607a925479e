"""The orders that a node's children may take without anyone noticing."""

import re
from collections.abc import Iterator
from functools import cached_property

from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.safety.containers import fixes_order
from dclint.engines.cocos.safety.footprints import Footprints, footprints_of
from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.scene.transform import world_matrix
from dclint.engines.cocos.scripts.attached import referenced
from dclint.model.precedence import precedence

_READS_BY_POSITION = re.compile(r"\.children\b(?!\s*\.\s*length)|InChildren\b|\binsertChild\b")
_KNOWS_ITS_PLACE = re.compile(r"[sS]iblingIndex\b")
_COLLAPSED = 1e-6


class Siblings:
    def __init__(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self._constraints: dict[SceneNode, list[set[int]] | None] = {}

    @cached_property
    def _footprints(self) -> Footprints | None:
        return footprints_of(self._drawing)

    def constraints(self, parent: SceneNode) -> list[set[int]] | None:
        """For each saved child, the ones that must stay before it. None when the order has to stay as it is."""
        if parent not in self._constraints:
            self._constraints[parent] = self._work_out(parent)
        return self._constraints[parent]

    def _work_out(self, parent: SceneNode) -> list[set[int]] | None:
        children = saved_children(parent)
        if children is None or fixes_order(parent) or parent in self._scripted:
            return None
        footprints = self._footprints
        if footprints is None:
            return None
        a, b, _, _, c, d = world_matrix(parent)[:6]
        if abs(a * d - b * c) < _COLLAPSED:  # as in a pop-up saved at scale 0, where no boxes overlap
            return None
        earlier: list[set[int]] = [set() for _ in children]
        for touch in (False, True):
            precedence(
                ((n, each) for n, child in enumerate(children) for each in footprints.under(child, touch)), earlier
            )
        latest: dict[str, int] = {}
        for number, child in enumerate(children):
            # Cameras of one priority draw in tree order, and a look-up by name finds the first.
            group = "/camera" if "cc.Camera" in child.typed else child.name
            if group in latest and (group == "/camera" or group in self._names):
                earlier[number].add(latest[group])
            latest[group] = number
            if child in footprints.loose:
                earlier[number].update(range(latest.get("/loose", 0), number))
                latest["/loose"] = number
            elif "/loose" in latest:
                earlier[number].add(latest["/loose"])
        return earlier

    @cached_property
    def _names(self) -> set[str]:
        scripts = self._drawing.scripts
        return {name for script in scripts.all for name in scripts.source(script).strings}

    @cached_property
    def _scripted(self) -> set[SceneNode]:
        """The nodes whose children a script may tell apart by their order."""
        return {node for script in self._drawing.scripts.all for node in self._ordered_by(script)}

    def _ordered_by(self, script: Component) -> Iterator[SceneNode]:
        source, starts = self._drawing.scripts.source(script), [script.node, *referenced(script)]
        if not source.path:  # it cannot be read, so it may do either
            yield from starts
        if _READS_BY_POSITION.search(source.code):
            top = [script.node.parent] if script.node.parent and ".parent" in source.code else []
            named = (
                [node for node in self._drawing.root.walk(True) if node.name in source.strings]
                if "find(" in source.code
                else []
            )
            yield from (node for start in (*starts, *top, *named) for node in start.walk(hidden_too=True))
        if _KNOWS_ITS_PLACE.search(source.code):
            yield from (start.parent for start in starts if start.parent)


def saved_children(parent: SceneNode) -> list[SceneNode] | None:
    """The nodes of the parent's `_children`, if loading has left them in that order."""
    saved = parent.scope.document.entries[parent.entry].get("_children") or ()
    children = parent.children[: len(saved)]
    intact = len(children) == len(saved) and all(
        parent.scope.resolve(reference) is child for reference, child in zip(saved, children, strict=True)
    )
    return children if intact else None
