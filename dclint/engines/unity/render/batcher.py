"""Which renderers' items share a batch, how many fit in one, and the SetPass calls that the batches take."""

from collections.abc import Hashable, Sequence

from dclint.engines.unity.render.methods import INSTANCED, STATIC, material_of, method_of, parts_of, surface_of
from dclint.engines.unity.render.reasons import break_reason
from dclint.model.batching import Batch
from dclint.model.item import Item
from dclint.model.neighbours.batcher import NeighbourBatcher

# From Unity's manual, its shader library and the README of its BatchBreakingCause project.
_MAX_INSTANCES = 500
_MAX_VERTICES = 64_000
_MAX_DYNAMIC_INDICES = 32_000
_MAX_STATIC_INDICES = {"minigame": 48_000, "web": 48_000, "native": 64_000}  # WebGL has the limit of OpenGL ES


class UnityBatcher(NeighbourBatcher):
    def __init__(self, platform: str) -> None:
        self._static_indices = _MAX_STATIC_INDICES[platform]

    def key(self, item: Item) -> Hashable:
        method = method_of(item)
        if method is None or (surface := surface_of(item)) is None:
            return None
        part, eligibility = parts_of(item)
        shape: Hashable = eligibility.vertex_bytes if method == STATIC else eligibility.mirrored
        geometry = part.geometry if method == INSTANCED else None
        return method, part.view, item.kind, surface, item.texture, eligibility.state, shape, geometry

    def capacity(self, item: Item) -> int:
        method, (_, eligibility) = method_of(item), parts_of(item)
        if method == INSTANCED:
            return _MAX_INSTANCES
        indices = self._static_indices if method == STATIC else _MAX_DYNAMIC_INDICES
        room = min(indices // (eligibility.indices or 1), _MAX_VERTICES // (eligibility.vertices or 1))
        return room if room > 0 else 1

    def reason(self, previous: Item, item: Item) -> str:
        return break_reason(previous, item) or self._limit_reached(item)

    def grouping(self, item: Item) -> tuple[Hashable, ...]:
        """From coarse to fine, what Unity sorts opaque items by so that state changes least."""
        part, eligibility = parts_of(item)
        return part.view, material_of(item).variant, surface_of(item), eligibility.state, self.key(item)

    def _limit_reached(self, item: Item) -> str:
        if method_of(item) == INSTANCED:
            return "instance-limit"
        _, eligibility = parts_of(item)
        return "buffer-limit" if (self.capacity(item) + 1) * eligibility.vertices > _MAX_VERTICES else "index-limit"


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
    part, eligibility = parts_of(head)
    if eligibility.srp_batched:
        return part.view, material_of(head).variant
    if surface := surface_of(head):
        return part.view, surface, head.texture, eligibility.state, method_of(head) == INSTANCED
    return None
