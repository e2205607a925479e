"""Finds the lines that make a material instance, and follows each back to the renderer that it reads from."""

import re
from collections.abc import Iterator

from dclint.engines.cocos.scene.objects import Component, SceneNode
from dclint.engines.cocos.scripts.classes import Script
from dclint.engines.cocos.scripts.source import Source
from dclint.engines.cocos.scripts.trace import Trace, Use, uses_of
from dclint.model.draw_list import ScriptCopy
from dclint.model.place import Place

# An assignment to `.material` sets the shared material, and makes no copy.
_READ = r"\.(?:materials?\b(?!\s*(?:=(?!=)|\())|getMaterialInstance(?=\s*\())"
_METHOD = r"(?<![\w$.])(?!(?:if|for|while|switch|catch|function)\b)([\w$]+)\s*\([^()]*\)\s*(?::[^{};=]+)?\{"
# A renderer gets its material in onEnable. These run before that.
_EARLY_METHODS = ("constructor", "__preload", "onLoad", "_flushAssembler", "requestRenderData")
_BARE_RENDERERS = {"UIRenderer", "Renderable2D", "UIRenderable"}


def copies_made_by(component: Component, script: Script, source: Source) -> Iterator[ScriptCopy]:
    seen: set[SceneNode] = set()
    trace = Trace(component, source)
    for read in uses_of(_READ, source):
        if trace.is_this(read.receiver) and not _has_own_material(component, script, read, source):
            continue
        place = Place(source.path, *source.line_and_column(read.member.start() + 1))
        expression = read.member[0].replace(".get", "get")
        for node in trace.follow(read.receiver):
            if node not in seen:
                seen.add(node)
                yield ScriptCopy(node, place, expression)


def _has_own_material(component: Component, script: Script, read: Use, source: Source) -> bool:
    """Whether `this.material` finds a material to copy. On a script that is no renderer, it is a plain property."""
    if component.type == component.script:
        return False
    if script.engine_bases & _BARE_RENDERERS and not component.uuid("_customMaterial"):
        return False
    methods = re.findall(_METHOD, source.code[: read.receiver.start])
    return not methods or methods[-1] not in _EARLY_METHODS
