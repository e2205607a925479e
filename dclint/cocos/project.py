"""A Cocos Creator project: the way in for the rest of dclint."""

import posixpath
from collections.abc import Collection
from functools import cached_property

from dclint.cocos.assets.index import UNUSABLE, Index, uuid_in
from dclint.cocos.assets.library import Library
from dclint.cocos.drawing import Drawing
from dclint.cocos.platform import runtime
from dclint.cocos.scene.document import Document
from dclint.cocos.scene.expand import Expansion
from dclint.cocos.scripts.attached import class_of_uuid
from dclint.cocos.scripts.switches import SUFFIXES, Switch, switches
from dclint.cocos.settings import ProjectSettings
from dclint.files.decode import as_json
from dclint.files.tree import Tree
from dclint.model.frame import Frame, Place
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

    def draw(self, path: str, settings: Settings) -> Frame:
        return self.drawing(path, settings).frame

    def drawing(self, path: str, settings: Settings) -> Drawing:
        if settings.auto_atlas not in self._libraries:
            self._libraries[settings.auto_atlas] = Library(self.index, as_built=settings.auto_atlas)
        library = self._libraries[settings.auto_atlas]
        try:
            document = library.documents.get(path) or Document.parse(path, self.tree.read(path))
            expansion = Expansion(document, library.prefab)

            def locate(file: str, entry: int) -> Place:
                return Place(file, *(document if file == path else library.documents[file]).place(entry))

            setup = runtime(settings, self.settings, self._switches)
            drawing = Drawing(expansion.root, path, library, self.settings, setup, locate)
        except WRONG_SHAPE as error:
            raise InputError("error.wrong-shape", cause=f"{type(error).__name__}: {error}") from error
        frame = drawing.frame
        for guess in (*expansion.notes, *filter(None, (library.guess_about(copy.prefab) for copy in frame.copies))):
            frame.assume(guess.key, **guess.values)
        if not self.index.in_project:
            frame.assume("cocos.no-project")
        return drawing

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
