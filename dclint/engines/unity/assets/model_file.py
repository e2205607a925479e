"""The nodes and sub-meshes of a model file, through the optional assimp reader."""

import re
from typing import Any

from dclint.engines.unity.scene.transform import Matrix
from dclint.files.assimp import describe

# Assimp's Python binding does not show bones.
_SKIN = re.compile(rb'S\x04\0\0\0Skin|"Skin"|"skins"|<skin ')
_PIVOT = "_$AssimpFbx$_"  # marks the nodes into which assimp splits one FBX transform


def outline(data: bytes, suffix: str) -> dict[str, Any]:
    """JSON, for the cache; empty for a file that cannot be read. Parents come before their children."""
    scene = describe(data, suffix)
    if not scene:
        return {}
    meshes = [part | {"material": str(scene["materials"][part["material"]])} for part in scene["parts"]]
    return {"nodes": _nodes(scene["nodes"]), "meshes": meshes, "skinned": bool(_SKIN.search(data))}


def _nodes(raw: list[dict[str, Any]]) -> list[dict[str, Any]]:
    nodes: list[dict[str, Any]] = []
    pending: list[tuple[int, int | None, bool]] = [(0, None, False)]
    while pending:
        index, parent, mirrored = pending.pop()
        node = raw[index]
        mirrored ^= index > 0 and Matrix(*(row[:3] for row in node["rows"][:3])).mirrored
        if _PIVOT not in node["name"]:
            nodes.append({"name": node["name"], "parent": parent, "mirrored": mirrored, "meshes": node["parts"]})
            parent, mirrored = len(nodes) - 1, False
        pending += [(child, parent, mirrored) for child in reversed(node["children"])]
    return nodes
