"""Texts with a private copy of their TextMeshPro material: saved in the scene, or made by a script."""

from collections.abc import Iterator

from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.checks.ugui.cures import graphics_of
from dclint.checks.ugui.duplicate_material import judged, with_equal_materials
from dclint.model.change import Swap
from dclint.model.depths.layers import graphic_of
from dclint.model.item import Instance, Item
from dclint.model.node import Node
from dclint.model.place import Place
from dclint.model.remedy import Remedy, Step
from dclint.model.settings import RESTRUCTURE
from dclint.model.text import Text
from dclint.model.ugui import MaterialCopy


def check(inspection: Inspection) -> Iterator[Suggestion]:
    for items in with_equal_materials(inspection):
        if any(graphic_of(item).embedded_material for item in items):
            yield judged(_shared(items), inspection)
    yield from _scripted(inspection)


def _shared(alike: list[Item]) -> Suggestion:
    items = [item for item in alike if graphic_of(item).embedded_material]
    assets = [item.material for item in alike if not graphic_of(item).embedded_material]
    nodes, kept = nodes_of(items), assets[0] if assets else items[0].material
    advice = Text("duplicate-material.use-one", kept=kept) if assets else Text("unity.ui-make-preset")
    step = Step("set", advice, [Swap([item._replace(material=kept) for item in items])], nodes)
    return Suggestion(nodes[0], Text("unity.ui-embedded-material", nodes=nodes), [Remedy.of(step)], nodes[1:], items)


def _scripted(inspection: Inspection) -> Iterator[Suggestion]:
    """The saved count holds no script's copy, so the cost is what making the copy would add."""
    graphics = graphics_of(inspection)
    drawn: dict[Node, list[Item]] = {}
    for item in graphics:
        drawn.setdefault(item.node, []).append(item)
    by_line: dict[Place, list[MaterialCopy]] = {}
    for copy in graphic_of(graphics[0]).canvas.display.behaviour.material_copies():
        if copy.text in drawn:
            by_line.setdefault(copy.place, []).append(copy)
    for place, copies in by_line.items():
        nodes, expression = list(dict.fromkeys(copy.text for copy in copies)), copies[0].expression
        items = [item for node in nodes for item in drawn[node]]
        copied = Swap([item._replace(instance=Instance("script", None)) for item in items])
        cost = -inspection.recount.price([copied]).saving
        message = Text("material-instance.script", nodes=nodes, path=place.path, line=place.line, expression=expression)
        advice = Text("unity.ui-switch-presets", expression=expression)
        remedy = Remedy.of(Step("edit", advice, effort=RESTRUCTURE, file=place.path))
        yield Suggestion(nodes[0], message, [remedy], nodes[1:], items, cost=cost, likely=True, source=place)
