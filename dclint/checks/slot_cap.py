"""A renderer, or a whole prefab, with more material slots than its tier allows."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion
from dclint.model.item import Item
from dclint.model.node import Node
from dclint.model.remedy import Remedy, Swap
from dclint.model.text import Text


def check(inspection: Inspection) -> Iterator[Suggestion]:
    options, frame = inspection.settings.rules["slot-cap"], inspection.frame
    cap = options["max-slots"]
    if options["whole-prefab"] and frame.is_prefab:
        materials = list(dict.fromkeys(item.material for item in inspection.parts))
        if len(materials) > cap:
            surplus = [item for item in inspection.parts if item.material not in materials[:cap]]
            yield _merge(inspection, "slot-cap.prefab", frame.root, len(materials), surplus)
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
    return Suggestion(node, message, [Remedy([merged], advice)], (), surplus, always=True, standalone=True)
