"""The ids and materials that Unity's model importer gives to the parts of a model."""

import posixpath

from dclint.engines.unity.assets.built_in import DEFAULT_MATERIAL
from dclint.engines.unity.scene.document import Document, Fields, Ref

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
        self.keeps_hierarchy = (fields.get("meshes") or {}).get("preserveHierarchy") == "1"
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


def node_documents(ids: tuple[int, int], name: str, parent: int | None, mirrored: bool = False) -> list[Document]:
    """A GameObject and its Transform, as a prefab would hold them."""
    transform = {
        "m_GameObject": Ref(ids[0], ""),
        "m_Father": parent and Ref(parent, ""),
        "m_LocalScale": {"x": "-1"} if mirrored else None,
    }
    return [Document("GameObject", ids[0], {"m_Name": name}), Document("Transform", ids[1], transform)]


def renderer_documents(kind: str, ids: tuple[int, int], owner: int, mesh: Ref, materials: list[Ref]) -> list[Document]:
    """A renderer and its Mesh Filter."""
    fields = {"m_GameObject": Ref(owner, ""), "m_Mesh": mesh}
    return [Document(kind, ids[0], {**fields, "m_Materials": materials}), Document("MeshFilter", ids[1], fields)]
