"""Meshes, as far as batching limits need to know them."""

import math
from typing import NamedTuple

from dclint.engines.unity.scene.document import Fields
from dclint.engines.unity.scene.values import integer, vector

USUAL_VERTEX_BYTES = 56  # position, normal, tangent and two UV sets
_FORMAT_BYTES = (4, 2, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4)  # by VertexAttributeFormat


class SubMesh(NamedTuple):
    vertices: int
    indices: int


class Mesh(NamedTuple):
    name: str
    sub_meshes: tuple[SubMesh, ...] = ()  # empty when the mesh cannot be read
    vertex_bytes: int = USUAL_VERTEX_BYTES
    radius: float = 0.0  # how far it reaches from its pivot


PRIMITIVES = {
    10202: Mesh("Cube", (SubMesh(24, 36),), radius=0.87),
    10206: Mesh("Cylinder", (SubMesh(88, 240),), radius=1.12),
    10207: Mesh("Sphere", (SubMesh(515, 2304),), radius=0.5),
    10208: Mesh("Capsule", (SubMesh(550, 2496),), radius=1.0),
    10209: Mesh("Plane", (SubMesh(121, 600),), radius=7.07),
    10210: Mesh("Quad", (SubMesh(4, 6),), radius=0.71),
}


def saved_mesh(fields: Fields) -> Mesh:
    vertex_data, bounds = fields.get("m_VertexData") or {}, fields.get("m_LocalAABB") or {}
    all_vertices = integer(vertex_data.get("m_VertexCount"))
    sub_meshes = tuple(
        SubMesh(integer(part.get("vertexCount"), all_vertices), integer(part.get("indexCount")))
        for part in fields.get("m_SubMeshes") or ()
    )
    vertex_bytes = sum(
        (integer(channel.get("dimension")) & 0xF) * _FORMAT_BYTES[integer(channel.get("format"))]
        for channel in vertex_data.get("m_Channels") or ()
    )
    radius = math.hypot(*vector(bounds.get("m_Center"))) + math.hypot(*vector(bounds.get("m_Extent")))
    return Mesh(str(fields.get("m_Name") or "Mesh"), sub_meshes, vertex_bytes or USUAL_VERTEX_BYTES, radius)
