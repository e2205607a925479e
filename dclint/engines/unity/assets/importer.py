"""The ids and materials that Unity's model importer gives to the parts of a model."""

import posixpath
from typing import NamedTuple

from dclint.engines.unity.assets.built_in import DEFAULT_MATERIAL
from dclint.engines.unity.scene.document import Document, Fields, Ref
from dclint.engines.unity.scene.values import flag, number

ROOT = "//RootNode"
SKINNED = "SkinnedMeshRenderer"
_CLASSES = {
    1: "GameObject",
    4: "Transform",
    21: "Material",
    23: "MeshRenderer",
    33: "MeshFilter",
    43: "Mesh",
    137: SKINNED,
}
_IDS_PER_CLASS = 100_000


class Importer:
    def __init__(self, path: str, guid: str, fields: Fields) -> None:
        self.name = posixpath.splitext(posixpath.basename(path))[0]
        self.guid = guid
        meshes = fields.get("meshes") or {}
        self.keeps_hierarchy = flag(meshes.get("preserveHierarchy"))
        # The reader gives metres. With Convert Units off, the file's own unit would have to be known.
        self.scale = number(meshes.get("globalScale"), 1.0) if flag(meshes.get("useFileScale"), True) else None
        materials = fields.get("materials") or {}
        self.imports_materials = materials.get("materialImportMode", materials.get("importMaterials")) != "0"
        self.remapped: dict[str, Ref | None] = {
            entry["first"]["name"]: entry["second"]
            for entry in fields.get("externalObjects") or ()
            if entry["first"]["type"].endswith("Material")
        }
        # Ids by class and name. Only models that were first imported before Unity 2019 have them.
        self.table: dict[tuple[str, str], int] = {}
        names = list((fields.get("fileIDToRecycleName") or {}).items())
        names += [(*entry["first"].values(), entry["second"]) for entry in fields.get("internalIDToNameTable") or ()]
        for id, name in names:
            if kind := _CLASSES.get(int(id) // _IDS_PER_CLASS):
                self.table.setdefault((kind, name), int(id))

    def id(self, kind: str, name: str, hashed_as: str, duplicate: int = 0) -> int:
        if not duplicate and (kind, name) in self.table:
            return self.table[kind, name]
        import xxhash

        digest = xxhash.xxh64_digest(f"Type:{kind}->{hashed_as}{duplicate}".encode())
        return int.from_bytes(digest, "big", signed=True)

    def material(self, name: str) -> Ref:
        if not self.imports_materials:
            return DEFAULT_MATERIAL
        return self.remapped.get(name) or Ref(self.id("Material", name, name), self.guid)


class NodeIds(NamedTuple):
    game_object: int
    transform: int


class RendererIds(NamedTuple):
    renderer: int
    mesh_filter: int


def node_documents(ids: NodeIds, name: str, parent: NodeIds | None, placement: Fields | None = None) -> list[Document]:
    """A GameObject and its Transform, as a prefab would hold them."""
    links = {"m_GameObject": Ref(ids.game_object, ""), "m_Father": Ref(parent.transform, "") if parent else None}
    return [
        Document("GameObject", ids.game_object, {"m_Name": name}),
        Document("Transform", ids.transform, links | (placement or {})),
    ]


def renderer_documents(kind: str, ids: RendererIds, owner: NodeIds, mesh: Ref, materials: list[Ref]) -> list[Document]:
    """A renderer and its Mesh Filter."""
    fields = {"m_GameObject": Ref(owner.game_object, ""), "m_Mesh": mesh}
    return [
        Document(kind, ids.renderer, {**fields, "m_Materials": materials}),
        Document("MeshFilter", ids.mesh_filter, fields),
    ]
