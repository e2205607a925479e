"""One project's assets behind one door, each read at most once."""

from abc import ABC, abstractmethod
from typing import Any

from dclint.engines.cocos.assets.build import Build
from dclint.engines.cocos.assets.fonts import Font, read_font, unknown_bitmap_font
from dclint.engines.cocos.assets.images import Images
from dclint.engines.cocos.assets.index import Index
from dclint.engines.cocos.assets.materials import Materials
from dclint.engines.cocos.scene.document import Document
from dclint.model.text import WRONG_SHAPE, InputError, Text


class Library(ABC):
    images_type = Images
    materials_type: type[Materials]

    def __init__(self, index: Index, build: Build) -> None:
        self.index = index
        self.tree = index.tree
        self.images = self.images_type(index, build)
        self.materials = self.materials_type(index)
        self.documents: dict[str, Document] = {}  # the nested prefabs, by path
        self.memo: dict[Any, Any] = {}  # for the readers of further formats
        self._fonts: dict[str, Font] = {}
        self._prefabs: dict[str, Document | None] = {}

    @abstractmethod
    def parse(self, path: str, data: bytes) -> Document:
        """A scene or prefab, with the field names of 3.x."""

    def font(self, reference: dict[str, str]) -> Font:
        uuid = reference["__uuid__"]
        if uuid not in self._fonts:
            font = read_font(uuid, self.index, self.images)
            said_to_be_bitmap = reference.get("__expectedType__") in ("cc.BitmapFont", "cc.LabelAtlas")
            if said_to_be_bitmap and not font.is_bitmap:
                font = unknown_bitmap_font(uuid, font.assumption)
            self._fonts[uuid] = font
        return self._fonts[uuid]

    def prefab(self, uuid: str) -> Document | None:
        """None when it is missing. One that is there but cannot be read is an error: its users would count wrong."""
        if uuid not in self._prefabs:
            path = self.index.path(uuid)
            self._prefabs[uuid] = None if path is None else self._read_prefab(uuid, path)
        return self._prefabs[uuid]

    def _read_prefab(self, uuid: str, path: str) -> Document | None:
        if path not in self.tree.listing:
            return None
        try:
            return self.documents.setdefault(path, self.parse(path, self.tree.read(path)))
        except InputError as error:
            raise InputError("error.in-prefab", path=path, cause=error.text) from None
        except WRONG_SHAPE as error:
            raise InputError("error.in-prefab", path=path, cause=Text("error.wrong-shape", cause=error)) from None
