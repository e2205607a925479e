"""Who else uses a prefab or a material. An edit that is safe in one file must be safe in them all."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from dclint.engines.cocos.assets.index import Index, uuid_in
from dclint.model.assets import Material
from dclint.model.editor import Refusal
from dclint.model.graph import reachable
from dclint.model.settings import Settings
from dclint.model.text import InputError

if TYPE_CHECKING:
    from dclint.engines.cocos.drawing import Drawing
    from dclint.engines.cocos.editing.skins import LiveSkins

DOCUMENTS = (".scene", ".fire", ".prefab")
_INSTANCE = re.compile(rb'"asset"\s*:\s*\{\s*"__uuid__"\s*:\s*"([^"]+)')
_END_BYTES = 64


class _Facts(NamedTuple):
    prefabs: list[str]  # the uuids of those that the file holds instances of
    has_conflict: bool
    is_whole: bool


class Users:
    """One for each project."""

    def __init__(self, index: Index, drawing_of: Callable[[str, Settings], Drawing]) -> None:
        self._index = index
        self.drawing_of = drawing_of  # of any file of the project; raises InputError
        self._users: dict[str, list[str]] = {}
        self.memo: dict[Hashable, Any] = {}  # what editors have found out about other files

    def of(self, prefab: str) -> list[str]:
        """However deep it is nested in them. Nothing uses a scene."""
        if not prefab.lower().endswith(".prefab"):
            return []
        if prefab not in self._users:
            self._users[prefab] = sorted(reachable(prefab, self._holders_of) - {prefab})
        return self._users[prefab]

    def _holders_of(self, path: str) -> set[str]:
        if not path.lower().endswith(".prefab"):
            return set()
        return self._holders.get(self._uuid_of(path), set())

    def nested_in(self, path: str) -> list[str]:
        """The uuids of the prefabs that the file itself holds instances of."""
        return self.surveyed[path].prefabs if path in self.surveyed else []

    def refuse_if_one_is_unreadable(self, path: str) -> None:
        if not path.lower().endswith(".prefab"):
            return
        conflicted = [user for user in self.of(path) if self.surveyed[user].has_conflict]
        # What is cut short, or not there at all, may use any prefab.
        if unreadable := conflicted or self._incomplete:
            raise Refusal("fix.unreadable-user", path=path, user=unreadable[0])

    def has_live_skin(self, settings: Settings, material: Material) -> bool:
        """Whether a skinned mesh without baked animation uses the material."""
        return self._live_skins.use(material.id, settings)

    @cached_property
    def _live_skins(self) -> LiveSkins:
        from dclint.engines.cocos.editing.skins import LiveSkins

        return LiveSkins(self._index, self)

    def _uuid_of(self, path: str) -> str:
        with suppress(InputError):
            return uuid_in(self._index.tree.read(f"{path}.meta"))
        return ""

    @cached_property
    def surveyed(self) -> dict[str, _Facts]:
        surveyed = self._index.tree.survey("cocos-instances", DOCUMENTS, _facts_of)
        return {path: _Facts(*facts) for path, facts in surveyed.items()}

    @cached_property
    def _holders(self) -> dict[str, set[str]]:
        holders: dict[str, set[str]] = {}
        for path, facts in self.surveyed.items():
            for uuid in facts.prefabs:
                holders.setdefault(uuid, set()).add(path)
        return holders

    @cached_property
    def _incomplete(self) -> list[str]:
        whole = {path for path, facts in self.surveyed.items() if facts.is_whole}
        return sorted(set(self._index.tree.ending_in(DOCUMENTS)) - whole)


def _facts_of(data: bytes) -> _Facts:
    prefabs = {uuid.decode(errors="replace") for uuid in _INSTANCE.findall(data)}
    # A search for one byte is many times quicker, and most files lack this one.
    has_conflict = b"<" in data and (data.startswith(b"<<<<<<<") or b"\n<<<<<<<" in data)
    end = data[-_END_BYTES:].strip()
    return _Facts(sorted(prefabs), has_conflict, has_conflict or not end or end.endswith((b"]", b"}")))
