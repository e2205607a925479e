"""Images that an atlas would merge, and the import settings that keep one out."""

from collections.abc import Iterator
from itertools import pairwise

from dclint.checks.shared.inspection import Inspection, Suggestion, nodes_of
from dclint.model.assets import Texture
from dclint.model.change import Swap
from dclint.model.item import SPRITE, Item
from dclint.model.remedy import Remedy, Step
from dclint.model.text import Text

_PAGE_ROOM = 2048 * 2048 * 3 // 4
_DYNAMIC_ATLAS_LIMIT = 512
Users = dict[Texture, list[Item]]


def check(inspection: Inspection) -> Iterator[Suggestion]:
    users: Users = {}
    for item in inspection.items:
        if item.texture and item.kind == SPRITE:
            users.setdefault(item.texture, []).append(item)
    # A custom shader may take an image's coordinates to run from 0 to 1, which in an atlas they do not.
    movable = {texture: items for texture, items in users.items() if not any(map(_has_own_shader, items))}
    yield from _kept_out(inspection, movable)
    largest = inspection.settings.rules["missing-atlas"]["max-image-size"]
    loose = {
        texture: items
        for texture, items in movable.items()
        if texture.folder is not None and 0 < max(texture.width, texture.height) <= largest
    }
    if loose:
        yield from _loose(inspection, loose)


def _has_own_shader(item: Item) -> bool:
    return item.material.content is not None


def _kept_out(inspection: Inspection, users: Users) -> Iterator[Suggestion]:
    by_setting: dict[str, Users] = {}
    for texture, items in users.items():
        fits_dynamic = inspection.draw_list.dynamic_atlas and max(texture.width, texture.height) <= _DYNAMIC_ATLAS_LIMIT
        if texture.obstacle and (texture.atlas or fits_dynamic):
            by_setting.setdefault(texture.obstacle.key, {})[texture] = items
    for key, images in by_setting.items():
        swapped = [
            item._replace(texture=texture.atlas) if texture.atlas else item._replace(packable=True)
            for texture, items in images.items()
            for item in items
        ]
        names = list(images)
        yield _suggestion(images, Text(key, images=names), swapped, Text(f"{key}-remedy", images=names))


def _loose(inspection: Inspection, loose: Users) -> Iterator[Suggestion]:
    """Only images that are drawn next to another can gain by sharing a texture."""
    together: Users = {}
    beside: dict[Texture, Users] = {}
    for one, other in _parted_by_texture_alone(inspection):
        for image, neighbour in ((one, other), (other, one)):
            if image in loose and neighbour in loose:
                together[image] = loose[image]
            elif image in loose and neighbour.atlas is neighbour:
                beside.setdefault(neighbour, {})[image] = loose[image]
    for atlas, images in beside.items():
        yield _pack(_one_page_of(images), atlas, "missing-atlas.join", atlas=atlas)
    if len(images := _one_page_of(together)) > 1:
        folders = sorted({texture.folder or "" for texture in images})
        key = "missing-atlas.create" if len(folders) == 1 else "missing-atlas.collect"
        yield _pack(images, Texture("new atlas"), key, folders=folders)


def _parted_by_texture_alone(inspection: Inspection) -> Iterator[tuple[Texture, Texture]]:
    for stretch in inspection.stretches:
        for before, after in pairwise(stretch):
            one, other = before.items[-1], after.items[0]
            mergeable = before.key is not None and after.key is not None and one.material is other.material
            if (
                mergeable
                and one.layer == other.layer
                and one.texture
                and other.texture
                and one.texture is not other.texture
            ):
                yield one.texture, other.texture


def _one_page_of(images: Users) -> Users:
    room, kept = _PAGE_ROOM, set()
    for texture in sorted(images, key=lambda texture: texture.width * texture.height):
        room -= texture.width * texture.height
        if room >= 0:
            kept.add(texture)
    return {texture: items for texture, items in images.items() if texture in kept}


def _pack(images: Users, page: Texture, advice: str, **values: object) -> Suggestion:
    swapped = [item._replace(texture=page, packable=False, page=0) for items in images.values() for item in items]
    suggestion = _suggestion(images, Text("missing-atlas.loose", images=list(images)), swapped, Text(advice, **values))
    barred = [image for image in images if image.obstacle and image.obstacle.key == "missing-atlas.unpackable"]
    return suggestion._replace(aside=Text("missing-atlas.unpackable-remedy", images=barred) if barred else None)


def _suggestion(images: Users, message: Text, swapped: list[Item], advice: Text) -> Suggestion:
    items = sorted((item for items in images.values() for item in items), key=lambda item: item.id)
    nodes = nodes_of(items)
    step = Step("set", advice, [Swap(swapped)], assets=[image.name for image in images])
    about = f"{advice.key} {advice.values.get('atlas', '')}"
    return Suggestion(nodes[0], message, [Remedy.of(step)], nodes[1:], items, about=about)
