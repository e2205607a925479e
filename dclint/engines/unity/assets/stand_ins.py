"""Stand-ins for the source of a prefab instance that cannot be read, pieced together from its overrides."""

import re
from itertools import count

from dclint.engines.unity.assets.built_in import DEFAULT_MATERIAL
from dclint.engines.unity.assets.importer import (
    ROOT,
    SKINNED,
    Importer,
    NodeIds,
    RendererIds,
    node_documents,
    renderer_documents,
)
from dclint.engines.unity.scene.document import Document, Fields, Ref

# The hashed ids that the root of every model has.
_ROOT_OBJECT, _ROOT_TRANSFORM, _ROOT_RENDERER = 919132149155446097, -8679921383154817045, -7511558181221131132
_SLOT = re.compile(r"m_Materials\.Array\.data\[(\d{1,3})\]")


def bare_root(modification: Fields) -> list[Document]:
    return node_documents(_root_ids(modification), "", None)


def guessed_model(importer: Importer, modification: Fields) -> list[Document]:
    table, slots, spare = importer.table, _overridden_slots(modification), count(1)
    usual = _root_ids(modification)
    root = NodeIds(table.get(("GameObject", ROOT), usual.game_object), table.get(("Transform", ROOT), usual.transform))
    material = Ref(1, importer.guid) if importer.imports_materials else DEFAULT_MATERIAL
    documents = node_documents(root, importer.name, None)
    for (kind, name), id in _guessed_renderers(importer, slots):
        owner = root
        if name != ROOT:
            owner = NodeIds(table.get(("GameObject", name), next(spare)), table.get(("Transform", name), next(spare)))
            documents += node_documents(owner, name, root)
        mesh = Ref(table.get(("Mesh", name), id), importer.guid)
        ids = RendererIds(id, table.get(("MeshFilter", name), next(spare)))
        documents += renderer_documents(kind, ids, owner, mesh, [material] * slots.get(id, 1))
    return documents


def animator(root: Document, modification: Fields) -> list[Document]:
    """A model's root has an Animator, which matters once an instance gives it something to play."""
    for change in _changes(modification):
        if change["propertyPath"] in ("m_Controller", "m_Animation") and change.get("objectReference"):
            return [Document("Animator", change["target"].id, {"m_GameObject": Ref(root.id, "")})]
    return []


def _guessed_renderers(importer: Importer, slots: dict[int, int]) -> list[tuple[tuple[str, str], int]]:
    """Those that the .meta file lists; failing that, those whose materials are overridden; or else one."""
    listed = [((kind, name), id) for (kind, name), id in importer.table.items() if kind in ("MeshRenderer", SKINNED)]
    if listed:
        return listed
    return [(("MeshRenderer", ROOT if id == _ROOT_RENDERER else importer.name), id) for id in slots or [_ROOT_RENDERER]]


def _changes(modification: Fields) -> list[Fields]:
    return [change for change in modification.get("m_Modifications") or () if change["target"]]


def _root_ids(modification: Fields) -> NodeIds:
    """Unity always saves the name and the rotation of an instance's root, which gives their ids away."""

    def target(path: str, usual: int) -> int:
        ids = [change["target"].id for change in _changes(modification) if change["propertyPath"] == path]
        return usual if usual in ids or not ids else int(ids[0])

    return NodeIds(target("m_Name", _ROOT_OBJECT), target("m_LocalRotation.w", _ROOT_TRANSFORM))


def _overridden_slots(modification: Fields) -> dict[int, int]:
    slots: dict[int, int] = {}
    for change in _changes(modification):
        if slot := _SLOT.fullmatch(change["propertyPath"]):
            slots[change["target"].id] = max(slots.get(change["target"].id, 0), int(slot[1]) + 1)
    return slots
