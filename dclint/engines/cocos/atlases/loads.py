"""The lines of a script that load a texture or an image by path. An atlas takes both out of the bundle."""

import re
from collections.abc import Iterator

from dclint.engines.cocos.atlases.script_text import ScriptText
from dclint.engines.cocos.atlases.scripts import TextureLoad
from dclint.engines.cocos.scripts.source import Source

_TEXTURE_TYPE = re.compile(r"Texture2D|ImageAsset|/texture")
_OTHER_TYPE = re.compile(r"\b(?:Sprite\w+|Prefab|Material|[A-Z]\w+(?:Asset|Clip|Data|Font)|\w*[tT]ype)\b|/spriteFrame")
# Each of these begins with fixed letters, which makes a search of the whole script quick.
_LOAD = re.compile(r"oad\w*\s*(?:<[\w.\[\] ]*>)?\s*\(")
_GET = re.compile(r"et(?<=\.get)(?:Res|Asset)?\s*(?:<[\w.\[\] ]*>)?\s*\(")
_TYPE_IN_VARIABLE = re.compile(r"ype\w*\s*[=:]\s*(?:cc\.)?(?:Texture2D|ImageAsset)\b")
_TEXTURE_PATH = re.compile(r"""/texture["'`]""")
_MAKES_FRAME = re.compile(r"\.(?:createWithImage|(?:image|texture)\s*=[^=])")

_CALLEE = re.compile(r"(?:(\w+)\.)?(\w+)\s*(?:<.*>)?\s*\($")
_PLAIN_LOAD = re.compile(r"(?:pre)?load(?:Res|Dir|Async|Asset)*")
_NOT_FROM_BUNDLE = re.compile(r"Remote|Any|Bundle|Scene|U(?:rl|RL)|[dD]ownload|[uU]pload|^on")
_DECLARATION = re.compile(r"\s*\w+\??\s*:")
_ARGUMENT_END = re.compile(r"[(){;,]|=>")
_LITERAL = re.compile(r"""[\s\[]*(["'`])((?:(?!\1|\$\{).)*)(\1[\s\]]*$)?""", re.DOTALL)
_PLAIN_STRING_END = re.compile(r"""["'`]([^"'`${}]+)$""")
_LONGEST_CALL = 400  # characters from the bracket to the callback


def loads_in(script: ScriptText) -> list[TextureLoad]:
    loads = [TextureLoad(script.line_of(found)) for found in script.find(_TYPE_IN_VARIABLE)]
    loads += paths_ending_in(_TEXTURE_PATH, script)
    makes_frames = bool(script.find(_MAKES_FRAME))
    for call in script.find(_LOAD) + script.find(_GET):
        loads += _loads_of_call(call, script, makes_frames)
    return loads


def paths_ending_in(ending: re.Pattern[str], script: ScriptText) -> Iterator[TextureLoad]:
    """Whole strings, wherever they stand: a constant or a table may hold the path."""
    for found in script.find(ending):
        if path := _PLAIN_STRING_END.search(script.line_before(found.start())):
            yield TextureLoad(script.line_of(found), path[1], is_whole_path=True)


def _loads_of_call(call: re.Match[str], script: ScriptText, makes_frames: bool) -> list[TextureLoad]:
    """A load with no type gives the image itself, which is of use only to a script that makes a frame of it."""
    callee = _CALLEE.search(script.line_before(call.end()))
    if callee is None or _NOT_FROM_BUNDLE.search(callee[2]):
        return []
    receiver, name = callee.groups()
    rest = script.text[call.end() : call.end() + _LONGEST_CALL]
    if not _PLAIN_LOAD.fullmatch(name) and not _TEXTURE_TYPE.search(call[0] + rest):
        return []
    arguments = _arguments(rest)
    text = " ".join([call[0], *arguments])
    is_typed = bool(_TEXTURE_TYPE.search(text))
    is_untyped = bool(_PLAIN_LOAD.fullmatch(name)) and not _OTHER_TYPE.search(text)
    if not (is_typed or is_untyped) or not arguments[0].strip() or _DECLARATION.match(arguments[0]):
        return []
    # A framework's loader may take the bundle's name first, and the path after it.
    paths = arguments[:1] + list(filter(_may_be_path, arguments[1:]))
    unknown = TextureLoad(script.line_of(call), is_from_resources=receiver == "resources")
    loads = [_with_path(unknown, path, is_folder="Dir" in name) for path in paths]
    return [load for load in loads if is_typed or makes_frames or load.is_whole_path]


def _may_be_path(argument: str) -> bool:
    return bool(_LITERAL.match(argument) or re.search(r"(?i)path|url|name", argument))


def _arguments(text: str) -> list[str]:
    """Given what follows the opening bracket: the text of each argument, up to the body of a callback."""
    source = Source("", text.encode(errors="replace"))
    arguments, depth, begin, end = [], 0, 0, len(source.text)
    for mark in _ARGUMENT_END.finditer(source.code):
        depth += {"(": 1, ")": -1}.get(mark[0], 0)
        opens_block = mark[0] == "{" and source.code[mark.start() - 1] != "$"
        if depth < 0 or opens_block or mark[0] in ("=>", ";"):
            end = mark.start()
            break
        if mark[0] == "," and depth == 0:
            arguments.append(source.text[begin : mark.start()])
            begin = mark.end()
    return [*arguments, source.text[begin:end]]


def _with_path(load: TextureLoad, argument: str, is_folder: bool) -> TextureLoad:
    literal = _LITERAL.match(argument)
    if literal is None:
        return load
    path = literal[2].removeprefix("./").removeprefix("/").removesuffix("/texture")
    return load._replace(path=path, is_whole_path=bool(literal[3]) and not is_folder)
