"""What a project's files hold, and in which scenes each prefab can appear. It is made when a finding needs it."""

import posixpath
import re
from functools import cached_property, partial

from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.safety.saved_texts import SavedTexts, saved_texts
from dclint.engines.cocos.scene.document import Entry
from dclint.engines.cocos.scripts.attached import scripts_of
from dclint.engines.cocos.scripts.classes import Script
from dclint.engines.cocos.scripts.switches import SUFFIXES
from dclint.engines.cocos.users import DOCUMENTS, Users

ANY_SCENE = ""
_QUOTED_PATH = rb"""["'`]([\w/\x80-\xff-]+)["'`]"""
_NOT_AN_ASSET = (
    rb"""from\s*["'][^"']+["']|ccclass\([^()]*\)|require\([^()]*\)"""  # a script is often named after its prefab
)
_LARGEST_GAME_SCRIPT = 300_000  # bytes. A larger one is a library or a table of data.


class Inventory:
    def __init__(self, library: Library, users: Users) -> None:
        self._library = library
        self.users = users
        self._scenes: dict[str, set[str]] = {}

    @cached_property
    def texts(self) -> dict[str, SavedTexts]:
        def parse(data: bytes) -> list[Entry]:
            return self._library.parse("", data).entries

        return self._library.tree.survey("cocos-texts", DOCUMENTS, partial(saved_texts, parse=parse))

    def scripts_that_copy(self, prefab: str) -> list[Script]:
        """Those that hold the prefab in a property, or name it as they would to load it."""
        if not _is_prefab(prefab):
            return []
        scripts = scripts_of(self._library)
        holders = [scripts.of_class(class_id) for class_id in sorted(set(self._holders.get(prefab, {}).values()))]
        return holders + [scripts.at(path) for path in self._scripts_naming(prefab)]

    def scenes_of(self, file: str) -> set[str]:
        """The scenes in which it can be shown. A prefab that is loaded by its path can be in ANY_SCENE."""
        if not _is_prefab(file):
            return {file}
        if file not in self._scenes:
            around = self._files_around(file)
            scenes = {path for path in around if not _is_prefab(path)}
            is_loaded_by_path = any(map(self._may_be_loaded_by_path, around - scenes))
            self._scenes[file] = {ANY_SCENE} if is_loaded_by_path or not scenes else scenes
        return self._scenes[file]

    def _files_around(self, prefab: str) -> set[str]:
        found, pending = {prefab}, [prefab]
        while pending:
            inner = pending.pop()
            fresh = {*self.users.of(inner), *self._holders.get(inner, ())} - found
            found |= fresh
            pending += fresh
        return found

    def _may_be_loaded_by_path(self, prefab: str) -> bool:
        return prefab.startswith("assets/resources/") or bool(self._scripts_naming(prefab))

    def _scripts_naming(self, prefab: str) -> list[str]:
        return self._scripts_by_name.get(posixpath.splitext(posixpath.basename(prefab))[0], [])

    @cached_property
    def _holders(self) -> dict[str, dict[str, str]]:
        """For each asset: the files in which a script holds it, each with that script's class."""
        holders: dict[str, dict[str, str]] = {}
        for file, texts in self.texts.items():
            for class_id, uuids in texts["held"].items():
                for uuid in uuids:
                    holders.setdefault(self._library.index.path(uuid) or "", {})[file] = class_id
        return holders

    @cached_property
    def _scripts_by_name(self) -> dict[str, list[str]]:
        scripts: dict[str, list[str]] = {}
        for path, names in sorted(self._library.tree.survey("cocos-quoted-names", SUFFIXES, _quoted_names).items()):
            for name in names:
                scripts.setdefault(name, []).append(path)
        return scripts


def _is_prefab(path: str) -> bool:
    return path.lower().endswith(".prefab")


def _quoted_names(data: bytes) -> list[str]:
    if len(data) > _LARGEST_GAME_SCRIPT:
        return []
    paths = re.findall(_QUOTED_PATH, re.sub(_NOT_AN_ASSET, b"", data))
    return sorted({path.rpartition(b"/")[2].decode(errors="replace") for path in paths})
