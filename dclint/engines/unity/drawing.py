"""From the tree of a scene, a prefab or a screen to its draw list."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from dclint.engines.unity.assets.index import blaming
from dclint.engines.unity.assets.library import Library
from dclint.engines.unity.assets.sprites import Sprites
from dclint.engines.unity.render.batcher import UnityBatcher, set_pass_calls
from dclint.engines.unity.render.candidates import Candidates
from dclint.engines.unity.render.passes import frame_items
from dclint.engines.unity.render.reader import RendererReader
from dclint.engines.unity.render.script_copies import script_copies
from dclint.engines.unity.render.script_reach import reached_by_scripts
from dclint.engines.unity.render.stage import Stage
from dclint.engines.unity.root import TRAITS
from dclint.engines.unity.scene.hierarchy import Hierarchy
from dclint.engines.unity.scene.objects import GameObject
from dclint.engines.unity.scene.walk import walk
from dclint.engines.unity.settings import SettingsReader
from dclint.model.draw_list import DrawList
from dclint.model.item import DEPTH_STAGE, MESH, SPRITE
from dclint.model.place import Place
from dclint.model.settings import Settings

if TYPE_CHECKING:
    from collections.abc import Sequence

    from dclint.engines.unity.ugui.draw import Ugui
    from dclint.model.batching import Batch

_DEFAULT_RESOLUTION = 1920, 1080


class Platform:
    """A project as it is built for one platform."""

    def __init__(self, library: Library, name: str) -> None:
        self._library = library
        self._name = name
        with blaming("ProjectSettings"):
            self.settings = SettingsReader(library.index, name).read()
        self.sprites = Sprites(library.index, self.settings.sprite_packer, self.settings.build_targets)

    def draw(self, hierarchy: Hierarchy, settings: Settings, fill: bool = False) -> DrawList:
        batcher, stage = UnityBatcher(self._name), self._stage(hierarchy, settings)
        draw_list = DrawList(TRAITS, hierarchy.path, hierarchy.root, batcher, lambda file, line: Place(file, line, 1))
        has_meshes = any(renderer.kind == MESH for renderer in stage.renderers)
        scripted = reached_by_scripts(list(hierarchy.nodes()), self._library) if has_meshes else set()
        draw_list.items = frame_items(stage, Candidates(stage, settings.unity, scripted), batcher)
        draw_list.copies = hierarchy.copies()
        draw_list.all_nodes = hierarchy.nodes
        draw_list.script_copies = list(script_copies(stage.scripts, self._library))
        draw_list.extra_counts = _extra_counts
        draw_list.empty_renderers = sum(renderer.kind == SPRITE and not renderer.pieces for renderer in stage.renderers)
        if draw_list.items and not hierarchy.is_prefab and not stage.cameras[0].placed:
            hierarchy.assumptions.add("unity.no-camera")
        if any(map(_is_ui, hierarchy.nodes())):
            roots = [root for root in hierarchy.roots if root.active_self]
            self._ugui.draw(draw_list, roots, settings, hierarchy.assumptions, fill, stage.cameras)
        self._record_assumptions(draw_list, hierarchy, settings)
        return draw_list

    @cached_property
    def _ugui(self) -> Ugui:
        from dclint.engines.unity.ugui.draw import Ugui

        return Ugui(self._library.index, self._library, self.sprites, self.settings.scriptable)

    def _stage(self, hierarchy: Hierarchy, settings: Settings) -> Stage:
        # A prefab's camera is not where the game will have it.
        culls = settings.cull and not hierarchy.is_prefab
        width, height = settings.resolution or _DEFAULT_RESOLUTION
        reader = RendererReader(self._library, self.sprites, self.settings.scriptable, culls, hierarchy.assumptions)
        stage = Stage(hierarchy.source.documents, self.settings, reader, hierarchy.assumptions)
        stage.populate(walk(hierarchy.roots), width / height if culls else None)
        return stage

    def _record_assumptions(self, draw_list: DrawList, hierarchy: Hierarchy, settings: Settings) -> None:
        if not self._library.index.tree.listing:
            draw_list.assume("unity.no-project")
        hierarchy.assumptions.record(draw_list)
        for assumption in self.settings.assumptions:
            draw_list.assume(assumption.key, **assumption.values)
        draw_list.assume("unity.estimate-culled" if settings.cull and not hierarchy.is_prefab else "unity.estimate")


def _is_ui(node: GameObject) -> bool:
    return bool(node.transform and node.transform.kind == "RectTransform") or bool(node.find("Canvas"))


def _extra_counts(batches: Sequence[Batch]) -> dict[str, int]:
    depth = sum(batch.calls for batch in batches if batch.items[0].stage == DEPTH_STAGE)
    return {DEPTH_STAGE: depth, "set_pass": set_pass_calls(batches)}
