"""The import settings that an image gives up when it joins an atlas."""

import json
from typing import NamedTuple

from dclint.engines.cocos.assets.index import Asset, Meta

CLAMP = "clamp-to-edge"


class Sampling(NamedTuple):
    wrap_s: str = CLAMP
    wrap_t: str = CLAMP
    minfilter: str = "linear"
    magfilter: str = "linear"
    mipfilter: str = "none"
    anisotropy: int = 0
    is_premultiplied: bool = False
    compression: str = ""  # the settings that choose it, as JSON; empty for none

    @property
    def is_linear(self) -> bool:
        return self.minfilter == self.magfilter == "linear"

    @property
    def has_mipmaps(self) -> bool:
        return self.mipfilter != "none"

    @property
    def is_clamped(self) -> bool:
        return self.wrap_s == self.wrap_t == CLAMP

    def clamped(self) -> "Sampling":
        return self if self.is_clamped else self._replace(wrap_s=CLAMP, wrap_t=CLAMP)

    def texture_setting(self) -> Meta:
        """As the .meta of a 3.x auto atlas holds it."""
        fields: Meta = {"wrapModeS": self.wrap_s, "wrapModeT": self.wrap_t}
        fields |= {"minfilter": self.minfilter, "magfilter": self.magfilter, "mipfilter": self.mipfilter}
        fields["anisotropy"] = self.anisotropy
        if self.is_premultiplied:
            fields["premultiplyAlpha"] = True
        return fields

    def compression_settings(self) -> Meta:
        """A `presetId` in 3.x, `platformSettings` in 2.x, or nothing."""
        settings: Meta = json.loads(self.compression or "{}")
        return settings


def sampling_of(asset: Asset) -> Sampling:
    """Of an image or an auto atlas."""
    texture = next(iter(asset.subs("texture").values()), {})
    fields = texture.get("userData") or asset.settings.get("textureSetting") or {}
    anisotropy = int(fields.get("anisotropy") or 0)
    return Sampling(
        wrap_s=str(fields.get("wrapModeS", CLAMP)),
        wrap_t=str(fields.get("wrapModeT", CLAMP)),
        minfilter=str(fields.get("minfilter", "linear")),
        magfilter=str(fields.get("magfilter", "linear")),
        mipfilter=str(fields.get("mipfilter", "none")),
        anisotropy=anisotropy if anisotropy > 1 else 0,  # editors write 0 or 1 for "off"
        is_premultiplied=bool(fields.get("premultiplyAlpha")),
        compression=_compression(asset.settings),
    )


def _compression(settings: Meta) -> str:
    preset = settings.get("compressSettings") or {}
    if preset.get("useCompressTexture"):
        return json.dumps({"presetId": preset.get("presetId") or "default"})
    by_platform = settings.get("platformSettings") or {}  # 2.x has no presets
    chosen = {platform: saved for platform, saved in by_platform.items() if saved and saved.get("formats")}
    return json.dumps({"platformSettings": chosen}, sort_keys=True) if chosen else ""
