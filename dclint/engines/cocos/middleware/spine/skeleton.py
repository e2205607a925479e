"""A Spine skeleton with its atlas."""

import posixpath
import re
from itertools import groupby
from typing import NamedTuple

from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.middleware.reading import companion, content
from dclint.engines.cocos.middleware.rig import Rig, pose
from dclint.engines.cocos.middleware.spine.atlas import pages_of_regions
from dclint.engines.cocos.middleware.spine.binary_38 import Reader38
from dclint.engines.cocos.middleware.spine.binary_42 import Reader42
from dclint.engines.cocos.middleware.spine.stream import Stream
from dclint.engines.cocos.middleware.spine.text import rig_of_json
from dclint.files.decode import as_json, as_text
from dclint.model.text import InputError

_ATLAS_SUFFIXES = (".atlas", ".txt", ".atlas.txt")
# The version follows a hash, which was a string until 4.0 made it eight bytes.
_VERSION = re.compile(rb"[\x04-\x20](\d\.\d)\.\d")
_READERS = {b"3.8": Reader38, b"4.2": Reader42}


class Skeleton(NamedTuple):
    rig: Rig
    pages: dict[str, str]  # the path of the page that each region is on

    def runs(self, skin: str, animation: str, time: float, loop: bool) -> list[tuple[str, str]]:
        """The page and the blend mode of each call."""
        shown = pose(self.rig, skin, animation, time, loop)
        return [
            run for run, _ in groupby((self.pages[region], blend) for region, blend in shown if region in self.pages)
        ]


def read_skeleton(library: Library, uuid: str) -> Skeleton:
    asset = library.index.asset(uuid)
    data = content(library, asset.path)
    is_json = asset.path.lower().endswith(".json")
    rig = library.tree.cache.remember(
        "spine", data, lambda: rig_of_json(as_json(data)) if is_json else rig_of_skel(data)
    )
    atlas = library.index.path(asset.settings.get("atlasUuid") or "-") or _atlas_beside(library, asset.path)
    pages, folder = pages_of_regions(as_text(companion(library, atlas))), posixpath.dirname(atlas)
    return Skeleton(rig, {region: f"{folder}/{page}" for region, page in pages.items()})


def rig_of_skel(data: bytes) -> Rig:
    version = _VERSION.search(data, 0, 64)
    if version is None:
        raise ValueError("not a skeleton")
    if version[1] not in _READERS:
        raise InputError("middleware.spine-version", version=version[1].decode())
    stream = Stream(data)
    stream.skip(version.start())
    stream.string()
    return _READERS[version[1]](stream).rig()


def _atlas_beside(library: Library, skeleton: str) -> str:
    stem, listing = posixpath.splitext(skeleton)[0], library.tree.listing
    paths = [stem + spelling for suffix in _ATLAS_SUFFIXES for spelling in (suffix, suffix.upper())]
    return next((path for path in paths if path in listing), paths[0])
