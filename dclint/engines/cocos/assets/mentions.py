"""The assets and script classes that each scene, prefab, clip and material refers to, found without parsing it."""

import re
from functools import cached_property
from typing import NamedTuple

from dclint.engines.cocos.assets.index import Index

_SUFFIXES = (".scene", ".fire", ".prefab", ".anim", ".mtl")
# The value of a `__uuid__`, or of a script's `__type__`. Both begin with five hex digits.
_ID = re.compile(rb'__"\s*:\s*"([0-9a-f]{5}[^"]{17,})"')
_IMAGE_ATLAS = re.compile(rb'imageAtlas"\s*:\s*\{')
_SPRITE_WORDS = (b"priteFrame", b"ustomMaterial")


class Mentioned(NamedTuple):
    ids: list[str]
    has_sprites: bool  # or overrides of them
    has_sprite_renderer: bool
    has_inline_images: bool  # a RichText with an Image Atlas


class Mentions:
    def __init__(self, index: Index) -> None:
        self._index = index

    @cached_property
    def by_file(self) -> dict[str, Mentioned]:
        found = self._index.tree.survey("cocos-mentions", _SUFFIXES, _mentioned_in)
        return {path: Mentioned(*facts) for path, facts in found.items()}

    @cached_property
    def files_by_id(self) -> dict[str, list[str]]:
        """A sub-asset's id is always in the form owner@key here."""
        by_saved_id: dict[str, list[str]] = {}
        for path in sorted(self.by_file):
            for id in self.by_file[path].ids:
                by_saved_id.setdefault(id, []).append(path)
        return {self._index.full_id(id): paths for id, paths in by_saved_id.items()}


def _mentioned_in(data: bytes) -> Mentioned:
    ids = sorted(id.decode(errors="replace") for id in set(_ID.findall(data)))
    has_sprites = any(word in data for word in _SPRITE_WORDS)
    has_inline_images = b"imageAtlas" in data and bool(_IMAGE_ATLAS.search(data))  # the first test is the quicker
    return Mentioned(ids, has_sprites, has_sprites and b'"cc.SpriteRenderer"' in data, has_inline_images)
