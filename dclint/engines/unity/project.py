"""A Unity project, as the rest of dclint sees it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, cast

from dclint.engines.unity.assets.atlases import packed_guids
from dclint.engines.unity.assets.index import Index
from dclint.engines.unity.assets.library import Library
from dclint.engines.unity.drawing import Platform
from dclint.engines.unity.editor import OtherFiles, UnityEditor
from dclint.engines.unity.root import ATLASES
from dclint.engines.unity.scene.hierarchy import Hierarchy
from dclint.engines.unity.scene.sources import Sources
from dclint.engines.unity.settings import SETTINGS_FILES
from dclint.files.tree import Tree
from dclint.model.settings import PLATFORMS, Settings
from dclint.model.text import WRONG_SHAPE, InputError, Text

if TYPE_CHECKING:
    from dclint.model.draw_list import DrawList
    from dclint.model.editor import Edit
    from dclint.model.engine import AtlasPlanner
    from dclint.model.screen import Screen, Sighting

_IN_EVERY_TEXT_FILE = "--- !u!"  # a setting does not bring in binary scenes, which cannot be read
_PROJECT_WIDE = (*SETTINGS_FILES, "Packages/manifest.json", "/Resources/TMP Settings.asset")


class Project:
    def __init__(self, tree: Tree) -> None:
        self._index = Index(tree)
        self._library = Library(self._index)
        self._sources = Sources(self._index, self._library.models)
        self._others = OtherFiles(self._library, self.draw)
        self._platforms: dict[str, Platform] = {}

    def draw(self, path: str, settings: Settings) -> DrawList:
        with _refusing_wrong_shapes():
            hierarchy = Hierarchy(self._sources, path)
            return self._with_editor(self._platform(settings.platform).draw(hierarchy, settings), settings)

    def draw_screen(self, screen: Screen, settings: Settings) -> DrawList:
        from dclint.engines.unity.screens import compose, fill_sprite_renderers

        with _refusing_wrong_shapes():
            hierarchy, platform = Hierarchy(self._sources, screen.base), self._platform(settings.platform)
            composition = compose(screen, hierarchy, self._index, platform.sprites)
            filled = fill_sprite_renderers(hierarchy) if screen.fill else []
            draw_list = platform.draw(hierarchy, settings, screen.fill)
        draw_list.composition = composition
        if filled:
            draw_list.assume("screen.filled-sprites", nodes=filled)
        return self._with_editor(draw_list, settings)

    def surveys(self, settings: Settings) -> Sequence[Callable[[], object]]:
        return [lambda: self._index.guids]

    def sightings(self, settings: Settings) -> Sequence[Sighting]:
        from dclint.engines.unity.sightings.search import Search

        return Search(self._index, self._sources).sightings()

    def config_notes(self, settings: Settings) -> Text:
        return Text("init.unity")

    def contents_after(self, edits: Sequence[Edit]) -> dict[str, bytes]:
        from dclint.engines.unity.editing.edits import UnityEdit, contents_after

        return contents_after(cast("Sequence[UnityEdit]", edits), self._index.tree)

    def notes_on_edits(self, paths: Collection[str]) -> Sequence[Text]:
        return ()

    def atlas_planner(self) -> AtlasPlanner | None:
        from dclint.engines.unity.editing.atlas_planner import SpriteAtlasPlanner

        return SpriteAtlasPlanner(self._index, lambda platform: self._platform(platform).sprites)

    def names_of(self, path: str) -> Collection[str]:
        if path.endswith(_PROJECT_WIDE) or path in self._pipeline_assets:
            return [_IN_EVERY_TEXT_FILE]
        asset = path[: -len(".meta")] if path.lower().endswith(".meta") else path
        guid = self._index.guids.get(asset)
        names = {guid} if guid else set()
        # An image that joins an atlas, leaves it or grows can push the others to another page.
        for atlas, packed in self._packed_guids.items():
            if asset == atlas or guid in packed:
                names |= packed
        return sorted(names)

    @cached_property
    def _packed_guids(self) -> dict[str, set[str]]:
        atlases = self._index.tree.ending_in(ATLASES)
        return {atlas: set(packed_guids(self._index, atlas)) for atlas in atlases}

    @cached_property
    def _pipeline_assets(self) -> set[str]:
        paths: set[str] = set()
        for name in PLATFORMS:
            with suppress(InputError):  # drawing any file reports it
                paths.update(self._platform(name).settings.pipeline_assets)
        return paths

    def _with_editor(self, draw_list: DrawList, settings: Settings) -> DrawList:
        switches = {**self._platform(settings.platform).settings.switches, **settings.unity}
        draw_list.editor = UnityEditor(draw_list.path, settings, switches["dynamic-batching"], self._others)
        return draw_list

    def _platform(self, name: str) -> Platform:
        if name not in self._platforms:
            self._platforms[name] = Platform(self._library, name)
        return self._platforms[name]


@contextmanager
def _refusing_wrong_shapes() -> Iterator[None]:
    try:
        yield
    except WRONG_SHAPE as error:
        raise InputError("error.wrong-shape", cause=repr(error)) from None
