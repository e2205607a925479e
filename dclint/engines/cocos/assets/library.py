"""One project's assets behind one door, each read at most once."""

from __future__ import annotations

from copy import copy
from typing import TYPE_CHECKING, Any

from dclint.engines.cocos.assets.fonts import Font, read_font, unknown_bitmap_font
from dclint.engines.cocos.assets.images import Images
from dclint.engines.cocos.assets.index import UNUSABLE, Index
from dclint.engines.cocos.assets.materials import Materials
from dclint.engines.cocos.scene.document import Document
from dclint.files.tree import Tree
from dclint.model.text import WRONG_SHAPE, InputError, Text

if TYPE_CHECKING:
    from dclint.engines.cocos.models import Model


class Library:
    def __init__(self, index: Index, as_built: bool) -> None:
        self.index = index
        self.tree = index.tree
        self.images = Images(index, as_built)
        self.materials = Materials(index)
        self.documents: dict[str, Document] = {}  # the nested prefabs, by path
        self.memo: dict[Any, Any] = {}  # for the readers of further formats
        self._fonts: dict[str, Font] = {}
        self._models: dict[str, Model] = {}
        self._prefabs: dict[str, Document | None] = {}

    def with_documents_from(self, tree: Tree) -> Library:
        """The same assets, beside scenes and prefabs that have been edited."""
        other = copy(self)
        other.tree, other.documents, other._prefabs = tree, {}, {}
        return other

    def font(self, reference: dict[str, str]) -> Font:
        uuid = reference["__uuid__"]
        if uuid not in self._fonts:
            font = read_font(uuid, self.index, self.images)
            said_to_be_bitmap = reference.get("__expectedType__") in ("cc.BitmapFont", "cc.LabelAtlas")
            self._fonts[uuid] = (
                unknown_bitmap_font(uuid, font.assumption) if said_to_be_bitmap and not font.is_bitmap else font
            )
        return self._fonts[uuid]

    def model(self, uuid: str) -> Model:
        """The model file that holds this mesh or prefab. Raises like `Index.asset`."""
        from dclint.engines.cocos.models import read_model

        asset = self.index.asset(uuid)
        if asset.path not in self._models:
            self._models[asset.path] = read_model(self.tree, asset.path, asset.meta)
        return self._models[asset.path]

    def assumption_about(self, prefab: str) -> Text | None:
        """Set for the prefab of a model file that could not be read."""
        return self._models[prefab].assumption if prefab in self._models else None

    def prefab(self, uuid: str) -> Document | None:
        """None when it is missing. One that is there but cannot be read is an error: its users would count wrong."""
        if uuid not in self._prefabs:
            path = self.index.path(uuid)
            self._prefabs[uuid] = None if path is None else self._read_prefab(uuid, path)
        return self._prefabs[uuid]

    def _read_prefab(self, uuid: str, path: str) -> Document | None:
        if "@" in uuid:
            try:
                self.documents[path] = Document(path, self.model(uuid).prefabs[uuid])
                return self.documents[path]
            except UNUSABLE:
                return None
        if path not in self.tree.listing:
            return None
        try:
            return self.documents.setdefault(path, Document.parse(path, self.tree.read(path)))
        except InputError as error:
            raise InputError("error.in-prefab", path=path, cause=error.text) from None
        except WRONG_SHAPE as error:
            raise InputError("error.in-prefab", path=path, cause=Text("error.wrong-shape", cause=error)) from None
