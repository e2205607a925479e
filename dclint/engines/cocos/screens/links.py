"""What one attached script copies, and under which node: from its source, or else from its saved properties."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.screens.expressions import Expressions, Original
from dclint.engines.cocos.screens.prefabs import Prefabs
from dclint.engines.cocos.screens.spawns import Spawn, Spawns
from dclint.engines.cocos.screens.views import content_of, is_list, scrolled_contents
from dclint.engines.cocos.scripts.properties import nodes_in
from dclint.engines.cocos.scripts.trace import CHAIN
from dclint.formats.braces import Span
from dclint.model.text import Text

_COUNTED_LOOP = (
    r"for\s*\([^;=]*=\s*(?P<first>\d+)\s*;[^;<]*<(?P<inclusive>=?)\s*(?:(?P<number>\d+)|this\.(?P<field>\w+))\s*;"
)
_CLEARS = rf"(?<![\w$.])({CHAIN})[!?]*\.(?:removeAllChildren|destroyAllChildren)\("
_ITEM_NAME = r"(?i)item|cell|row|slot|entry|card|tmp|templ"
_TEMPLATE_NAME = r"(?i)tmp|temp(?!e)|prefab"


class Link(NamedTuple):
    original: Original
    parent: SceneNode
    evidence: Text
    repeats: bool
    times: int | None = None  # when the loop's bounds are written out
    clears: bool = False  # whether the script removes the saved children
    script: str = ""  # the file that shows it


class Links:
    def __init__(self, script: Component, files: Sequence[Spawns], prefabs: Prefabs) -> None:
        """`files` are the script's own and those of its base classes."""
        self._script = script
        self._files = [Expressions(script, file, prefabs) for file in files]
        self._prefabs = prefabs

    def all(self) -> list[Link]:
        links = [link for code in self._files for spawn in code.file.all for link in self._of_spawn(spawn, code)]
        return links + list(self._of_properties(links))

    def _of_spawn(self, spawn: Spawn, code: Expressions) -> Iterator[Link]:
        original = code.original_of(spawn)
        if original is None:
            return
        # A helper may take the parent as an argument.
        expressions = spawn.parents or spawn.arguments[1:]
        source = code.file.source
        line, _ = source.line_and_column(spawn.offset)
        evidence = Text("init.instantiates", script=source.path, line=line)
        parents = [node for span in expressions for node in code.nodes(span)]
        for parent in dict.fromkeys(parents or self._likely_parents(original, spawn, code)):
            repeats, times = bool(spawn.loops), self._times(spawn)
            yield Link(original, parent, evidence, repeats, times, self._clears(parent), source.path)

    def _likely_parents(self, original: Original, spawn: Spawn, code: Expressions) -> list[SceneNode]:
        """The one list of the component that gets the copy, or the list in which its template is saved."""
        for span in spawn.delegates:
            for node in code.nodes(span):
                contents = scrolled_contents(node)
                if len(contents) == 1 and node is not self._script.node:
                    return contents
        if isinstance(original, SceneNode) and original.parent and spawn.loops:
            is_at_home = is_list(original.parent) or len(original.parent.children) == 1
            return [original.parent] if is_at_home else []
        return []

    def _times(self, spawn: Spawn) -> int | None:
        counts = []
        for header in spawn.loops:
            loop = re.match(_COUNTED_LOOP, header)
            if loop is None:
                return None
            end = int(loop["number"]) if loop["number"] else self._script.data.get(loop["field"])
            if type(end) is not int:
                return None
            counts.append(end - int(loop["first"]) + len(loop["inclusive"]))
        return prod(counts) if counts and min(counts) > 0 else None

    def _clears(self, parent: SceneNode) -> bool:
        for code in self._files:
            for call in re.finditer(_CLEARS, code.file.source.code):
                if parent in code.nodes(Span(*call.span(1))):
                    return True
        return False

    def _of_properties(self, known: list[Link]) -> Iterator[Link]:
        """A list component, or a script that hands its item to one, holds just one item and one list."""
        used = {link.original for link in known} | {link.parent for link in known}
        fields = [field for field in self._script.data if field != "node" and not field.startswith("__")]
        items = {field: item for field in fields if (item := self._item_in(field)) and item not in used}
        nodes = [self._script.node, *(node for field in fields for node in nodes_in(self._script, field))]
        contents = {content for node in nodes if (content := content_of(node)) and content not in used}
        if len(set(items.values())) == len(contents) == 1:
            field, content = next(iter(items)), contents.pop()
            evidence = Text("init.links", node=self._script.node.path, field=field)
            yield Link(items[field], content, evidence, repeats=True, clears=self._clears(content))

    def _item_in(self, field: str) -> Original | None:
        if prefab := self._prefabs.in_property(self._script, field):
            is_named_like_one = re.search(_ITEM_NAME, f"{field} {posixpath.basename(prefab)}")
            return prefab if is_named_like_one and self._may_use(field) else None
        nodes = nodes_in(self._script, field) if re.search(_TEMPLATE_NAME, field) else []
        return nodes[0] if nodes else None

    def _may_use(self, field: str) -> bool:
        """A file keeps the value of a property that its script has since dropped."""
        return not self._files or any(field.lstrip("_") in code.file.source.code for code in self._files)
