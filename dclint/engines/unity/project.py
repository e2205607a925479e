"""A Unity project, as the rest of dclint sees it."""

import posixpath
from collections.abc import Collection, Sequence

from dclint.engines.unity.assets.atlases import packed_guids
from dclint.engines.unity.assets.index import Index, blaming
from dclint.engines.unity.assets.library import Library
from dclint.engines.unity.assets.sprites import Sprites
from dclint.engines.unity.assumptions import Assumptions
from dclint.engines.unity.render.batcher import UnityBatcher, set_pass_calls
from dclint.engines.unity.render.candidates import Candidates
from dclint.engines.unity.render.passes import Passes
from dclint.engines.unity.render.renderers import RendererReader
from dclint.engines.unity.render.script_copies import script_copies
from dclint.engines.unity.render.stage import Stage
from dclint.engines.unity.root import ATLASES, TRAITS
from dclint.engines.unity.scene.expand import Expander
from dclint.engines.unity.scene.sources import Sources
from dclint.engines.unity.scene.walk import name_nodes, walk
from dclint.engines.unity.settings import SETTINGS_FILES, ProjectSettings, SettingsReader
from dclint.files.tree import Tree
from dclint.model.draw_list import DrawList
from dclint.model.editor import Edit
from dclint.model.engine import AtlasPlanner
from dclint.model.node import Node
from dclint.model.place import Place
from dclint.model.settings import Settings
from dclint.model.text import WRONG_SHAPE, InputError

_IN_EVERY_FILE = "--- !u!"


class Project:
    def __init__(self, tree: Tree) -> None:
        self._index = Index(tree)
        self._library = Library(self._index)
        self._sources = Sources(self._index, self._library.models)
        self._by_platform: dict[str, tuple[ProjectSettings, Sprites]] = {}

    def draw(self, path: str, settings: Settings) -> DrawList:
        try:
            return self._draw(path, settings)
        except WRONG_SHAPE as error:
            raise InputError("error.wrong-shape", cause=repr(error)) from None

    def contents_after(self, edits: Sequence[Edit]) -> dict[str, bytes]:
        return {}

    def atlas_planner(self) -> AtlasPlanner | None:
        return None

    def names_of(self, path: str) -> Collection[str]:
        if path in SETTINGS_FILES:
            return [_IN_EVERY_FILE]
        asset = path[: -len(".meta")] if path.lower().endswith(".meta") else path
        own = [self._index.guids[asset]] if asset in self._index.guids else []
        return own + (packed_guids(self._index, asset) if asset.lower().endswith(ATLASES) else [])

    def _draw(self, path: str, settings: Settings) -> DrawList:
        source = self._sources.load(path)
        project, sprites = self._settings(settings.platform)
        assumptions = Assumptions()
        if not self._index.tree.listing:
            assumptions.add("unity.no-project")
        expander = Expander(assumptions)
        roots = expander.expand(source).roots
        name_nodes(roots, len(expander.nodes))

        batcher = UnityBatcher(settings.platform)
        name = posixpath.splitext(posixpath.basename(path))[0]
        draw_list = DrawList(
            TRAITS, path, Node(name, None, "", path, 1), batcher, lambda file, line: Place(file, line, 1)
        )
        if draw_list.is_prefab and not roots:
            raise InputError("unity.no-root", path=path)
        draw_list.root = roots[0] if draw_list.is_prefab else draw_list.root

        stage = Stage(
            source.documents,
            project,
            RendererReader(self._library, sprites, project.scriptable, assumptions),
            assumptions,
        )
        stage.populate(walk(roots, roots_active=draw_list.is_prefab))
        draw_list.items = Passes(stage, Candidates(stage, settings.unity), batcher).items()
        draw_list.copies = expander.copies
        draw_list.script_copies = list(script_copies(stage.scripts, self._library))
        draw_list.extra_counts = lambda batches: {"set_pass": set_pass_calls(batches)}
        if not (draw_list.is_prefab or stage.cameras[0].placed):
            assumptions.add("unity.no-camera")
        assumptions.record(draw_list)
        for assumption in project.assumptions:
            draw_list.assume(assumption.key, **assumption.values)
        draw_list.assume("unity.estimate")
        return draw_list

    def _settings(self, platform: str) -> tuple[ProjectSettings, Sprites]:
        if platform not in self._by_platform:
            with blaming("ProjectSettings"):
                settings = SettingsReader(self._index, platform).read()
            self._by_platform[platform] = settings, Sprites(self._index, settings.sprite_packer, settings.build_targets)
        return self._by_platform[platform]
