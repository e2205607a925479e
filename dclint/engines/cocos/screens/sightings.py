"""Looks through a project for the lists that scripts fill, and the panels that they open."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from dclint.engines.cocos.load.arrange import arrange
from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.screens.links import Link, Links, Original
from dclint.engines.cocos.screens.prefabs import Prefabs
from dclint.engines.cocos.screens.spawns import Spawns, with_plain_this
from dclint.engines.cocos.screens.views import count_in_view, is_list
from dclint.engines.cocos.scripts.attached import scripts_of
from dclint.model.lists import shown_for
from dclint.model.screen import Part, Sighting
from dclint.model.settings import Settings
from dclint.model.text import WRONG_SHAPE, InputError

if TYPE_CHECKING:
    from dclint.engines.cocos.project import CocosProject

_UI_RENDERERS = ("cc.Sprite", "cc.Label", "cc.RichText", "cc.Graphics", "sp.Skeleton", "dragonBones.ArmatureDisplay")
_CONTROLS = ("cc.Button", "cc.ScrollView", "cc.PageView", "cc.Toggle", "cc.EditBox", "cc.BlockInputEvents")


def sightings(project: CocosProject, settings: Settings) -> list[Sighting]:
    search = _Search(project, settings)
    suffixes = (".prefab", *search.library.index.scene_suffixes)
    found: list[Sighting] = []
    for path in sorted(project.tree.listing):
        if path.lower().endswith(suffixes):
            with suppress(InputError, *WRONG_SHAPE):  # `check` reports a file that cannot be read
                found += search.in_file(path)
    return found


class _Search:
    def __init__(self, project: CocosProject, settings: Settings) -> None:
        self._project = project
        self._settings = settings
        self.library = project.library(settings)
        self._prefabs = Prefabs(self.library)
        self._spawns: dict[str, Spawns] = {}  # by script file

    def in_file(self, path: str) -> Iterator[Sighting]:
        nodes = list(self._tree(path).walk(hidden_too=True))
        scripts = [part for node in nodes for part in node.components if part.script and _is_set_up_in(path, part)]
        for script in scripts:
            for link in Links(script, self._files_of(script), self._prefabs).all():
                with suppress(InputError):
                    if sighting := self._sighting(path, link):
                        yield sighting

    def _tree(self, path: str) -> SceneNode:
        root = self._project.expand(self._project.document(path, self._settings), self._settings).root
        root.active = True
        arrange(list(root.walk(hidden_too=True)))
        return root

    def _files_of(self, script: Component) -> list[Spawns]:
        files = [file for file in scripts_of(self.library).of_class(script.script or "").files if file.data]
        for file in files:
            if file.path not in self._spawns:
                self._spawns[file.path] = Spawns(with_plain_this(file.source))
        return [self._spawns[file.path] for file in files]

    def _sighting(self, path: str, link: Link) -> Sighting | None:
        original, parent = link.original, link.parent
        item = self._tree(original) if isinstance(original, str) else original
        types = {kind for node in item.walk(hidden_too=True) for kind in node.typed}
        is_scene = parent.data.get("__type__") == "cc.Scene"
        if is_scene or types.isdisjoint(_UI_RENDERERS) or item in parent.lineage() or original == path:
            return None
        fills_list = link.repeats or is_list(parent)
        if not fills_list and (not isinstance(original, str) or types.isdisjoint(_CONTROLS)):
            return None  # an effect or a single piece, which makes no screen
        copies = (link.times or count_in_view(item, parent)) if fills_list else 1
        part = _part(original, parent, copies, link.clears and bool(parent.children))
        return Sighting(path, part, fills_list, link.evidence, shown_for(parent))


def _part(original: Original, parent: SceneNode, copies: int, replace: bool) -> Part:
    if isinstance(original, str):
        return Part(original, parent.path, copies, replace)
    return Part("", parent.path, copies, replace, template=original.path)


def _is_set_up_in(path: str, script: Component) -> bool:
    """A nested prefab's script is looked at in that prefab, unless this file overrides its properties."""
    document = script.scope.document
    return document.path == path or (script.entry >= 0 and script.data is not document.entries[script.entry])
