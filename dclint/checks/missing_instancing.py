"""Repeats of one mesh and material that instancing would merge."""

from collections import Counter
from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.model.assets import Material
from dclint.model.change import Swap
from dclint.model.intent import EnableInstancing
from dclint.model.item import Item
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    users: dict[Material, list[Item]] = {}
    for item in inspection.parts:
        if item.part and item.part.can_instance and not item.part.instanced:
            users.setdefault(item.material, []).append(item)
    least = inspection.settings.rules["missing-instancing"]["min-repeats"]
    for material, items in users.items():
        repeats = Counter((item.part.view, item.part.geometry) for item in items if item.part)
        repeated = [item for item in items if item.part and repeats[item.part.view, item.part.geometry] >= least]
        if repeated:
            nodes = nodes_of(repeated)
            swap = Swap([item._replace(part=item.part._replace(instanced=True)) for item in items if item.part])
            message = Text("missing-instancing.repeats", nodes=nodes, material=material)
            remedy = Remedy.of(_step(inspection, material, items)._replace(changes=[swap]))
            yield Suggestion(nodes[0], message, [remedy], nodes[1:], repeated, about=material.id)


def _step(inspection: Inspection, material: Material, items: list[Item]) -> Step:
    in_a_copy = inspection.draw_list.must_stay_uninstanced(material)
    intent = EnableInstancing(material, items, in_a_copy)
    if material.content and not in_a_copy:
        advice = Text("missing-instancing.enable", material=material)
        return Step("set", advice, intent=intent, assets=[material.name], file=material.name)
    key = "missing-instancing.copy" if material.content else "missing-instancing.own-material"
    return Step("create", Text(key, material=material), nodes=nodes_of(items), intent=intent, assets=[material.name])
