"""A renderer, or a whole prefab, with more material slots than its tier allows."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.model.change import Swap
from dclint.model.item import Item
from dclint.model.node import Node
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    options, draw_list = inspection.settings.rules["slot-cap"], inspection.draw_list
    cap = options["max-slots"]
    if options["whole-prefab"] and draw_list.is_prefab:
        materials = list(dict.fromkeys(item.material for item in inspection.parts))
        if len(materials) > cap:
            surplus = [item for item in inspection.parts if item.material not in materials[:cap]]
            yield _merge(inspection, "slot-cap.prefab", draw_list.root, len(materials), surplus)
        return
    over: dict[Node, tuple[int, list[Item]]] = {}
    for item in inspection.parts:
        if item.part and item.part.slots > cap:
            _, surplus = over.setdefault(item.node, (item.part.slots, []))
            surplus += [item] * (item.part.slot >= cap)
    for node, (slots, surplus) in over.items():
        yield _merge(inspection, "slot-cap.renderer", node, slots, surplus)


def _merge(inspection: Inspection, key: str, node: Node, slots: int, surplus: list[Item]) -> Suggestion:
    cap = inspection.settings.rules["slot-cap"]["max-slots"]
    merged = Swap([item._replace(calls=0, solo="merged") for item in surplus])
    message = Text(key, node=node, slots=slots, cap=cap, tier=inspection.settings.tier)
    advice = Text("slot-cap.merge" if surplus else "slot-cap.unused", cap=cap)
    return Suggestion(
        node, message, [Remedy.of(Step("edit", advice, [merged], [node]))], (), surplus, always=True, standalone=True
    )
