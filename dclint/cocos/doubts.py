"""Assumptions that show only once a whole file has been drawn."""

from collections.abc import Collection

from dclint.cocos.scene.objects import Component
from dclint.cocos.ui.painter import ON_LOAD, Load
from dclint.model.frame import Frame

_PAGE_AREA = 2048 * 2048
# A subclass of these can hardly change what is drawn.
_HARMLESS_BASES = ("cc.Button", "cc.Layout", "cc.Widget", "cc.UITransform", "cc.UIRenderer")


def record_doubts(frame: Frame, types: Collection[str], scripts: list[Component], loads: list[Load]) -> None:
    items = frame.items
    if "cc.ReflectionProbe" in types and any(item.part for item in items):
        frame.assume("cocos.reflection-probes")
    if any(item.buffer for item in items) and any(load.vertices and load.when != ON_LOAD for load in loads):
        frame.assume("cocos.late-vertices")
    if frame.dynamic_atlas and any(item.label and item.page for item in items):
        packed = {item.texture for item in items if item.page and item.texture}
        if sum(each.width * each.height for each in packed) > _PAGE_AREA / 2 or any(item.page > 1 for item in items):
            frame.assume("cocos.label-pages")
    subclasses: dict[str, list[object]] = {}
    for script in scripts:
        if script.type not in (script.script, *_HARMLESS_BASES):
            subclasses.setdefault(script.type.rpartition(".")[2], []).append(script.node)
    for base, nodes in subclasses.items():
        frame.assume("cocos.subclass", nodes=nodes, base=base)
