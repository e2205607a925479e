"""Assumptions that show only once a whole file has been drawn."""

from collections.abc import Collection

from dclint.engines.cocos.scene.objects import Component
from dclint.engines.cocos.ui.painter import ON_LOAD, Load
from dclint.model.draw_list import DrawList

_PAGE_AREA = 2048 * 2048
# A subclass of these can hardly change what is drawn.
_HARMLESS_BASES = ("cc.Button", "cc.Layout", "cc.Widget", "cc.UITransform", "cc.UIRenderer")


def record_assumptions(
    draw_list: DrawList, types: Collection[str], scripts: list[Component], loads: list[Load]
) -> None:
    items = draw_list.items
    if "cc.ReflectionProbe" in types and any(item.part for item in items):
        draw_list.assume("cocos.reflection-probes")
    if any(item.buffer for item in items) and any(load.vertices and load.when != ON_LOAD for load in loads):
        draw_list.assume("cocos.late-vertices")
    if draw_list.dynamic_atlas and any(item.label and item.page for item in items):
        packed = {item.texture for item in items if item.page and item.texture}
        if sum(each.width * each.height for each in packed) > _PAGE_AREA / 2 or any(item.page > 1 for item in items):
            draw_list.assume("cocos.label-pages")
    subclasses: dict[str, list[object]] = {}
    for script in scripts:
        if script.type not in (script.script, *_HARMLESS_BASES):
            subclasses.setdefault(script.type.rpartition(".")[2], []).append(script.node)
    for base, nodes in subclasses.items():
        draw_list.assume("cocos.subclass", nodes=nodes, base=base)
