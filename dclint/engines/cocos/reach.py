"""What a change to one file reaches: the names under which scenes and prefabs refer to the assets that it affects."""

import posixpath
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import cached_property

from dclint.engines.cocos.assets.index import UNUSABLE, Index
from dclint.engines.cocos.scripts.classes import class_of_uuid
from dclint.engines.cocos.scripts.switches import SUFFIXES
from dclint.files.decode import as_json
from dclint.model.engine import IN_EVERY_FILE

# Assets that other files find by name, not by uuid: a change to one may reach whatever lies beside it.
_COMPANIONS = (".atlas", ".tsx", ".bin")
_IMAGES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".psd", ".tif", ".tiff", ".plist")


class Reach:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._tree = index.tree
        self._by_folder: dict[str, set[str]] = {}

    def names_of(self, path: str, asset: str) -> Collection[str]:
        """`path` is the asset or its .meta."""
        if path in self._tree.listing and path.lower().endswith((".meta", ".mtl")):
            as_json(self._tree.read(path))  # to report it if it is broken
        if path.startswith("settings/"):
            return {IN_EVERY_FILE}
        if folder := self._folder_reached_by(asset):
            return self._names_under(folder)
        names = self._names_in([f"{asset}.meta"])
        if asset.lower().endswith(SUFFIXES):
            with suppress(*UNUSABLE):
                names |= {class_of_uuid(uuid) for uuid in names}
        return names

    def _folder_reached_by(self, asset: str) -> str | None:
        folders = [posixpath.dirname(asset)] if asset.lower().endswith((".pac", *_COMPANIONS)) else []
        if asset.lower().endswith((".pac", *_IMAGES)):
            # A frame that joins an auto atlas, leaves it or changes its size can move every other frame in it.
            folders += [folder for folder in self._atlas_folders if asset.startswith(f"{folder}/")]
        return min(folders, key=len, default=None)

    def _names_under(self, folder: str) -> set[str]:
        if folder not in self._by_folder:
            inside = (path for path in self._tree.listing if path.startswith(f"{folder}/"))
            self._by_folder[folder] = self._names_in(path for path in inside if path.endswith(".meta"))
        return self._by_folder[folder]

    def _names_in(self, metas: Iterable[str]) -> set[str]:
        contents = (self._tree.read(meta) for meta in metas if meta in self._tree.listing)
        return {name for content in contents for name in self._index.names_in(content) if name}

    @cached_property
    def _atlas_folders(self) -> list[str]:
        return [posixpath.dirname(path) for path in self._tree.ending_in((".pac",))]
