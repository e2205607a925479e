"""Auto atlases (.pac) as a build packs them."""

import posixpath
import re
import zlib
from functools import cached_property
from typing import Any, NamedTuple

from dclint.engines.cocos.assets.index import UNUSABLE, Asset, Index
from dclint.files.decode import as_json
from dclint.formats.max_rects import pack
from dclint.model.assets import Texture
from dclint.model.text import Text

_FRAME_REFERENCE = re.compile(rb'"__uuid__": ?"([0-9a-f-]{36}@\w+)"')
_LARGEST_SIDE = 1 << 20  # past any page, so a damaged .meta cannot overflow a sum


class Member(NamedTuple):
    path: str
    uuid: str
    name: str
    width: int
    height: int


class Packing(NamedTuple):
    pages: list[Texture]
    page_of: dict[str, int]  # by frame; one too large for a page is left out
    assumption: Text | None


class AutoAtlases:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._packings: dict[str, Packing] = {}

    @cached_property
    def _by_folder(self) -> dict[str, str]:
        metas = (path for path in self._index.tree.listing if path[-9:].lower() == ".pac.meta")
        atlases = sorted((meta[:-5] for meta in metas if meta[:-5] in self._index.tree.listing), reverse=True)
        return {posixpath.dirname(atlas): atlas for atlas in atlases}

    def over(self, path: str) -> str | None:
        """The .pac that takes the frames of this file: the nearest one above it."""
        while self._by_folder and (path := path.rpartition("/")[0]):
            if path in self._by_folder:
                return self._by_folder[path]
        return None

    def members(self, folder: str) -> list[Member]:
        """The packable frames that a .pac in this folder takes, or would take."""
        name = f"cocos-atlas-{zlib.crc32(folder.encode(errors='replace'))}"
        frames = self._index.tree.survey(name, (".meta",), _packable_frames, under=f"{folder}/")
        owner = self.over(f"{folder}/")
        return [
            Member(path[:-5], *frame)
            for path in sorted(frames)
            if frames[path] and self.over(path) == owner
            for frame in frames[path]
        ]

    def frames_by_name(self, atlas: str) -> dict[str, str]:
        return {member.name: member.uuid for member in self.members(posixpath.dirname(atlas))}

    def packing(self, atlas: str) -> Packing:
        if atlas not in self._packings:
            self._packings[atlas] = self._pack(self._index.at(f"{atlas}.meta"))
        return self._packings[atlas]

    def _pack(self, atlas: Asset) -> Packing:
        members = self.members(posixpath.dirname(atlas.path))
        page_of = self.pages_for(members, atlas.settings)
        # Leaving out unused frames takes a look at the whole project, and cannot matter while all fit on one page.
        if any(page_of.values()) and atlas.settings.get("filterUnused", True) and not self.bundle_of(atlas.path):
            page_of = self.pages_for([member for member in members if member.uuid in self._used], atlas.settings)
        count = max(page_of.values(), default=0) + 1
        pages = [Texture(atlas.path if count == 1 else f"{atlas.path} page {n + 1}") for n in range(count)]
        pages[-1].atlas = pages[-1]
        return Packing(pages, page_of, Text("cocos.atlas-pages", atlas=atlas.path, pages=count) if count > 1 else None)

    def pages_for(self, members: list[Member], settings: dict[str, Any]) -> dict[str, int]:
        margin = 2 * (int(settings.get("padding", 2)) + bool(settings.get("paddingBleed", True)))
        sizes = [(member.width + margin, member.height + margin) for member in members]
        page = int(settings.get("maxWidth", 1024)), int(settings.get("maxHeight", 1024))
        turn = bool(settings.get("allowRotation", True))
        problem = repr((sizes, page, turn)).encode()
        pages = self._index.tree.cache.remember("packing", problem, lambda: pack(sizes, page, turn))
        return {member.uuid: number for member, number in zip(members, pages, strict=True) if number is not None}

    def bundle_of(self, path: str) -> str | None:
        """A bundle ships all that is in it, used or not."""
        while path := path.rpartition("/")[0]:
            has_meta = f"{path}.meta" in self._index.tree.listing
            if path == "assets/resources" or (has_meta and self._index.at(f"{path}.meta").settings.get("isBundle")):
                return path
        return None

    @cached_property
    def _used(self) -> set[str]:
        uses = self._index.tree.survey("cocos-frames-used", (".scene", ".prefab", ".anim"), _frames_mentioned)
        return {uuid for uuids in uses.values() for uuid in uuids}


def _frames_mentioned(data: bytes) -> list[str]:
    return sorted({uuid.decode() for uuid in _FRAME_REFERENCE.findall(data)})


def _side(pixels: Any) -> int:
    return max(0, min(int(pixels), _LARGEST_SIDE))


def _packable_frames(data: bytes) -> list[tuple[str, str, int, int]]:
    if b"sprite-frame" not in data:
        return []
    try:
        asset = Asset("", as_json(data))
        whole_image = asset.meta.get("importer") == "image"
        return [
            (
                f"{asset.meta['uuid']}@{key}",
                str(sub.get("displayName" if whole_image else "name")),
                _side(fields.get("width", fields.get("rawWidth", 0))),
                _side(fields.get("height", fields.get("rawHeight", 0))),
            )
            for key, sub in asset.subs("sprite-frame").items()
            if (fields := sub["userData"]).get("packable", True)
        ]
    except UNUSABLE:
        return []
