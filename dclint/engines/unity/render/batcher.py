"""Unity's batching methods, by priority: static batching, the SRP Batcher, instancing, dynamic batching."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, cast

from dclint.engines.unity.assets.materials import UnityMaterial
from dclint.model.batching import Batch
from dclint.model.item import MESH_STAGE, SHADOW_STAGE, Item
from dclint.model.mesh import Eligibility, MeshPart
from dclint.model.neighbours.batcher import NeighbourBatcher

_STATIC, _INSTANCED, _DYNAMIC = "static", "instanced", "dynamic"
_MAX_INSTANCES = 500
_MAX_VERTICES = 64_000
_MAX_DYNAMIC_INDICES = 32_000
_MAX_STATIC_INDICES = {"minigame": 48_000, "web": 48_000, "native": 64_000}  # WebGL has the limit of OpenGL ES


class View(NamedTuple):
    """One pass of one camera. Nothing merges across views."""

    camera: int
    reason: str  # why a batch begins where this view does
    light: Hashable = None
    stage: str = MESH_STAGE


class UnityBatcher(NeighbourBatcher):
    def __init__(self, platform: str) -> None:
        self._static_indices = _MAX_STATIC_INDICES[platform]

    def key(self, item: Item) -> Hashable:
        method = _method(item)
        if method is None or (surface := _surface(item)) is None:
            return None
        part, eligibility = _parts(item)
        shape: Hashable = eligibility.vertex_bytes if method == _STATIC else eligibility.mirrored
        geometry = part.geometry if method == _INSTANCED else None
        return method, part.view, item.kind, surface, item.texture, eligibility.state, shape, geometry

    def capacity(self, item: Item) -> int:
        return self._limit(item)[0]

    def reason(self, previous: Item, item: Item) -> str:
        if item.solo:
            return item.solo
        view = cast(View, _parts(item)[0].view)
        if previous.part is None or previous.part.view != view:
            return view.reason
        return _state_change(previous, item) or _obstacle(previous, item) or self._limit(item)[1]

    def _limit(self, item: Item) -> tuple[int, str]:
        method, eligibility = _method(item), _parts(item)[1]
        if method == _INSTANCED:
            return _MAX_INSTANCES, "instance-limit"
        indices = self._static_indices if method == _STATIC else _MAX_DYNAMIC_INDICES
        room, limit = min(
            (indices // max(eligibility.indices, 1), "index-limit"),
            (_MAX_VERTICES // max(eligibility.vertices, 1), "buffer-limit"),
        )
        return max(room, 1), limit

    def grouping(self, item: Item) -> tuple[Hashable, ...]:
        """From coarse to fine, what Unity sorts opaque items by so that state changes least."""
        material, (part, eligibility) = cast(UnityMaterial, item.material), _parts(item)
        return part.view, material.variant, _surface(item), eligibility.state, self.key(item)


def set_pass_calls(batches: Sequence[Batch]) -> int:
    """A batch with the state of the one before sets no pass. For the SRP Batcher, that is just the shader variant."""
    calls = 0
    last: Hashable = None
    for batch in batches:
        state = _pass_state(batch)
        if state is None or state != last:
            calls += batch.calls
        last = state
    return calls


def _pass_state(batch: Batch) -> Hashable:
    """None for a batch that always sets a pass."""
    head = batch.items[0]
    if not head.part or batch.calls > 1:
        return None
    part, eligibility = _parts(head)
    if eligibility.srp_batched:
        return part.view, cast(UnityMaterial, head.material).variant
    if surface := _surface(head):
        return part.view, surface, head.texture, eligibility.state, _method(head) == _INSTANCED
    return None


def _parts(item: Item) -> tuple[MeshPart, Eligibility]:
    part = cast(MeshPart, item.part)
    return part, cast(Eligibility, part.eligibility)


def _method(item: Item) -> str | None:
    if item.solo:
        return None
    part, eligibility = _parts(item)
    if not eligibility.static_obstacles:
        return _STATIC
    if eligibility.srp_batched:
        return None
    if part.instanced:
        return _INSTANCED
    return None if eligibility.dynamic_obstacles else _DYNAMIC


def _surface(item: Item) -> Hashable:
    """What counts as the same material; None for a private copy."""
    material = cast(UnityMaterial, item.material)
    if item.stage == SHADOW_STAGE and material.caster is not material and _method(item) != _INSTANCED:
        return material.caster
    return None if item.instance else material


def _state_change(previous: Item, item: Item) -> str | None:
    if previous.kind != item.kind:
        return "renderer-type"
    if _surface(previous) is None or _surface(item) is None:
        return "material-instance"
    if _surface(previous) != _surface(item):
        return "shadow-caster" if item.stage == SHADOW_STAGE else "material"
    if previous.texture is not item.texture:
        return "texture"
    before, after = _parts(previous)[1].state, _parts(item)[1].state
    return next((entry[0] for entry in (*after, *before) if entry not in before or entry not in after), None)


def _obstacle(previous: Item, item: Item) -> str | None:
    """What keeps two items of equal state apart."""
    methods = _method(previous), _method(item)
    (part_before, before), (part, after) = _parts(previous), _parts(item)
    if methods == (_STATIC, _STATIC):
        return "vertex-layout" if before.vertex_bytes != after.vertex_bytes else None
    if _STATIC in methods:
        return "static-flags"
    for method, eligibility in ((methods[1], after), (methods[0], before)):
        if method is None:
            return (
                "srp-batcher" if eligibility.srp_batched else next(iter(eligibility.dynamic_obstacles), previous.solo)
            )
    if methods[0] != methods[1] or (_INSTANCED in methods and part_before.geometry != part.geometry):
        return "mesh"
    return "mirrored" if before.mirrored != after.mirrored else None
