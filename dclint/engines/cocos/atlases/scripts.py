"""What scripts do with images that an atlas would break: load their textures by path, or read and shade them."""

import re
from typing import NamedTuple

from dclint.engines.cocos.scripts.source import Source
from dclint.files.tree import Tree

_TEXTURE_WORDS = re.compile(r"\b(?:Texture2D|ImageAsset|createWithImage)\b")
_OTHER_TYPES = re.compile(r"\b(?:SpriteFrame|SpriteAtlas|Prefab|Material|\w+(?:Asset|Clip|Data|Font))\b|/spriteFrame")
_CALL = re.compile(r"\b(\w*[lL]oad\w*|get|getRes|getAsset)\s*(?:<[\w.\[\] ]*>)?\s*\(")
_PLAIN_LOAD = re.compile(r"(?:pre)?load(?:Res|Dir|Async|Asset)*")
_NOT_FROM_BUNDLE = re.compile(r"Remote|Any|Bundle|Scene|Url|[dD]ownload|[uU]pload|onLoad")
_DECLARATION = re.compile(r"\s*\w+\??\s*:")
_ARGUMENT_ENDS = re.compile(r"[(){;,]|=>")
_LITERAL = re.compile(r"""[\s\[]*(["'`])((?:(?!\1|\$\{).)*)(\1[\s\]]*$)?""", re.DOTALL)
_TEXTURE_PATH = re.compile(r"""(["'`])([^"'`\n$]+)/texture\1""")
_HANDLES_TEXTURE = re.compile(
    r"[fF]rame\w*[!?]?\.(?:texture\b(?!\s*=[^=])|getTexture\(|uv\b|setRect\(|rect\s*=[^=])"
    r"|\.(?:customMaterial|material|sharedMaterial)\s*=(?!=|\s*null)|\.set(?:Shared)?Material\("
)
_BUILT_IN_MATERIAL = re.compile(r"[bB]uiltin")
_LONGEST_CALL = 400  # characters up to the callback


class TextureLoad(NamedTuple):
    line: int
    path: str  # in a bundle
    is_whole_path: bool  # False when it is only the beginning, which may be empty


class ScriptFacts(NamedTuple):
    loads: list[TextureLoad]
    handling: list[list[str]]  # the words of each line that reads a frame's texture, or gives a Sprite a material
    names: list[str]  # its strings, which may name the nodes that those lines act on
    loads_atlas: bool


def script_facts(tree: Tree) -> dict[str, ScriptFacts]:
    """By path, for the scripts that have any."""
    found = tree.survey("cocos-image-scripts", (".ts", ".js"), _facts_in)
    scripts = {path: ScriptFacts(*facts) for path, facts in found.items() if facts and not path.endswith(".d.ts")}
    return {path: facts._replace(loads=[TextureLoad(*load) for load in facts.loads]) for path, facts in scripts.items()}


def _facts_in(data: bytes) -> ScriptFacts | None:
    may_handle = b"Sprite" in data and (b"aterial" in data or b"exture" in data or b".uv" in data or b"ect" in data)
    if b"load" not in data and b"exture" not in data and not may_handle:
        return None
    source = Source("", data)
    handling = _handling_in(source) if may_handle else []
    names = sorted(source.strings) if handling else []
    loads_atlas = "SpriteAtlas" in source.code and "load" in source.code
    facts = ScriptFacts(_loads_in(source), handling, names, loads_atlas)
    return facts if any(facts) else None


def _handling_in(source: Source) -> list[list[str]]:
    lines = [line for line in source.code.split("\n") if _HANDLES_TEXTURE.search(line)]
    return [re.findall(r"\w+", line) for line in lines if not _BUILT_IN_MATERIAL.search(line)]


def _loads_in(source: Source) -> list[TextureLoad]:
    uses_textures = bool(_TEXTURE_WORDS.search(source.code))
    loads = [
        TextureLoad(source.line_and_column(found.start())[0], found[2], is_whole_path=True)
        for found in _TEXTURE_PATH.finditer(source.text)
    ]
    for call in _CALL.finditer(source.code):
        if not _NOT_FROM_BUNDLE.search(call[1]):
            loads += _loads_of_call(call, source, uses_textures)
    return loads


def _loads_of_call(call: re.Match[str], source: Source, uses_textures: bool) -> list[TextureLoad]:
    """A load with no type gives the image itself. To use that, a script must name a texture class somewhere."""
    arguments = _arguments(source, call.end())
    text = f"{call[0]} {' '.join(arguments)}"
    if not arguments[0].strip() or _DECLARATION.match(arguments[0]):
        return []
    is_typed = bool(_TEXTURE_WORDS.search(text)) or "/texture" in text
    is_untyped = bool(_PLAIN_LOAD.fullmatch(call[1])) and not _OTHER_TYPES.search(text)
    if not is_typed and not is_untyped:
        return []
    line = source.line_and_column(call.start())[0]
    # A framework's loader may take the bundle's name first, and the path after it.
    paths = arguments[:1] + [argument for argument in arguments[1:] if _may_be_path(argument)]
    loads = [_load_of(path, line, is_folder="Dir" in call[1]) for path in paths]
    return [load for load in loads if is_typed or uses_textures or load.is_whole_path]


def _may_be_path(argument: str) -> bool:
    return bool(_LITERAL.match(argument) or re.search(r"(?i)path|url|name", argument))


def _arguments(source: Source, start: int) -> list[str]:
    """The text of each argument, up to the body of a callback."""
    arguments, depth, begin, end = [], 0, start, start + _LONGEST_CALL
    for mark in _ARGUMENT_ENDS.finditer(source.code, start, end):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        opens_block = mark[0] == "{" and source.code[mark.start() - 1] != "$"
        if depth < 0 or opens_block or mark[0] in ("=>", ";"):
            end = mark.start()
            break
        if mark[0] == "," and depth == 0:
            arguments.append(source.text[begin : mark.start()])
            begin = mark.end()
    return [*arguments, source.text[begin:end]]


def _load_of(argument: str, line: int, is_folder: bool) -> TextureLoad:
    literal = _LITERAL.match(argument)
    if literal is None:
        return TextureLoad(line, "", is_whole_path=False)
    path = literal[2].removeprefix("./").removeprefix("/").removesuffix("/texture")
    return TextureLoad(line, path, is_whole_path=bool(literal[3]) and not is_folder)
