"""Unity: what keeps a renderer out of static batching, and the memory that static batching takes."""

import math
from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.checks.shared.obstacles import (
    Candidate,
    beyond_instancing,
    by_material,
    candidates,
    in_settings,
    on_objects,
    suggestion,
    with_new_art,
)
from dclint.model.item import Item
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text

_INDEX_BYTES = 2
_KB = 1024


def check(inspection: Inspection) -> Iterator[Suggestion]:
    found = candidates(inspection)

    def kept_out_by(*obstacles: str) -> list[Candidate]:
        return [candidate for candidate in found if candidate.eligibility.static_obstacles == obstacles]

    # The switch would also freeze the marked objects that move.
    if (marked := kept_out_by("static-off")) and not any(candidate.eligibility.changes for candidate in marked):
        step = in_settings(_admitted(marked), marked[0].eligibility.switch_files["static-off"])
        yield _suggestion("static-off", marked, step, "")
    for group in by_material(kept_out_by("disable-batching")):
        material = group[0].item.material
        yield _suggestion("disable-batching", group, with_new_art(_admitted(group), [material.name]), material.id)
    batched = kept_out_by()
    for group in _worth_marking(kept_out_by("static-flags"), batched, inspection):
        yield _suggestion("static-flags", group, on_objects(_admitted(group)), group[0].item.material.id)
    if batched and (kilobytes := _kilobytes(batched)) >= inspection.settings.rules["static-batching"]["memory-kb"]:
        nodes = nodes_of(candidate.item for candidate in batched)
        message = Text("static-batching.memory", renderers=len(nodes), kb=kilobytes)
        remedy = Remedy.of(Step("set", Text("static-batching.memory-fix"), nodes=nodes))
        yield Suggestion(inspection.draw_list.root, message, [remedy], always=True, standalone=True, about="memory")


def _worth_marking(
    unmarked: list[Candidate], batched: list[Candidate], inspection: Inspection
) -> Iterator[list[Candidate]]:
    """Files do not say for certain what stays put, so this takes a sign of it, or a large gain."""
    static_materials = {candidate.item.material for candidate in batched}
    least = inspection.settings.rules["static-batching"]["min-renderers"]
    for group in by_material(filter(_can_be_marked, unmarked)):
        is_lightmapped = any("lightmap" in candidate.eligibility.dynamic_obstacles for candidate in group)
        renderers = nodes_of(candidate.item for candidate in beyond_instancing(group, inspection))
        # A prefab may be meant for Instantiate, which static batching does not reach.
        is_many = len(renderers) >= least and not inspection.draw_list.is_prefab
        if is_many or is_lightmapped or group[0].item.material in static_materials:
            yield group


def _can_be_marked(candidate: Candidate) -> bool:
    """Of a mesh that cannot be read, neither the memory nor whether it is skinned is known."""
    eligibility = candidate.eligibility
    stays_put = not (eligibility.changes or eligibility.has_script)
    return stays_put and eligibility.vertices > 0


def _admitted(group: list[Candidate]) -> list[Item]:
    return [candidate.without(*candidate.eligibility.static_obstacles) for candidate in group]


def _suggestion(obstacle: str, group: list[Candidate], step: Step, about: str) -> Suggestion:
    found = suggestion(f"static-batching.{obstacle}", step, about, material=group[0].item.material)
    kilobytes = _kilobytes(group)
    return found._replace(aside=Text("static-batching.memory-cost", kb=kilobytes) if kilobytes else None)


def _kilobytes(group: list[Candidate]) -> int:
    """Every renderer gets a copy of its mesh, however many passes draw it."""
    copies = {(candidate.item.node, candidate.part.geometry): candidate.eligibility for candidate in group}.values()
    return math.ceil(sum(mesh.vertices * mesh.vertex_bytes + mesh.indices * _INDEX_BYTES for mesh in copies) / _KB)
