"""Unity's batching methods, by priority: static batching, the SRP Batcher, instancing, dynamic batching."""

from collections.abc import Hashable
from typing import NamedTuple

from dclint.engines.unity.assets.materials import UnityMaterial
from dclint.model.item import MESH_STAGE, SHADOW_STAGE, Item
from dclint.model.mesh import Eligibility, MeshPart

STATIC, INSTANCED, DYNAMIC = "static", "instanced", "dynamic"


class View(NamedTuple):
    """One pass of one camera. Nothing merges across views."""

    camera: int
    reason: str  # why a batch begins where this view does
    light: Hashable = None
    stage: str = MESH_STAGE


def parts_of(item: Item) -> tuple[MeshPart, Eligibility]:
    part = item.part
    assert part and part.eligibility
    return part, part.eligibility


def material_of(item: Item) -> UnityMaterial:
    assert isinstance(item.material, UnityMaterial)
    return item.material


def method_of(item: Item) -> str | None:
    """None for an item that is drawn alone, as the SRP Batcher draws it too."""
    if item.solo:
        return None
    part, eligibility = parts_of(item)
    if not eligibility.static_obstacles:
        return STATIC
    if eligibility.srp_batched:
        return None
    if part.instanced:
        return INSTANCED
    return None if eligibility.dynamic_obstacles else DYNAMIC


def surface_of(item: Item) -> Hashable:
    """What counts as the same material; None for a private copy."""
    if item.stage == SHADOW_STAGE:
        caster = material_of(item).caster
        if caster is not item.material and method_of(item) != INSTANCED:
            return caster
    return None if item.instance else item.material
