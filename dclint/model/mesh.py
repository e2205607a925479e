"""The parts of 3D meshes, and how each stands with the ways of batching them."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from dclint.model.node import Node

MAX_DYNAMIC_VERTICES = 300  # from the manual's page on dynamic batching


class Eligibility(NamedTuple):
    """How a part stands with Unity's batching methods. Obstacles are break reasons; with none, a method applies."""

    static_obstacles: tuple[str, ...]
    dynamic_obstacles: tuple[str, ...]
    state: tuple[tuple[str, Hashable], ...] = ()  # what a batch must have in common, by the reason for a difference
    srp_batched: bool = False
    mirrored: bool = False
    changes: bool = False  # whether physics, an animation or a script moves it, or a script gives it a property block
    has_script: bool = False  # whether any script sits on it or above it
    vertices: int = 0  # 0 when the mesh cannot be read
    indices: int = 0
    vertex_bytes: int = 0
    symmetric: bool = False  # whether the mesh has the same shape when it is mirrored
    switch_files: Mapping[str, str] = {}  # the settings file that holds each switch, by its obstacle


class MeshPart(NamedTuple):
    """One sub-mesh in one pass."""

    mesh: str  # for people
    geometry: Hashable  # equal for parts that instancing could merge
    slot: int
    slots: int  # how many the renderer has
    instanced: bool = False
    can_instance: bool = False  # whether switching instancing on in the material would take effect
    casts_shadow: bool = False
    view: Hashable = None  # the camera, pass and light; parts merge only within one view
    eligibility: Eligibility | None = None  # Unity only
    mesh_file: str = ""  # empty for a built-in mesh
    light: Node | None = None  # of a pass that adds one more light
