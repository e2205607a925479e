"""Unity: what keeps a renderer out of dynamic batching."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.checks.shared.obstacles import Candidate, beyond_instancing, candidates, grouped, suggestion
from dclint.model.change import Swap
from dclint.model.item import Item

_SIZE_LIMITS = ("vertex-limit", "attribute-limit")
_MAX_VERTICES = 300


def check(inspection: Inspection) -> Iterator[Suggestion]:
    options = inspection.settings.rules["dynamic-batching"]
    # The other methods come first.
    found = [
        each
        for each in candidates(inspection)
        if each.eligibility.static_obstacles and not (each.eligibility.srp_batched or each.part.instanced)
    ]

    def kept_out_by(*obstacles: str) -> list[Candidate]:
        return [each for each in found if each.eligibility.dynamic_obstacles == obstacles]

    switched_off = kept_out_by("dynamic-off")
    gain = Swap([each.without("dynamic-off") for each in beyond_instancing(switched_off, inspection)])
    if inspection.recount.price([gain]).saving >= options["min-saving"]:
        yield suggestion("dynamic-batching.dynamic-off", [each.without("dynamic-off") for each in switched_off], "")

    for obstacle in _SIZE_LIMITS:
        within_reach = (each for each in kept_out_by(obstacle) if each.eligibility.vertices <= options["max-vertices"])
        for group in grouped(within_reach, lambda each: each.part.geometry):
            mesh, vertices = group[0].part.mesh, group[0].eligibility.vertices
            changed = [_simplified(each) for each in group]
            yield suggestion(f"dynamic-batching.{obstacle}", changed, mesh, mesh=mesh, vertices=vertices)

    for obstacle in ("multi-pass", "disable-batching"):
        for group in grouped(kept_out_by(obstacle), lambda each: each.item.material):
            changed, material = [each.without(obstacle)._replace(calls=1) for each in group], group[0].item.material
            if len(changed) > 1:
                yield suggestion(f"dynamic-batching.{obstacle}", changed, material.id, material=material)

    for group in grouped(kept_out_by("extra-light"), lambda each: each.part.view):
        if len(group) > 1:
            yield suggestion(
                "dynamic-batching.extra-light", [each.item._replace(calls=0, solo="merged") for each in group], ""
            )

    for group in grouped(
        (each for each in kept_out_by() if each.eligibility.mirrored), lambda each: each.item.material
    ):
        changed = [each.changed(each.eligibility._replace(mirrored=False)) for each in group]
        yield suggestion("dynamic-batching.mirrored", changed, group[0].item.material.id)


def _simplified(candidate: Candidate) -> Item:
    eligibility = candidate.eligibility
    vertices = min(eligibility.vertices, _MAX_VERTICES)
    indices = eligibility.indices * vertices // eligibility.vertices
    return candidate.changed(eligibility._replace(dynamic_obstacles=(), vertices=vertices, indices=indices))
