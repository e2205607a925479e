"""The assets of a 3.x project, where a model file brings meshes and a prefab."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dclint.engines.cocos.assets.build import Build
from dclint.engines.cocos.assets.index import UNUSABLE, Index
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.scene.document import Document
from dclint.engines.cocos3.materials import Materials3
from dclint.model.text import InputError, Text

if TYPE_CHECKING:
    from dclint.engines.cocos3.models import Model


class Library3(Library):
    materials_type = Materials3

    def __init__(self, index: Index, build: Build) -> None:
        super().__init__(index, build)
        self._models: dict[str, Model] = {}

    def parse(self, path: str, data: bytes) -> Document:
        document = Document.parse(path, data)
        if document.is_of_version_2:
            raise InputError("cocos.other-version", found=2, project=3)
        return document

    def model(self, uuid: str) -> Model:
        """The model file that holds this mesh or prefab. Raises like `Index.asset`."""
        from dclint.engines.cocos3.models import read_model

        asset = self.index.asset(uuid)
        if asset.path not in self._models:
            self._models[asset.path] = read_model(self.tree, asset.path, asset.meta)
        return self._models[asset.path]

    def assumption_about(self, prefab: str) -> Text | None:
        """Set for the prefab of a model file that could not be read."""
        return self._models[prefab].assumption if prefab in self._models else None

    def _read_prefab(self, uuid: str, path: str) -> Document | None:
        if "@" not in uuid:
            return super()._read_prefab(uuid, path)
        try:
            self.documents[path] = Document(path, self.model(uuid).prefabs[uuid])
        except UNUSABLE:
            return None
        return self.documents[path]
