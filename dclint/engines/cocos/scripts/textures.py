"""What scripts do with images that an atlas would break."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from dclint.engines.cocos.scripts.api import TEXTURE_READS, CocosScripts
from dclint.project.index import Index
from dclint.project.queries import Subject, query, stored
from dclint.scripts.script import (
    ANY_NUMBER,
    ANY_TEXT,
    CALL,
    LOADED,
    NEW,
    NULL,
    READ,
    THIS,
    WRITE,
    Keys,
    Known,
    Route,
    Script,
    Use,
)

_TEXTURE_TYPES = ("Texture2D", "ImageAsset")
_TAKING_TEXTURES = ("createWithImage", "SpriteFrame", "setTexture", "setProperty")
_HOLDING_TEXTURES = ("image", "texture", "textures")
_TEXTURE_WORDS = tuple(f" {word} " for word in (*_TAKING_TEXTURES, *_HOLDING_TEXTURES))
_HANDLING_WORDS = (" texture ", " getTexture ", " uv ", " setTexture ", " setRect ", " rect ", "aterial ")
_BY_NAME = ("getSpriteFrame", "getSpriteFrames", "changeSpriteFrameFromAtlas")
_MATERIALS = ("material", "customMaterial", "sharedMaterial", "sharedMaterials")
_PLAIN_LOAD = re.compile(r"(?:pre)?load(?:Res|Dir|Array|Async|Asset)*")
_ANY_LOAD = re.compile(r"(?i).*load.*|get(?:Res|Asset)?")
_NOT_FROM_BUNDLE = re.compile(r"Remote|Any|Bundle|Scene|U(?:rl|RL)|[dD]ownload|[uU]pload|^on")
# In a call, up to its callback. A type may come as a type argument too, or in a variable.
_OTHER_TYPE = re.compile(r"\b(?:Sprite\w+|Prefab|Material|[A-Z]\w+(?:Asset|Clip|Data|Font)|\w*[tT]ype)\b")
_CALLBACK = re.compile(r"=>|\bfunction\b")
_LOGGING = ("log", "info", "warn", "error", "debug", "table", "dir")
_RAW_URL = "raw"  # cc.url.raw of 2.x, whose path begins with this folder
_RAW_FOLDER = "resources/"
_IMAGES = (".png", ".jpg", ".jpeg", ".webp")


class TextureLoad(NamedTuple):
    """A line that loads a texture or an image by path. An atlas takes both out of the bundle."""

    script: str
    line: int
    path: str = ""  # in a bundle
    is_whole_path: bool = False  # False when it is only the beginning, which may be empty
    is_from_resources: bool = False  # False when it may be from any bundle


class Handling(NamedTuple):
    """Of a script that reads a frame's texture, or gives a Sprite a material."""

    properties: list[list[str]]  # for each such line, those through which it may reach its Sprite or frame
    names: tuple[str, ...] = ()  # its strings, which may name the nodes that those lines act on


class TextureScripts(Subject):
    def __init__(self, index: Index) -> None:
        self._index = index
        self._scripts = CocosScripts(index)

    @stored
    def loads(self) -> list[TextureLoad]:
        scripts = self._scripts
        images = tuple(posixpath.splitext(posixpath.basename(path))[0] for path in self._index.ending_in(_IMAGES))
        quoting = {path for paths in scripts.quoting(images).values() for path in paths}
        loading = set(scripts.naming((" load", " preload", f" {_RAW_URL} ")))
        in_tables = scripts.quoting(("texture",)).get("texture", ())
        suspects = loading & {*quoting, *scripts.naming(_TEXTURE_WORDS)}
        suspects.update(scripts.naming(_TEXTURE_TYPES), in_tables, self.handlers())
        uses_textures = bool(loading) and self._uses_textures()
        loads = [TextureLoad(path, 1) for path in scripts.unread()[:1]]
        for path, whole in scripts.at_each(sorted(suspects | loading)).items():
            script = _without_logging(whole)
            if script.is_read:
                loads += _paths_named(script, path in self.handlers())
                loads += _loads_of(script, uses_textures)
            elif path in suspects:
                loads.append(TextureLoad(path, 1))
        return sorted(set(loads))

    @query
    def _uses_textures(self) -> bool:
        """Whether any script makes a frame of a texture, or gives one to the engine. Another may have loaded it."""
        return any(_uses_a_texture(self._scripts.at(path)) for path in self._scripts.naming(_TEXTURE_WORDS))

    @stored
    def handlers(self) -> dict[str, Handling]:
        """By path. Those that extend one are among them."""
        scripts = self._scripts
        paths = sorted(set(scripts.that_may_name(_HANDLING_WORDS)) & set(scripts.that_may_name(("Sprite", "Label"))))
        followed = scripts.at_each([*paths, *scripts.unread()])
        found = {path: _handling_of(_without_logging(script)) for path, script in followed.items()}
        return {path: handling for path, handling in found.items() if handling.properties}

    @query
    def ask_atlases_by_name(self) -> bool:
        scripts = self._scripts
        asking = map(scripts.at, scripts.naming((*_BY_NAME, " spriteFrames ")))
        return bool(scripts.unread()) or any(map(_asks_by_name, asking))


def _without_logging(script: Script) -> Script:
    """A texture that is only printed needs no original, and may lie anywhere."""
    logs = script.uses_of(CALL, *_LOGGING)

    def is_printed(use: Use) -> bool:
        is_a_look = use.action == READ or use.member in ("getTexture", *_LOGGING)
        return is_a_look and any(_is_inside(use, log) for log in logs)

    return script._replace(uses=tuple(use for use in script.uses if not is_printed(use))) if logs else script


def _is_inside(inner: Use, outer: Use) -> bool:
    is_between = outer.start <= inner.start and inner.last_line <= outer.last_line
    return inner.start.path == outer.start.path and is_between and inner.source in outer.source


def _asks_by_name(script: Script) -> bool:
    return not script.is_read or bool(script.uses_of(CALL, *_BY_NAME) or script.uses_of(READ, "spriteFrames"))


def _handling_of(script: Script) -> Handling:
    if not script.is_read:
        return Handling([[]])
    reads = [*script.uses_of(READ, *TEXTURE_READS), *script.uses_of(CALL, "getTexture", "setTexture", "setRect")]
    reads += script.uses_of(WRITE, "rect")
    setters = [*script.uses_of(WRITE, *_MATERIALS), *script.uses_of(CALL, "setMaterial", "setSharedMaterial")]
    setters = [use for use in setters if use.value != (NULL,) and "builtin" not in use.source.lower()]
    uses = [*filter(_may_be_of_a_frame, reads), *setters]
    return Handling([use.receiver.fields for use in uses], script.strings)


def _may_be_of_a_frame(use: Use) -> bool:
    """A script may have a texture of its own, and so has one of the engine's objects, such as a camera."""
    is_own = use.receiver.start == NEW or use.receiver == Route(THIS)
    return not is_own and (not use.receiver.name or "rame" in use.source)


def _uses_a_texture(script: Script) -> bool:
    is_given = any(use.value for use in script.uses_of(CALL, *_TAKING_TEXTURES))
    return not script.is_read or is_given or bool(script.uses_of(WRITE, *_HOLDING_TEXTURES))


def _paths_named(script: Script, handles_frames: bool) -> Iterator[TextureLoad]:
    """A constant or a table may hold a path. A frame that a handler loads may be the one whose texture it reads."""
    endings = ("/texture", "/spriteFrame") if handles_frames else ("/texture",)
    for path, line in script.paths:
        if path.endswith(endings) and (stem := path.rpartition("/")[0]):
            yield TextureLoad(script.path, line, stem, is_whole_path=True)
    for use in script.uses_of(CALL, "getTexture"):
        if use.receiver.start == LOADED:
            yield _load_of(use.receiver.steps[0].name, use, is_from_resources=False)


def _loads_of(script: Script, uses_textures: bool) -> Iterator[TextureLoad]:
    calls = [use for use in script.uses if use.action == CALL and use.arguments]
    from_resources = {use.start for use in calls if _is_from_resources(use)}
    from_urls = {use.start for use in calls if (use.receiver.name, use.member) == ("loader", "load")}
    for use in calls:
        if (use.receiver.name, use.member) == ("url", _RAW_URL):
            yield from _paths_in(use, is_from_resources=True)
        elif use.start not in from_urls and (_is_load(use.member) or _passes_a_texture_type(use)):
            is_typed, is_untyped = _is_of_textures(use), _has_no_type(use)
            for load in _paths_in(use, use.start in from_resources):
                # A load with no type gives the image itself, which is of use only to a script that takes textures.
                if is_typed or (is_untyped and (uses_textures or load.is_whole_path)):
                    yield load


def _is_from_resources(use: Use) -> bool:
    return use.receiver.name in ("resources", "loader")


def _passes_a_texture_type(use: Use) -> bool:
    """After a path, as a team's own loader of any name takes it."""
    values = (value for argument in use.arguments[1:] for value in argument)
    return any(map(_is_texture_type, values)) and not _NOT_FROM_BUNDLE.search(use.member)


def _is_texture_type(value: Known) -> bool:
    return isinstance(value, Route) and value.name.endswith(_TEXTURE_TYPES)


def _is_load(method: str) -> bool:
    return bool(_ANY_LOAD.fullmatch(method)) and not _NOT_FROM_BUNDLE.search(method)


def _is_of_textures(use: Use) -> bool:
    values = [value for argument in use.arguments for value in argument]
    is_texture_path = any(isinstance(value, str) and value.endswith("/texture") for value in values)
    is_texture_type = any(map(_is_texture_type, values))
    return is_texture_path or is_texture_type or any(name in _before_callback(use) for name in _TEXTURE_TYPES)


def _has_no_type(use: Use) -> bool:
    is_frame_path = any(isinstance(value, str) and value.endswith("/spriteFrame") for value in use.value)
    is_of_other_type = is_frame_path or _OTHER_TYPE.search(_before_callback(use)) or "instantiate" in use.source
    return bool(_PLAIN_LOAD.fullmatch(use.member)) and not is_of_other_type


def _before_callback(use: Use) -> str:
    return _CALLBACK.split(use.source)[0]


def _paths_in(use: Use, is_from_resources: bool) -> Iterator[TextureLoad]:
    """A framework's loader may take the bundle's name first, and the path after it."""
    later = [value for argument in use.arguments[1:2] for value in argument if _may_be_a_path(value, use)]
    is_list_of_paths = any(isinstance(value, str) for value in use.value)
    first = [value for value in use.value if not (is_list_of_paths and isinstance(value, Keys))]
    for value in [*first, *later]:
        yield _load_of(value if isinstance(value, str) else ANY_TEXT, use, is_from_resources)


def _load_of(path: str, use: Use, is_from_resources: bool) -> TextureLoad:
    path = path.removeprefix("./").removeprefix("/").removesuffix("/texture")
    if use.member == _RAW_URL:
        path = path.removeprefix(_RAW_FOLDER)
    if path.lower().endswith(_IMAGES):
        path, _ = posixpath.splitext(path)
    known, *unknown = re.split(f"[{ANY_TEXT}{ANY_NUMBER}]", path)
    is_whole_path = not unknown and "Dir" not in use.member
    return TextureLoad(use.place.path, use.place.line, known, is_whole_path, is_from_resources)


def _may_be_a_path(value: Known, use: Use) -> bool:
    is_unknown = isinstance(value, Route) and not value.name.endswith(_TEXTURE_TYPES)
    return isinstance(value, str) or (is_unknown and bool(re.search(r"(?i),\s*[\w.]*(?:path|url|name)", use.source)))
