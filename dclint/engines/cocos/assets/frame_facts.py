"""What a packer needs to know of each sprite frame, in a form that the cache can hold."""

import zlib
from functools import partial
from typing import Any, NamedTuple

from dclint.engines.cocos.assets.index import UNUSABLE, Asset, Index, Meta
from dclint.engines.cocos.assets.sampling import Sampling, sampling_of
from dclint.formats.shelves import Size

_LARGEST_SIDE = 1 << 20  # past any page, so a damaged .meta cannot overflow a sum
_USUAL_SAMPLING = Sampling()


class Frame(NamedTuple):
    path: str  # of the image, or of the sheet's .plist
    id: str
    name: str
    width: int  # trimmed, as an atlas holds it
    height: int
    raw_side: int  # the longer side of the whole image; 0 for a frame of a sheet
    is_packable: bool
    is_polygon: bool
    sampling: Sampling

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def is_of_sheet(self) -> bool:
        return not self.raw_side


def frames_under(folder: str, index: Index) -> list[Frame]:
    """In the order of their paths."""
    name = f"{index.name}-frames-{zlib.crc32(folder.encode(errors='replace'))}"
    found = index.tree.survey(name, (".meta",), partial(_frames_in, index), under=f"{folder}/")
    return [
        Frame._make([meta_path.removesuffix(".meta"), *facts, Sampling(*sampling) if sampling else _USUAL_SAMPLING])
        for meta_path in sorted(found)
        for *facts, sampling in found[meta_path]
    ]


def _frames_in(index: Index, data: bytes) -> list[list[Any]]:
    if b"sprite-frame" not in data and b"rawTextureUuid" not in data:
        return []
    try:
        asset = Asset("", index.meta_in(data))
        sampling = sampling_of(asset)
        unusual = None if sampling == _USUAL_SAMPLING else sampling
        return [[*_facts(asset.meta, key, sub), unusual] for key, sub in asset.subs("sprite-frame").items()]
    except UNUSABLE:
        return []


def _facts(meta: Meta, key: str, sub: Meta) -> list[Any]:
    """The fields of a Frame, from `id` to `is_polygon`."""
    fields = sub["userData"]
    raw_width, raw_height = _side(fields.get("rawWidth", 0)), _side(fields.get("rawHeight", 0))
    width, height = _side(fields.get("width", raw_width)), _side(fields.get("height", raw_height))
    name, raw_side = sub.get("name"), 0
    if meta.get("importer") == "image":
        name, raw_side = sub.get("displayName"), max(raw_width, raw_height, width, height, 1)
    is_packable, is_polygon = bool(fields.get("packable", True)), bool(fields.get("meshType"))
    return [f"{meta['uuid']}@{key}", str(name), width, height, raw_side, is_packable, is_polygon]


def _side(pixels: Any) -> int:
    return max(0, min(int(pixels), _LARGEST_SIDE))
