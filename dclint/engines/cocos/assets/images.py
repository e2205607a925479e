"""Sprite frames, and the textures that they are drawn from."""

import io
import posixpath
from typing import NamedTuple

from dclint.engines.cocos.assets.auto_atlas import AutoAtlases
from dclint.engines.cocos.assets.index import UNUSABLE, Asset, Index, Meta, built_in
from dclint.model.assets import Texture
from dclint.model.text import InputError, Text

DYNAMIC_ATLAS_LIMIT = 512
_BORDERS = ("borderLeft", "borderRight", "borderTop", "borderBottom")


class SpriteFrame(NamedTuple):
    uuid: str
    texture: Texture
    packable: bool = False  # whether the dynamic atlas takes it
    width: float = 0
    height: float = 0
    borders: tuple[float, ...] = (0, 0, 0, 0)  # left, right, top, bottom
    rendered: bool = False  # a render texture
    assumption: Text | None = None


class Images:
    def __init__(self, index: Index, as_built: bool) -> None:
        """A build packs auto atlases and compresses textures. The editor's preview does neither."""
        self._index = index
        self._as_built = as_built
        self.atlases = AutoAtlases(index)
        self._frames: dict[str, SpriteFrame] = {}
        self._textures: dict[str, Texture] = {}

    def frame(self, uuid: str) -> SpriteFrame:
        if uuid not in self._frames:
            try:
                self._frames[uuid] = self._built_in_frame(uuid) or self._project_frame(uuid)
            except UNUSABLE as error:
                image = uuid.partition("@")[0]
                texture = self._textures.setdefault(image, Texture(self._index.path(image) or image))
                self._frames[uuid] = SpriteFrame(uuid, texture, assumption=self._index.trouble("image", uuid, error))
        return self._frames[uuid]

    def frame_of_image(self, uuid: str) -> SpriteFrame:
        """The frame of a whole image, which need not have been imported as a sprite frame."""
        return self.frame(uuid.partition("@")[0])

    def frames_by_name(self, sheet: str) -> dict[str, str]:
        subs = self._index.asset(sheet).subs("sprite-frame")
        if not subs:  # an auto atlas lists nothing, and names its frames after their images
            return self.atlases.frames_by_name(self._index.asset(sheet).path)
        return {sub.get("name", key): f"{sheet}@{key}" for key, sub in subs.items()}

    def texture(self, image: Asset) -> Texture:
        uuid = image.meta["uuid"]
        if uuid not in self._textures:
            self._textures[uuid] = Texture(image.path, *self._size(image))
        return self._textures[uuid]

    def _built_in_frame(self, uuid: str) -> SpriteFrame | None:
        facts = built_in("frames").get(uuid if "@" in uuid else f"{uuid}@f9941")
        if facts is None:
            return None
        name, width, height = facts
        return SpriteFrame(uuid, Texture(f"internal/{name}", width, height), True, width, height)

    def _project_frame(self, uuid: str) -> SpriteFrame:
        owner = self._index.asset(uuid)
        importer = owner.meta.get("importer")
        if importer == "render-texture":
            return SpriteFrame(uuid, self._textures.setdefault(owner.path, Texture(owner.path)), rendered=True)
        subs, key = owner.meta.get("subMetas") or {}, uuid.partition("@")[2]
        if not key and importer == "image" and (keys := list(owner.subs("sprite-frame"))):
            return self.frame(f"{uuid}@{keys[0]}")
        sub = subs.get(key)
        if sub is None and (key or importer != "image"):
            raise InputError("cocos.no-such-frame", path=owner.path)
        fields = (sub or {}).get("userData") or {}
        image = owner
        if importer == "sprite-atlas":
            image = self._index.asset(owner.settings.get("textureUuid") or fields["imageUuidOrDatabaseUri"])
        texture = self.texture(image)
        obstacle = self._obstacle(image, fields)
        frame = SpriteFrame(
            uuid,
            texture,
            packable=obstacle is None and 0 < max(texture.width, texture.height) <= DYNAMIC_ATLAS_LIMIT,
            width=float(fields.get("width", texture.width)),
            height=float(fields.get("height", texture.height)),
            borders=tuple(float(fields.get(border, 0)) for border in _BORDERS),
            assumption=self._index.doubt(uuid),
        )
        atlas = self.atlases.over(owner.path)
        if image is owner:
            texture.obstacle = obstacle
            texture.folder = None if atlas else posixpath.dirname(image.path)
        return self._packed(frame, atlas, fields) if atlas and self._as_built and sub else frame

    def _packed(self, frame: SpriteFrame, atlas: str, fields: Meta) -> SpriteFrame:
        packing = self.atlases.packing(atlas)
        if not fields.get("packable", True):
            frame.texture.atlas = packing.pages[0]
        elif frame.uuid in packing.page_of:
            page = packing.pages[packing.page_of[frame.uuid]]
            return frame._replace(texture=page, packable=False, assumption=frame.assumption or packing.assumption)
        return frame

    def _obstacle(self, image: Asset, frame: Meta) -> Text | None:
        """The import setting that keeps the image out of the dynamic atlas."""
        sampler = next(iter(image.subs("texture").values()), {}).get("userData") or {}
        if not frame.get("packable", True):
            return Text("missing-atlas.unpackable", image=image.path)
        if {sampler.get("minfilter", "linear"), sampler.get("magfilter", "linear")} != {"linear"}:
            return Text("missing-atlas.nearest", image=image.path)
        if sampler.get("mipfilter", "none") != "none":
            return Text("missing-atlas.mipmaps", image=image.path)
        if self._as_built and (image.settings.get("compressSettings") or {}).get("useCompressTexture"):
            return Text("missing-atlas.compressed", image=image.path)
        return None

    def _size(self, image: Asset) -> tuple[int, int]:
        for sub in image.subs("sprite-frame").values():
            fields = sub.get("userData") or {}
            if fields.get("rawWidth") and fields.get("rawHeight"):
                return int(fields["rawWidth"]), int(fields["rawHeight"])
        import imagesize

        try:
            width, height = imagesize.get(io.BytesIO(self._index.tree.read(image.path)))
        except (*UNUSABLE, OSError):
            return 0, 0
        return max(0, int(width)), max(0, int(height))
