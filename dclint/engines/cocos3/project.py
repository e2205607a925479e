"""A Cocos Creator project: the way in for the rest of dclint."""

import posixpath
from collections.abc import Collection, Sequence
from copy import copy
from functools import cached_property

from dclint.engines.cocos.assets.index import UNUSABLE, Index, uuid_in
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.drawing import Drawing
from dclint.engines.cocos.platform import Runtime, runtime
from dclint.engines.cocos.safety.containers import can_reorder
from dclint.engines.cocos.safety.fixable import Fixable
from dclint.engines.cocos.scene.document import Document
from dclint.engines.cocos.scene.expand import Expansion
from dclint.engines.cocos.scripts.attached import class_of_uuid
from dclint.engines.cocos.scripts.switches import SUFFIXES, Switch, switches
from dclint.engines.cocos.settings import ProjectSettings
from dclint.engines.cocos3.root import TRAITS
from dclint.files.decode import as_json
from dclint.files.tree import Tree
from dclint.model.draw_list import DrawList
from dclint.model.editor import Edit
from dclint.model.engine import AtlasPlanner
from dclint.model.place import Place
from dclint.model.settings import Settings
from dclint.model.text import WRONG_SHAPE, InputError

# Assets that other files find by name, not by uuid: a change to one may reach whatever lies beside it.
_COMPANIONS = (".atlas", ".tsx", ".bin")


class Project:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.index = Index(tree, in_project=bool(tree.listing))
        self.settings = ProjectSettings(tree if tree.listing else None)
        self._libraries: dict[bool, Library] = {}

    @cached_property
    def _switches(self) -> list[Switch]:
        return switches(self.tree)

    def with_documents_from(self, tree: Tree) -> "Project":
        """For a tree that differs only in scenes and prefabs: the other assets need no second reading."""
        other = copy(self)
        other.tree = tree
        other._libraries = {key: library.with_documents_from(tree) for key, library in self._libraries.items()}
        return other

    def library(self, as_built: bool) -> Library:
        if as_built not in self._libraries:
            self._libraries[as_built] = Library(self.index, as_built).with_documents_from(self.tree)
        return self._libraries[as_built]

    def runtime(self, settings: Settings) -> Runtime:
        return runtime(settings, self.settings, self._switches)

    def draw(self, path: str, settings: Settings) -> DrawList:
        return self.drawing(path, settings).draw_list

    def drawing(self, path: str, settings: Settings) -> Drawing:
        library = self.library(settings.auto_atlas)
        try:
            document = library.documents.get(path) or Document.parse(path, self.tree.read(path))
            expansion = Expansion(document, library.prefab)

            def locate(file: str, entry: int) -> Place:
                return Place(file, *(document if file == path else library.documents[file]).place(entry))

            drawing = Drawing(expansion.root, path, library, self.settings, self.runtime(settings), locate, TRAITS)
        except WRONG_SHAPE as error:
            raise InputError("error.wrong-shape", cause=f"{type(error).__name__}: {error}") from error
        draw_list = drawing.draw_list
        draw_list.can_reorder, draw_list.fixable = can_reorder, Fixable(drawing)
        for assumption in (
            *expansion.notes,
            *filter(None, (library.assumption_about(each.prefab) for each in draw_list.copies)),
        ):
            draw_list.assume(assumption.key, **assumption.values)
        if not self.index.in_project:
            draw_list.assume("cocos.no-project")
        return drawing

    def contents_after(self, edits: Sequence[Edit]) -> dict[str, bytes]:
        return {}

    def atlas_planner(self) -> AtlasPlanner | None:
        return None

    def names_of(self, path: str) -> Collection[str]:
        asset = path[:-5] if path.lower().endswith(".meta") else path
        if path in self.tree.listing and path.lower().endswith((".meta", ".mtl")):
            as_json(self.tree.read(path))
        metas = {f"{asset}.meta"}
        # An auto atlas, or a frame that joins or leaves it, can move every other frame in it.
        if asset.lower().endswith((".pac", *_COMPANIONS)):
            folder = f"{posixpath.dirname(asset)}/"
            metas |= {each for each in self.tree.listing if each.startswith(folder) and each.endswith(".meta")}
        names = {uuid_in(self.tree.read(meta)) for meta in metas if meta in self.tree.listing} - {""}
        if asset.lower().endswith(SUFFIXES):
            try:
                names |= {class_of_uuid(uuid) for uuid in names}
            except UNUSABLE:
                return names
        # The empty name is in every file.
        everywhere = path.startswith("settings/") or any(switch.path == asset for switch in self._switches)
        return {""} if everywhere else names
