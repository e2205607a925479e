"""Follows each script's `Instantiate` through its saved fields to a prefab and a parent."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from dclint.engines.unity.assets.index import Index
from dclint.engines.unity.root import DOCUMENTS
from dclint.engines.unity.scene.document import Ref
from dclint.engines.unity.scene.hierarchy import Hierarchy
from dclint.engines.unity.scene.objects import Component, GameObject, node_of
from dclint.engines.unity.scene.sources import Sources
from dclint.engines.unity.sightings.spawns import Spawn, Spawns
from dclint.engines.unity.sightings.views import component_of, content_of, count_in_view, is_list
from dclint.engines.unity.ugui.components import GRAPHICS, SELECTABLES
from dclint.model.screen import Part, Sighting
from dclint.model.screens.lists import shown_for
from dclint.model.text import WRONG_SHAPE, InputError, Text

_LOADED = re.compile(r'Resources\.Load(?:<[\w.]+>)?\(\s*"([^"]+)"')
_MEMBER = re.compile(r'Find\(\s*"(?P<path>[^"]*)"\s*\)|GetComponent<\w+>\(\)|\[[^\]]*\]|\s+as\s+\w+|(?P<name>\w+)')
_SAME_OBJECT = ("transform", "gameObject", "rectTransform", "this")


class Search:
    def __init__(self, index: Index, sources: Sources) -> None:
        self._index = index
        self._sources = sources
        self._spawns: dict[str, list[Spawn]] = {}  # by script file

    def sightings(self) -> list[Sighting]:
        found: list[Sighting] = []
        for path in sorted(self._index.tree.ending_in(DOCUMENTS)):
            if path.startswith("Assets/"):
                with suppress(InputError, *WRONG_SHAPE):  # `check` reports a file that cannot be read
                    found += self._in_file(path)
        return found

    def _in_file(self, path: str) -> Iterator[Sighting]:
        for node in Hierarchy(self._sources, path).nodes():
            for script in node.components:
                # A nested prefab's script is looked at in that prefab, unless its fields are overridden.
                if script.kind == "MonoBehaviour" and (script.file == path or script.overrides):
                    yield from self._of_script(path, script)

    def _of_script(self, path: str, script: Component) -> Iterator[Sighting]:
        reference = script.fields.get("m_Script")
        file = self._index.path(reference) if isinstance(reference, Ref) else None
        if file is None or not file.lower().endswith(".cs"):
            return
        if file not in self._spawns:
            self._spawns[file] = []
            with suppress(InputError):  # comments are often in a local code page
                self._spawns[file] = Spawns(self._index.tree.read(file).decode("utf-8-sig", "replace")).all()
        for spawn in self._spawns[file]:
            with suppress(InputError):
                if sighting := self._sighting(
                    path, script, spawn, Text("init.instantiates", script=file, line=spawn.line)
                ):
                    yield sighting

    def _sighting(self, path: str, script: Component, spawn: Spawn, evidence: Text) -> Sighting | None:
        parent, prefab = _node_at(script, spawn.parent), self._prefab(script, spawn.original)
        if parent is None or prefab == path:
            return None
        item = Hierarchy(self._sources, prefab).root if prefab else _node_at(script, spawn.original)
        if item is None or item in parent.lineage() or not _holds(item, GRAPHICS):
            return None
        fills_list = spawn.repeats or is_list(parent)
        if not fills_list and not (prefab and _holds(item, SELECTABLES)):
            return None  # an effect or a single piece, which makes no screen
        copies = count_in_view(item, parent) if fills_list else 1
        part = Part(prefab or "", parent.path, copies, template=None if prefab else item.path)
        return Sighting(path, part, fills_list, evidence, shown_for(parent))

    def _prefab(self, script: Component, expression: str) -> str | None:
        if loaded := _LOADED.search(expression):
            ending = f"/Resources/{loaded[1]}.prefab"
            return next((path for path in sorted(self._index.tree.listing) if path.endswith(ending)), None)
        value = _saved(script, re.split(r"\W", expression)[0])
        if isinstance(value, dict) and value.get("m_AssetGUID"):  # an Addressables reference
            value = Ref(0, value["m_AssetGUID"])
        path = self._index.path(value) if isinstance(value, Ref) and value.guid else None
        return path if path and path.lower().endswith(".prefab") else None


def _saved(script: Component, field: str) -> Any:
    """The first, when the field is a list."""
    value = script.fields.get(field) or script.fields.get(f"<{field}>k__BackingField")
    return next(iter(value), None) if isinstance(value, list) else value


def _node_at(script: Component, expression: str) -> GameObject | None:
    """Follows a chain such as `scroll.content` or `transform.Find("List")`."""
    found: GameObject | Component | None = script
    for member in _MEMBER.finditer(expression):
        node, name = node_of(found), member["name"]
        if node is None:
            return None
        if member["path"]:
            found = next((inner for inner in node.subtree() if inner.path == f"{node.path}/{member['path']}"), None)
        elif name == "content" and content_of(node) and found is not script:
            found = content_of(node)
        elif name and name not in _SAME_OBJECT:
            found = found.follow(_saved(found, name)) if isinstance(found, Component) else None
    return node_of(found)


def _holds(root: GameObject, classes: tuple[str, ...]) -> bool:
    return any(component_of(node, *classes) for node in root.subtree())
