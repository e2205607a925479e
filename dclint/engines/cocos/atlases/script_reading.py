"""Finds what one script does with images. Loaded only when a script has changed."""

import re

from dclint.engines.cocos.atlases.loads import loads_in, paths_ending_in
from dclint.engines.cocos.atlases.script_text import ScriptText
from dclint.engines.cocos.atlases.scripts import ScriptFacts

_READS_TEXTURE = re.compile(r"rame\w*[!?]?\.(?:texture\b(?!\s*=[^=])|getTexture\(|uv\b|setRect\(|rect\s*=[^=])")
_SETS_MATERIAL = re.compile(r"aterial(?:\s*=(?![=>]|\s*null)|\()")
_IS_MEMBER = re.compile(r"\.(?:custom|shared|set|setShared)?[mM]$")  # what stands before "aterial"
_BUILT_IN_MATERIAL = re.compile(r"[bB]uiltin")
_FRAME_PATH = re.compile(r"""/spriteFrame["'`]""")
_NAME = re.compile(r"""["'`/]([^"'`/\n]{1,60})(?=["'`/])""")
_CLASS = re.compile(r"class\s+(\w+)(?:<[^{]*?>)?\s+extends\s+([\w.]+)")
_ENGINE_BASES = ("Component", "cc.Component")
_BY_NAME = (b".getSpriteFrame(", b".getSpriteFrames(", b"changeSpriteFrameFromAtlas", b".spriteFrames[")


def facts_in(data: bytes) -> ScriptFacts | None:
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
