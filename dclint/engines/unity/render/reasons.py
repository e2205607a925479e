"""Why two renderers' items that follow each other are in two batches."""

from dclint.engines.unity.render.methods import INSTANCED, STATIC, View, method_of, parts_of, surface_of
from dclint.model.item import SHADOW_STAGE, Item


def break_reason(previous: Item, item: Item) -> str | None:
    """None when they could share a batch, were it not full."""
    if item.solo:
        return item.solo
    part, _ = parts_of(item)
    if previous.part is None or previous.part.view != part.view:
        assert isinstance(part.view, View)
        return part.view.reason
    return _state_change(previous, item) or _obstacle(previous, item)


def _state_change(previous: Item, item: Item) -> str | None:
    if previous.kind != item.kind:
        return "renderer-type"
    if surface_of(previous) is None or surface_of(item) is None:
        return "material-instance"
    if surface_of(previous) != surface_of(item):
        return "shadow-caster" if item.stage == SHADOW_STAGE else "material"
    if previous.texture is not item.texture:
        return "texture"
    (_, before), (_, after) = parts_of(previous), parts_of(item)
    differences = set(before.state) ^ set(after.state)
    return next((reason for reason, value in (*after.state, *before.state) if (reason, value) in differences), None)


def _obstacle(previous: Item, item: Item) -> str | None:
    """What keeps two items of equal state apart."""
    method_before, method = method_of(previous), method_of(item)
    (part_before, before), (part, after) = parts_of(previous), parts_of(item)
    if method_before == method == STATIC:
        return "vertex-layout" if before.vertex_bytes != after.vertex_bytes else None
    if STATIC in (method_before, method):
        return "static-flags"
    if method is None:
        return _why_alone(item)
    if method_before is None:
        return _why_alone(previous)
    if method_before != method or (method == INSTANCED and part_before.geometry != part.geometry):
        return "mesh"
    return "mirrored" if before.mirrored != after.mirrored else None


def _why_alone(item: Item) -> str:
    _, eligibility = parts_of(item)
    return "srp-batcher" if eligibility.srp_batched else next(iter(eligibility.dynamic_obstacles), item.solo)
