"""What every model format is reduced to, and what a model's .meta adds to it."""

from collections.abc import Sequence
from typing import Any, TypedDict


class Joint(TypedDict, total=False):
    """A node of the model, under the names that glTF gives its fields."""

    name: str
    children: list[int]
    mesh: int
    skinned: bool
    translation: list[float]
    rotation: list[float]
    scale: list[float]
    matrix: list[float]  # column by column


class Mesh(TypedDict):
    materials: list[int | None]  # one for each sub-mesh
    bounds: list[float] | None


class Outline(TypedDict):
    nodes: list[Joint]
    meshes: list[Mesh]
    scenes: list[Joint]


class Imported:
    """What the .meta says that the importer made. The lists of uuids follow the model's own numbering."""

    def __init__(self, meta: dict[str, Any]) -> None:
        self.settings: dict[str, Any] = meta.get("userData") or {}
        self._uuid = meta["uuid"]
        self._subs: dict[str, Any] = meta.get("subMetas") or {}
        finder = self.settings.get("assetFinder") or {}
        # Materials that were dumped or remapped are no sub-assets: only the finder knows them.
        self.materials: list[str | None] = finder.get("materials") or self._in_order("gltf-material")
        self.skins = len(finder.get("skeletons") or self.subs("gltf-skeleton"))
        self.is_legacy_fbx = bool(self.settings.get("legacyFbxImporter"))

    def subs(self, importer: str) -> dict[str, int]:
        """The index in the model of each sub-asset of one kind, by uuid."""
        found = [(key, sub) for key, sub in self._subs.items() if sub.get("importer") == importer]
        return {
            f"{self._uuid}@{key}": int((sub.get("userData") or {}).get("gltfIndex", position))
            for position, (key, sub) in enumerate(found)
        }

    def names(self, importer: str) -> dict[int, str]:
        """The model's own names, by index. Of a mesh and its generated levels of detail, the first counts."""
        found: dict[int, str] = {}
        for uuid, index in self.subs(importer).items():
            _, _, key = uuid.partition("@")
            name, _, _ = str(self._subs[key].get("name", "")).rpartition(".")
            found.setdefault(index, name)
        return dict(sorted(found.items()))

    def mesh_uuids(self) -> dict[int, str]:
        return {index: uuid for uuid, index in reversed(self.subs("gltf-mesh").items())}

    def _in_order(self, importer: str) -> list[str | None]:
        subs = self.subs(importer)
        return [*sorted(subs, key=subs.__getitem__)]


def enclosing(boxes: Sequence[Sequence[float] | None]) -> list[float] | None:
    """The box around some boxes, each a minimum corner and then a maximum one. None if any is unknown."""
    if not boxes or not all(boxes):
        return None
    sides = list(zip(*filter(None, boxes), strict=True))
    return [float(min(side)) for side in sides[:3]] + [float(max(side)) for side in sides[3:]]
