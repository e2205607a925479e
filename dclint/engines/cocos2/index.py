"""Finds the assets of a 2.x project, where each sprite frame has a uuid of its own."""

import re
from contextlib import suppress
from functools import cached_property

from dclint.engines.cocos.assets.index import UNUSABLE, Asset, Index, Meta, required_uuid, uuid_in
from dclint.engines.cocos2.metas import font_config, label_atlas_config, presented
from dclint.files.decode import as_json

_ANY_UUID = re.compile(rb'"uuid"\s*:\s*"([\w-]+)"')


class Index2(Index):
    name = "cocos2"
    scene_suffixes = (".fire",)

    def full_id(self, uuid: str) -> str:
        owner = self._owners.get(uuid)
        return f"{owner}@{uuid}" if owner else uuid

    def meta_in(self, data: bytes) -> Meta:
        return presented(as_json(data))

    def names_in(self, meta: bytes) -> list[str]:
        return [uuid_in(meta), *[uuid.decode() for uuid in _ANY_UUID.findall(meta)]]

    def uuids(self) -> dict[str, str]:
        return {path: own for path, (own, *_) in self._surveyed.items()}

    @cached_property
    def _surveyed(self) -> dict[str, list[str]]:
        return self.tree.survey("cocos2-index", (".meta",), _own_and_inner_uuids, required=True)

    @cached_property
    def _owners(self) -> dict[str, str]:
        """The asset that holds each sub-asset. Of several, one whose file exists wins, then the first by name."""
        holders = sorted((path for path, uuids in self._surveyed.items() if len(uuids) > 1), reverse=True)
        holders.sort(key=lambda path: path[: -len(".meta")] in self.tree.listing)
        owners: dict[str, str] = {}
        for path in holders:
            own, *inner = self._surveyed[path]
            owners.update(dict.fromkeys(inner, own))
        return owners

    def _complete(self, asset: Asset) -> None:
        with suppress(*UNUSABLE):  # whoever reads the asset then finds what is missing
            importer = asset.meta["importer"]
            if importer == "bitmap-font":
                asset.settings["_fntConfig"] = font_config(self.tree.read(asset.path))
            elif importer == "label-atlas":
                sheet = self._image_settings(asset)
                asset.settings["_fntConfig"] = label_atlas_config(asset.settings, sheet["width"], sheet["height"])
            elif importer == "sprite-atlas":
                packable = self._image_settings(asset).get("packable", True)
                for frame in asset.subs("sprite-frame").values():
                    frame["userData"]["packable"] = packable

    def _image_settings(self, asset: Asset) -> Meta:
        return self.asset(asset.settings["textureUuid"]).settings


def _own_and_inner_uuids(meta: bytes) -> list[str]:
    own = required_uuid(meta)
    return [own, *[uuid for uuid in map(bytes.decode, _ANY_UUID.findall(meta)) if uuid != own]]
