"""Finds the prefab that a saved property or a load path stands for."""

import re

from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.scene.objects import Component

_SUFFIX = ".prefab"
_STRING = re.compile(r"""(["'`])([^"'`\n]+)\1""")


class Prefabs:
    def __init__(self, library: Library) -> None:
        self._index = library.index
        self._by_name: dict[str, list[str]] = {}
        for path in sorted(library.tree.ending_in((_SUFFIX,))):
            self._by_name.setdefault(path.rpartition("/")[2][: -len(_SUFFIX)], []).append(path)

    def in_property(self, script: Component, field: str) -> str | None:
        """The first, when the property is a list."""
        value = script.data.get(field) or script.data.get(f"_{field}")
        if isinstance(value, list):
            value = next(filter(None, value), None)
        if not isinstance(value, dict) or "__uuid__" not in value:
            return None
        path = self._index.path(value["__uuid__"])
        return path if path and path.lower().endswith(_SUFFIX) else None

    def loaded_by(self, text: str) -> str | None:
        """The prefab of the last load path in this piece of source. A path starts at a bundle, and has no suffix."""
        for _, string in reversed(_STRING.findall(text)):
            load_path = string.removesuffix(_SUFFIX).strip("/")
            named = self._by_name.get(load_path.rpartition("/")[2], ())
            found = [path for path in named if path[: -len(_SUFFIX)].endswith(f"/{load_path}")]
            if len(found) == 1:
                return found[0]
        return None
