"""A Unity project, as the rest of dclint sees it."""

import posixpath
from collections.abc import Collection

from dclint.files.tree import Tree
from dclint.model.frame import Frame
from dclint.model.node import Node
from dclint.model.place import Place
from dclint.model.settings import Settings
from dclint.model.text import WRONG_SHAPE, InputError
from dclint.unity.assets.index import Index, blaming
from dclint.unity.assets.library import Library
from dclint.unity.assets.sprites import Sprites, packed_guids
from dclint.unity.guesses import Guesses
from dclint.unity.render.batcher import UnityBatcher, set_pass_calls
from dclint.unity.render.candidates import Candidates
from dclint.unity.render.passes import Passes
from dclint.unity.render.renderers import RendererReader
from dclint.unity.render.script_copies import script_copies
from dclint.unity.render.stage import Stage
from dclint.unity.root import ATLASES
from dclint.unity.scene.expand import Expander
from dclint.unity.scene.sources import Sources
from dclint.unity.scene.walk import name_nodes, walk
from dclint.unity.settings import SETTINGS_FILES, ProjectSettings, SettingsReader

_IN_EVERY_FILE = "--- !u!"


class Project:
    def __init__(self, tree: Tree) -> None:
        self._index = Index(tree)
        self._library = Library(self._index)
        self._sources = Sources(self._index, self._library.models)
        self._by_platform: dict[str, tuple[ProjectSettings, Sprites]] = {}

    def draw(self, path: str, settings: Settings) -> Frame:
        try:
            return self._draw(path, settings)
        except WRONG_SHAPE as error:
            raise InputError("error.wrong-shape", cause=repr(error)) from None

    def names_of(self, path: str) -> Collection[str]:
        if path in SETTINGS_FILES:
            return [_IN_EVERY_FILE]
        asset = path[: -len(".meta")] if path.lower().endswith(".meta") else path
        own = [self._index.guids[asset]] if asset in self._index.guids else []
        return own + (packed_guids(self._index, asset) if asset.lower().endswith(ATLASES) else [])

    def _draw(self, path: str, settings: Settings) -> Frame:
        source = self._sources.load(path)
        project, sprites = self._settings(settings.platform)
        guesses = Guesses()
        if not self._index.tree.listing:
            guesses.add("unity.no-project")
        expander = Expander(guesses)
        roots = expander.expand(source).roots
        name_nodes(roots, len(expander.nodes))

        batcher = UnityBatcher(settings.platform)
        name = posixpath.splitext(posixpath.basename(path))[0]
        frame = Frame("unity", path, Node(name, None, "", path, 1), batcher, lambda file, line: Place(file, line, 1))
        if frame.is_prefab and not roots:
            raise InputError("unity.no-root", path=path)
        frame.root = roots[0] if frame.is_prefab else frame.root

        stage = Stage(
            source.documents, project, RendererReader(self._library, sprites, project.scriptable, guesses), guesses
        )
        stage.populate(walk(roots, roots_active=frame.is_prefab))
        frame.items = Passes(stage, Candidates(stage, settings.unity), batcher).items()
        frame.copies = expander.copies
        frame.script_copies = list(script_copies(stage.scripts, self._library))
        frame.extra_counts = lambda batches: {"set_pass": set_pass_calls(batches)}
        if not (frame.is_prefab or stage.cameras[0].placed):
            guesses.add("unity.no-camera")
        guesses.record(frame)
        for guess in project.guesses:
            frame.assume(guess.key, **guess.values)
        frame.assume("unity.estimate")
        return frame

    def _settings(self, platform: str) -> tuple[ProjectSettings, Sprites]:
        if platform not in self._by_platform:
            with blaming("ProjectSettings"):
                settings = SettingsReader(self._index, platform).read()
            self._by_platform[platform] = settings, Sprites(self._index, settings.sprite_packer)
        return self._by_platform[platform]
