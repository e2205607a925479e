"""Creates auto atlases for folders of loose images."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dclint.engines.cocos.assets.auto_atlas import Member
from dclint.engines.cocos.assets.index import UNUSABLE
from dclint.fix.workspace import Edits, Workspace
from dclint.model.assets import Texture
from dclint.model.change import Swap
from dclint.model.item import SPRITE
from dclint.model.text import Text

_NAME = "auto-atlas.pac"
_SIDE = 2048
_BYTES_PER_PIXEL = 4
_SLACK = 1.15  # what packing leaves empty
_SETTINGS = {
    "maxWidth": _SIDE,
    "maxHeight": _SIDE,
    "padding": 2,
    "allowRotation": True,
    "forceSquared": False,
    "powerOfTwo": False,
    "algorithm": "MaxRects",
    "format": "png",
    "quality": 80,
    "contourBleed": True,
    "paddingBleed": True,
    "filterUnused": True,
    # Scripts and materials may still load the images themselves.
    "removeTextureInBundle": False,
    "removeImageInBundle": False,
    "removeSpriteAtlasInBundle": False,
    "compressSettings": {},
    "textureSetting": {
        "wrapModeS": "clamp-to-edge",
        "wrapModeT": "clamp-to-edge",
        "minfilter": "linear",
        "magfilter": "linear",
        "mipfilter": "none",
        "anisotropy": 0,
    },
}


class Proposal(NamedTuple):
    folder: str
    saving: int  # in the files to fix, if all its images land on one page
    refusal: Text | None


def proposals(space: Workspace, paths: Sequence[str], max_megabytes: float) -> list[Proposal]:
    """Folders that an atlas would pay for, the best first. Each may be the folder of the images, or one above it."""
    savings: dict[str, int] = {}
    shaded: set[str] = set()
    for path in paths:
        settings = space.settings_of(path)
        if settings.auto_atlas and "missing-atlas" in settings.rules:
            for folder, saving in _savings(space, path, shaded):
                savings[folder] = savings.get(folder, 0) + saving
    ranked = sorted(
        (each for each in savings.items() if each[1] > 0), key=lambda each: (-each[1], -len(each[0]), each[0])
    )
    return [Proposal(folder, saving, _refusal(space, folder, shaded, max_megabytes)) for folder, saving in ranked]


def _savings(space: Workspace, path: str, shaded: set[str]) -> Iterator[tuple[str, int]]:
    draw_list, page = space.drawing(path).draw_list, Texture(_NAME)
    under: dict[str, list[int]] = {}
    for position, item in enumerate(draw_list.items):
        folder = item.texture.folder if item.texture and item.kind == SPRITE else None
        if item.texture and folder and item.material.content is not None:
            shaded.add(item.texture.name)
        while folder and "/" in folder:
            under.setdefault(folder, []).append(position)
            folder = folder.rpartition("/")[0]
    recount = draw_list.batcher.recount(draw_list.items)
    for folder, positions in under.items():
        packed = [draw_list.items[position]._replace(texture=page, packable=False, page=0) for position in positions]
        yield folder, recount.price([Swap(packed)]).saving


def _refusal(space: Workspace, folder: str, shaded: set[str], max_megabytes: float) -> Text | None:
    index, atlases = space.project.index, space.project.library(as_built=True).images.atlases
    members: list[Member] = atlases.members(folder)
    megabytes = sum(each.width * each.height for each in members) * _BYTES_PER_PIXEL * _SLACK / 2**20
    if megabytes > max_megabytes:
        return Text("fix.atlas-memory", folder=folder, megabytes=megabytes, limit=max_megabytes)
    for member in members:
        if member.path in shaded:
            return Text("fix.atlas-shader", folder=folder, image=member.path)
        try:
            samplers = [each.get("userData") or {} for each in index.asset(member.uuid).subs("texture").values()]
            is_plain = all(each.get("magfilter", "linear") == "linear" for each in samplers)
            is_plain = is_plain and atlases.bundle_of(member.path) == atlases.bundle_of(f"{folder}/")
        except UNUSABLE:
            is_plain = False
        if not is_plain:
            return Text("fix.atlas-image", folder=folder, image=member.path)
    return None


def nests_with(folder: str, others: list[str]) -> bool:
    return any(f"{folder}/".startswith(f"{other}/") or other.startswith(f"{folder}/") for other in others)


def create_atlas(space: Workspace, folder: str) -> Edits:
    edits = Edits(space.tree)
    edits.create_asset(f"{folder}/{_NAME}", {"__type__": "cc.SpriteAtlas"}, "auto-atlas", "1.0.8", _SETTINGS)
    return edits
