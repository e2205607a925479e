"""Who else uses a prefab or a material. An edit that is right for one file must be right for them all."""

import re
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from dclint.engines.unity.assets.index import Index
from dclint.engines.unity.root import DOCUMENTS, is_binary
from dclint.files.decode import refuse_damaged
from dclint.model.graph import reachable
from dclint.model.text import InputError

_GUID = re.compile(rb"guid: ([0-9a-f]{32})")
_WORLD_CANVAS = re.compile(rb"  m_RenderMode: 2\s+m_Camera:")
_CAMERA_CANVAS = re.compile(rb"  m_RenderMode: 1\s+m_Camera:")


class Mentions(NamedTuple):
    """What one scene or prefab shows without being parsed."""

    guids: dict[str, int]  # how often it names each
    shows_depth: bool  # whether it has a canvas on which a graphic's z can change how it looks
    is_damaged: bool
    is_opaque: bool  # binary or in Git LFS, so that it may use anything


class Users:
    def __init__(self, index: Index) -> None:
        self._index = index

    def of(self, asset: str) -> list[str]:
        """The scenes and prefabs that name the asset, or name a prefab that does, at any depth."""

        def holders_of(path: str) -> set[str]:
            if path != asset and not path.lower().endswith(".prefab"):
                return set()
            return self._holders.get(self._index.guids.get(path, ""), set())

        return sorted(reachable(asset, holders_of) - {asset})

    def unreadable(self, asset: str) -> list[str]:
        """The files that may use the asset and cannot be counted."""
        return [user for user in self.of(asset) if self.mentions[user].is_damaged] + self._opaque

    @cached_property
    def mentions(self) -> dict[str, Mentions]:
        surveyed = self._index.tree.survey("unity-mentions", DOCUMENTS, lambda data: list(_mentions_in(data)))
        return {path: Mentions(*facts) for path, facts in surveyed.items()}

    @cached_property
    def _holders(self) -> dict[str, set[str]]:
        holders: dict[str, set[str]] = {}
        for path, mentions in self.mentions.items():
            for guid in mentions.guids:
                holders.setdefault(guid, set()).add(path)
        return holders

    @cached_property
    def _opaque(self) -> list[str]:
        documents = self._index.tree.ending_in(DOCUMENTS)
        return sorted(path for path in documents if path not in self.mentions or self.mentions[path].is_opaque)


def _mentions_in(data: bytes) -> Mentions:
    has_perspective = b"orthographic: 0" in data or b"orthographic:" not in data
    shows_depth = bool(_WORLD_CANVAS.search(data) or (has_perspective and _CAMERA_CANVAS.search(data)))
    guids = Counter(guid.decode() for guid in _GUID.findall(data))
    try:
        refuse_damaged(data)
    except InputError as error:
        return Mentions(guids, shows_depth, is_damaged=True, is_opaque=error.text.key == "error.lfs-pointer")
    return Mentions(guids, shows_depth, is_damaged=False, is_opaque=is_binary(data))
