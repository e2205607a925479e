"""What a project's files hold, and in which scenes each prefab can appear. It is made when a finding needs it."""

import posixpath
from functools import cached_property, partial

from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.safety.saved_texts import FileFacts, facts_of
from dclint.engines.cocos.scene.document import Entry
from dclint.engines.cocos.scripts.attached import scripts_of
from dclint.engines.cocos.scripts.classes import Script
from dclint.engines.cocos.scripts.quotes import Quotes
from dclint.engines.cocos.users import DOCUMENTS, Users
from dclint.model.graph import reachable

ANY_SCENE = ""


class Inventory:
    def __init__(self, library: Library, users: Users) -> None:
        self._library = library
        self._users = users
        self.quotes = Quotes(library.tree)
        self._scenes: dict[str, set[str]] = {}

    @cached_property
    def files(self) -> dict[str, FileFacts]:
        def parse(data: bytes) -> list[Entry]:
            return self._library.parse("", data).entries

        return self._library.tree.survey("cocos-texts", DOCUMENTS, partial(facts_of, parse=parse))

    def scripts_that_copy(self, prefab: str) -> list[Script]:
        """Those that hold the prefab in a property, or name it as they would to load it."""
        scripts = scripts_of(self._library)
        return [scripts.at(path) for path in self._paths_of_scripts_that_copy(prefab)]

    def scripts_that_find(self, label_name: str) -> list[Script]:
        return list(map(scripts_of(self._library).at, self.quotes.of_label(label_name)))

    def checksum_of(self, file: str) -> str:
        """Equal for files that are expanded to the same tree, under the same scripts."""
        nested = sorted(reachable(file, self._nested_in) - {file})
        checksums = [f"{path} {self.files[path]['checksum']}" for path in nested if path in self.files]
        return repr([self.files[file]["checksum"], checksums, self._paths_of_scripts_that_copy(file)])

    def scenes_of(self, file: str) -> set[str]:
        """The scenes in which it can be shown. A prefab that is loaded by its path can be in ANY_SCENE."""
        if not is_prefab(file):
            return {file}
        if file not in self._scenes:
            around = reachable(file, lambda inner: self._holders.get(inner, ()))
            scenes = {path for path in around if not is_prefab(path)}
            is_loaded_by_path = any(map(self._may_be_loaded_by_path, around - scenes))
            self._scenes[file] = {ANY_SCENE} if is_loaded_by_path or not scenes else scenes
        return self._scenes[file]

    def _paths_of_scripts_that_copy(self, prefab: str) -> list[str]:
        if not is_prefab(prefab):
            return []
        scripts = scripts_of(self._library)
        classes = {class_id for holders in self._holders.get(prefab, {}).values() for class_id in holders}
        return sorted({*map(scripts.path_of, classes), *self._scripts_by_name.get(_name_of(prefab), ())})

    def _may_be_loaded_by_path(self, prefab: str) -> bool:
        return prefab.startswith("assets/resources/") or _name_of(prefab) in self._scripts_by_name

    def _nested_in(self, file: str) -> list[str]:
        return list(filter(None, map(self._library.index.path, self._users.nested_in(file))))

    @cached_property
    def _holders(self) -> dict[str, dict[str, list[str]]]:
        """For each asset: the files that hold it, each with the script classes that have it in a property."""
        holders: dict[str, dict[str, list[str]]] = {}
        for file, facts in self.files.items():
            for prefab in self._nested_in(file):
                holders.setdefault(prefab, {})[file] = []
            for class_id, uuids in facts["held"].items():
                for asset in filter(None, map(self._library.index.path, uuids)):
                    holders.setdefault(asset, {}).setdefault(file, []).append(class_id)
        return holders

    @cached_property
    def _scripts_by_name(self) -> dict[str, list[str]]:
        """Those that quote the name of a prefab."""
        return self.quotes.of({_name_of(path) for path in self.files if is_prefab(path)})


def is_prefab(path: str) -> bool:
    return path.lower().endswith(".prefab")


def _name_of(prefab: str) -> str:
    return posixpath.basename(prefab).rpartition(".")[0]
