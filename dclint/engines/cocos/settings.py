"""The project settings that bear on drawing. Any file or key may be missing."""

import re
from typing import Any

from dclint.files.decode import as_json
from dclint.files.tree import Tree
from dclint.model.text import InputError, Text

ENGINE_FILE = "settings/v2/packages/engine.json"
PROJECT_FILE = "settings/v2/packages/project.json"
DEFAULT_BUFFER_KB = 144
_BUILT_IN_LAYERS = {1 << 20: "IGNORE_RAYCAST", 1 << 23: "UI_3D", 1 << 25: "UI_2D", 1 << 30: "DEFAULT"}


class ProjectSettings:
    def __init__(self, tree: Tree | None) -> None:
        self.unreadable: list[Text] = []
        self.in_project = tree is not None
        engine, project, package = (self._read(tree, path) for path in (ENGINE_FILE, PROJECT_FILE, "package.json"))

        self.buffer_kb = max(
            1, int(_at(engine, (int, float), "macroConfig", "BATCHER2D_MEM_INCREMENT") or DEFAULT_BUFFER_KB)
        )
        self.keeps_images = _at(engine, bool, "macroConfig", "CLEANUP_IMAGE_CACHE") is False
        self.cleans_images = _at(engine, bool, "macroConfig", "CLEANUP_IMAGE_CACHE") is True

        config = _at(engine, str, "modules", "globalConfigKey") or "defaultConfig"
        modules = _at(engine, list, "modules", "configs", config, "includeModules")
        self.has_sorting_2d = "sorting-2d" in (modules or _at(engine, list, "modules", "includeModules") or ())

        self.sorting_layers = _pairs(_at(project, list, "sorting-layer", "layers"), "id", "value", int)
        self._layers = _BUILT_IN_LAYERS | _pairs(_at(project, list, "layer"), "value", "name", str)
        width, height = (
            _at(project, (int, float), "general", "designResolution", side) for side in ("width", "height")
        )
        self.screen: tuple[float, float] = (width or 1280, height or 720)

        version = re.match(r"(\d{1,3})\.(\d{1,3})\.(\d{1,3})", _at(package, str, "creator", "version") or "")
        self.version = tuple(map(int, version.groups())) if version else None
        # Before 3.4.1 the 2D batcher filled one large buffer on every frame, and UIStaticBatch worked.
        self.old_batcher = self.version is not None and (3, 0, 0) <= self.version < (3, 4, 1)

    def layer_name(self, layer: int) -> str:
        return str(self._layers.get(layer, layer))

    def _read(self, tree: Tree | None, path: str) -> Any:
        try:
            return as_json(tree.read(path)) if tree else None
        except InputError as error:
            if error.text.key != "error.no-such-file":
                self.unreadable.append(Text("cocos.unreadable-settings", path=path, cause=error.text))
            return None


def _at(value: Any, kind: type | tuple[type, ...], *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, kind) else None


def _pairs(entries: list[Any] | None, key: str, value: str, kind: type) -> dict[int, Any]:
    pairs = ((_at(entry, int, key), _at(entry, kind, value)) for entry in entries or ())
    return {first: second for first, second in pairs if first is not None and second is not None}
