"""Spine and DragonBones: one call for each run of slots with the same page and blend mode."""

from collections.abc import Hashable
from copy import copy

from dclint.engines.cocos.assets.library import Library
from dclint.engines.cocos.assets.materials import SPINE_MATERIAL, CocosMaterial
from dclint.engines.cocos.middleware.reading import companion, content, read_once
from dclint.engines.cocos.middleware.spine import SlotRun, read_skeleton
from dclint.engines.cocos.scene.objects import Component
from dclint.engines.cocos.ui.painter import Painter
from dclint.files.decode import as_json
from dclint.formats.dragon_bones import Armatures, regions_of, rigs_of
from dclint.formats.rig import ADDITIVE, NORMAL
from dclint.model.assets import Texture
from dclint.model.item import Item

SPINE, DRAGON_BONES = "Spine", "DragonBones"
# Slots come and go as an animation plays. By this time, in seconds, one that opens on an empty stage has begun.
_MOMENT = 0.2


def draw_spine(skeleton: Component, painter: Painter) -> list[Item]:
    fields, uuid = skeleton.data, skeleton.uuid("_skeletonData")
    if uuid is None:
        return []
    data = read_once(painter, SPINE, uuid, lambda: read_skeleton(painter.library, uuid))
    if data is None:
        return _items(skeleton, painter, SPINE, None)
    skin, animation = str(fields.get("defaultSkin", "")), str(fields.get("defaultAnimation", ""))
    cached = fields.get("_cacheMode", 0) > 0
    state = skin, animation, _time(skeleton), bool(fields.get("loop", True))
    runs = read_once(painter, SPINE, uuid, lambda: data.runs(*state), state)
    if cached and animation not in data.rig["animations"]:
        runs = []  # a cache holds only the frames of animations
    painter.draw_list.assume("middleware.skeleton", kind=SPINE)
    return _items(skeleton, painter, SPINE, runs, two_colours=cached or bool(fields.get("_useTint")))


def draw_dragon_bones(display: Component, painter: Painter) -> list[Item]:
    fields, library = display.data, painter.library
    uuid, atlas, name = display.uuid("_dragonAsset"), display.uuid("_dragonAtlasAsset"), fields.get("_armatureName")
    if not (uuid and atlas and name):
        return []
    data = read_once(painter, DRAGON_BONES, uuid, lambda: _read_armatures(library, uuid, atlas), atlas)
    if data is None:
        return _items(display, painter, DRAGON_BONES, None)
    if name not in data.rigs:
        return []
    cached = fields.get("_defaultCacheModeValue", 0) > 0
    state = str(name), str(fields.get("_animationName", "")), _time(display), cached
    blends = read_once(painter, DRAGON_BONES, uuid, lambda: data.blend_runs(*state), (atlas, state))
    if cached and state[1] not in data.rigs[name]["animations"]:
        blends = []
    painter.draw_list.assume("middleware.skeleton", kind=DRAGON_BONES)
    page = library.index.path(atlas) or atlas
    return _items(
        display, painter, DRAGON_BONES, None if blends is None else [SlotRun(page, blend) for blend in blends]
    )


def _time(skeleton: Component) -> float:
    return _MOMENT * float(skeleton.data.get("_timeScale", 1))


def _read_armatures(library: Library, uuid: str, atlas: str) -> Armatures:
    data = content(library, library.index.asset(uuid).path)
    rigs = library.tree.cache.remember("dragon-bones", data, lambda: rigs_of(data, as_json))
    return Armatures(rigs, regions_of(as_json(companion(library, library.index.asset(atlas).path))))


def _items(
    skeleton: Component, painter: Painter, kind: str, runs: list[SlotRun] | None, two_colours: bool = False
) -> list[Item]:
    """No runs at all stand for an asset that could not be read."""
    fields, memo = skeleton.data, painter.library.memo
    template = painter.material(skeleton.uuid("_customMaterial") or SPINE_MATERIAL)
    if runs is None:
        return [painter.item(skeleton.node, kind, template, solo="renderer")]
    premultiplied = bool(fields.get("_premultipliedAlpha", True) if kind == SPINE else fields.get("premultipliedAlpha"))
    return [
        painter.item(
            skeleton.node,
            kind,
            _variant(memo, template, blend, (kind, two_colours, premultiplied and blend in (NORMAL, ADDITIVE))),
            memo.setdefault(("skeleton-page", page), Texture(page)),
            solo="" if fields.get("_enableBatch") else "renderer",
        )
        for page, blend in runs
    ]


def _variant(
    memo: dict[Hashable, CocosMaterial], template: CocosMaterial, blend: str, state: Hashable
) -> CocosMaterial:
    """Every skeleton copies its material, but with Enable Batch the engine merges copies whose states are equal."""
    key = template, blend, state
    if key not in memo:
        variant = memo[key] = copy(template)
        variant.name, variant.content, variant.custom = f"{template.name} ({blend})", None, False
    return memo[key]
