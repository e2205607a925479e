"""Sprites: the texture that each one is drawn from, once atlases are packed, and its size."""

import io
import posixpath
import struct
from functools import cached_property
from typing import NamedTuple

from dclint.engines.unity.assets.built_in import BUILT_IN
from dclint.engines.unity.assets.index import Index, blaming
from dclint.engines.unity.root import ATLASES
from dclint.engines.unity.scene.document import Fields, Ref
from dclint.engines.unity.scene.values import integer, number, vector
from dclint.model.assets import Texture
from dclint.model.text import WRONG_SHAPE, InputError

_TAG_MODES = (1, 2)  # of the sprite packer: these go by Packing Tag, later ones by Sprite Atlas, and 0 is Disabled
_MULTIPLE = "2"
_CUSTOM_PIVOT = 9
_PIVOTS = ((0.5, 0.5), (0, 1), (0.5, 1), (1, 1), (0, 0.5), (1, 0.5), (0, 0), (0.5, 0), (1, 0))  # by SpriteAlignment
_MEASURABLE = (".png", ".jpg", ".jpeg", ".gif", ".tif", ".tiff")


class Sprite(NamedTuple):
    texture: Texture
    atlased: bool = False
    size: tuple[float, float] | None = None  # in world units
    pivot: tuple[float, float] = _PIVOTS[0]


class Sprites:
    def __init__(self, index: Index, packer_mode: int) -> None:
        self._index = index
        self._packer_mode = packer_mode
        self._sprites: dict[Ref, Sprite] = {}
        self._importers: dict[str, Fields] = {}
        self._textures: dict[str, Texture] = {}

    def sprite(self, reference: Ref) -> Sprite:
        if reference not in self._sprites:
            with blaming(self._index.path(reference) or reference.guid):
                self._sprites[reference] = self._read(reference)
        return self._sprites[reference]

    def _read(self, reference: Ref) -> Sprite:
        path = self._index.path(reference)
        if path is None or reference.file:
            name = reference.guid if reference.guid not in ("", *BUILT_IN) else f"sprite {reference.id}"
            return Sprite(self._texture(name))
        if path not in self._importers:
            self._importers[path] = self._index.importer(path)
        importer = self._importers[path]
        atlas = self._atlas(reference, path, importer)
        sprite = Sprite(self._texture(atlas or path), bool(atlas))
        pixels_per_unit = number(importer.get("spritePixelsToUnits")) or 100
        if importer.get("spriteMode") == _MULTIPLE:
            cell = _cell(importer, reference.id) or {}
            size = (number(cell["rect"]["width"]), number(cell["rect"]["height"])) if cell else None
            pivot = _pivot(cell, "pivot")
        else:
            size, pivot = self._image_size(path), _pivot(importer, "spritePivot")
        return sprite._replace(
            size=(size[0] / pixels_per_unit, size[1] / pixels_per_unit) if size else None, pivot=pivot
        )

    def _texture(self, name: str) -> Texture:
        return self._textures.setdefault(name, Texture(name))

    def _atlas(self, reference: Ref, path: str, importer: Fields) -> str | None:
        if not self._packer_mode:
            return None
        if self._packer_mode in _TAG_MODES:
            return importer.get("spritePackingTag") or None
        atlas = self._packed.get(reference)
        while path and not atlas:
            atlas, path = self._packed.get(path), posixpath.dirname(path)
        return atlas

    @cached_property
    def _packed(self) -> dict[Ref | str, str]:
        """The atlas of each sprite, image and folder that one lists."""
        packed: dict[Ref | str, str] = {}
        for atlas in sorted(path for path in self._index.tree.listing if path.lower().endswith(ATLASES)):
            for packable in _packables(self._index, atlas):
                is_whole_file = packable.id in (2800000, 102900000)  # a texture or a folder
                packed.setdefault((self._index.path(packable) or "") if is_whole_file else packable, atlas)
        return packed

    def _image_size(self, path: str) -> tuple[float, float] | None:
        if not path.lower().endswith(_MEASURABLE):
            return None
        import imagesize

        try:
            width, height = imagesize.get(io.BytesIO(self._index.tree.read(path)))
        except (InputError, ValueError, struct.error):
            return None
        return (width, height) if width > 0 and height > 0 else None


def packed_guids(index: Index, atlas: str) -> list[str]:
    """Of the images whose texture a change to this atlas affects."""
    try:
        listed = {index.path(packable) for packable in _packables(index, atlas)}
    except (InputError, *WRONG_SHAPE):
        return list(index.guids.values())
    folders = tuple(f"{path}/" for path in listed)
    return [guid for path, guid in index.guids.items() if path in listed or path.startswith(folders)]


def _packables(index: Index, atlas: str) -> list[Ref]:
    fields = index.used_documents(atlas)[0].fields
    settings = fields.get("m_EditorData") or fields.get("m_ImporterData") or {}
    return [packable for packable in settings.get("packables") or () if packable]


def _cell(importer: Fields, id: int) -> Fields | None:
    """One sprite of a sheet. Older .meta files give its id in a table of names."""
    name = (importer.get("fileIDToRecycleName") or {}).get(str(id))
    cells: list[Fields] = (importer.get("spriteSheet") or {}).get("sprites") or []
    return next((cell for cell in cells if cell.get("internalID") == str(id) or cell["name"] == name), None)


def _pivot(fields: Fields, custom: str) -> tuple[float, float]:
    alignment = integer(fields.get("alignment"))
    return vector(fields.get(custom))[:2] if alignment >= _CUSTOM_PIVOT else _PIVOTS[alignment]
