"""What Unity's two batching rules have in common: finding an obstacle, and lifting it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.model.change import Swap
from dclint.model.item import Item
from dclint.model.mesh import Eligibility, MeshPart
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text


class Candidate(NamedTuple):
    item: Item
    part: MeshPart
    eligibility: Eligibility

    def changed(self, eligibility: Eligibility) -> Item:
        return self.item._replace(part=self.part._replace(eligibility=eligibility))

    def without(self, obstacle: str) -> Item:
        eligibility = self.eligibility
        return self.changed(
            eligibility._replace(
                static_obstacles=tuple(each for each in eligibility.static_obstacles if each != obstacle),
                dynamic_obstacles=tuple(each for each in eligibility.dynamic_obstacles if each != obstacle),
            )
        )


def candidates(inspection: Inspection) -> list[Candidate]:
    parts = (item for item in inspection.parts if not item.solo)
    return [Candidate(item, item.part, item.part.eligibility) for item in parts if item.part and item.part.eligibility]


def grouped(found: Iterable[Candidate], key: Callable[[Candidate], Hashable]) -> Iterable[list[Candidate]]:
    groups: dict[Hashable, list[Candidate]] = {}
    for each in found:
        groups.setdefault(key(each), []).append(each)
    return groups.values()


def beyond_instancing(found: list[Candidate], inspection: Inspection) -> list[Candidate]:
    """Without the repeats that instancing merges, or that missing-instancing asks it to. That costs least."""
    repeats = Counter((each.item.material, each.part.view, each.part.geometry) for each in found)
    is_advised = "missing-instancing" in inspection.settings.rules
    return [
        each
        for each in found
        if repeats[each.item.material, each.part.view, each.part.geometry] == 1
        or not (each.part.instanced or (is_advised and each.part.can_instance))
    ]


def suggestion(key: str, changed: list[Item], about: str, **values: object) -> Suggestion:
    """The advice for a message has its key with `-fix` added."""
    nodes = nodes_of(changed)
    remedy = Remedy.of(Step("set", Text(f"{key}-fix", nodes=nodes, **values), [Swap(changed)], nodes))
    return Suggestion(nodes[0], Text(key, nodes=nodes, **values), [remedy], nodes[1:], changed, about=f"{key} {about}")
