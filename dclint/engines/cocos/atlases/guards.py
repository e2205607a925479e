"""Why an image must stay out of an atlas. Every user in the project counts, whichever files were asked for."""

import posixpath
from collections.abc import Sequence
from functools import cached_property

from dclint.engines.cocos.assets.auto_atlas import RESOURCES
from dclint.engines.cocos.assets.frame_facts import Frame
from dclint.engines.cocos.assets.index import UNUSABLE
from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.atlases.renderers import Renderers
from dclint.engines.cocos.atlases.scripts import ScriptFacts, TextureLoad, handlers_among, script_facts
from dclint.engines.cocos.atlases.sheets import cut_images
from dclint.engines.cocos.scripts.classes import class_of_uuid
from dclint.model.place import Place
from dclint.model.text import Text

_SMALL_JPEG = 128 * 128  # pixels; as a PNG, one of this size adds little to the download
_TEXTURE_KEY = "6c48a"  # the editor derives it from the name "texture"


class Guards:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._index = library.index
        self._atlases = library.images.atlases
        self._asked_by_name: dict[str, bool] = {}

    def reason(self, frame: Frame) -> Text | None:
        """None for an image that would look and load the same in an atlas with its own sampling."""
        if frame.is_of_sheet:
            return Text("missing-atlas.is-sheet")
        if frame.is_polygon:
            return Text("missing-atlas.is-polygon")
        if frame.path.lower().endswith((".jpg", ".jpeg")) and frame.width * frame.height > _SMALL_JPEG:
            return Text("missing-atlas.is-jpeg")
        if user := self._cut_by.get(frame.path) or self._texture_users.get(frame.path):
            return Text("missing-atlas.used-as-texture", file=user)
        for script, load in self._loads_by_path.get(self._load_path(frame), ()):
            if self._reaches(load, frame):
                return Text("missing-atlas.loaded-as-texture", file=script, line=load.line)
        return self._drawn_otherwise.get(frame.id)

    def possible_load(self, frames: Sequence[Frame]) -> Place | None:
        """A line that builds a path at run time, and may so load the texture of one of these images of one bundle."""
        if not self._atlases.bundle_of(frames[0].path):
            return None
        paths = list(map(self._load_path, frames))
        for script, load in self._loads:
            is_open = not load.is_whole_path and self._reaches(load, frames[0])
            if is_open and any(path.startswith(load.path) for path in paths):
                return Place(script, load.line, 1)
        return None

    def first_handler(self) -> str | None:
        """A script that reads textures or sets materials. The frames that it is handed at run time are not known."""
        return next(
            (path for path, facts in self._scripts.items() if facts.handling and path.startswith("assets/")), None
        )

    def is_asked_by_name(self, atlas: str) -> bool:
        """Whether a script or a RichText may ask the atlas for a frame, which must then stay in it."""
        if atlas not in self._asked_by_name:
            asset = self._index.at(f"{atlas}.meta")
            users = self._atlases.mentions.files_by_id.get(asset.meta.get("uuid", ""), [])
            is_loadable = self._atlases.bundle_of(atlas) and not asset.settings.get("removeSpriteAtlasInBundle")
            by_script = bool(users or is_loadable) and any(facts.asks_atlas for facts in self._scripts.values())
            by_text = any(self._atlases.mentions.by_file[user].has_inline_images for user in users)
            self._asked_by_name[atlas] = by_script or by_text
        return self._asked_by_name[atlas]

    def _load_path(self, frame: Frame) -> str:
        return posixpath.splitext(frame.path)[0].removeprefix(f"{self._atlases.bundle_of(frame.path)}/")

    def _reaches(self, load: TextureLoad, frame: Frame) -> bool:
        """Scripts can load by path only what is in a bundle."""
        bundle = self._atlases.bundle_of(frame.path)
        return bundle == RESOURCES if load.is_from_resources else bundle is not None

    @cached_property
    def _scripts(self) -> dict[str, ScriptFacts]:
        return script_facts(self._index.tree)

    @cached_property
    def _loads(self) -> list[tuple[str, TextureLoad]]:
        return [(script, load) for script, facts in self._scripts.items() for load in facts.loads]

    @cached_property
    def _loads_by_path(self) -> dict[str, list[tuple[str, TextureLoad]]]:
        found: dict[str, list[tuple[str, TextureLoad]]] = {}
        for script, load in self._loads:
            if load.is_whole_path:
                found.setdefault(load.path, []).append((script, load))
        return found

    @cached_property
    def _cut_by(self) -> dict[str, str]:
        return dict(sorted(cut_images(self._index)))

    @cached_property
    def _texture_users(self) -> dict[str, str]:
        """By the path of each image whose texture a file refers to. A build would ship such an image twice."""
        mentioned = self._atlases.mentions.files_by_id
        textures = [id for id in mentioned if id.partition("@")[2] in ("", _TEXTURE_KEY)]
        return {path: mentioned[id][0] for id in textures if (path := self._index.path(id))}

    @cached_property
    def _drawn_otherwise(self) -> dict[str, Text]:
        handlers = {self._class_of(path): facts for path, facts in handlers_among(self._scripts).items()}
        return dict(Renderers(self._library, handlers).reasons())

    def _class_of(self, script: str) -> str:
        try:
            return class_of_uuid(self._index.at(f"{script}.meta").meta["uuid"])
        except UNUSABLE:
            return ""
