"""What scripts do with images that an atlas would break."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from dclint.engines.cocos.atlases.loads import TextureLoad, loads_in, paths_ending_in
from dclint.engines.cocos.atlases.script_text import ScriptText
from dclint.files.tree import Tree

_READS_TEXTURE = re.compile(r"rame\w*[!?]?\.(?:texture\b(?!\s*=[^=])|getTexture\(|uv\b|setRect\(|rect\s*=[^=])")
_SETS_MATERIAL = re.compile(r"aterial(?:\s*=(?![=>]|\s*null)|\()")
_IS_MEMBER = re.compile(r"\.(?:custom|shared|set|setShared)?[mM]$")  # what stands before "aterial"
_BUILT_IN_MATERIAL = re.compile(r"[bB]uiltin")
_FRAME_PATH = re.compile(r"""/spriteFrame["'`]""")
_NAME = re.compile(r"""["'`/]([^"'`/\n]{1,60})(?=["'`/])""")
_CLASS = re.compile(r"class\s+(\w+)(?:<[^{]*?>)?\s+extends\s+([\w.]+)")
_ENGINE_BASES = ("Component", "cc.Component")
_BY_NAME = (b".getSpriteFrame(", b".getSpriteFrames(", b"changeSpriteFrameFromAtlas", b".spriteFrames[")


class ScriptFacts(NamedTuple):
    loads: list[TextureLoad]
    handling: list[list[str]]  # the words of each line that reads a frame's texture, or gives a Sprite a material
    names: list[str]  # its strings, which may name the nodes that those lines act on
    asks_atlas: bool  # for a frame by its name
    bases: dict[str, str]  # by class, where a class could hand its handling down or inherit some


def script_facts(tree: Tree) -> dict[str, ScriptFacts]:
    """By path, for the scripts that have any."""
    found = tree.survey("cocos-image-scripts", (".ts", ".js"), _facts_in)
    paths = sorted(path for path in found if found[path] and not path.endswith(".d.ts"))
    return {path: _restored(ScriptFacts(*found[path])) for path in paths}


def handlers_among(scripts: Mapping[str, ScriptFacts]) -> dict[str, ScriptFacts]:
    """By path: those that handle textures, and those that extend one that does, with its facts."""
    handlers = {path: facts for path, facts in scripts.items() if facts.handling}
    fresh = dict(handlers)
    while fresh:
        by_class = {name: handlers[path] for path in fresh for name in scripts[path].bases}
        fresh = {
            path: by_class[base]
            for path, facts in scripts.items()
            for base in facts.bases.values()
            if base in by_class and path not in handlers
        }
        handlers |= fresh
    return handlers


def _restored(facts: ScriptFacts) -> ScriptFacts:
    """The cache gives plain lists back."""
    return facts._replace(loads=[TextureLoad(*load) for load in facts.loads])


def _facts_in(data: bytes) -> ScriptFacts | None:
    script = ScriptText(data)
    handling = _handling_in(script) if b"Sprite" in data else []
    names = sorted(set(_NAME.findall(script.text))) if handling else []
    bases = {name: base for name, base in _CLASS.findall(script.text) if handling or base not in _ENGINE_BASES}
    loads = loads_in(script)
    if handling:  # a frame that such a script loads may be the one whose texture it reads
        loads += paths_ending_in(_FRAME_PATH, script)
    facts = ScriptFacts(loads, handling, names, any(word in data for word in _BY_NAME), bases)
    return facts if any(facts) else None


def _handling_in(script: ScriptText) -> list[list[str]]:
    setters = [found for found in script.find(_SETS_MATERIAL) if _IS_MEMBER.search(script.line_before(found.start()))]
    lines = map(script.line_around, script.find(_READS_TEXTURE) + setters)
    return [re.findall(r"\w+", line) for line in lines if not _BUILT_IN_MATERIAL.search(line)]
