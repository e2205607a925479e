"""glTF and GLB. The JSON has all that counts; the buffers stay unread."""

from typing import Any, cast

from dclint.engines.cocos3.models.outline import Joint, Mesh, Outline, enclosing
from dclint.files.decode import as_json

_GLB_MAGIC = b"glTF"
_GLB_JSON_START = 20
_KEPT = ("name", "children", "mesh", "translation", "rotation", "scale", "matrix")


def outline_of_gltf(data: bytes) -> Outline:
    if data.startswith(_GLB_MAGIC):
        data = data[_GLB_JSON_START : _GLB_JSON_START + int.from_bytes(data[12:16], "little")]
    gltf = as_json(data)
    return {
        "nodes": [_joint(node) for node in gltf.get("nodes", ())],
        "meshes": [_mesh(mesh, gltf.get("accessors", ())) for mesh in gltf.get("meshes", ())],
        "scenes": [
            {"name": scene.get("name", f"Scene-{index}"), "children": scene.get("nodes", [])}
            for index, scene in enumerate(gltf.get("scenes", ()))
        ],
    }


def _joint(node: dict[str, Any]) -> Joint:
    return cast(Joint, {**{field: node[field] for field in _KEPT if field in node}, "skinned": "skin" in node})


def _mesh(mesh: dict[str, Any], accessors: list[dict[str, Any]]) -> Mesh:
    positions = [part["attributes"].get("POSITION") for part in mesh["primitives"]]
    corners: list[dict[str, Any]] = [{} if index is None else accessors[index] for index in positions]
    return {
        "materials": [part.get("material") for part in mesh["primitives"]],
        "bounds": enclosing([box["min"] + box["max"] if "min" in box else None for box in corners]),
    }
