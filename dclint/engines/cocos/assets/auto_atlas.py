"""Auto atlases (.pac) as a build packs them."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from dclint.engines.cocos.assets.build import Build
from dclint.engines.cocos.assets.dynamic_atlas import DynamicAtlas
from dclint.engines.cocos.assets.frame_facts import Frame, frames_under
from dclint.engines.cocos.assets.index import UNUSABLE, Asset, Index
from dclint.engines.cocos.assets.mentions import Mentions
from dclint.engines.cocos.assets.packer import Packer
from dclint.engines.cocos.assets.sampling import sampling_of
from dclint.model.assets import Texture
from dclint.model.text import Text

RESOURCES = "assets/resources"  # a bundle, whatever its .meta says


class Page(NamedTuple):
    texture: Texture
    packable: bool = False  # whether the dynamic atlas takes it
    assumption: Text | None = None


class Packing(NamedTuple):
    pages: list[Page]
    page_of: dict[str, int]  # by frame id; one too large for a page is left out


def folders_above(path: str) -> Iterator[str]:
    """The nearest first."""
    while path := path.rpartition("/")[0]:
        yield path


class AutoAtlases:
    def __init__(self, index: Index, build: Build, dynamic_atlas: DynamicAtlas) -> None:
        self._index = index
        self._build = build
        self._dynamic_atlas = dynamic_atlas
        self.mentions = Mentions(index)
        self._members: dict[str, list[Frame]] = {}
        self._packings: dict[str, Packing] = {}
        self._bundles: dict[str, str | None] = {"": None}  # by folder

    @cached_property
    def _by_folder(self) -> dict[str, str]:
        tree = self._index.tree
        atlases = sorted(tree.ending_in((".pac",)), reverse=True)
        return {posixpath.dirname(atlas): atlas for atlas in atlases if f"{atlas}.meta" in tree.listing}

    def over(self, path: str) -> str | None:
        """The .pac that takes the frames of this file: the nearest one above it."""
        if not self._by_folder:
            return None
        return next((self._by_folder[folder] for folder in folders_above(path) if folder in self._by_folder), None)

    def bundle_of(self, path: str) -> str | None:
        """The folder of the bundle that holds this file."""
        folder = path.rpartition("/")[0]
        if folder not in self._bundles:
            self._bundles[folder] = folder if self._is_bundle(folder) else self.bundle_of(folder)
        return self._bundles[folder]

    def _is_bundle(self, folder: str) -> bool:
        if folder == RESOURCES:
            return True
        try:
            meta = f"{folder}.meta"
            return meta in self._index.tree.listing and bool(self._index.at(meta).settings.get("isBundle"))
        except UNUSABLE:
            return False

    def takes(self, frame: Frame) -> bool:
        return frame.is_packable or not self._build.atlas_format.honours_packable

    def is_shipped(self, frame: Frame) -> bool:
        """A bundle ships all that is in it, used or not."""
        return bool(self.bundle_of(frame.path)) or frame.id in self.mentions.files_by_id

    @property
    def ids_in_use(self) -> list[str]:
        """All that the pages take from scenes and prefabs. Empty for a project with no auto atlas."""
        return list(self.mentions.files_by_id) if self._by_folder else []

    def members(self, atlas: str) -> list[Frame]:
        """Unused frames included."""
        if atlas not in self._members:
            frames = frames_under(posixpath.dirname(atlas), self._index)
            self._members[atlas] = [frame for frame in frames if self.takes(frame) and self.over(frame.path) == atlas]
        return self._members[atlas]

    def shipped_members(self, atlas: Asset) -> list[Frame]:
        """This takes a look at the whole project."""
        members = self.members(atlas.path)
        return list(filter(self.is_shipped, members)) if atlas.settings.get("filterUnused", True) else members

    def frames_by_name(self, atlas: str) -> dict[str, str]:
        return {member.name: member.id for member in self.members(atlas)}

    def packing(self, atlas: str) -> Packing:
        if atlas not in self._packings:
            self._packings[atlas] = self._pack(self._index.at(f"{atlas}.meta"))
        return self._packings[atlas]

    def _pack(self, atlas: Asset) -> Packing:
        packer, members = Packer.of(atlas.settings), self.members(atlas.path)
        if not packer.fits(members):
            members = self.shipped_members(atlas)
        page_of = packer.pages_of(members, self._index.tree.cache)
        count = max(page_of.values(), default=0) + 1
        if count == 1:
            return Packing([self._page(atlas, atlas.path, page_of, 0)], page_of)
        guess = Text("cocos.atlas-pages", atlas=atlas.path, pages=count)
        pages = [self._page(atlas, f"{atlas.path} #{number + 1}", page_of, number) for number in range(count)]
        return Packing([page._replace(assumption=guess) for page in pages], page_of)

    def _page(self, atlas: Asset, name: str, page_of: dict[str, int], number: int) -> Page:
        """A build crops each page, and a small one then joins the dynamic atlas like any image."""
        packer = Packer.of(atlas.settings)
        large = Page(Texture(name, *packer.page))
        if not atlas.settings.get("packable", True) or self._dynamic_atlas.obstacle(sampling_of(atlas)):
            return large
        frames = [frame for frame in self.shipped_members(atlas) if page_of.get(frame.id) == number]
        sides = [max(size) for size in packer.sizes(frames)]
        limit = self._build.max_frame_size
        if not frames or max(sides) > limit or packer.area(frames) > limit**2:
            return large
        size = packer.cropped_size(frames)
        largest_possible = packer.rounded((min(sum(sides), packer.page[0]), min(sum(sides), packer.page[1])))
        assumption = None
        if self._build.has_dynamic_atlas and max(largest_possible) > limit:
            assumption = Text("missing-atlas.page-size", atlas=atlas.path, limit=limit)
        return Page(Texture(name, *size), self._dynamic_atlas.takes_size(size), assumption)
