"""Who refers to each asset, down to the single sprite frame."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping

from dclint.engines.cocos.assets.database import AssetDatabase
from dclint.project.graph import Edge, asset_of
from dclint.project.index import FileType
from dclint.project.queries import Subject, memo, query, stored

# A .meta of these kinds names its image by uuid.
_FONT_METAS = (".fnt.meta", ".labelatlas.meta")
_CUTTING_METAS = (*_FONT_METAS, ".plist.meta", ".json.meta", ".skel.meta", ".tmx.meta")
_IMAGE = rb"([^\"<>\r\n]+\.(?:png|jpe?g|webp))"
_FIELD = re.compile(rb'(?:source=|file=|"imagePath"\s*:\s*)"' + _IMAGE + rb"|extureFileName</key>\s*<string>" + _IMAGE)
_PAGE_LINE = re.compile(rb"^" + _IMAGE + rb"\s*$", re.MULTILINE)


def images_named_in(data: bytes) -> list[str]:
    names = [field or particle for field, particle in _FIELD.findall(data)]
    if b"filter:" in data or b"size:" in data:  # Spine's .atlas
        names += _PAGE_LINE.findall(data)
    return sorted({name.decode("utf-8-sig", errors="replace").strip().replace("\\", "/") for name in names})


# A file of these kinds names its image by path.
_CUTTING_FILES = FileType((".atlas", ".atlas.txt", ".fnt", ".tmx", ".tsx", "_tex.json", ".plist"), images_named_in)


def _with_pages(ids: Iterable[str], font_pages: Mapping[str, str]) -> list[str]:
    """To name a bitmap font is to use its page."""
    named = list(ids)
    pages = [font_pages[id] for id in named if id in font_pages]
    return list(dict.fromkeys(named + pages)) if pages else named


class References(Subject):
    """A sub-asset's id is always in the form owner@key here."""

    def __init__(self, database: AssetDatabase) -> None:
        self._database = database

    @memo
    def by_id(self) -> dict[str, list[str]]:
        """The scenes, prefabs, clips and materials that name each asset or script class."""
        table, pages = self._database.table(), self.font_pages()
        users: dict[str, list[str]] = {}
        for path, facts in self._database.documents().items():
            for id in _with_pages(map(table.full_id, facts.ids), pages):
                users.setdefault(id, []).append(path)
        return users

    @query
    def named_by(self, path: str) -> list[str]:
        facts = self._database.documents().get(path)
        return _with_pages(map(self._database.table().full_id, facts.ids), self.font_pages()) if facts else []

    @stored
    def font_pages(self) -> dict[str, str]:
        """The sprite frame that each bitmap font is drawn from, by the font's uuid."""
        table, metas = self._database.table(), self._database.index.facts(self._database.meta_files)
        pages = {}
        for font in (metas[meta] for meta in metas if meta.lower().endswith(_FONT_METAS)):
            for image in filter(None, (metas.get(f"{table.path(uuid)}.meta") for uuid in font.images)):
                if image.frames and not image.frames[0].is_of_sheet:
                    pages[font.uuid] = image.frames[0].id
        return pages

    @query
    def users_of(self, id: str) -> list[str]:
        return self.by_id().get(id, [])

    @query
    def used_in(self, folder: str) -> dict[str, None]:
        """The ids of the folder's own assets that have a user."""
        return self._used_by_folder().get(folder, {})

    @memo
    def _used_by_folder(self) -> dict[str, dict[str, None]]:
        table = self._database.table()
        by_folder: dict[str, dict[str, None]] = {}
        for id in sorted(self.by_id()):
            if path := table.path(id):
                by_folder.setdefault(posixpath.dirname(path), {})[id] = None
        return by_folder

    @stored
    def cut_images(self) -> list[Edge]:
        """From each font, sprite sheet, skeleton, particle effect and tile map to the images that it cuts up."""
        return sorted(self._cuts())

    def _cuts(self) -> Iterator[Edge]:
        index, table = self._database.index, self._database.table()
        for meta, facts in index.facts(self._database.meta_files).items():
            if facts.images and meta.lower().endswith(_CUTTING_METAS):
                yield from (Edge(asset_of(meta), image) for image in map(table.path, facts.images) if image)
        for path, names in index.facts(_CUTTING_FILES).items():
            folder = posixpath.dirname(path)
            for name in names:
                yield Edge(path, posixpath.normpath(posixpath.join(folder, name)))
                yield Edge(path, posixpath.join(folder, posixpath.basename(name)))  # the editor also looks beside it
