"""Matches the `.material` reads of attached scripts with the renderers that they reach."""

from collections.abc import Iterator

from dclint.engines.unity.assets.library import Library
from dclint.engines.unity.assets.scripts import Origin
from dclint.engines.unity.render.renderers import KINDS
from dclint.engines.unity.scene.objects import Component, GameObject, node_of
from dclint.model.draw_list import ScriptCopy
from dclint.model.place import Place


def script_copies(scripts: list[Component], library: Library) -> Iterator[ScriptCopy]:
    for script in scripts:
        if not (path := library.script_path(script)):
            continue
        for read in library.material_reads(path):
            for node in _assigned(script, read.origin) or _looked_up(script, read.origin):
                yield ScriptCopy(node, Place(path, read.line, read.column), read.expression)


def _assigned(script: Component, origin: Origin) -> list[GameObject]:
    """The renderers that were dragged into the script's field."""
    saved = script.fields.get(origin.field)
    targets = map(script.follow, saved if isinstance(saved, list) else [saved])
    return [target.node for target in targets if isinstance(target, Component) and target.kind in KINDS]


def _looked_up(script: Component, origin: Origin) -> Iterator[GameObject]:
    start = node_of(script.follow(script.fields.get(origin.owner))) if origin.owner else script.node
    if not (start and origin.looks_up):
        return
    pending = [start]
    kinds = KINDS if origin.kind == "Renderer" else [origin.kind]
    while pending:
        node = pending.pop()
        if any(map(node.find, kinds)):
            yield node
            if not origin.every:
                return
        if origin.where == "InChildren":
            pending += [child for child in reversed(node.children) if child.active_self]
        elif origin.where == "InParent" and isinstance(node.parent, GameObject):
            pending.append(node.parent)
