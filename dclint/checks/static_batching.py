"""Unity: what keeps a renderer out of static batching, and the memory that static batching takes."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.checks.shared.obstacles import Candidate, beyond_instancing, candidates, grouped, suggestion
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text

_INDEX_BYTES = 2
_KB = 1024


def check(inspection: Inspection) -> Iterator[Suggestion]:
    found = candidates(inspection)

    def kept_out_by(*obstacles: str) -> list[Candidate]:
        return [each for each in found if each.eligibility.static_obstacles == obstacles]

    if switched_off := kept_out_by("static-off"):
        yield _admit("static-off", switched_off, "")
    for group in grouped(kept_out_by("disable-batching"), lambda each: each.item.material):
        yield _admit("disable-batching", group, group[0].item.material.id)
    batched = kept_out_by()
    for group in _worth_marking(kept_out_by("static-flags"), batched, inspection):
        yield _admit("static-flags", group, group[0].item.material.id)
    if batched and (kilobytes := _kilobytes(batched)) >= inspection.settings.rules["static-batching"]["memory-kb"]:
        message = Text("static-batching.memory", renderers=len(nodes_of(each.item for each in batched)), kb=kilobytes)
        remedy = Remedy.of(Step("set", Text("static-batching.memory-fix")))
        yield Suggestion(inspection.draw_list.root, message, [remedy], always=True, standalone=True, about="memory")


def _worth_marking(
    unmarked: list[Candidate], batched: list[Candidate], inspection: Inspection
) -> Iterator[list[Candidate]]:
    """Files do not say for certain what stays put, so this takes a sign of it, or a large gain."""
    static_materials = {each.item.material for each in batched}
    least = inspection.settings.rules["static-batching"]["min-renderers"]
    for group in grouped((each for each in unmarked if not each.eligibility.may_move), lambda each: each.item.material):
        is_lightmapped = any("lightmap" in each.eligibility.dynamic_obstacles for each in group)
        is_many = len(nodes_of(each.item for each in beyond_instancing(group, inspection))) >= least
        # A prefab may be meant for Instantiate, which static batching does not reach.
        if (
            group[0].item.material in static_materials
            or is_lightmapped
            or (is_many and not inspection.draw_list.is_prefab)
        ):
            yield group


def _admit(obstacle: str, group: list[Candidate], about: str) -> Suggestion:
    changed = [each.without(obstacle) for each in group]
    found = suggestion(f"static-batching.{obstacle}", changed, about, material=changed[0].material)
    kilobytes = _kilobytes(group)
    return found._replace(aside=Text("static-batching.memory-cost", kb=kilobytes) if kilobytes else None)


def _kilobytes(group: list[Candidate]) -> int:
    """Every renderer gets a copy of its mesh, however many passes draw it."""
    sub_meshes = {(each.item.node, each.part.geometry): each.eligibility for each in group}.values()
    return -(-sum(each.vertices * each.vertex_bytes + each.indices * _INDEX_BYTES for each in sub_meshes) // _KB)
