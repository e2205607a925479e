"""The nodes and sub-meshes of a model file, through the optional assimp reader."""

import os
import re
import tempfile
from typing import Any

from dclint.unity.scene.transform import Matrix

# Assimp's Python binding does not show bones.
_SKIN = re.compile(rb'S\x04\0\0\0Skin|"Skin"|"skins"|<skin ')
_PIVOT = "_$AssimpFbx$_"  # marks the nodes into which assimp splits one FBX transform


def outline(data: bytes, suffix: str) -> dict[str, Any]:
    """JSON, for the cache; empty for a file that cannot be read. Parents come before their children."""
    import assimp_py

    # The reader takes only a path, and the bytes may come from a git revision.
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, f"model{suffix}")
        with open(path, "wb") as file:
            file.write(data)
        try:
            scene = assimp_py.import_file(path, assimp_py.Process_Triangulate | assimp_py.Process_JoinIdenticalVertices)
        except (MemoryError, RuntimeError, ValueError):
            return {}
    meshes = [
        {
            "vertices": mesh.num_vertices,
            "indices": mesh.num_indices,
            "material": str(scene.materials[mesh.material_index].get("NAME", "")),
        }
        for mesh in scene.meshes
    ]
    return {"nodes": _nodes(scene.root_node), "meshes": meshes, "skinned": bool(_SKIN.search(data))}


def _nodes(root: Any) -> list[dict[str, Any]]:
    nodes: list[dict[str, Any]] = []
    pending: list[tuple[Any, int | None, bool]] = [(root, None, False)]
    while pending:
        node, parent, mirrored = pending.pop()
        mirrored ^= node is not root and Matrix(*(row[:3] for row in node.transformation[:3])).mirrored
        if _PIVOT not in node.name:
            meshes = list(node.mesh_indices or ())
            nodes.append({"name": node.name, "parent": parent, "mirrored": mirrored, "meshes": meshes})
            parent, mirrored = len(nodes) - 1, False
        pending += [(child, parent, mirrored) for child in reversed(node.children or ())]
    return nodes
